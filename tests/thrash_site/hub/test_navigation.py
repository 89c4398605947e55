import pytest

from thrash_site.hub.navigation import menu_of


@pytest.mark.parametrize(
    ("page", "section"),
    [("", ""), ("fighters/new/", "fighters/"), ("a-module/fighters/1/", "fighters/"), ("a-module/styles/", None)],
)
def test_the_lit_tab_is_the_one_that_the_page_is_under(gm, page, section):
    home = gm.campaign.get_absolute_url()

    here = menu_of(gm, home + page)["here"]

    assert here == (None if section is None else home + section)
