"""Plain fighters, and two ways to put them in a scene.

Ann and Bo have 4 in every attribute and technique: Health 36, Ki 24, and an Action Value of 8 before a move's own
bonus. Punch is 9 for 6, Kick 8 for 7, Block 9, Dodge 8; most specials are 8 for 10, and Ki Blast is 10 for 10.
They have no foci and no Destiny unless a scene gives them some, and 6 AP in the first round.
"""

from dataclasses import replace

import pytest

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Options, core_rulebook
from characters.rules import Build, make_sheet
from combat import engine
from combat.engine import GM, Entrant, Floor, Orders, Refused, Rules, Setup
from combat.engine.script import Script, play
from combat.engine.script.reading import ScriptStep
from combat.engine.script.schema import FighterStep, InitiativeStep

RULEBOOK = core_rulebook().with_options(Options(weapons=True, ultimates=True, starting_super=0))
PATIENT = Orders(own_dice=True, end_spent_turn=False)
CORRIDOR = Floor(20, 1)


def build(name, moves=(), traits=(), foci=(), **ranks):
    return Build(
        name=name,
        attributes={name: ranks.get(name, 4) for name in ATTRIBUTES},
        techniques={name: ranks.get(name, 4) for name in TECHNIQUES},
        foci=foci,
        maneuvers=[{"id": move} if isinstance(move, str) else move for move in moves],
        traits=[{"id": trait} for trait in traits],
    )


def entrant(key, rulebook=RULEBOOK, **fields):
    own = {name: fields.pop(name) for name in list(fields) if name in Entrant.__dataclass_fields__}
    sheet = make_sheet(build(key.title(), **fields), rulebook)
    return Entrant(key, sheet, **{"ap": 3, "orders": PATIENT, **own})


def setup(rulebook=RULEBOOK, *, floor=None, objects=(), audience=False, rules=(), **fighters):
    cast = {"ann": {}, "bo": {}} | fighters
    entrants = tuple(entrant(key, rulebook, **spec) if isinstance(spec, dict) else spec for key, spec in cast.items())
    return Setup("dojo", replace(Rules.of(rulebook), **dict(rules)), entrants, floor, objects, audience)


class Watched:
    def __getattr__(self, key):
        return self.state.fighters[key]

    def choice(self, key, id, **fields):
        return engine.preview(self.state, replace(engine.action_for(self.state, key, id), **fields))

    def offered(self, key):
        return {choice.id: choice for choice in engine.choices(self.state, key)}

    @property
    def waiting(self):
        return {prompt.fighter: prompt.kind for prompt in engine.prompts(self.state)}

    def told(self, kind):
        return [event.seen_by(GM).data for event in self.events if event.kind == kind]

    def log(self, viewer=GM):
        return "\n".join(map(str, engine.log(self.events, viewer)))

    def refuses(self, reason, *args, **fields):
        with pytest.raises(Refused, match=reason):
            self.do(*args, **fields)


class Scene(Watched):
    """A fight told in script steps, so a chance to react is passed up unless the next step takes it.

    It opens in the first round, with the fighters acting in the order listed.
    """

    def __init__(self, rulebook=RULEBOOK, **arrangement):
        self.setup, self.steps = setup(rulebook, **arrangement), ()
        self._add(InitiativeStep(initiative={e.key: max(1, 6 - 2 * n) for n, e in enumerate(self.setup.entrants)}))

    def _add(self, step):
        steps = (*self.steps, ScriptStep(step))
        playback = play(Script(self.setup, steps, seeded=False, pause=False))
        if playback.refused:
            raise Refused(playback.refused[1])
        self.steps, self.state, self.events = steps, playback.state, playback.events
        return self

    def do(self, by, use=None, roll=None, *, add=(), **fields):
        return self._add(FighterStep(by=by, use=use, roll=roll, with_=add, **fields))

    def gm(self, action):
        return self._add(action)

    def take(self, by="bo"):
        return self.do(by, do="take")

    def next_hit(self, roll, by="ann"):
        return self.do(by, do="next-hit", roll=roll)

    def end_turn(self):
        return self.do(self.state.turn, do="end-turn")

    def next_round(self, **dice):
        while self.state.turn:
            self.end_turn()
        return self._add(InitiativeStep(initiative=dice or {key: 6 if key == "ann" else 1 for key in self.state.due}))

    @property
    def total(self):
        """Of the attack that is waiting for its answer."""
        return self.state.exchange.attack.roll.total


class Table(Watched):
    """A fight as the pages play it: through `apply`, which answers what needs no tap and skips nothing else."""

    def __init__(self, *, rolled=True, **arrangement):
        self.state, self.events = engine.start(setup(**arrangement))
        self.history = []
        for number, key in enumerate(self.state.due if rolled else ()):
            self.do(key, "initiative", max(1, 6 - 2 * number))

    def apply(self, action):
        self.state, events = engine.apply(self.state, action)
        self.events += events
        self.history.append(action)
        return self

    def do(self, by, id, roll=None, **fields):
        dice = {} if roll is None else {"roll": roll}
        return self.apply(replace(engine.action_for(self.state, by, id), **{"dice": dice, **fields}))
