"""How a bot meets an attack: by a defence or a counter, and after the dice by an abort, a second chance or Destiny."""

from collections.abc import Iterator, Sequence

from campaigns.rulebook import MoveEffect as Fx

from .. import falls
from ..actions import PARTIAL, Action
from ..choice import Choice
from ..frozen import but
from ..known import player_of, total_is_veiled
from ..odds import odds
from ..outcomes import lead
from ..verbs import defenses
from . import footwork
from .matchup import matchup
from .mind import Mind, Option
from .planning import KI_PRICE, KNOCK_OUT, SUPER_PRICE, Opening
from .plays import FACES, Play, reaches

PENALTY = 0.07  # of a later hit's damage, for each point by which the defence is down
SPENT_NOW = 0.8  # how much of their AP the attacker is expected to go on spending
COUNTER_EDGE = 1.0
DESTINY = 1.5  # a point of Destiny, against the second wind that it would buy
DEFENDING = ("guard", "defend", "take", "abort", "abort-to-guard")


def answer(mind: Mind) -> list[Action]:
    peril = Peril(mind)
    options = list(peril.defenses())
    options += peril.counters(max(value for value, _ in options))
    return mind.in_order(options)


def react(mind: Mind) -> list[Action]:
    assert mind.state.exchange
    options = [(0.0, Action(mind.me.key, "pass")), *_digs(mind)]
    exchange = mind.state.exchange
    losing = (lead(exchange) <= 0) == (exchange.attack.by == mind.me.key)
    if losing and mind.skill.plans and defenses.incoming(mind.state, mind.me).by != mind.me.key:
        peril = Peril(mind)
        stands = peril.as_it_stands()
        options += ((value - stands, action) for value, action in peril.defenses())
    return mind.in_order(options)


def _digs(mind: Mind) -> Iterator[Option]:
    """Rare enough to be worth the exact odds."""
    for choice in mind.offered("dig") if mind.me.destiny and mind.skill.plans else ():
        assert choice.amount
        least = choice.amount.default
        for amount in range(least, min(least + 1, choice.amount.most) + 1):  # one more turns a trade into a win
            turned = odds(mind.state, choice.act(amount=amount))
            stands = odds(mind.state, Action(mind.me.key, "pass"))
            if turned and stands:
                swing = turned.dealt.mean - stands.dealt.mean + stands.taken.mean - turned.taken.mean
                finish = (turned.knock_out or 0) - (stands.knock_out or 0) + stands.knocked_out - turned.knocked_out
                price = DESTINY * amount * max(1, mind.state.entrant(mind.me.key).rank("stamina"))
                yield swing + KNOCK_OUT * float(finish) - price, choice.act(amount=amount)


def breakfall(mind: Mind) -> Iterator[Action]:
    """Whenever it is cheaper than standing up."""
    cheapest = sorted(mind.offered("breakfall"), key=lambda choice: choice.cost.ap)
    return (c.action for c in cheapest if c.cost.ap <= mind.state.rules["stand-ap"] and falls.next_fall(mind.state))


class Peril:
    """A hit that is on its way."""

    def __init__(self, mind: Mind) -> None:
        state, me = mind.state, mind.me
        assert state.exchange
        self.mind, self.state, self.me = mind, state, me
        self.attack = attack = defenses.incoming(state, me)
        self.foe = foe = state.fighters[attack.by]
        self.plan = plan = mind.planner(foe).grounded
        self.hit = matchup(state, foe.key, me.key).incoming(state, attack)
        self.countered = attack is not state.exchange.attack
        roll = state.exchange.answer.roll if self.countered and state.exchange.answer else attack.roll
        assert roll
        self.totals: Sequence[int] = (roll.total,)
        if state.rules.hidden_totals and total_is_veiled(state, player_of(me.key)):
            self.totals = [roll.av.total + roll.dug + face for face in FACES]

        hits = state.move_of(attack).hits
        strikes = attack.strikes if attack.strike else max(1, hits[attack.hit].effect(Fx.STRIKES))
        self.rest = (strikes - attack.strike - 1) * self.hit.soft  # the damage of what is left of the move
        self.rest += sum(hit.damage.total for hit in hits[attack.hit + 1 :] if hit.damage)
        more = max(0, foe.ap + foe.bonus_ap) * plan.their_rate * 2 * SPENT_NOW if state.turn == foe.key else 0
        others = sum(state.fighters[key].side != me.side for key in state.to_act if key != foe.key)
        self.per_point = PENALTY * (self.rest + more + others * self.hit.soft) * mind.temper.caution
        self.fall = plan.floored if not (me.prone or me.steady) else 0.0
        self.opening = Opening.of(state, foe)
        self.outlook = mind.outlook(foe)
        self._in_hand: float | None = None

    def harm(self, damage: int) -> float:
        lethal = damage >= self.me.health and self.mind.skill.plans
        return self.me.health + KNOCK_OUT if lethal else damage * self.mind.temper.caution

    def loss(self, points: int) -> float:
        """From being hit by this much."""
        hit = self.hit
        loss = self.harm(hit.damage(points)) + (hit.holds * 1.5 + hit.freezes) * self.plan.rate
        if hit.more_at and not self.attack.strike:
            loss += sum(points >= at for at in hit.more_at) * hit.soft * 0.7
        return loss + self.fall if points >= hit.floors_at else loss

    def price(self, ap: int, ki: int, super: int) -> float:
        """What the fighter could otherwise have done with it."""
        if not (ap or ki or super):
            return 0.0
        if self._in_hand is None:
            self._in_hand = self._worth(0, 0, 0)
        return self._in_hand - self._worth(ap, ki, super) + ki * KI_PRICE + super * SUPER_PRICE + 0.01

    def _worth(self, ap: int, ki: int, super: int) -> float:
        plan, me, state = self.plan, self.me, self.state
        if not plan.plans:
            return -ap * plan.rate
        purse = plan.purse(state, me)
        purse = plan.rounded(purse.ap - ap, max(0, me.ki - ki), max(0, purse.super - super))
        if state.turn == me.key or me.key in state.to_act:
            return plan.best(purse, self.opening, self.outlook)
        return plan.kept(purse, self.outlook)

    def as_it_stands(self) -> float:
        assert self.state.exchange
        exchange = self.state.exchange
        trades = self.countered and exchange.answer and (exchange.answer.kind == "partial" or not lead(exchange))
        return -self.loss(abs(lead(exchange))) + (self.state.damage_of(exchange.attack).total / 2 if trades else 0)

    def defenses(self) -> Iterator[Option]:
        mind, me = self.mind, self.me
        best_free: Choice | None = None
        for choice in mind.offered(*DEFENDING):
            if choice.av is None:  # takes it, and keeps the defence penalty down
                if mind.skill.reads or not best_free:
                    yield -self._mean_loss(0) - 0.01, choice.action
            elif not (choice.minor and choice.maneuver and choice.maneuver.effect(Fx.INTERCEPTS)):
                yield self._defense(choice), self._stepping(choice)
                if choice.total is None and not choice.cost.ap and (not best_free or _av(choice) > _av(best_free)):
                    best_free = choice
        if me.defenses and me.ap > 0 and best_free and mind.skill.plans:
            yield from self._resets(best_free)

    def _mean_loss(self, total: int) -> float:
        return sum(self.loss(theirs - total) for theirs in self.totals) / len(self.totals)

    def _defense(self, choice: Choice, bonus: int = 0) -> float:
        assert choice.av
        use, cost, penalty = choice.action.use or "", choice.cost, self.state.rules["defense-penalty"]
        defense = self.mind.kit.defense(use)
        chip = next((guard.chip for guard in self.hit.guards if guard.key == use), 0)
        held = self._reply(choice) - (self.harm(chip) if chip else 0)
        av = choice.av.total + bonus
        mine = range(av + FACES.start, av + FACES.stop) if choice.total is None else (choice.total,)
        value = 0.0
        for theirs in self.totals:
            lost = [self.loss(theirs - total) for total in mine if total < theirs]
            value += held * (len(mine) - len(lost)) - sum(lost)
        value /= len(mine) * len(self.totals)
        if defense.effect(Fx.LASTS_ROUND):
            value += self.per_point * penalty * (self.me.defenses + 1) * (choice.total is None)
        elif defense.effect(Fx.RESETS_DEFENSE):
            value += self.per_point * penalty * (self.me.defenses - 1)
        elif defense.kind == "defense":
            value -= self.per_point * penalty
        return value - self.price(cost.ap, cost.ki, cost.super)

    def _reply(self, choice: Choice) -> float:
        """What a defence that succeeds does to the attacker."""
        move, plan = self.mind.kit.moves[choice.action.use or ""], self.plan
        if move.opening_defense:
            return sum(hit.damage.total for hit in move.hits if hit.damage) * 0.55
        if move.effect(Fx.INTERCEPTS) and move.damage:
            floors = move.effect(Fx.KNOCK_DOWN) and self.opening.upright
            return self._gain(move.damage.total) + (plan.flooring if floors else 0)
        return self.hit.soft * 0.5 if move.effect(Fx.REFLECTS) else 0.0

    def _gain(self, damage: int) -> float:
        return self.foe.health + KNOCK_OUT if self.mind.skill.reads and damage >= self.foe.health else damage

    def _stepping(self, choice: Choice) -> Action:
        if len(choice.hexes) < 2 or not self.mind.skill.plans:
            return choice.action
        hex = footwork.best_hex(self.mind, self.foe, choice.hexes, footwork.keeps_away(self.mind, self.plan))
        return choice.action if hex == self.me.at else choice.act(to=hex)

    def _resets(self, then: Choice) -> Iterator[Option]:
        kit, cleared = self.mind.kit, self.me.defenses * self.state.rules["defense-penalty"]
        for key in kit.any_time:
            move = kit.moves[key]
            if move.effect(Fx.RESETS_DEFENSE):
                price = self.price(move.ap.total, move.ki.total, move.super.total)
                yield self._defense(then, cleared) + self.per_point * cleared - price, Action(self.me.key, "use", key)

    def counters(self, to_beat: float) -> Iterator[Option]:
        me, plan, mind = self.me, self.plan, self.mind
        if me.ap + me.bonus_ap <= 0 or me.prone or me.jump:
            return
        purse, gap = plan.purse(self.state, me), footwork.gap(me, self.foe)
        for play in plan.study.counters(plan.stance, self.state, self.attack):
            may_win = play.span >= gap and play.hits[0].av + FACES[-1] >= self.totals[0]
            if may_win and plan.affords(purse, play) and (mind.skill.plans or play.plain):
                value = self._counter(play) - self.price(play.ap, play.ki, play.super)
                if value > to_beat:
                    yield value, but(play.action, by=me.key)

    def _counter(self, play: Play) -> float:
        plan, first, rules = self.plan, play.hits[0], self.state.rules
        partial = PARTIAL in play.action.add
        follows = play.forecast(self.opening.gap, self.opening.wall, rest=True)
        stopped = self.rest * 0.55
        grazed = 0.0
        if partial:
            grazed = self.harm(self.hit.hard // rules["partial-counter-share"]) + self.fall * (not self.hit.floors_at)
            punished = self.harm(self.hit.soft + rules["partial-counter-damage"]) + self.fall
        aborts = self.mind.skill.reads and self.foe.ap >= rules["abort-ap"] and not self.foe.jump
        guard = max((each.av for each in first.guards if each.free), default=-99) - self.opening.gap
        value = 0.0
        for theirs in self.totals:
            for total in range(first.av + FACES.start, first.av + FACES.stop):
                points = total - theirs
                if points < 0:
                    value -= punished if partial else self.loss(-points)
                    continue
                gain = self._gain(first.damage(points)) + first.holds * plan.holding
                gain += plan.flooring * self.opening.upright * max(points >= first.floors_at, follows.floors)
                gain = (gain + follows.mean * bool(points or partial)) * COUNTER_EDGE * self.mind.temper.counters
                gain -= grazed if partial else 0 if points else self.loss(0)
                if aborts:
                    gain = min(gain, gain * (1 - reaches(total - guard)) + plan.their_rate * rules["abort-ap"])
                value += gain + stopped
        return value / (len(FACES) * len(self.totals)) * play.sure + (1 - play.sure) * -self._mean_loss(first.av + 5)


def _av(choice: Choice) -> int:
    return choice.av.total if choice.av else 0
