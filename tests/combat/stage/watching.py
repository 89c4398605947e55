"""Fights in the engine alone, and what the director makes of them."""

from characters.figures import Look
from combat import engine, stage
from combat.commentary.moments import Logged, moments_up_to
from combat.commentary.result import as_fought
from tests.combat.engine.dojo import Table


def script_of(state, steps, viewer=engine.SPECTATOR, swapped=False):
    """`steps` are the events of each step so far. The first side has the left corner, unless `swapped`."""
    view = engine.view(state, viewer)
    far = {it.key: (it.side != view.fighters[0].side) != swapped for it in view.fighters}
    log = [Logged(number, number - 1, events) for number, events in enumerate(steps, 1)]
    cast = {
        it.key: stage.Performer(it.key, Look(), far[it.key], state.kit(it.key).moves.values()) for it in view.fighters
    }
    winners = [each.key for each in as_fought(view).winners] if view.over else ()
    return stage.direct(view, moments_up_to(log, len(log), viewer), cast, winners)


class Watched(Table):
    """Ann and Bo, with AP for anything and dice that roll themselves unless they are given."""

    def __init__(self, **arrangement):
        self.steps = []
        super().__init__(**arrangement)
        for key in self.state.fighters if self.state.round else ():
            self.set(key, ap=12)

    def apply(self, action):
        before = len(self.events)
        self.steps = self.steps or [list(self.events)]
        super().apply(action)
        self.steps.append(self.events[before:])
        return self

    def set(self, key, **values):
        for value, to in values.items():
            self.apply(engine.gm_actions.SetValue(on=key, value=value, to=to))
        return self

    @property
    def script(self):
        return script_of(self.state, self.steps or [self.events])

    @property
    def still(self):
        return {cue["who"]: cue for cue in self.script.still}

    def cues(self, do, **fields):
        """Of the latest take."""
        return [cue for cue in self.script.takes[-1].cues if cue["do"] == do and fields.items() <= cue.items()]

    def poses(self, who):
        return [cue["pose"] for cue in self.cues("figure", who=who)]

    @property
    def words(self):
        return [cue["text"] for cue in self.cues("words")]
