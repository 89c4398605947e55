"""What a bot does with its turn."""

from collections import Counter
from collections.abc import Iterator

from campaigns.rulebook import MoveEffect as Fx
from combat.engine import floor, targets
from combat.engine.actions import Action
from combat.engine.choice import Choice
from combat.engine.frozen import replace
from combat.engine.hexes import distance, neighbours
from combat.engine.state import Fighter

from . import footwork
from .decision import Decision, Option
from .matchup import Stance, matchup
from .planning import DEEPEST, KI_PRICE, NO_TOMORROW, SUPER_PRICE, Opening, Resources, planner
from .plays import Play, leads_by

MOST_FOES = 4  # how many of the nearest are weighed up
FOCUS = 8.0  # damage counts for more on a foe with little Health left: this much more, over their Health
STEP = 1.0  # for each hex nearer to a foe who is out of reach
RETREAT = 0.5  # for each hex farther from one who is in range
SUPER_SAVED = 0.3  # for each point towards a super that the fighter has
WORTH_A_STRUGGLE = 0.2
WEAPON_ROUNDS = 2  # for how long a readied weapon is reckoned to pay
_BUILD_UPS = frozenset({Fx.BONUS_AP, Fx.BURN_ROUNDS, Fx.GAINS_SUPER, Fx.SUPER_PER_AP, Fx.DRAINS_SUPER})


def foes_in_mind(mind: Decision) -> list[Fighter]:
    me = mind.me
    foes = [foe for foe in targets.foes(mind.state, me) if not targets.off_limits(me, foe)]
    if me.pursuing:
        return [foe for foe in foes if foe.key == me.pursuing]
    if len(foes) > 1:
        foes.sort(key=lambda foe: (footwork.gap(me, foe), foe.key != me.target, foe.health))
    return foes[:MOST_FOES]


def take_turn(mind: Decision) -> Iterator[Action]:
    """What it would like to do, best first. Not all of it need be legal."""
    foes = foes_in_mind(mind)
    if foes:
        yield from chores(mind, foes[0])
        options: list[Option] = []
        for foe in foes:
            options += _Turn(mind, foe, several=len(foes) > 1).options()
        for action in mind.in_order(options):
            if action.do == "end-turn" and mind.skill.reads and not any(foe.waited for foe in foes):
                yield Action(action.by, "wait")  # the AP stay in hand for counters, and the turn is not lost
            yield action
    yield Action(mind.me.key, "end-turn")


def chores(mind: Decision, foe: Fighter) -> Iterator[Action]:
    """What comes before any plan."""
    me = mind.me
    yield from call(mind, foe)
    if me.destiny and mind.skill.plans and me.health < 1.5 * mind.threat(foe):
        yield Action(me.key, "second-wind")
    if me.prone:
        yield Action(me.key, "stand")
    if (holder := mind.state.holder_of(me.key)) and holder.hold:
        yield from _struggle(mind, holder.hold.av.total)
    if not me.hands and (me.sheathed or mind.state.dropped):
        yield from _arm(mind, foe)


def call(mind: Decision, foe: Fighter) -> Iterator[Action]:
    """An intercept is set for the posture of the foe's best strikes."""
    if mind.kit.intercepts and mind.me.call is None:
        threats: Counter[str] = Counter()
        moves = mind.state.kit(foe.key).moves
        for play in matchup(mind.state, foe.key, mind.me.key).attacks(Stance(hands=foe.hands)):
            for hit in moves[play.action.use or ""].hits if play.plain and not play.super else ():
                threats[hit.posture] += round((hit.type == "strike") * (play.forecast().mean / play.ap) ** 3)
        yield Action(mind.me.key, "call", max(threats, key=threats.__getitem__, default="standing"))


def _struggle(mind: Decision, grip: int) -> Iterator[Action]:
    """A hopeless try is made only with AP that would be lost."""
    state, me = mind.state, mind.me
    spare = state.entrant(me.key).allotment or me.ap + state.rules.ap_gain > state.rules.ap_cap
    chances = [(leads_by(grip + 1 - choice.av.total), choice) for choice in mind.offered("escape") if choice.av]
    for chance, choice in sorted(chances, key=lambda each: -each[0]):
        if chance >= WORTH_A_STRUGGLE or spare or not mind.skill.plans:
            yield choice.action


def _arm(mind: Decision, foe: Fighter) -> Iterator[Action]:
    now = mind.planner(foe)
    for choice in mind.offered("ready", "pick-up"):
        stance = now.stance._replace(hands=(choice.action.use or "",), sheathed=())
        gain = planner(mind.state, mind.me, foe, mind.bot, stance).rate - now.rate
        if gain * now.gain * WEAPON_ROUNDS > choice.cost.ap * now.rate:
            yield choice.action


class _Turn:
    """The options against one foe."""

    def __init__(self, mind: Decision, foe: Fighter, *, several: bool) -> None:
        self.mind, self.state, self.me, self.foe, self.several = mind, mind.state, mind.me, foe, several
        self.plan = mind.planner(foe)
        self.purse = self.plan.purse(self.state, self.me)
        self.opening = Opening.of(self.state, foe, reads=mind.skill.reads)
        self.outlook = NO_TOMORROW if self.me.bonus_ap else mind.outlook(foe)
        self.gap = footwork.gap(self.me, foe)

    def options(self) -> list[Option]:
        found = self._attacks()
        if not self.me.jump:
            found += self._supports() if self.mind.skill.plans else ()
            found += self._moves() if self.gap else ()
        elif self.state.rules.act_after_landing:
            found = [self._landing(), *(option for option in found if option[1].do != "end-turn")]
        if self.several:
            rest, zeal = self.plan.grounded.kept(self.purse, self.outlook), 1 + FOCUS / self.foe.health
            return [((value - rest) * zeal, action) for value, action in found]
        return found

    def _attacks(self) -> list[Option]:
        me, found = self.me, []
        for value, play in self.plan.ranking(self.purse, self.opening, self.outlook):
            if play is None:
                holds_on = self.plan.holding if me.hold else 0
                found.append((value + holds_on, Action(me.key, "end-turn")))
                if not (self.gap or me.hold or self.several or len(found) == 1):
                    break
            elif play.span >= self.gap:
                found.append((value + self._extras(play), self._begin(play)))
        return found

    def _landing(self) -> Option:
        """It is worth the best that can then be done from the ground."""
        ranking = self.plan.grounded.ranking(self.purse, self.opening, self.outlook)
        best = next(value for value, play in ranking if play is None or play.span >= self.gap)
        return best, Action(self.me.key, "land")

    def _extras(self, play: Play) -> float:
        """What the plan does not know of: a hold to repeat, and others caught in an area."""
        me, extra = self.me, 0.0
        if me.hold and (me.hold.use, me.hold.on) == (play.action.use, self.foe.key):
            extra += self.state.rules["hold-repeat-discount"] * self.plan.rate
        if play.area:
            hit = self.mind.kit.moves[play.action.use or ""].hits[0]
            caught = (self.state.fighters.get(key) for key in targets.caught_in_area(self.state, me, hit, self.foe.key))
            extra += play.forecast().mean * sum(-1 if each.side == me.side else 1 for each in caught if each)
        return extra

    def _begin(self, play: Play) -> Action:
        me, foe = self.me, self.foe
        if not play.jump:
            return replace(play.action, by=me.key, on=foe.key)
        jump = self.mind.kit.moves[play.jump]
        if jump.effect(Fx.PURSUES):
            return Action(me.key, "use", play.jump, on=foe.key)
        to = footwork.best_hex(self.mind, foe, floor.reachable(self.state, me, jump), 0)
        return Action(me.key, "use", play.jump, to=to)

    def _then(self, choice: Choice, gap: int, *, ap: int = 0) -> float:
        """The best that can be done from this distance once the choice is paid for."""
        plan, cost, me = self.plan, choice.cost, self.me
        purse = plan.rounded(self.purse.ap - cost.ap + ap, me.ki - cost.ki, me.super - cost.super)
        ranking = plan.ranking(purse, self.opening, NO_TOMORROW if ap else self.outlook)
        best = next(value for value, play in ranking if play is None or play.span >= gap)
        return best - cost.ki * KI_PRICE - cost.super * SUPER_PRICE

    def _supports(self) -> Iterator[Option]:
        kit, me = self.mind.kit, self.me
        for key in kit.others:
            move = kit.moves[key]
            builds = not _BUILD_UPS.isdisjoint(move.effects) and move.ap.total <= me.ap and move.super.total <= me.super
            if builds and (choice := self.mind.legal(Action(me.key, "use", key))):
                yield self._support(choice), choice.action

    def _support(self, choice: Choice) -> float:
        move, me, plan = choice.maneuver, self.me, self.plan
        assert move
        if bonus := move.effect(Fx.BONUS_AP):
            rest = plan.kept(Resources(0, self.purse.ki, 0), self.outlook)
            return self._then(choice, self.gap, ap=bonus) * max(1, bonus / DEEPEST) + rest
        value = self._then(choice, self.gap)
        if (rounds := move.effect(Fx.BURN_ROUNDS)) and not any(each.name == move.name for each in me.modifiers):
            hits = plan.favourite.forecast().strikes / plan.favourite.ap * plan.gain / 2 if plan.favourite else 0
            value += move.effect(Fx.BURN_DAMAGE) * hits * min(rounds, self.foe.health / max(1, plan.rate * plan.gain))
        if gain := move.effect(Fx.GAINS_SUPER) + move.effect(Fx.SUPER_PER_AP) * choice.cost.ap:
            wanted = max((play.super for play in plan.plays), default=0)
            value += SUPER_SAVED * max(0, min(gain, wanted - me.super))
            richer = plan.rounded(self.purse.ap - choice.cost.ap, me.ki - choice.cost.ki, me.super + gain)
            value = max(value, plan.best(richer, self.opening, self.outlook) if not self.gap else value)
        if drain := move.effect(Fx.DRAINS_SUPER):
            assert move.av
            edge = move.av.total - self.state.entrant(self.foe.key).rank("will") * move.effect(Fx.TAUNTS)
            value += SUPER_SAVED * min(self.foe.super, max(0, edge + 2) / drain)
        return value - 0.01  # never for its own sake

    def _moves(self) -> Iterator[Option]:
        mind, me, foe, plan = self.mind, self.me, self.foe, self.plan
        assert self.state.floor
        assert me.at
        assert foe.at
        away = footwork.keeps_away(mind, plan)
        span = away or (plan.favourite.span if plan.favourite else 1)
        in_sight = floor.in_reach(self.state.floor, me.at, foe.at, span)
        detour = footwork.walk_to(self.state, foe, me.at).get(me.at, 0) > span
        if in_sight and (self.gap > plan.their_span if away else not detour):
            return
        for key in mind.kit.on_a_map:
            choice = mind.legal(Action(me.key, "use", key)) if mind.kit.moves[key].kind == "movement" else None
            hex = choice and footwork.best_hex(mind, foe, choice.hexes, away)
            if choice and hex and hex != me.at:
                gap = distance(hex, foe.at)
                retreats = away and in_sight
                gain = RETREAT * (gap - self.gap) if retreats else STEP * footwork.steps_gained(mind, foe, hex)
                if gain > 0:
                    yield self._then(choice, gap) + gain, choice.act(to=hex)
        yield from self._break_through()

    def _break_through(self) -> Iterator[Option]:
        """For when only a crate is in the way. It ranks just above doing nothing."""
        me, plays = self.me, [play for play in self.plan.plays if play.plain and not (play.ki or play.super)]
        beside = neighbours(me.at) if me.at else []
        for prop in self.state.objects:
            if prop.at and prop.at in beside and footwork.steps_gained(self.mind, self.foe, prop.at) > 0:
                value = self.plan.kept(self.purse, self.outlook) + 0.01
                for play in sorted(plays, key=lambda play: -play.hits[0].hard / play.ap):
                    yield value, replace(play.action, by=me.key, on=prop.key)
