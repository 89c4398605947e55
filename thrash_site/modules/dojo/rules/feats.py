"""Feats: the actions that forms and arts give which are not maneuvers, such as a feint or healing."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.rulebook import FighterEffect, Sum
from combat.engine import Amount, Choice, Cost, Fighter, State, costs, kinds, targets
from combat.engine.bout import Bout
from combat.engine.choice import DieSlot, Target
from combat.engine.conditions import make_room
from combat.engine.state import ContestCheck, Modifier

from . import ID, ailments, checks
from .facts import facts_of
from .moves import PHYSICAL
from .records import DOJO, Effect, EffectKind, PendingCheck, adjacent
from .schema import Feat, FeatKind

ROUNDS = DieSlot("rounds", label="Rounds")
AP_WORTH = 3  # to a bot, in points of Health


@dataclass(frozen=True, slots=True)
class Use:
    """One fighter's feat, at the rank that they have now."""

    key: str  # as `Action.use`
    id: str
    name: str
    feat: Feat
    rank: int
    what: str  # the attribute, for a feat that has one to choose

    @property
    def size(self) -> int:
        return min(999, self.feat.size.at(self.rank))

    def effect(self, kind: EffectKind, *, foe: str | None = None, until: int | None = None) -> Effect:
        return Effect(kind, self.name, self.size, self.feat.also, source=self.id, foe=foe, until=until)


def uses_of(state: State, me: Fighter) -> dict[str, Use]:
    found = {}
    for id, skill in facts_of(state, me.key).skills.items():
        for what in KINDS[skill.feat.kind].options if skill.feat else ():
            assert skill.feat
            key = f"{id}-{what}" if what else id
            found[key] = Use(key, id, skill.name, skill.feat, DOJO.rank(state, me, id), what)
    return found


def pay_for_a_turn(bout: Bout, key: str) -> None:
    bout.set(key, ap=bout[key].ap - turn_cost(bout.state, bout[key]))


def turn_cost(state: State, me: Fighter) -> int:
    return max(0, min(me.ap, state.entrant(me.key).allotment or state.rules.ap_gain))


def aim_at_allies(choice: Choice, me: Fighter, allies: list[Fighter]) -> None:
    def why_not(ally: Fighter) -> str | None:
        if ally is me:
            return None
        return targets.off_limits(me, ally) or (None if adjacent(me, ally) else f"{ally.name} is out of reach")

    targets.aim(choice, me, tuple(Target(ally.key, ally.name, why_not(ally)) for ally in allies))


def allies_of(state: State, me: Fighter) -> list[Fighter]:
    """Everyone in sight on their side, themselves first."""
    others = (it for it in state.fighters.values() if it.side == me.side and it.key != me.key and not it.hidden)
    return [me, *others]


def _wounds(state: State, me: Fighter) -> int:
    return state.sheet(me.key).health.total - me.health


def _heal(bout: Bout, key: str, by: str, amount: int, name: str) -> None:
    bout.set(key, health=bout[key].health + min(amount, max(0, _wounds(bout.state, bout[key]))))
    bout.tell_health(
        kinds.module_kind(ID, "heals"), key, by, text=f"{name} gives {bout[key].name} {amount} Health.", tone="defense"
    )


class FeatRule:
    """How one kind of feat is offered and carried out."""

    options: tuple[str, ...] = ("",)
    while_attacked = False  # it may also be done before answering an attack

    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        """Give the choice its targets, dice, limits, and worth to a bot."""

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        raise NotImplementedError


class RolledFeatRule(FeatRule):
    """A feat that succeeds or fails by a roll."""

    def rival(self, state: State, foe: str) -> ContestCheck | None:
        return None

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        assert choice.av
        roll = bout.roll(me.key, "dojo", choice.av, choice.action.dig)
        needs, foe = next(iter(use.feat.needs), 0), choice.target or me.key
        text = f"{me.name} rolls{f', needing {needs}' if needs else ''}: {roll.total}."
        DOJO.say(bout, "rolls", me.key, text, roll=roll.told())
        pending = PendingCheck(me.key, foe, use.name, "feat", needs, what=use.key)
        checks.begin(bout, pending, ContestCheck(me.key, choice.av, roll), self.rival(bout.state, foe))

    def succeed(self, bout: Bout, me: Fighter, use: Use, foe: Fighter, total: int) -> str:
        """Apply a success. Gives the text for the log."""
        raise NotImplementedError

    def fail(self, bout: Bout, me: Fighter, use: Use) -> str:
        return f"{use.name} comes to nothing."


def _at_a_foe(state: State, me: Fighter, choice: Choice, av: Sum) -> None:
    foes = targets.foes(state, me)
    targets.aim(choice, me, tuple(Target(foe.key, foe.name, targets.off_limits(me, foe)) for foe in foes))
    choice.av = av
    costs.add_roll(choice, state, me)


def _attack_av(state: State, key: str) -> Sum:
    """The best AV of their basic attacks, or for a simplified NPC of all their attacks."""
    kit = state.kit(key)
    attacks = [move for move in map(kit.moves.__getitem__, kit.attacks) if move.av and not move.weapon]
    plain = [move for move in attacks if move.key in ("punch", "kick", "throw")] or attacks
    return max((move.av for move in plain if move.av), key=lambda av: av.total, default=Sum(0))


class Feint(RolledFeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        _at_a_foe(state, me, choice, _attack_av(state, me.key))
        ready = any(effect.source == use.id for effect in DOJO.effects(state, me, "opening"))
        choice.unless("you have an opening already" if ready else None)
        choice.worth = 0.5 if not (me.acted or me.prone) and me.ap == choice.cost.ap + 2 else 0  # an odd AP to spare

    def rival(self, state: State, foe: str) -> ContestCheck | None:
        return ContestCheck(foe, _attack_av(state, foe), label="See through the feint")

    def succeed(self, bout: Bout, me: Fighter, use: Use, foe: Fighter, total: int) -> str:
        DOJO.add(bout, me.key, use.effect("opening", foe=foe.key))
        return f"{foe.name} falls for it: +{use.size} AV and +{use.feat.also} Success Points on the next attack."


class Study(RolledFeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        wits = checks.doubled(state, "Intelligence", DOJO.attribute(state, me, "intelligence"))
        _at_a_foe(state, me, choice, wits.plus(use.name, use.feat.also))

    def succeed(self, bout: Bout, me: Fighter, use: Use, foe: Fighter, total: int) -> str:
        DOJO.add(bout, me.key, use.effect("insight", foe=foe.key))
        return f"{me.name} has {foe.name}'s measure: +{use.size} attack AV against them."


class Expose(RolledFeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        _at_a_foe(state, me, choice, checks.doubled(state, use.name, use.rank))
        if choice.target and all(effect.foe != choice.target for effect in DOJO.effects(state, me, "seam")):
            armor = state.effect(choice.target, FighterEffect.BODY_HARDENING)
            choice.worth = 4 * min(armor, use.size) - AP_WORTH * state.rules.ap_gain

    def succeed(self, bout: Bout, me: Fighter, use: Use, foe: Fighter, total: int) -> str:
        DOJO.add(bout, me.key, use.effect("seam", foe=foe.key))
        return f"{me.name} finds {foe.name}'s weak spot, and ignores up to {use.size} hardening."


class FocusFeat(RolledFeatRule):
    options = PHYSICAL

    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.label, choice.av = f"{use.name}: {use.what.title()}", checks.doubled(state, use.name, use.rank)
        costs.add_roll(choice, state, me)
        best = "agility" if state.sheet(me.key).finesse.total > state.sheet(me.key).force.total else "strength"
        choice.worth = use.rank - 3 if use.what == best and state.round == 1 else 0

    def succeed(self, bout: Bout, me: Fighter, use: Use, foe: Fighter, total: int) -> str:
        size = sum(total >= needs for needs in use.feat.needs)
        name = f"{use.what.title()} +{size}"
        DOJO.add(bout, me.key, Effect("rise", name, size, what=use.what, source=use.id))
        DOJO.add(bout, me.key, Effect("used", what=use.id))
        return f"{me.name} has {name} for the rest of the fight."

    def fail(self, bout: Bout, me: Fighter, use: Use) -> str:
        DOJO.add(bout, me.key, Effect("used", what=use.id, until=bout.state.round + use.feat.also))
        return f"{use.name} fails, and is locked for {use.feat.also} rounds."


class Haste(FeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.dice, choice.worth = (ROUNDS,), AP_WORTH * state.rules.ap_gain

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        until, rest = bout.state.round + use.feat.also, bout.die(me.key, "dojo", name=ROUNDS.name).face
        DOJO.add(bout, me.key, use.effect("haste", until=until))
        DOJO.add(bout, me.key, Effect("spent", "Spent", since=until + 1, until=until + rest))
        DOJO.add(bout, me.key, Effect("used", what=use.id))
        text = f"It lasts until round {until} ends. {me.name} then gains no AP until round {until + rest} ends."
        DOJO.say(bout, "haste", me.key, text, shout=use.name)


class Summon(FeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.dice = (ROUNDS,)
        choice.unless("it is under way" if any(it.source == use.id for it in DOJO.own(me).effects) else None)

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        rounds = bout.die(me.key, "dojo", name=ROUNDS.name).face
        DOJO.add(bout, me.key, Effect("gathering", "Gathering strength", use.size, rounds, source=use.id))


def loses_turn(bout: Bout, key: str) -> bool:
    """Whether this turn goes to summoning strength, or to the rest after it. If so, it is paid for."""
    me, now = bout[key], bout.state.round
    effect = next(DOJO.effects(bout.state, me, "gathering", "resting"), None)
    if effect is None:
        return False
    DOJO.drop(bout, key, lambda other: other is effect)
    pay_for_a_turn(bout, key)
    if effect.kind == "resting":
        DOJO.say(bout, "rests", key, f"{me.name} has to rest for a turn.")
        return True
    name, until = f"Strength +{effect.size}", now + effect.also
    DOJO.add(bout, key, Effect("rise", name, effect.size, what="strength", source=effect.source, until=until))
    DOJO.add(bout, key, Effect("resting", "Must rest", source=effect.source, since=until + 1))
    DOJO.say(bout, "summons", key, f"{me.name} spends the turn, and has {name} until round {until} ends.")
    return True


class Breathe(FeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.unless("you have drawn breath already" if DOJO.has(state, me, "breath") else None)
        choice.worth = 0.4 if me.acted and me.ap == choice.cost.ap else 0

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        DOJO.add(bout, me.key, use.effect("breath"))


class Root(FeatRule):
    while_attacked = True

    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.unless("you are rooted already" if DOJO.has(state, me, "roots") else None)

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        DOJO.add(bout, me.key, use.effect("roots", until=bout.state.round))


class Shield(FeatRule):
    while_attacked = True

    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        if state.exchange:
            harm = state.damage_of(state.exchange.attack).total
            choice.worth = harm * (2 if harm >= me.health else 1) - 2 * AP_WORTH * choice.cost.ap

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        now = bout.state.round
        DOJO.add(bout, me.key, Effect("shield", source=use.id, until=now))
        DOJO.add(bout, me.key, Effect("used", what=use.id, until=now))
        ailments.modify(bout, me.key, Modifier(use.name, now, defense=use.size))


class Heal(FeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.label = f"{use.name}: heal"
        allies = (it for it in allies_of(state, me) if not it.out)
        # They may not know whether an ally whose Health is hidden is hurt.
        hurt = [it for it in allies if _wounds(state, it) > 0 or (it is not me and it.health_shown != "exact")]
        aim_at_allies(choice, me, hurt)

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        _heal(bout, choice.target or me.key, me.key, use.size, use.name)


class Convert(FeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        choice.label, most = f"{use.name}: heal", min(use.size, me.ki, _wounds(state, me))
        if most < 1:
            choice.unless("you are unhurt" if me.ki else "you have no Ki")
            return
        choice.amount = Amount("Ki to turn into Health", 1, most, most)
        choice.cost = Cost(choice.cost.ap, choice.amount.chosen(choice.action))
        choice.worth = most - AP_WORTH * choice.cost.ap + 1 if me.health < _wounds(state, me) else 0

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        _heal(bout, me.key, me.key, choice.amount.chosen(choice.action) if choice.amount else 0, use.name)


class Revive(FeatRule):
    def offer(self, state: State, me: Fighter, use: Use, choice: Choice) -> None:
        others = allies_of(state, me)[1:]
        aim_at_allies(choice, me, [it for it in others if it.status == "out" or (not it.out and DOJO.own(it).stunned)])

    def do(self, bout: Bout, me: Fighter, use: Use, choice: Choice) -> None:
        ally = bout[choice.target or me.key]
        DOJO.keep(bout, ally.key, stunned=False)
        if not ally.out:
            DOJO.say(bout, "revives", ally.key, f"{ally.name} is no longer stunned.")
            return
        make_room(bout, ally.key)
        bout.set(ally.key, status="in", health=max(1, min(use.size, _wounds(bout.state, ally))), prone=True)
        bout.tell_health(
            kinds.module_kind(ID, "revives"), ally.key, text=f"{ally.name} comes round, on the floor.", tone="defense"
        )


KINDS: Mapping[FeatKind, FeatRule] = {
    "feint": Feint(),
    "study": Study(),
    "expose": Expose(),
    "focus": FocusFeat(),
    "haste": Haste(),
    "summon": Summon(),
    "breathe": Breathe(),
    "root": Root(),
    "shield": Shield(),
    "heal": Heal(),
    "convert": Convert(),
    "revive": Revive(),
}


def conclude(bout: Bout, pending: PendingCheck, total: int, *, passed: bool) -> None:
    me, foe = bout[pending.who], bout[pending.other]
    use = uses_of(bout.state, me)[pending.what]
    rule = KINDS[use.feat.kind]
    assert isinstance(rule, RolledFeatRule)
    news = rule.succeed(bout, me, use, foe, total) if passed else rule.fail(bout, me, use)
    DOJO.say(bout, "succeeds" if passed else "fails", me.key, news, on=foe.key)
