"""An export with one value changed is refused, or gives a campaign whose pages open and whose fights go on.

The suite tries a few. After changing what is stored: BAD_INPUT_ROUNDS=50 pytest THIS_FILE
"""

import json
import os
import random
import traceback
from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.models import Member
from combat import engine, services
from combat.big_screen.services import switch_on
from tests.bad_input.touring import undone
from tests.cast import client_for
from tests.characters.factories import GOROU, approved
from tests.combat.scenes import begun, in_order, knock_out
from tests.thrash_site.hub.transfer.luggage import (
    exported,
    full_campaign,
    imported,
    packed,
    play,
    rows_of,
    unpacked,
    with_rows,
)
from tests.thrash_site.hub.whole import walk
from tests.thrash_site.modules.everything import duel, switch_everything_on

ROUNDS = int(os.environ.get("BAD_INPUT_ROUNDS", "1"))
GONE = object()
ODDITIES = (None, True, 0, -1, 1, 7, 32_000, 10**9, 10**30, 1.5, "", "x", "a/b", "\x00", "\ud800", "<b>" * 200, [], {})
ODDITIES += ([None], ["x"], {"x": 1}, "0001-01-01T00:00:00+23:00", "9999-12-31", "5b0e7c1a-0000-4000-8000-000000000000")

ID = "[0-9a-f-]{36}"
FIGHT_TABLES = ("fights", "seats", "steps")
PAGES = {
    "tournaments entrants match-fights payouts": f"fights/|fights/tournaments/({ID}/.*)?",
    "npcs": f"fights/(new/|npcs/({ID}/)?)?",
    "notes note-versions": f"journal/({ID}/.*)?",
    "hooks beats": f"story/(hooks/{ID}/)?|fighters/{ID}/story/",
    "checks rolls rests": "story/(checks/.*)?",
    "ledger": f"story/(ledger.*)?|fighters/{ID}/(ledger/)?",
    "wishes": f"fighters/{ID}/(advances/)?",
    "snapshots": f"fighters/{ID}/(timeline/.*)?",
    "fighters portraits": f"fighters/({ID}/(export/json/|manage/)?)?",
}
OTHER_PAGES = "sessions/.*|settings/|fighters/"


def places(value, trail=()):
    """The way to each value, at any depth."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*trail, key)
        yield from places(value[key], (*trail, key))


class Spoiler:
    """Each table, and each kind of place in it, is as likely as any other, however many rows have it."""

    def __init__(self, files, tables):
        self.files, self.kinds = files, {}
        for table in tables:
            rows = rows_of(files, table)
            for trail in places(rows):
                event = trail[1:2] == ("stored_events",) and len(trail) > 2 and reduce(getitem, trail[:3], rows)["kind"]
                names = [key for key in trail if isinstance(key, str)]
                kind = (table, *names[:1], event, *names[-2:], isinstance(trail[-1], int))
                self.kinds.setdefault(kind, []).append((trail, reduce(getitem, trail, rows)))

    def spoilt(self, dice):
        table = dice.choice(sorted({kind[0] for kind in self.kinds}))
        kind = dice.choice([kind for kind in self.kinds if kind[0] == table])
        trail, was = dice.choice(self.kinds[kind])
        alike = [each for each in ODDITIES if type(each) is type(was)] or ODDITIES
        value = dice.choice(dice.choice([[GONE], ODDITIES, alike, alike, [other for _, other in self.kinds[kind]]]))
        rows = rows_of(self.files, table)
        holder = reduce(getitem, trail[:-1], rows)
        if value is GONE:
            del holder[trail[-1]]
        else:
            holder[trail[-1]] = value
        return packed(in_step(with_rows(self.files, table, rows), table)), table, f"{table} {trail}: {value!a:.80}"


def in_step(files, changed):
    """A fight's state is kept twice, and whoever edits one soon learns to edit the other."""
    fights, steps = rows_of(files, "fights"), rows_of(files, "steps")
    with suppress(KeyError, TypeError, StopIteration):
        for fight in (each for each in fights if each["version"]):
            last = next(each for each in steps if (each["fight"], each["number"]) == (fight["id"], fight["version"]))
            fight["stored_state"] = last["stored_state"] = (last if changed == "steps" else fight)["stored_state"]
        return with_rows(with_rows(files, "fights", fights), "steps", steps)
    return files


def try_spoiling(files, tables, gm, use, tries):
    spoiler, faults, taken = Spoiler(files, tables), [], 0
    for seed in range(tries * ROUNDS):
        data, table, change = spoiler.spoilt(random.Random(seed))
        print(seed, change, flush=True)  # shown if it hangs
        with undone():
            try:
                with suppress(Refused):
                    use(imported(data, gm.user), table)
                    taken += 1
            except Exception:
                faults.append(f"Seed {seed}, {change}\n{traceback.format_exc(limit=-3)}")
    assert not faults, "\n".join(faults)
    assert 0 < taken < tries * ROUNDS


def test_anything_but_a_fight(gm):
    with undone():
        files = unpacked(exported(full_campaign(modules=True).campaign))
    tables = sorted(json.loads(files["campaign.json"])["tables"].keys() - set(FIGHT_TABLES))

    def look(copy, table):
        shown_on = next((pages for tables, pages in PAGES.items() if table in tables.split()), OTHER_PAGES)
        walk(client_for(gm.user), copy, each=6, only=f"^/c/{ID}/({shown_on})$")

    try_spoiling(files, tables, gm, look, tries=5)


def on_a_map(sora, gorou):
    picks = [services.FighterPick(sora, 1), services.FighterPick(gorou, 2)]
    return services.prepare(campaign=sora.campaign, picks=picks, stage="dojo")


def mid_exchange(sora, gorou):
    fight = services.begin(encounter=on_a_map(sora, gorou), by=None, seed="spoilt")
    fight = services.undo(encounter=play(fight, None, steps=14), by=None)
    while not fight.state.exchange:
        fight = play(fight, None, steps=1)


def with_modules(sora, gorou):
    switch_everything_on(sora.campaign)
    mid_exchange(sora, gorou)


def finished(sora, gorou):
    knock_out(in_order(begun(sora, gorou), "sora", "gorou"), dig=1)


def duelling(sora, gorou):
    switch_everything_on(sora.campaign)
    play(duel(sora), None, steps=5)


@pytest.mark.parametrize("scene", [on_a_map, mid_exchange, with_modules, finished, duelling])
def test_a_fight(gm, player, other_player, spectator, scene):
    with undone():
        sora, gorou = approved(player), approved(other_player, GOROU)
        scene(sora, gorou)
        files = unpacked(exported(gm.campaign))
    clients = [client_for(gm.user), client_for(spectator.user)]

    def look(fight):
        place = [fight.campaign_id, fight.pk]
        routes = ["edit"] if fight.is_prepared else ["fight", "log", "replay", "script", "correct_die"]
        addresses = [reverse(f"combat:{route}", args=place) for route in routes]
        for address in [*addresses, switch_on(campaign=fight.campaign).get_absolute_url()]:
            clients[0].get(address)
        clients[1].get(f"{addresses[0]}{'replay/?at=999' * fight.is_over}")

    def use(copy, table):
        Member.objects.create(campaign=copy, user=spectator.user, role=spectator.role)
        for fight in copy.encounters.all():
            look(fight)
            with suppress(Refused, engine.Refused):
                if fight.is_prepared:
                    fight = services.begin(encounter=fight, by=None, seed="spoilt")
                for _ in range(min(3, fight.head - 1)):
                    fight = services.undo(encounter=fight, by=None)
                services.end(encounter=play(fight, None, steps=8), by=None)

    try_spoiling(files, FIGHT_TABLES, gm, use, tries=4)
