"""Every optional module at once, each with what a GM can write for it."""

from uuid import uuid4

from campaigns.rulebook.modules import modules
from combat import services
from tests.thrash_site.modules.switching import switch
from thrash_site.modules.blade_duel.services import DuelEntrant, begin_duel
from thrash_site.modules.cinematic.rules.opposition import tiers
from thrash_site.modules.cinematic.services import enlist
from thrash_site.modules.dojo.rules.schema import shipped_styles

CRANE = {"id": "own-crane", "name": "White Crane", "summary": "One leg is enough."}


def switch_everything_on(campaign):
    settings = {
        "dojo": {"styles": [shipped_styles()["boxing"].model_dump(mode="json") | CRANE]},
        "blade-duel": {"techniques": {"own-moon": {"name": "Moon Cut", "timing": "opening", "control": 1}}},
    }
    for id in modules():
        switch(campaign, id, **settings.get(id, {}))
    enlist(campaign=campaign, tier=tiers()["lieutenant"], key=uuid4())


def duel(fighter, *, over=False):
    fight = begin_duel(
        campaign=fighter.campaign, corners=[DuelEntrant(fighter), DuelEntrant("Ronin")], by=None, seed="dawn"
    )
    return services.end(encounter=fight, by=None, winner="1") if over else fight
