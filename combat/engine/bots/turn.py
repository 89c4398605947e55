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
from .planning import KI_PRICE, LAST_TURN, MOST_PLANNED_AP, SUPER_PRICE, Opening, Resources, planner
from .plays import Play, leads_by

MOST_FOES = 4  # how many of the nearest are weighed up
FOCUS = 8.0  # damage counts for more on a foe with little Health left: this much more, over their Health
STEP = 1.0  # for each hex nearer to a foe who is out of reach
RETREAT = 0.5  # for each hex farther from one who is in range
SUPER_SAVED = 0.3  # for each point towards a super that the fighter has
WORTH_A_STRUGGLE = 0.2
WEAPON_ROUNDS = 2  # for how long a readied weapon is reckoned to pay
_BUILD_UPS = frozenset({Fx.BONUS_AP, Fx.BURN_ROUNDS, Fx.GAINS_SUPER, Fx.SUPER_PER_AP, Fx.DRAINS_SUPER})


def nearest_foes(decision: Decision) -> list[Fighter]:
    """The few foes that the bot considers, nearest first."""
    me = decision.me
    foes = [foe for foe in targets.foes(decision.state, me) if not targets.off_limits(me, foe)]
    if me.pursuing:
        return [foe for foe in foes if foe.key == me.pursuing]
    if len(foes) > 1:
        foes.sort(key=lambda foe: (footwork.gap(me, foe), foe.key != me.target, foe.health))
    return foes[:MOST_FOES]


def take_turn(decision: Decision) -> Iterator[Action]:
    """What it would like to do, best first. Not all of it need be legal."""
    foes = nearest_foes(decision)
    if foes:
        yield from urgent_actions(decision, foes[0])
        options: list[Option] = []
        for foe in foes:
            options += _Turn(decision, foe, several=len(foes) > 1).options()
        for action in decision.in_order(options):
            if action.do == "end-turn" and decision.skill.reads and not any(foe.waited for foe in foes):
                yield Action(action.by, "wait")  # the AP stay in hand for counters, and the turn is not lost
            yield action
    yield Action(decision.me.key, "end-turn")


def urgent_actions(decision: Decision, foe: Fighter) -> Iterator[Action]:
    """Actions that come before any plan: call an intercept, heal, stand up, escape a hold, ready a weapon."""
    me = decision.me
    yield from call_intercept(decision, foe)
    if me.destiny and decision.skill.plans and me.health < 1.5 * decision.threat(foe):
        yield Action(me.key, "second-wind")
    if me.prone:
        yield Action(me.key, "stand")
    if (holder := decision.state.holder_of(me.key)) and holder.hold:
        yield from _struggle(decision, holder.hold.av.total)
    if not me.hands and (me.sheathed or decision.state.dropped):
        yield from _arm(decision, foe)


def call_intercept(decision: Decision, foe: Fighter) -> Iterator[Action]:
    """Set an intercept for the posture of the foe's best strikes."""
    if decision.kit.intercepts and decision.me.call is None:
        threats: Counter[str] = Counter()
        moves = decision.state.kit(foe.key).moves
        for play in matchup(decision.state, foe.key, decision.me.key).attacks(Stance(hands=foe.hands)):
            for hit in moves[play.action.use or ""].hits if play.plain and not play.super else ():
                threats[hit.posture] += round((hit.type == "strike") * (play.forecast().mean / play.ap) ** 3)
        yield Action(decision.me.key, "call", max(threats, key=threats.__getitem__, default="standing"))


def _struggle(decision: Decision, grip: int) -> Iterator[Action]:
    """Try to escape a hold. A hopeless try is made only with AP that would be lost."""
    state, me = decision.state, decision.me
    spare = state.entrant(me.key).allotment or me.ap + state.rules.ap_gain > state.rules.ap_cap
    chances = [(leads_by(grip + 1 - choice.av.total), choice) for choice in decision.offered("escape") if choice.av]
    for chance, choice in sorted(chances, key=lambda each: -each[0]):
        if chance >= WORTH_A_STRUGGLE or spare or not decision.skill.plans:
            yield choice.action


def _arm(decision: Decision, foe: Fighter) -> Iterator[Action]:
    now = decision.planner(foe)
    for choice in decision.offered("ready", "pick-up"):
        stance = now.stance._replace(hands=(choice.action.use or "",), sheathed=())
        gain = planner(decision.state, decision.me, foe, decision.bot, stance).rate - now.rate
        if gain * now.gain * WEAPON_ROUNDS > choice.cost.ap * now.rate:
            yield choice.action


class _Turn:
    """The options against one foe."""

    def __init__(self, decision: Decision, foe: Fighter, *, several: bool) -> None:
        self.decision, self.state, self.me, self.foe, self.several = decision, decision.state, decision.me, foe, several
        self.plan = decision.planner(foe)
        self.resources = self.plan.resources(self.state, self.me)
        self.opening = Opening.of(self.state, foe, reads=decision.skill.reads)
        self.outlook = LAST_TURN if self.me.bonus_ap else decision.outlook(foe)
        self.gap = footwork.gap(self.me, foe)

    def options(self) -> list[Option]:
        found = self._attacks()
        if not self.me.jump:
            found += self._supports() if self.decision.skill.plans else ()
            found += self._moves() if self.gap else ()
        elif self.state.rules.act_after_landing:
            found = [self._landing(), *(option for option in found if option[1].do != "end-turn")]
        if self.several:
            rest, zeal = self.plan.grounded.kept(self.resources, self.outlook), 1 + FOCUS / self.foe.health
            return [((value - rest) * zeal, action) for value, action in found]
        return found

    def _attacks(self) -> list[Option]:
        me, found = self.me, []
        for value, play in self.plan.ranking(self.resources, self.opening, self.outlook):
            if play is None:
                holds_on = self.plan.holding if me.hold else 0
                found.append((value + holds_on, Action(me.key, "end-turn")))
                if not (self.gap or me.hold or self.several or len(found) == 1):
                    break
            elif play.span >= self.gap:
                found.append((value + self._extras(play), self._begin(play)))
        return found

    def _landing(self) -> Option:
        """The option of landing, worth the best that can then be done from the ground."""
        ranking = self.plan.grounded.ranking(self.resources, self.opening, self.outlook)
        best = next(value for value, play in ranking if play is None or play.span >= self.gap)
        return best, Action(self.me.key, "land")

    def _extras(self, play: Play) -> float:
        """What the plan does not know of: a hold to repeat, and others caught in an area."""
        me, extra = self.me, 0.0
        if me.hold and (me.hold.use, me.hold.on) == (play.action.use, self.foe.key):
            extra += self.state.rules["hold-repeat-discount"] * self.plan.rate
        if play.area:
            hit = self.decision.kit.moves[play.action.use or ""].hits[0]
            caught = (self.state.fighters.get(key) for key in targets.caught_in_area(self.state, me, hit, self.foe.key))
            extra += play.forecast().mean * sum(-1 if each.side == me.side else 1 for each in caught if each)
        return extra

    def _begin(self, play: Play) -> Action:
        me, foe = self.me, self.foe
        if not play.jump:
            return replace(play.action, by=me.key, on=foe.key)
        jump = self.decision.kit.moves[play.jump]
        if jump.effect(Fx.PURSUES):
            return Action(me.key, "use", play.jump, on=foe.key)
        to = footwork.best_hex(self.decision, foe, floor.reachable(self.state, me, jump), 0)
        return Action(me.key, "use", play.jump, to=to)

    def _then(self, choice: Choice, gap: int, *, ap: int = 0) -> float:
        """The best that can be done from this distance once the choice is paid for."""
        plan, cost, me = self.plan, choice.cost, self.me
        resources = plan.rounded(self.resources.ap - cost.ap + ap, me.ki - cost.ki, me.super - cost.super)
        ranking = plan.ranking(resources, self.opening, LAST_TURN if ap else self.outlook)
        best = next(value for value, play in ranking if play is None or play.span >= gap)
        return best - cost.ki * KI_PRICE - cost.super * SUPER_PRICE

    def _supports(self) -> Iterator[Option]:
        kit, me = self.decision.kit, self.me
        for key in kit.others:
            move = kit.moves[key]
            builds = not _BUILD_UPS.isdisjoint(move.effects) and move.ap.total <= me.ap and move.super.total <= me.super
            if builds and (choice := self.decision.legal(Action(me.key, "use", key))):
                yield self._support(choice), choice.action

    def _support(self, choice: Choice) -> float:
        move, me, plan = choice.maneuver, self.me, self.plan
        assert move
        if bonus := move.effect(Fx.BONUS_AP):
            rest = plan.kept(Resources(0, self.resources.ki, 0), self.outlook)
            return self._then(choice, self.gap, ap=bonus) * max(1, bonus / MOST_PLANNED_AP) + rest
        value = self._then(choice, self.gap)
        if (rounds := move.effect(Fx.BURN_ROUNDS)) and not any(each.name == move.name for each in me.modifiers):
            hits = plan.favourite.forecast().strikes / plan.favourite.ap * plan.gain / 2 if plan.favourite else 0
            value += move.effect(Fx.BURN_DAMAGE) * hits * min(rounds, self.foe.health / max(1, plan.rate * plan.gain))
        if gain := move.effect(Fx.GAINS_SUPER) + move.effect(Fx.SUPER_PER_AP) * choice.cost.ap:
            wanted = max((play.super for play in plan.plays), default=0)
            value += SUPER_SAVED * max(0, min(gain, wanted - me.super))
            richer = plan.rounded(self.resources.ap - choice.cost.ap, me.ki - choice.cost.ki, me.super + gain)
            value = max(value, plan.best(richer, self.opening, self.outlook) if not self.gap else value)
        if drain := move.effect(Fx.DRAINS_SUPER):
            assert move.av
            edge = move.av.total - self.state.entrant(self.foe.key).rank("will") * move.effect(Fx.TAUNTS)
            value += SUPER_SAVED * min(self.foe.super, max(0, edge + 2) / drain)
        return value - 0.01  # never for its own sake

    def _moves(self) -> Iterator[Option]:
        decision, me, foe, plan = self.decision, self.me, self.foe, self.plan
        assert self.state.floor
        assert me.at
        assert foe.at
        away = footwork.keeps_away(decision, plan)
        span = away or (plan.favourite.span if plan.favourite else 1)
        in_sight = floor.in_reach(self.state.floor, me.at, foe.at, span)
        detour = footwork.walk_to(self.state, foe, me.at).get(me.at, 0) > span
        if in_sight and (self.gap > plan.their_span if away else not detour):
            return
        for key in decision.kit.on_a_map:
            choice = decision.legal(Action(me.key, "use", key)) if decision.kit.moves[key].kind == "movement" else None
            hex = choice and footwork.best_hex(decision, foe, choice.hexes, away)
            if choice and hex and hex != me.at:
                gap = distance(hex, foe.at)
                retreats = away and in_sight
                gain = RETREAT * (gap - self.gap) if retreats else STEP * footwork.steps_gained(decision, foe, hex)
                if gain > 0:
                    yield self._then(choice, gap) + gain, choice.act(to=hex)
        yield from self._break_through()

    def _break_through(self) -> Iterator[Option]:
        """Attacks on an object that blocks the way. They rank just above doing nothing."""
        me, plays = self.me, [play for play in self.plan.plays if play.plain and not (play.ki or play.super)]
        beside = neighbours(me.at) if me.at else []
        for prop in self.state.objects:
            if prop.at and prop.at in beside and footwork.steps_gained(self.decision, self.foe, prop.at) > 0:
                value = self.plan.kept(self.resources, self.outlook) + 0.01
                for play in sorted(plays, key=lambda play: -play.hits[0].hard / play.ap):
                    yield value, replace(play.action, by=me.key, on=prop.key)
