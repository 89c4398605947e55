import pytest
from django.template import RequestContext

from campaigns.templatetags.arcade import campaign_sections


@pytest.mark.parametrize(
    ("page", "section"),
    [("", ""), ("fighters/new/", "fighters/"), ("a-module/fighters/1/", "fighters/"), ("a-module/styles/", None)],
)
def test_the_lit_tab_is_the_one_that_the_page_is_under(rf, gm, page, section):
    home = gm.campaign.get_absolute_url()

    here = campaign_sections(RequestContext(rf.get(home + page)), gm)["here"]

    assert here == (None if section is None else home + section)
