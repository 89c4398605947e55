from dataclasses import dataclass

from combat.engine.points import FightPoints, Gauge, Record

from combat.engine.frozen import but


@dataclass(frozen=True)
class Own(Record):
    fatigue: int = 0


class Stamina(FightPoints[Own, Record]):
    id = "stamina"
    own_shape = Own

    def dress(self, state, me, choice):
        if choice.action.do == "attack" and choice.av:
            choice.av = choice.av.plus("fatigue", -self.own(me).fatigue * state.rules["fatigue-penalty"])

    def acted(self, bout, action, choice):
        if action.do == "attack":
            me = bout[action.by]
            self.keep(bout, me.key, fatigue=self.own(me).fatigue + 1)
            bout.put(but(bout[me.key], ki=max(0, me.ki - 1)))
            bout.tell("stamina:tires", me.key, text=f"{me.name} tires.")

    def gauges(self, state, me):
        yield Gauge("fatigue", "Fatigue", self.own(me).fatigue)

    def wear(self, state, key, usual):
        health, ki = usual
        return health + self.own(state.fighters[key]).fatigue, ki


POINTS = Stamina()
