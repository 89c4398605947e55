"""What one fighter can do to another, worked out once and cached.

The numbers are the engine's own offers, made in a scratch state (`room`) that holds just the two sheets, with
everything affordable and in reach. Only the cache keys come from the real fight, so caching never changes a decision.
Optional modules are left out: they may replace an action once the bot has picked it.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple

from campaigns.rulebook import MoveEffect as Fx
from campaigns.rulebook import Sum
from characters.rules import Move
from combat.engine import falls
from combat.engine.actions import PARTIAL, Action
from combat.engine.choice import Choice, Verb
from combat.engine.frozen import replace
from combat.engine.hits import chip_of, harm_of, soaked
from combat.engine.kit import Kit
from combat.engine.offers import offers
from combat.engine.setup import Setup
from combat.engine.state import Attack, Exchange, Fighter, Modifier, State
from combat.engine.verbs import ANSWERS, attacks, counters, defenses, maneuvers

from .plays import NEVER, ExpectedDefense, ExpectedHit, Parry, Play, reaches

ME, FOE = "me", "foe"
PLENTY = 999
MOST_ADD_ONS = 2
MOST_ENHANCEMENTS = 3
MOST_STRIKES = 8  # that are counted in an estimate
DEFENDING = ("guard", "defend", "take", "abort", "abort-to-guard")
# All of a fighter that bears on their defences.
_DEFENSE_FIELDS = ("defenses", "prone", "frozen", "jump", "call", "guard", "modifiers", "hands", "sheathed")
_defense_fields = attrgetter(*_DEFENSE_FIELDS)


class Stance(NamedTuple):
    """All that changes the numbers of a fighter's attacks."""

    modifiers: tuple[Modifier, ...] = ()
    jump: str | None = None
    hands: tuple[str, ...] = ()
    sheathed: tuple[str, ...] = ()
    on_a_map: bool = False

    @classmethod
    def of(cls, state: State, me: Fighter) -> "Stance":
        modifiers = me.modifiers and tuple(replace(m, until=None, bars=()) for m in me.modifiers)
        return cls(modifiers, me.jump, me.hands, me.sheathed, state.floor is not None)


def matchup(state: State, me: str, foe: str) -> "Matchup":
    mine, theirs = state.entrant(me), state.entrant(foe)
    studies = mine.kit.studies
    key = theirs.kit, mine.allotment, theirs.allotment
    found: Matchup | None = studies.get(key)
    if found is None or found.rules is not state.setup.rules:
        found = studies[key] = Matchup(state, me, foe)
    return found


class Matchup:
    def __init__(self, state: State, me: str, foe: str) -> None:
        self.rules = state.rules
        pair = {ME: state.entrant(me), FOE: state.entrant(foe)}
        entrants = tuple(
            replace(entrant, key=key, sheet=entrant.kit.sheet).sharing_kit(entrant) for key, entrant in pair.items()
        )
        fighters = {
            e.key: Fighter(e.key, e.key, e.key, PLENTY**2, PLENTY, e.sheet.super_limit.total, PLENTY, 0)
            for e in entrants
        }
        self.room = State(
            Setup("", replace(self.rules, modules=()), entrants), fighters, phase="turns", round=1, turn=ME
        )
        self.planners: dict[Any, Any] = {}
        self._attacks: dict[Stance, tuple[Play, ...]] = {}
        self._parries: dict[tuple[ExpectedHit, tuple[Any, ...], bool], tuple[Parry, ...]] = {}
        self._hits: dict[tuple[int, int, int], tuple[Move, ExpectedHit]] = {}

    def attacks(self, stance: Stance) -> tuple[Play, ...]:
        if stance not in self._attacks:
            self._attacks[stance] = tuple(self._all_attacks(stance))
        return self._attacks[stance]

    def counters(self, stance: Stance, state: State, attack: Attack) -> Iterator[Play]:
        """The counters to an attack. They depend only on its posture and its type."""
        room = _facing(self._room(stance), state, attack)
        for always in ((), (PARTIAL,)):
            for choice in _variants(room, counters.COUNTER, "counter", stance, always):
                yield self._play(room, choice)

    def parries(self, state: State, me: Fighter, attack: Attack, hit: ExpectedHit) -> tuple[Parry, ...]:
        """`hit` is the attack's, as `incoming` gives it."""
        hold = state.fighters[attack.by].hold
        defense_fields = _defense_fields(me)
        key = hit, defense_fields, bool(hold and hold.on == me.key)
        if key not in self._parries:
            fighters = self.room.fighters
            mine = replace(fighters[ME], **dict(zip(_DEFENSE_FIELDS, defense_fields, strict=True)))
            theirs = replace(fighters[FOE], hold=replace(hold, on=ME) if hold and key[2] else None)
            room = _facing(replace(self.room, fighters={ME: mine, FOE: theirs}), state, attack)
            verbs = {do: verb for do, verb in ANSWERS["answer"].items() if do in DEFENDING}
            self._parries[key] = parries(offers(room, mine, verbs), room.kit(ME), hit)
        return self._parries[key]

    def incoming(self, state: State, attack: Attack) -> ExpectedHit:
        """A hit of the real fight, as it would land on the foe."""
        return self.hit(state.hit_of(attack), harm_of(state, attack).total, 0)

    def hit(self, move: Move, damage: int, av: int) -> ExpectedHit:
        key = id(move), damage, av
        if key not in self._hits:
            self._hits[key] = move, self._hit(move, damage, av)  # keeping the move keeps its id taken
        return self._hits[key][1]

    def _room(self, stance: Stance) -> State:
        me = self.room.fighters[ME]
        me = replace(me, modifiers=stance.modifiers, jump=stance.jump, hands=stance.hands, sheathed=stance.sheathed)
        return replace(self.room, fighters={**self.room.fighters, ME: me})

    def _all_attacks(self, stance: Stance) -> Iterator[Play]:
        room = self._room(stance)
        for choice in _variants(room, attacks.ATTACK, "attack", stance):
            yield self._play(room, choice)
        kit = room.kit(ME)
        for key in () if stance.jump else kit.others:
            if kit.moves[key].effect(Fx.JUMP):
                jump = maneuvers.USE.offer(room, room.fighters[ME], Action(ME, "use", key))
                if jump.legal and not jump.check:
                    yield from (_after(jump, play) for play in self.attacks(stance._replace(jump=key)))

    def _play(self, room: State, choice: Choice) -> Play:
        move, cost = choice.maneuver, choice.cost
        assert move
        assert choice.av
        first, *later = move.hits
        hits = [self.hit(first, _total(first.damage), choice.av.total)]
        hits += [self.hit(hit, _total(hit.damage), _total(hit.av)) for hit in later]
        return Play(
            action=choice.action,
            hits=tuple(hits),
            ap=cost.ap,
            ki=cost.ki,
            super=cost.super + cost.rationed,
            span=_total(first.move) + max(first.reach, first.effect(Fx.AREA)),
            penalty=self.rules["defense-penalty"],
            sure=reaches(choice.check - falls.ranks(room, ME, "presence", "focus").total) if choice.check else 1,
            ranged=first.reach > 1,
            grapple=any(hit.type == "grapple" for hit in move.hits),
            area=bool(first.effect(Fx.AREA)),
            partial=PARTIAL in choice.action.add,
            dives=any(hit.effect(Fx.ENDS_PRONE) for hit in move.hits),
        )

    def _hit(self, move: Move, damage: int, av: int, *, first: bool = True) -> ExpectedHit:
        room, hard_at = self.room, self.rules["hardening-beaten-at"]
        stamina = room.entrant(FOE).rank("stamina")
        soft = soaked(room, FOE, move, Sum(damage), 0).total
        chip = soaked(room, FOE, move, chip_of(room, FOE, Sum(damage)), 0).total
        floors_at = NEVER
        if soft and (weight := move.effect(Fx.KNOCK_BACK)):
            floors_at = (stamina // 2 if weight > 1 else stamina) + 2  # one more, for the chance of a recovery
        strikes, every = max(1, move.effect(Fx.STRIKES)), move.effect(Fx.EXTRA_STRIKE_EVERY)
        most = min(move.effect(Fx.MOST_STRIKES) or strikes + 4, strikes + 4)
        later = None
        if first and (strikes > 1 or every):
            later = self._hit(move, _total(move.repeat_damage or move.damage), _total(move.av), first=False)
        return ExpectedHit(
            av=av,
            soft=soft,
            hard=soaked(room, FOE, move, Sum(damage), hard_at).total,
            hard_at=hard_at,
            floors_at=0 if soft and move.effect(Fx.KNOCK_DOWN) else floors_at,
            more_at=tuple(every * n for n in range(1, most - strikes + 1)) if every and first else (),
            guards=tuple(self._guards(move, chip)),
            holds=bool(move.effect(Fx.HOLD)),
            freezes=move.effect(Fx.FREEZE),
            trap=self._trap(move),
            repeats=(later,) * (min(strikes, most, MOST_STRIKES) - 1) if later else (),
            extra=later,
        )

    def _trap(self, hit: Move) -> tuple[int, int] | None:
        """The AV and damage of the foe's intercept. Their call is secret, so it is taken to be "standing"."""
        room, kit = self.room, self.room.kit(FOE)
        for defense in map(kit.defense, kit.defenses) if kit.intercepts and hit.posture == "standing" else ():
            if defense.effect(Fx.INTERCEPTS) and not defenses.mismatch(room, room.fighters[FOE], defense, hit):
                return _total(defense.av), _total(defense.damage)
        return None

    def _guards(self, hit: Move, chip: int) -> Iterator[ExpectedDefense]:
        room, kit = self.room, self.room.kit(FOE)
        for key in kit.defenses:
            move, defense = kit.moves[key], kit.defense(key)
            works = move is not kit.escape and not defenses.mismatch(room, room.fighters[FOE], defense, hit)
            if works and defense.av and not defense.effect(Fx.INTERCEPTS):
                free = not (move.ap.total or move.ki.total or move.super.total)
                yield ExpectedDefense(key, defense.av.total, chip if defense.effect(Fx.BLOCK) else 0, free)


def _facing(room: State, state: State, attack: Attack) -> State:
    """The scratch state, with an attack of the real fight coming in. A reflected one is neither fighter's own."""
    owner = state.entrant(attack.owner)
    setup = replace(room.setup, latecomers=(replace(owner, key="owner").sharing_kit(owner),))
    coming = replace(attack, by=FOE, aim=ME, target=ME, owner="owner", roll=None)
    return replace(room, setup=setup, exchange=Exchange(coming, "answer"))


def parries(choices: Iterable[Choice], kit: Kit, hit: ExpectedHit) -> tuple[Parry, ...]:
    """The choices as `Parry`s. An intercept that is set for the wrong posture is left out."""
    found = []
    for choice in choices:
        if choice.av is None or choice.action.use is None:
            found.append(Parry(replace(choice.action, prompt=None)))
        elif choice.legal and not (choice.minor and kit.defense(choice.action.use).effect(Fx.INTERCEPTS)):
            found.append(_parry(choice, kit.moves[choice.action.use], hit))
    return tuple(found)


def _parry(choice: Choice, move: Move, hit: ExpectedHit) -> Parry:
    defense, cost = move.opening_defense or move, choice.cost
    follow_up = sum(_total(each.damage) for each in move.hits) if move.opening_defense else 0
    parry = Parry(
        action=replace(choice.action, prompt=None),
        av=_total(choice.av) if choice.total is None else choice.total,
        rolls=choice.total is None,
        cost=(cost.ap, cost.ki, cost.super),
        chip=next((guard.chip for guard in hit.guards if guard.key == move.key), 0),
        strikes_back=_total(defense.damage) if defense.effect(Fx.INTERCEPTS) else 0,
        floors=bool(defense.effect(Fx.KNOCK_DOWN)),
        follow_up=hit.hard if defense.effect(Fx.REFLECTS) else follow_up,
    )
    if defense.effect(Fx.LASTS_ROUND):
        return parry._replace(penalty="ends" if parry.rolls else "none")
    if defense.effect(Fx.RESETS_DEFENSE):
        return parry._replace(penalty="resets")
    return parry if defense.kind == "defense" else parry._replace(penalty="none")


def _total(number: Sum | None) -> int:
    return number.total if number else 0


def _variants(room: State, verb: Verb, do: str, stance: Stance, always: tuple[str, ...] = ()) -> Iterator[Choice]:
    """Each legal choice of a verb, bare and with the sheet's own add-ons. Off a map, more Move is no use."""
    me = room.fighters[ME]
    for use in verb.uses(room, me):
        allowed = {extra.id for extra in verb.extras(room, me, use)}
        options = [
            option.id
            for option in room.kit(ME).moves[use or ""].options
            if option.id in allowed
            and (stance.on_a_map or option.change.av > 0 or option.change.damage > 0 or option.change.effects)
        ]
        for add in (add for size in range(MOST_ADD_ONS + 1) for add in combinations(options, size)):
            choice = verb.offer(room, me, Action(ME, do, use, add=(*always, *add)))
            if choice.legal:
                yield choice
                for amount in range(1, min(choice.amount.most, MOST_ENHANCEMENTS) + 1) if choice.amount else ():
                    yield verb.offer(room, me, choice.act(amount=amount))


def _after(jump: Choice, play: Play) -> Play:
    cost, hexes = jump.cost, _total(jump.maneuver.move if jump.maneuver else None)
    costs: dict[str, Any] = {"ap": play.ap + cost.ap, "ki": play.ki + cost.ki, "super": play.super + cost.super}
    return replace(play, jump=jump.action.use, span=play.span + hexes, **costs)
