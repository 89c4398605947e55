import pytest

from tests.combat.roster.desk import on_roster
from tests.combat.tournaments.organiser import announced


@pytest.fixture
def thugs(campaign):
    return [on_roster(campaign, name=name) for name in ("Ash", "Brick", "Cinder")]


@pytest.fixture
def cup(sora, gorou, thugs):
    """Sora meets Gorou in one semi-final (1-1), and Ash meets Brick in the other (1-2). The seeds are 1, 4, 2 and 3."""
    return announced(sora, *thugs[:2], gorou)
