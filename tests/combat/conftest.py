import pytest

from tests.characters.factories import GOROU, approved
from tests.combat.scenes import begun, in_order


@pytest.fixture
def sora(player):
    return approved(player)


@pytest.fixture
def gorou(other_player):
    return approved(other_player, GOROU)


@pytest.fixture
def fight(sora, gorou):
    """Pia's Sora against Quinn's Gorou. It is round 1, and Sora's turn."""
    return in_order(begun(sora, gorou), "sora", "gorou")


@pytest.fixture
def quick_pace(campaign):
    """As in a new campaign. Other tests leave it off, so that they can type initiative and end each turn."""
    campaign.options = campaign.options.model_copy(update={"quick_pace": True})
    campaign.save()
