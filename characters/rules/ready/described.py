"""A fighter from a description. It is turned into a quick start's list of priorities, and built like one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from random import Random

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Formula, Rulebook
from campaigns.rulebook.schema import Maneuver

from .. import edits
from ..build import Build, ComboPart, Pick, Profile
from ..legality import review, techniques_needed
from ..loadout import Loadout
from ..looks import as_chosen, look_of
from ..sheet import make_sheet
from ..weapons import WEAPON_STRIKE, armed_formula
from . import names
from .descriptions import Choices, Description
from .quick_starts import NotOffered, Priority, QuickStart, build_of
from .ranks import Goal, RankPlanner

_PLAIN_ATTACKS = {"punch": "punch", "kick": "kick", "grapple": "throw"}  # by technique
_DEFENSES = {"block": "block", "evade": "dodge"}
_TRAINED = ", trained in "
_FAR_FROM_PAR = 2.5  # a move that nobody asked for is passed over if its Action Value is this far off


@dataclass(frozen=True, slots=True)
class Described:
    build: Build
    left_out: tuple[str, ...]  # a sentence for each signature move that the fighter could not have


def described_fighter(description: Description, rulebook: Rulebook, level: int, rng: Random) -> Described:
    """A legal fighter. Raises NotOffered, with the reason, if the campaign's rules allow none of that style."""
    choices = Choices(rulebook, level)
    if reason := choices.why_not_style(description.style):
        raise NotOffered(reason)
    build = build_of(_Planner(description, choices, rng).priorities(), rulebook, level)
    if problems := review(build, rulebook).problems:
        raise NotOffered(f"No fighter like that is legal under this campaign's rules. {problems[0].message}")
    build = names.with_new_look(build, rng)
    moves = make_sheet(build, rulebook).moves.values()
    for move in moves:
        if move.tier in names.NAMED_TIERS:
            build = names.with_move_named(build, move, rulebook, rng)
    missing = (entry for entry in description.moves if all(move.id != entry.id for move in moves))
    return Described(build, tuple(f"{it.name} is left out. {_why_left_out(it, build, choices)}" for it in missing))


def as_before(build: Build, before: Build, rulebook: Rulebook) -> Build:
    """A fighter who is described again stays who they were: name, look, profile and the names of moves that remain."""
    shouts = {pick.key: pick.name for pick in before.maneuvers if pick.name}
    profile = before.profile.replace(style=build.profile.style)
    if profile.concept.endswith(_TRAINED + before.profile.style):
        profile = profile.replace(concept=build.profile.concept)
    return build.replace(
        name=before.name,
        profile=profile,
        look=as_chosen(look_of(before, rulebook)) | before.look,
        maneuvers=[pick.replace(name=shouts.get(pick.key, pick.name)) for pick in build.maneuvers],
    )


def _why_left_out(entry: Maneuver, build: Build, choices: Choices) -> str:
    if reason := choices.why_not_move(entry):
        return reason
    if entry.super > Loadout(build, choices.rulebook).super_limit.total:
        return "It costs more Super than the bar holds."
    problems = review(edits.add_pick(build, Pick(id=entry.id)), choices.rulebook).problems
    if entry.combo or entry.kind == "enhanced":
        return "Under this campaign's rules, the fighter has no room for it, or nothing to make it from."
    return f"With it, the fighter would not be legal. {problems[0].message}" if problems else "It would be of no use."


class _Planner:
    def __init__(self, description: Description, choices: Choices, rng: Random) -> None:
        self.archetype, self.style = description.archetype, description.style
        self.choices, self.rng = choices, rng
        self.rulebook, self.level = choices.rulebook, choices.loadout.level
        # What the quick starts' good moves come to, at every power level.
        par = (self.level.attribute_points + self.level.technique_points) / 4 - 0.5
        self.av_cap = self.rulebook.options.av_cap or inf
        self.par = min(par, self.av_cap)

        asked = [entry for entry in description.moves if not choices.why_not_move(entry)]
        both = [id for id in self.archetype.moves if id in self.style.maneuvers]
        self.suggested = self._allowed((*both, *self.archetype.moves[:2], *self.style.maneuvers, *self.archetype.moves))
        spare = [entry for entry in self.suggested if entry.tier == "special" and entry not in asked]
        self.signature = [*asked, *spare][: max(len(asked), choices.most_moves)]
        weapons = (*self.style.weapons[:1], *(entry.weapon for entry in self.signature if entry.weapon))
        self.weapons = [self.rulebook.weapons[id] for id in dict.fromkeys(weapons)]
        self.plain = self._plain_attack()
        self.defense, ranks = self._defense_and_ranks()
        self.attributes = {name: ranks[name] for name in ATTRIBUTES}
        self.techniques = {name: ranks[name] for name in TECHNIQUES if ranks.get(name)}
        ranked = choices.loadout.build.replace(attributes=self.attributes, techniques=self.techniques)
        self.values = Loadout(ranked, self.rulebook).values

    def _allowed(self, ids: Iterable[str]) -> list[Maneuver]:
        entries = (self.rulebook.maneuvers[id] for id in dict.fromkeys(ids))
        return [entry for entry in entries if not self.choices.why_not_move(entry)]

    def _weapon_for(self, entry: Maneuver) -> str | None:
        """In an armed style, strikes are made with the weapon."""
        is_strike = entry.kind == "attack" and entry.type == "strike" and not entry.weapon
        return self.style.weapons[0] if self.style.weapons and is_strike and entry.tier != "basic" else None

    def _formula(self, entry: Maneuver) -> Formula | None:
        is_plain = entry.id == WEAPON_STRIKE
        if entry.av and self.weapons and (is_plain or self._weapon_for(entry)):
            return armed_formula(entry.av, self.weapons[0], self.choices.loadout, plain=is_plain)
        return entry.av

    def _plain_attack(self) -> Maneuver | None:
        """A cheap attack to fall back on, with a technique that the signature moves need anyway if there is one."""
        if self.style.weapons:
            return self.rulebook.maneuvers[WEAPON_STRIKE]
        rolled = [name for entry in self.signature if entry.av for name in entry.av.names]
        order = sorted(("punch", "kick"), key=lambda name: (name not in rolled, _place(name, self.style.techniques)))
        return next(iter(self._allowed(_PLAIN_ATTACKS[name] for name in (*order, "grapple"))), None)

    def _defense_and_ranks(self) -> tuple[str, dict[str, int]]:
        """Blocking or dodging, whichever leaves the better fighter. A close call goes to the style's own."""
        likes = (*self.archetype.likes, *self.style.attributes[:2], *self.style.techniques)
        techniques = [name for name in self.choices.techniques if self.weapons or name != "melee"]
        order = sorted(_DEFENSES, key=lambda name: _place(name, self.style.techniques))
        plans = []
        for place, technique in enumerate(order):
            guards = [Goal(entry.av, self.par, 2, 0.5) for entry in self._allowed([_DEFENSES[technique]]) if entry.av]
            planner = RankPlanner(self.rulebook, [*self._goals(), *guards], likes)
            ranks = planner.plan(self.level, techniques)
            plans.append((bool(guards), planner.score(ranks) - place, technique, ranks))
        return max(plans, key=lambda plan: plan[:2])[2:]

    def _goals(self) -> Iterator[Goal]:
        def at_least(name: str, rank: float, weight: float) -> Goal:
            return Goal(Formula.parse(name), rank, under=weight)

        points = self.level.attribute_points
        yield at_least("stamina", points * self.archetype.stamina, 2)
        yield at_least("strength", points * 0.16, 0.5)
        yield at_least("will", points * 0.16, 1)
        for entry in self._allowed((*_PLAIN_ATTACKS.values(), *_DEFENSES.values())):
            if entry.av:  # ranks that serve three different moves can add up to a punch that nobody can stop
                yield Goal(entry.av, self.par + 1, over=2)
        if self.plain and (formula := self._formula(self.plain)):
            yield Goal(formula, self.par, 1 if any(entry.combo for entry in self.signature) else 0.5, 0.5)
        for weapon in self.weapons:
            yield at_least("strength", weapon.least_strength, 5)
            yield at_least("melee", 1, 1000)
        for entry in self.signature:
            if formula := self._formula(entry):
                yield Goal(formula, self.par, 1, 0.5)
            for name in techniques_needed(self.choices.loadout, Pick(id=entry.id, weapon=self._weapon_for(entry))):
                yield at_least(name, 1, 1000)
                yield at_least(name, self.par / 4, 0.5)

    def priorities(self) -> QuickStart:
        rng, flavour = self.rng, names.flavour()
        allowed = self._allowed((*(entry.id for entry in self.suggested), *self.rulebook.maneuvers))
        others = [entry for entry in allowed if abs(min(self._av(entry), self.av_cap) - self.par) < _FAR_FROM_PAR]
        specials = [*self.signature, *(it for it in others if it.tier == "special" and it not in self.signature)]
        supers = sorted((it for it in others if it.tier == "super"), key=lambda entry: entry.kind == "action")
        supports = [entry.id for entry in others if entry.tier == "support" and entry in self.suggested]
        weak = {id for id in self.archetype.wishes if id in self.rulebook.maneuvers} - {entry.id for entry in others}
        own = [id for id in self.archetype.wishes if id not in weak]
        skills = rng.sample(flavour["skills"], 3)
        wishes = (
            *(["energy-block"] if self.defense == "block" else []),
            *own[:2],
            *skills[:2],
            *(f"{id} on {entry.id}" for id, entry in zip(self.archetype.upgrades, self._attacks(), strict=False)),
            *supports[:1],
            skills[2],
            *own[2:],
            *supports[1:],
        )
        concept = self.archetype.name + _TRAINED + self.style.name
        # Unchecked, since a quick start may name only what the book has, and these moves may be homebrew.
        return QuickStart.model_construct(
            id=self.archetype.id,
            archetype=self.archetype.name,
            pitch=self.archetype.summary,
            tip=self.style.summary,
            name=names.fighter_name(rng),
            motivation=rng.choice(flavour["motivations"]),
            profile=Profile(concept=concept, style=self.style.name, win_quote=names.win_quote(rng)),
            attributes=self.attributes,
            techniques=self.techniques,
            foci=self.archetype.foci,
            hook=Priority.model_validate(rng.choice(flavour["hooks"])),
            flaw=Priority.model_validate(rng.choice(flavour["flaws"])),
            moves=tuple(self._picks([*specials, *supers])),
            wishes=tuple(map(Priority.model_validate, wishes)),
        )

    def _av(self, entry: Maneuver) -> float:
        """With the planned ranks. A move that rolls nothing is as good as any."""
        formula = self._formula(entry)
        return formula.evaluate(self.values).total if formula else self.par

    def _attacks(self) -> list[Maneuver]:
        """The signature attacks, the surest first."""
        return sorted((entry for entry in self.signature if entry.kind == "attack"), key=lambda it: -self._av(it))

    def _picks(self, entries: list[Maneuver]) -> Iterator[Pick]:
        """Most wanted first, but each after the moves that it is made from. Of those with one key, one is taken."""
        yield from (Pick(id=weapon.id) for weapon in self.weapons)
        count = len(self.signature)
        for entry in (*sorted(entries[:count], key=lambda it: it.kind in ("combo", "enhanced")), *entries[count:]):
            if entry.kind == "enhanced":
                bases = [*self._attacks(), *(each for each in self.signature if each.combo)]
                yield from (Pick(id=entry.id, key=f"{entry.id[:12]}-{base.id}", of=base.id) for base in bases)
            elif entry.combo:
                for keys in self._strings():
                    parts = tuple(ComboPart(use=key) for key in keys)
                    yield from (Pick(id=entry.id, ap=size, parts=parts) for size in sorted(entry.combo.holds)[:2])
            else:
                yield Pick(id=entry.id, weapon=self._weapon_for(entry))

    def _strings(self) -> list[tuple[str, ...]]:
        """What a combo might be made of, the longest first."""
        plain = [self.style.weapons[0] if self.style.weapons else self.plain.id] * 2 if self.plain else []
        enders = [entry.id for entry in self._attacks() if not entry.ki]
        tails = (enders[:2], *([id] for id in enders), plain, plain[:1], [])
        strings = (*((*plain, *tail) for tail in tails), *((*plain[:1], id) for id in enders))
        return [string for string in dict.fromkeys(strings) if len(string) > 1]


def _place(name: str, order: tuple[str, ...]) -> int:
    return order.index(name) if name in order else len(order)
