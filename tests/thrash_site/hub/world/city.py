"""A small world: two fighters who are hunted by one syndicate."""

from types import SimpleNamespace

from campaigns.models import GameSession
from characters.models import Hook
from tests.characters.factories import GOROU, approved, npc
from tests.thrash_site.hub.journal.desk import write
from thrash_site.hub.journal import factions


def hook(fighter, name, **more):
    return Hook.objects.create(fighter=fighter, kind="dangerous-rival", name=name, **more)


def shared_world(gm, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    lotus = write(gm, "Black Lotus", "A syndicate that runs [[The docks]].", kind="faction")
    docks = write(gm, "The docks", "Where @Sora grew up.", kind="place")
    tetsu = write(gm, "Old Tetsu", "Sells noodles at [[The docks]]. Afraid of [[Zanzo]] and @Black Lotus.")
    kiku = write(gm, "Madame Kiku", "Runs a tea house.", fighters=[gorou])
    fire = write(gm, "The warehouse fire", "At [[The docks]].", kind="event", sessions=[GameSession(number=1)])
    factions.add_member(note=lotus, who=kiku, role="Treasurer")
    hunted, debt = hook(sora, "Hunted", notes="[[Old Tetsu]] warned her."), hook(gorou, "The debt")
    return SimpleNamespace(**locals())


def add_secrets(world):
    gm, lotus = world.gm, world.lotus
    world.zanzo = npc(gm.campaign, name="Zanzo")
    world.circle = write(gm, "The Inner Circle", "They watch @Sora and [[Old Tetsu]].", kind="faction", secret=True)
    factions.set_goals(note=lotus, goals="Buy [[The docks]]\nRig the tournament", size=6)
    factions.set_clock(note=lotus, filled=4)
    factions.add_member(note=lotus, who=world.zanzo, role="Enforcer")
    factions.add_member(note=lotus, who=world.tetsu, role="Spy", secret=True)
    factions.add_member(note=world.circle, who=world.kiku)
    factions.point_hook(hook=world.hunted, at=lotus)
    factions.point_hook(hook=world.debt, at=world.zanzo)
    return world
