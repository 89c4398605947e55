"""Builds with training in them."""

from campaigns.rulebook import Rulebook
from characters.rules import Build, make_sheet
from combat.engine import Entrant
from combat.engine.script import Script, play, playing
from combat.engine.script.playing import Playback
from combat.engine.script.reading import ScriptStep
from combat.engine.script.schema import InitiativeStep
from tests.combat.engine.dojo import PATIENT, RULEBOOK, Scene, Watched, build, setup
from thrash_site.modules.dojo.rules import schema
from thrash_site.modules.dojo.rules.student import dan_item, rank_item


def with_items(build: Build, *items, **data):
    bought = [{"module": "dojo", "item": item} for item in items]
    kept = {**build.module_data, "dojo": data} if data else build.module_data
    return build.replace(advances=(*build.advances, *bought), module_data=kept)


def up_to(style, dan):
    """The purchases of someone who has just taken this dan."""
    items = []
    for reached, forms in enumerate(schema.shipped_styles()[style].dans[:dan], 1):
        learnt = ["form-hook-kick" if id == schema.ANY_KICK else id for id in forms] if reached < dan else []
        items += [dan_item(style, reached), *learnt]
    return items


def art(id, rank=3):
    return [f"art-{id}", *[rank_item(f"art-{id}")] * (rank - 3)]


def with_dojo(rulebook: Rulebook, **settings):
    return rulebook.with_modules(["dojo"], {"dojo": settings} if settings else None)


DOJO = with_dojo(RULEBOOK)


def student(key, *items, rulebook=DOJO, data=(), **fields):
    """A plain fighter who has bought these, whether or not a style of theirs teaches them."""
    items = (*items, *fields.pop("items", ()))
    entrant = {name: fields.pop(name) for name in list(fields) if name in Entrant.__dataclass_fields__}
    ranks = {"grapple": 6} if any(item.startswith("art-") for item in items) else {}
    sheet = make_sheet(with_items(build(key.title(), **ranks | fields), *items, **dict(data)), rulebook)
    return Entrant(key, sheet, **{"ap": 3, "orders": PATIENT, **entrant})


class Lesson(Watched):
    """A `Scene` that goes on from where it is, not from the start. With `pause`, a check waits to be rolled."""

    do, gm, take, next_hit, end_turn = Scene.do, Scene.gm, Scene.take, Scene.next_hit, Scene.end_turn
    next_round, total = Scene.next_round, Scene.total

    def __init__(self, *items, pause=False, rulebook=DOJO, floor=None, objects=(), rules=(), **fighters):
        specs = {"ann": {}, "bo": {}} | fighters
        cast = {key: student(key, *items * (key == "ann"), rulebook=rulebook, **it) for key, it in specs.items()}
        arranged = setup(rulebook, floor=floor, objects=objects, rules=rules, **cast)
        self.script = Script(arranged, (), seeded=False, pause=True)
        self.playback, self.pause = play(self.script), pause
        self._add(InitiativeStep(initiative={key: max(1, 6 - 2 * n) for n, key in enumerate(cast)}))

    def _add(self, step):
        playback = Playback(self.playback.state, list(self.playback.events))
        playing._pass_up(playback, ScriptStep(step))
        playing._take(playback, step, self.script)
        if not self.pause:
            playing._pass_up(playback, None)
        self.playback, self.state, self.events = playback, playback.state, playback.events
        return self
