import pytest

from campaigns.errors import Refused
from campaigns.models import Binned
from tests.thrash_site.modules.everything import switch_everything_on
from thrash_site.hub.bin.services import restore
from thrash_site.modules.blade_duel.services import set_technique
from thrash_site.modules.dojo.services import delete_style

DELETIONS = {
    "White Crane": lambda campaign: delete_style(campaign=campaign, id="own-crane"),
    "Moon Cut": lambda campaign: set_technique(campaign=campaign, id="own-moon", technique=None),
}


def creations(campaign):
    campaign.refresh_from_db()
    return [campaign.options.settings_of(id) for id in ("dojo", "blade-duel")]


@pytest.mark.parametrize("name", DELETIONS)
def test_what_the_gm_made_for_a_module_comes_back_but_never_over_a_newer_one(campaign, name):
    switch_everything_on(campaign)
    before = creations(campaign)

    DELETIONS[name](campaign)
    assert creations(campaign) != before
    restore(binned=Binned.objects.get(title=name))
    assert creations(campaign) == before

    DELETIONS[name](campaign)
    switch_everything_on(campaign)
    with pytest.raises(Refused, match="a newer one has taken its place"):
        restore(binned=Binned.objects.get(title=name))
