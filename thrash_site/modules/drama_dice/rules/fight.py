"""Drama Dice in a fight."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from characters.rules import Move
from combat.engine import Action, Choice, Cost, Fighter, Gauge, Roll, State, Viewer, kinds
from combat.engine.blow import Blow
from combat.engine.bout import Bout
from combat.engine.gm_actions import ModuleRuling
from combat.engine.kit import Bonus
from combat.engine.known import total_is_hidden
from combat.engine.plugins import ANY_TIME

from . import ID, advice, designs
from .dice import NOBODY, ON_KI, ON_POWER, ON_ROLL, DramaRecords, in_words
from .settings import Settings
from .verbs import BUY, CHARGE

HEADING = "Drama Dice"
_STRIKING = ("attack", "counter", "defend", "abort")  # the verbs that can begin an attack, if the move has one
_USES = {ON_POWER: "on a power move", ON_KI: "for Ki", ON_ROLL: "on the roll"}


@dataclass(frozen=True, slots=True)
class DramaRoll:
    """A roll of several dice, for the screens."""

    name: str
    faces: tuple[tuple[int, bool], ...]  # each, and whether it counts
    result: int

    @property
    def is_a_match(self) -> bool:
        return sum(counts for _, counts in self.faces) > 1


class DramaDice(DramaRecords):
    verbs = {"turn": {"charge": CHARGE}, ANY_TIME: {"buy-die": BUY}}

    # Gaining

    def round_starts(self, bout: Bout) -> None:
        count = bout.rules["drama-round-dice"]
        earners = [me for me in bout.state.standing() if not self.is_minion(bout.state, me)]
        for me in earners:
            self.gain(bout, me.key, count)
        if count and any(not me.hidden for me in earners):
            self.say(bout, "round", None, f"The drama builds: {in_words(count)} each.")

    def struck(self, bout: Bout, blow: Blow) -> None:
        settings = bout.rules.settings[ID]
        assert isinstance(settings, Settings)
        so_far, least = self.shared(bout.state).hurt, settings.least_damage
        if blow.by and blow.damage.total and (before := so_far.get(blow.on, 0)) < least:
            lost = min(least, before + blow.damage.total)
            self.share(bout, hurt={**so_far, blow.on: lost})
            if lost == least:
                self.earn(bout, blow.on, "drama-hurt-dice", "from the pain")

    def afflicted(self, bout: Bout, key: str, by: str, condition: str) -> None:
        if key not in (so_far := self.shared(bout.state).afflicted):
            self.share(bout, afflicted=(*so_far, key))
            self.earn(bout, key, "drama-condition-dice", f"from the {condition}")

    def fight_ends(self, bout: Bout) -> None:
        for key in bout.state.fighters:
            self.keep(bout, key, drama=0)

    # Spending

    def _power_rank(self, state: State, me: Fighter, action: Action) -> int:
        facts = self.facts(state, me.key)
        return (
            int(facts.get("power_rank", 0))
            if action.do in _STRIKING and action.use in facts.get("power_moves", ())
            else 0
        )

    def _is_designed(self, state: State, me: Fighter, action: Action) -> bool:
        return action.do in _STRIKING and action.use in self.facts(state, me.key).get("versatile", ())

    def bonuses(self, state: State, me: Fighter, action: Action, move: Move) -> Iterator[Bonus]:
        if self._is_designed(state, me, action):
            yield from designs.bonuses(state, me, action)
        if action.spend and (dice := min(self._power_rank(state, me, action), action.spend.get(ON_POWER, 0))) > 0:
            yield Bonus("power move", damage=dice * state.rules["power-move-damage"], ki=state.rules["power-move-ki"])

    def price(self, state: State, me: Fighter, choice: Choice, cost: Cost) -> Cost:
        if not (choice.maneuver and cost.ki):
            return cost
        each, held = state.rules["drama-die-ki"], self.at_hand(state, me)
        needed, most = -((me.ki - cost.ki) // each), min(held, -(-cost.ki // each))
        default = needed if needed <= most else 0
        dice = choice.spend(ON_KI, "Pay Ki", f"{each} Ki a die", most=most, default=default, heading=HEADING)
        return replace(cost, ki=max(0, cost.ki - dice * each))

    def adjust_choice(self, state: State, me: Fighter, choice: Choice) -> None:
        action, rules = choice.action, state.rules
        if held := self.at_hand(state, me):
            if rank := self._power_rank(state, me, action):
                summary = f"+{rules['power-move-damage']} damage a die, for {rules['power-move-ki']} more Ki"
                choice.spend(ON_POWER, "Power move", summary, most=min(rank, held), heading=HEADING)
            most = min(held, choice.room_for_dice)
            added = choice.spend(ON_ROLL, "Add to the roll", "equal faces add up", most=most, heading=HEADING)
            choice.add_dice(added, matching=True)
            # A power move makes this one appear, which must not move the others from under a thumb.
            choice.spends = tuple(sorted(choice.spends, key=lambda spend: spend.id == ON_KI))
            if dice := sum(map(choice.spent, _USES)):
                choice.cost = choice.cost.plus(dice, in_words(dice).partition(" ")[2])
                choice.unless(f"needs {in_words(dice)}, you have {held}" if dice > held else None)
        if self._is_designed(state, me, action):
            designs.offer(state, me, choice)

    def acts(self, bout: Bout, action: Action, choice: Choice) -> None:
        me = bout[action.by]
        if action.do == "attack":
            self.share(bout, hurt={}, afflicted=())
        if self._is_designed(bout.state, me, action):
            name = f"“{action.text}”" if action.text else "a move"
            self.say(bout, "designs", me.key, f"{me.name} makes up {name}: {designs.described(choice)}.")
        if spent := {use: dice for id, use in _USES.items() if (dice := choice.spent(id))}:
            count = sum(spent.values())
            master = self.pay(bout, me.key, count)
            uses = ", ".join(f"{dice} {use}" if len(spent) > 1 else use for use, dice in spent.items())
            thanks = f", thanks to {master.name}" if master else ""
            text = f"{me.name} spends {in_words(count)}{':' * (len(spent) > 1)} {uses}{thanks}."
            shout: kinds.Remark = {"shout": "Power move"} if choice.spent(ON_POWER) else {}
            self.say(bout, "spends", me.key, text, tone="super", **shout)

    # Showing, the GM and bots

    def gauges(self, state: State, me: Fighter) -> Iterable[Gauge]:
        dice = self.own(me).drama
        return (Gauge("drama", "Drama", dice),) if dice or state.entrant(me.key).allotment is None else ()

    def conditions(self, state: State, me: Fighter) -> Iterable[str]:
        master = self.master(state, me)
        return (f"Serves {master.name}",) if master else ()

    def scene(self, state: State, viewer: Viewer) -> list[DramaRoll]:
        if not (exchange := state.exchange):
            return []
        attack, answer = exchange.attack, exchange.answer
        rolls = {
            attack.by: None if total_is_hidden(state, viewer) else attack.roll,
            attack.target: answer and answer.roll,
        }
        return [_shown_roll(state.fighters[key].name, roll) for key, roll in rolls.items() if roll and roll.matching]

    def rulings(self, state: State, me: Fighter) -> Mapping[str, str]:
        master = self.master(state, me)
        others = (other for other in self.could_serve(state, me) if other is not master)
        found = {"gift": "They gain a Drama Die"} | {f"serve:{it.key}": f"They are {it.name}’s minion" for it in others}
        return found | ({"dismiss": "They serve nobody"} if master or self.own(me).master else {})

    def rule(self, bout: Bout, ruling: ModuleRuling) -> None:
        if ruling.on is None or ruling.do not in self.rulings(bout.state, me := bout[ruling.on]):
            return super().rule(bout, ruling)
        if ruling.do == "gift":
            text = f"The GM gives {me.name} a Drama Die, making {self.gain(bout, me.key, 1)}."
        else:
            master = NOBODY if ruling.do == "dismiss" else ruling.do.removeprefix("serve:")
            self.keep(bout, me.key, master=master)
            text = f"{me.name} now serves {bout[master].name if master else 'nobody'}."
        return self.say(bout, "ruling", me.key, text, tone="gm")

    def advise(self, state: State, me: Fighter, action: Action | None) -> Action | None:
        return action and advice.advise(state, me, action)


def _shown_roll(name: str, roll: Roll) -> DramaRoll:
    faces = sorted(die.face for die in roll.dice)
    best = max(faces, key=lambda face: (face * faces.count(face), faces.count(face)))
    return DramaRoll(name, tuple((face, face == best) for face in faces), roll.result)


PLUGIN = DramaDice()
