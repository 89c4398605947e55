"""Makes a fight on a map for a GM and five players, and chooses its next tap."""

import random
from dataclasses import dataclass, replace
from itertools import count
from uuid import uuid4

from django.urls import reverse

from campaigns.models import Campaign, Member
from campaigns.rulebook import Options
from campaigns.services import create_campaign
from characters.models import Fighter
from characters.rules.ready import quick_start, quick_starts
from characters.services import fighters, ledger
from combat import engine, services
from combat.engine.hexes import distance
from combat.floor.geometry import name
from combat.models import Encounter
from thrash_site.accounts.models import User

PLAYERS = 5
_people = count(1)


def new_user() -> User:
    return User.objects.create(username=f"person{next(_people)}")


def new_campaign(players: int, *, first_start: int = 0) -> tuple[Campaign, User, list[Fighter]]:
    gm = new_user()
    campaign = create_campaign(gm=gm, name=f"Campaign of {gm}", options=Options())
    starts, cast = [each.id for each in quick_starts(campaign.rulebook)], []
    for number in range(players):
        player = Member.objects.create(campaign=campaign, user=new_user()).user
        build = quick_start(starts[(first_start + number) % len(starts)], campaign.rulebook, campaign.power_level)
        made = fighters.create_fighter(campaign=campaign, build=build, owner=player)
        cast.append(fighters.approve(fighter=made, by=gm))
    return campaign, gm, cast


@dataclass(frozen=True)
class Tap:
    user: User
    path: str
    fields: dict[str, object]
    action: engine.Action


class Table:
    def __init__(self, seed: int, campaign: Campaign, gm: User, cast: list[Fighter]) -> None:
        self.random, self.campaign, self.gm = random.Random(seed), campaign, gm
        picks = [services.FighterPick(fighter, side=1 + place % 2) for place, fighter in enumerate(cast)]
        plan = services.prepare(campaign=self.campaign, picks=picks, stage="dojo")
        self.fight = services.begin(encounter=plan, by=self.gm, seed=f"table {seed}")
        seats = self.fight.seats.select_related("fighter__owner")
        self.players = {seat.key: seat.fighter.owner for seat in seats if seat.fighter and seat.fighter.owner}

    @classmethod
    def new(cls, seed: int) -> "Table":
        campaign, gm, cast = new_campaign(PLAYERS, first_start=seed)
        for fighter in cast:
            ledger.adjust(fighter=fighter, destiny=200, reason="To dig deep with", by=gm, key=uuid4())
        return cls(seed, campaign, gm, cast)

    @property
    def people(self) -> list[User]:
        return [self.gm, *self.players.values()]

    def path(self, route: str, *more: str) -> str:
        return reverse(f"combat:{route}", args=[self.campaign.pk, self.fight.pk, *more])

    def look(self) -> engine.State:
        self.fight = Encounter.objects.defer("stored_setup").get(pk=self.fight.pk)
        return self.fight.state

    def patch_up(self) -> bool:
        """The GM heals whoever is low, so that the fight never ends. Says whether anyone was."""
        state = self.look()
        low = [key for key, fighter in state.fighters.items() if fighter.health < 15 and not state.exchange]
        for key in low:
            full = engine.gm_actions.SetValue(on=key, value="health", to=state.sheet(key).health.total)
            self.fight = services.act(encounter=self.fight, action=full, by=self.gm)
        return bool(low)

    def next_tap(self) -> Tap:
        """For the state that `look` last saw."""
        state = self.fight.state
        key = engine.prompts(state)[0].fighter
        choice = self._pick([each for each in engine.choices(state, key, add_ons=False) if each.legal])
        action = choice.act(on=choice.target or next((each.key for each in choice.targets if not each.reason), None))
        if choice.group == "move" and choice.hexes:
            foes = [each.at for each in state.standing() if each.at and each.side != state.fighters[key].side]
            action = replace(action, to=min(choice.hexes, key=lambda at: min(distance(at, foe) for foe in foes)))
        if choice.most_dig and self.random.random() < 0.1:
            action = replace(action, dig=1)
        fields: dict[str, object] = {
            "choice": choice.id,
            "prompt": action.prompt,
            "on": action.on or "",
            "dig": action.dig,
        }
        fields["to"] = name(action.to) if action.to else ""
        return Tap(self.players[key], self.path("act", key), fields, action)

    def _pick(self, legal: list[engine.Choice]) -> engine.Choice:
        for liked in ("stand", "attack", "defense", "use:dash", "initiative", "end-turn", "pass", "take"):
            if fitting := [each for each in legal if liked in (each.id, each.group)]:
                return self.random.choice(fitting)
        return next(each for each in legal if not each.minor)

    def play(self, *, until: int) -> None:
        """Through the services, until the log has so many steps. One great blow may end it sooner."""
        while self.fight.version < until and not self.fight.ended:
            self.patch_up()
            self.fight = services.act(encounter=self.fight, action=self.next_tap().action, by=self.gm)
