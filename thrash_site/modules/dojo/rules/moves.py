"""A student's move list: the basics as their training has changed them, and a new move for each form that makes one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from campaigns.rulebook import MoveEffect as Fx
from campaigns.rulebook import Part, Sum
from campaigns.rulebook.schema import Change
from characters.rules import Move, Option
from characters.rules.loadout import Loadout
from characters.rules.movelist import MoveList
from characters.rules.weapons import WEAPON_STRIKE

from .effects import Gift, Knack, Twist
from .facts import DEADLY, FEEDS, LIMBS, Rider
from .schema import Art, Base, Form, Variant
from .student import Student

PHYSICAL = ("agility", "stamina", "strength")
Moves = Mapping[str, Move]


def is_a(move: Move, base: Base) -> bool:
    """Whether it is that basic move, or a form of it."""
    if base == "jump":
        return bool(move.effect(Fx.JUMP))
    return move.tier == "basic" and (WEAPON_STRIKE if base == "weapon" else base) in (move.id, *move.based_on)


def _each_hit(move: Move, change: Callable[[Move], Move]) -> Move:
    return replace(move, parts=tuple(map(change, move.parts))) if move.parts else change(move)


def _plus(move: Move, label: str, *, av: int = 0, damage: int = 0) -> Move:
    """The move with more AV or damage. Unlike other bonuses, training also counts on its later strikes."""
    return replace(
        move,
        av=move.av and move.av.plus(label, av),
        damage=move.damage and move.damage.plus(label, damage),
        repeat_damage=move.repeat_damage and move.repeat_damage.plus(label, damage),
    )


class StudentMoves:
    def __init__(self, student: Student, loadout: Loadout, plain: Moves, *, more_ranks: int = 0) -> None:
        """`loadout` and `more_ranks` may be ahead of the student's own, to see what a rise would do."""
        self.student, self.loadout = student, loadout
        self.riders: dict[str, Rider] = {}
        self._weapons: list[str] = [key for key, move in plain.items() if is_a(move, "weapon")]
        sharpened = self._deadly(plain, student.gift(Gift.DEADLY, more_ranks=more_ranks))
        self._made = {key: _each_hit(move, self._with_habits) for key, move in sharpened.items()}
        self.moves = {key: _each_hit(move, self._in_style) for key, move in self._made.items()}
        strong_enough = (form for form in student.forms.values() if form.least_strength <= loadout.values["strength"])
        learnt: list[Form | Art] = [*strong_enough, *(held.art for held in student.working_arts.values())]
        for lore in learnt:
            if lore.variant:
                self._add(lore, lore.variant, plain)
        if student.gift(Gift.FLURRY) and (punch := self.moves.get("punch")):
            self.moves["punch"] = replace(punch, repeat_damage=punch.damage)

    def _deadly(self, plain: Moves, rank: int) -> Moves:
        if not rank:
            return plain
        stronger = MoveList(raised(self.loadout, "strength", max(1, rank - self.loadout.values["strength"]))).moves

        def sharpened(move: Move, strong: Move) -> Move:
            if move.parts:
                return replace(move, parts=tuple(map(sharpened, move.parts, strong.parts)))
            if move.kind != "attack" or move.type != "strike" or move.weapon or not (move.damage and strong.damage):
                return move
            return _plus(move, DEADLY, damage=strong.damage.total - move.damage.total)

        return {key: sharpened(move, stronger.get(key, move)) for key, move in plain.items()}

    def _with_habits(self, move: Move) -> Move:
        for form in self.student.forms.values():
            if form.habit and is_a(move, form.habit.on):
                move = move.changed(form.name, form.habit.change)
        return move

    def _in_style(self, move: Move, *, taught: bool = True) -> Move:
        """A style's AV and strike damage go to basic attacks and to its own forms. Any hold has its hold damage."""
        style, knacks = self.student.stance, self.student.knacks
        if style is None or move.kind != "attack":
            return move
        made_in_it = taught and move.tier == "basic"
        damage = knacks[Knack.STRIKE_DAMAGE] * (made_in_it and move.type == "strike")
        damage += knacks[Knack.HOLD_DAMAGE] * bool(move.effect(Fx.HOLD))
        return _plus(move, style.name, av=self.student.number("dojo-style-av") * made_in_it, damage=damage)

    def _add(self, lore: Form | Art, variant: Variant, plain: Moves) -> None:
        taught = isinstance(lore, Art) or self.student.in_stance(lore)
        for key, name, base in self._bases(lore, variant, plain):
            if key in plain:
                continue
            has_a_namesake = any(move.name == name for move in plain.values())
            move = self._made[key] = _varied(base, lore, variant, key, f"{name} Form" if has_a_namesake else name)
            move = self._in_style(move, taught=taught).floored()
            if Twist.HARMLESS in variant.twists:
                options = tuple(option for option in move.options if option.change.damage <= 0)
                move = replace(move, damage=Sum(0), options=options)
            repeats = move.damage if move.effect(Fx.STRIKES) else None
            self.moves[key] = replace(move, repeat_damage=repeats, options=(*move.options, *self._aims(variant)))
            self.riders[key] = Rider(twists=variant.twists, trial=variant.trial, art=lore.id * isinstance(lore, Art))
            if variant.is_weapon:
                self._weapons.append(key)

    def _bases(self, lore: Form | Art, variant: Variant, plain: Moves) -> Iterator[tuple[str, str, Move]]:
        for base in variant.on:
            if base == "weapon":
                weapons = ((key, self._made[key]) for key in tuple(self._weapons))
                yield from ((f"{lore.id}-{key}", f"{lore.name} ({move.name})", move) for key, move in weapons)
            elif base in plain:
                yield lore.id, lore.name, (plain if variant.is_weapon else self._made)[base]

    def _aims(self, variant: Variant) -> Iterator[Option]:
        """Add-ons that change no number, and only say where the effect goes."""
        if variant.trial and variant.trial.then == "numb":
            yield from (Option(id, f"Take the {limb}", Change()) for id, limb in LIMBS.items())
        if Twist.DRAINS in variant.twists and len(arts := self.student.working_arts) > 1:
            yield from (Option(f"{FEEDS}{id}", f"Feed {held.art.name}", Change()) for id, held in arts.items())


def _varied(base: Move, lore: Form | Art, variant: Variant, key: str, name: str) -> Move:
    move = base.changed(lore.name, variant.change)
    return replace(
        move,
        key=key,
        id=lore.id,
        name=name,
        title=f"{'Secret art' if isinstance(lore, Art) else 'Form'}: {base.title.removeprefix('Form: ')}",
        based_on=(base.id, *base.based_on),
        ap=move.ap if variant.ap is None else Sum.of(Part.named(lore.name, variant.ap)),
        move=move.move if variant.move is None else Sum(0).plus(lore.name, variant.move),
        ranged=move.ranged or variant.ranged,
        animation=variant.animation or move.animation,
        effects={effect: amount for effect, amount in move.effects.items() if amount > 0},
    )


def raised(loadout: Loadout, attribute: str, by: int) -> Loadout:
    build = loadout.build
    ranks = {**build.attributes, attribute: build.attributes[attribute] + by}
    return Loadout(build.model_copy(update={"attributes": ranks}), loadout.rulebook)


def lifts(student: Student, now: Moves) -> dict[str, dict[str, tuple[int, int, int]]]:
    """`DojoFacts.lifts`, for each rise that their own feats can bring."""
    loadout, arts = student.loadout, [held.art for held in student.working_arts.values()]
    feats = [lore.feat for lore in (*student.forms.values(), *arts) if lore.feat]
    most = dict.fromkeys(PHYSICAL, sum(len(feat.needs) for feat in feats if feat.kind == "focus"))
    most["strength"] += sum(feat.size.plus for feat in feats if feat.kind == "summon")
    later = {f"{name}+{by}": (raised(loadout, name, by), 0) for name in most for by in range(1, most[name] + 1)}
    if student.gift(Gift.DEADLY) and any(art.variant and Twist.DRAINS in art.variant.twists for art in arts):
        later["rank+1"] = (loadout, 1)
    return {
        rise: _gains(now, StudentMoves(student, then, MoveList(then).moves, more_ranks=ranks).moves)
        for rise, (then, ranks) in later.items()
    }


def _gains(now: Moves, then: Moves) -> dict[str, tuple[int, int, int]]:
    def numbers(move: Move) -> Iterator[int]:
        first = move.parts[0] if move.parts else move
        return (number.total if number else 0 for number in (first.av, first.damage, first.move))

    found = {}
    for key in (key for key in now if key in then):
        av, damage, hexes = (new - old for old, new in zip(numbers(now[key]), numbers(then[key]), strict=True))
        if av or damage or hexes:
            found[key] = (av, damage, hexes)
    return found
