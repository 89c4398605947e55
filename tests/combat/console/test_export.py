"""A fight as a script."""

import json
from contextlib import suppress
from itertools import count
from random import Random
from uuid import uuid4

import pytest
from click.testing import CliRunner

from campaigns.errors import Refused
from characters.rules.ready import quick_start, quick_starts
from characters.services import ledger
from combat import engine, services
from combat.engine import gm_actions as gm
from combat.floor.stages import stages
from combat.services import FighterPick, console, npc_seats
from tests.characters.factories import approved
from tests.combat.console.desk import replayed, table, undo
from tests.combat.pages import url
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun, destiny, do, knock_out
from thrash_site.cli.fight import fight as thrash_fight


def test_thrash_fight_plays_the_download_without_what_was_undone(gm_client, fight):
    do(fight, "sora", "attack:punch", dig=2)
    undo(fight)
    knock_out(fight)

    download = gm_client.get(url("script", fight))

    assert download.headers["Content-Disposition"] == 'attachment; filename="sora-vs-gorou.json"'
    result = json.loads(CliRunner().invoke(thrash_fight, ["-", "--json"], input=download.content).output)
    assert (result["over"], result["winner"], result["fighters"]["sora"]["destiny"]) == (True, "1", 5)
    assert not any("Punch" in line for line in result["log"])


def test_the_script_says_nothing_of_dice_to_come(gm_client, sora, gorou):
    """Two fights whose seeds differ, and whose dice so far do not, export the same."""
    scripts = []
    for seed in ("one secret", "another"):
        fight = begun(sora, gorou, seed=seed)
        do(fight, "sora", "initiative", roll=6), do(fight, "gorou", "initiative", roll=1)
        do(fight, "sora", "attack:kick")
        undo(fight)
        scripts.append(gm_client.get(url("script", fight)).text)
        services.end(encounter=fight, by=None)

    assert scripts[0] == scripts[1]


class Evening:
    """Random taps, with a GM who cannot leave things alone."""

    def __init__(self, seed, gm, player):
        self.random, self.gm, campaign = Random(seed), gm, gm.campaign
        starts = self.random.sample(quick_starts(campaign.rulebook), 4)
        builds = [quick_start(each.id, campaign.rulebook, 1) for each in starts]
        self.fighters = [approved(player, build, name=name) for build, name in zip(builds, "ABCD", strict=True)]
        self.thug = on_roster(campaign, name="Thug")
        picks = [FighterPick(fighter, side) for fighter, side in zip(self.fighters, (1, 1, 2), strict=False)]
        plan = services.prepare(campaign=campaign, picks=picks, stage=list(stages())[seed % 3] if seed % 2 else "")
        self.fight = services.begin(encounter=plan, by=None, seed=str(seed))
        self.done = set()

    def go_on(self):
        moves = [self.tap] * 14 + [self.undo, self.award, *[self.rule, self.join, self.correct] * 2]
        move = self.random.choice(moves if self.fight.is_live else [self.undo, self.undo, self.correct])
        version = self.fight.version
        with suppress(Refused):
            move()
        self.fight.refresh_from_db()
        if self.fight.version > version:
            self.done.add(move.__name__)

    def state(self):
        seats = self.fight.seats.exclude(fighter=None)
        return engine.with_destiny(self.fight.state, {seat.key: destiny(seat.fighter) for seat in seats})

    def tap(self):
        state, random = self.state(), self.random
        for prompt in engine.prompts(state)[:1]:
            legal = [c for c in engine.choices(state, prompt.fighter, add_ons=False) if c.legal and c.group != "leave"]
            choice = random.choice(legal + [each for each in legal if each.action.do in ("attack", "defend")] * 3)
            dice = {die.name: random.randint(1, die.sides) for die in choice.dice if random.random() < 0.7}
            services.act(encounter=self.fight, action=choice.act(dice=dice), by=None)

    def undo(self):
        services.undo(encounter=self.fight, by=None)

    def award(self):
        ledger.adjust(fighter=self.random.choice(self.fighters), destiny=2, reason="Wit", by=self.gm.user, key=uuid4())

    def rule(self):
        random = self.random
        on = random.choice(list(self.fight.state.fighters))
        actions = [
            gm.GrantSuper(on=on),
            gm.SetValue(on=on, value=random.choice(["health", "ap", "initiative"]), to=random.randint(1, 15)),
            gm.SetCondition(on=on, condition="prone"),
            gm.AddModifier(on=on, name="Dazed", rounds=2, av=-1),
            gm.Hide(on=on, hidden=random.random() < 0.5),
            gm.SetAudience(),
            gm.CallOff(),
            gm.Place(on=on, at=(random.randint(2, 6), random.randint(1, 4))),
            gm.SetWall(at=(random.randint(2, 6), random.randint(1, 4))),
            gm.Remove(on=on),
        ]
        rulings = [(None, action) for action in random.sample(actions, random.randint(1, 2))]
        console.rule_on(encounter=self.fight, on=on, rulings=rulings, destiny=random.choice([None, None, 4]), by=None)

    def join(self):
        random = self.random
        side, hidden = random.randint(1, 3), random.random() < 0.3
        picks = [FighterPick(random.choice(self.fighters), side, hidden), npc_seats.NpcPick(self.thug, side, 2, hidden)]
        console.bring_in(encounter=self.fight, pick=random.choice(picks), by=None)

    def correct(self):
        if dice := console.typed_dice(self.fight):
            die, face = self.random.choice(dice).id, self.random.randint(1, 10)
            console.correct_die(encounter=self.fight, die=die, face=face, by=None)


@pytest.mark.parametrize("seed", range(3))
def test_any_evening_exports_to_a_script_with_the_same_end(seed, gm, gm_client, player, monkeypatch):
    keys = count()
    monkeypatch.setattr(npc_seats, "token_hex", lambda size: f"x{next(keys)}")
    evening = Evening(seed, gm, player)
    fight = evening.fight

    for step in range(1, 121):
        evening.go_on()
        state = fight.state
        seated = {key: fight.is_live and each.status != "left" for key, each in state.fighters.items()}
        assert dict(fight.seats.values_list("key", "is_live")) == seated
        if step % 40 == 0:
            assert table(replayed(gm_client, fight)) == table(state)

    assert evening.done >= {"tap", "undo", "rule", "join", "correct"}
    while fight.can_undo:
        undo(fight)
    for fighter in evening.fighters:
        assert destiny(fighter) == 5 + 2 * fighter.ledger.filter(reason="Wit").count()
