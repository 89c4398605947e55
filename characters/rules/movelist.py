"""Turning a fighter's picks into their move list, noting on the way whatever does not fit together."""

from dataclasses import replace

from campaigns.rulebook import ATTRIBUTES, FighterEffect, MoveEffect, Part, Sum, core_rulebook
from campaigns.rulebook.departures import combo_rules
from campaigns.rulebook.schema import Change, ComboRules, Maneuver, Upgrade, Weapon

from . import combos
from .build import Pick
from .loadout import Loadout
from .move import FREE, Move, Option
from .problems import Code, Problem, Reminder, unknown
from .weapons import WEAPON_STRIKE, armed, armed_formula


class MoveList:
    def __init__(self, loadout: Loadout) -> None:
        self.loadout = loadout
        self.rulebook = loadout.rulebook
        self.problems: list[Problem] = []
        self.reminders: list[Reminder] = []
        self.combo_meters: dict[str, combos.ComboMeter] = {}
        self._made: dict[str, Move] = {}
        self._upgrade_ids: dict[str, tuple[str, ...]] = {}

        picks = loadout.picks.values()
        self._templates = [(pick, entry) for pick in picks if (entry := self._entry(pick)) and entry.kind == "template"]
        for pick in sorted(picks, key=self._making_order):
            if move := self._make(pick):
                self._made[pick.key] = move
        self.moves = {pick.key: self._finished(self._made[pick.key]) for pick in picks if pick.key in self._made}

    def weapon_strike(self, weapon: Weapon) -> Move:
        """The plain strike with a weapon that the fighter merely has at hand."""
        pick = Pick(id=weapon.id, key=weapon.id)
        return self._with_templates(self._weapon_strike(pick, weapon).floored())

    def preview(self, pick: Pick) -> tuple[Move | None, list[Problem]]:
        """What this pick would be in the fighter's hands, and what would be wrong with it. Its key must be unused."""
        known, reminders = self.problems, self.reminders
        self.problems, self.reminders = [], []
        move = self._make(pick)
        found, self.problems, self.reminders = self.problems, known, reminders
        return move and self._finished(move), found

    def bases_for(self, entry: Maneuver) -> list[Move]:
        """The moves that an enhanced move could be made from."""
        return [move for move in self.moves.values() if move.id != entry.id and move.first_fitting(entry.changes)]

    def _entry(self, pick: Pick) -> Maneuver | None:
        return self.rulebook.maneuvers.get(pick.id)

    def _making_order(self, pick: Pick) -> int:
        """Whatever a move is made from comes before it: plain moves, combos, enhanced moves, enhanced supers."""
        entry = self._entry(pick)
        if entry is None or entry.kind != "enhanced":
            return 1 if entry and entry.kind == "combo" else 0
        return 3 if any("super" in change.fits.tiers for change in entry.changes) else 2

    def _note(self, code: Code, message: str, pick: Pick) -> None:
        self.problems.append(Problem(code, message, "maneuvers", pick.key))

    def _make(self, pick: Pick) -> Move | None:
        entry = self._entry(pick)
        move: Move | None
        if pick.id in self.rulebook.weapons:
            move = self._weapon_strike(pick, self.rulebook.weapons[pick.id])
        elif entry is None:
            known = [*self.rulebook.maneuvers, *self.rulebook.weapons]
            self.problems.append(unknown("maneuver", pick.id, known, "maneuvers", pick.key))
            return None
        elif MoveEffect.JUMP in entry.effects and self.loadout.trait_effects[FighterEffect.GROUNDED]:
            if entry.id not in self.loadout.gift_ids:
                self._note("prerequisite", f"{entry.name} is a jump, and this fighter is Grounded.", pick)
            return None
        elif entry.kind == "enhanced":
            move = self._enhanced(pick, entry)
        elif rules := combo_rules(entry, self.rulebook.options):
            move = self._combo(pick, entry, rules)
        else:
            move = self._plain(pick, entry, self._weapon_for(pick, entry))
        return move and self._with_templates(self._upgraded(move, pick))

    def _plain(self, pick: Pick, entry: Maneuver, weapon: Weapon | None = None) -> Move:
        values = self.loadout.values
        # A grapple or a Ki move keeps its numbers with a weapon, as does a move that was designed for one.
        modifies = weapon if entry.kind == "attack" and entry.type == "strike" and not entry.weapon else None
        av = entry.av
        if av and modifies:
            av = armed_formula(av, modifies, self.loadout, plain=entry.id == WEAPON_STRIKE)
        damage = entry.damage.evaluate(values) if entry.damage else None
        title = f"{entry.name} ({weapon.name})" if weapon and not entry.weapon else entry.name
        move = Move(
            key=pick.key,
            id=entry.id,
            name=pick.name or title,
            title=title,
            tier=entry.tier,
            kind=entry.kind,
            ap=_cost(entry.ap),
            ki=_cost(entry.ki),
            super=_cost(entry.super),
            av=av.evaluate(values) if av else None,
            damage=damage,
            move=entry.move.evaluate(values) if entry.move else None,
            repeat_damage=damage if MoveEffect.STRIKES in entry.effects else None,
            type=entry.type,
            posture=entry.posture,
            reach=entry.range or 1,
            ranged=bool(entry.range),
            feeds=next((name for name in entry.damage.names if name in ATTRIBUTES), None) if entry.damage else None,
            weapon=weapon.id if weapon else None,
            effects=_effects(entry, values),
            animation=_picked_animation("maneuvers", entry),
        )
        if entry.kind == "template":
            usual = entry.changes[-1]
            return replace(move, av=FREE, damage=FREE, move=FREE).changed(entry.name, usual)
        return armed(move, modifies, self.loadout) if modifies else move

    def _weapon_strike(self, pick: Pick, weapon: Weapon) -> Move:
        move = self._plain(pick, self.rulebook.maneuvers[WEAPON_STRIKE], weapon)
        move = replace(move, animation=_picked_animation("weapons", weapon) or move.animation)
        return replace(move, id=weapon.id, name=pick.name or weapon.name, based_on=(WEAPON_STRIKE,))

    def _weapon_for(self, pick: Pick, entry: Maneuver) -> Weapon | None:
        id = entry.weapon or pick.weapon
        if id is None:
            if entry.id == WEAPON_STRIKE:
                self._note("prerequisite", f"{entry.name} comes with a weapon; take one of those instead.", pick)
            return None
        weapon = self.rulebook.weapons.get(id)
        if weapon is None:
            self.problems.append(unknown("weapon", id, self.rulebook.weapons, "maneuvers", pick.key))
        elif entry.kind != "attack" or entry.tier == "basic":
            self._note("prerequisite", f"{entry.name} has no weapon version.", pick)
            return None
        elif all(owned.id != id for owned in self.loadout.build.maneuvers):
            self._note("prerequisite", f"{pick.name or entry.name} needs a {weapon.name.lower()}.", pick)
        return weapon

    def _enhanced(self, pick: Pick, entry: Maneuver) -> Move | None:
        name = pick.name or entry.name
        base = self._made.get(pick.of or "")
        change = base.first_fitting(entry.changes) if base else None
        if base is None or change is None:
            tiers = " or ".join(dict.fromkeys(tier for change in entry.changes for tier in change.fits.tiers))
            self._note("prerequisite", f"{name} must be based on one of the fighter's {tiers} attacks.", pick)
            return None
        self._upgrade_ids[pick.key] = self._upgrade_ids[base.key]
        return replace(
            base.changed(entry.name, change),
            key=pick.key,
            id=entry.id,
            name=pick.name or f"{entry.name}: {base.name}",
            title=f"{entry.name} of {base.title}",
            tier=entry.tier,
            based_on=(base.id, *base.based_on),
        )

    def _combo(self, pick: Pick, entry: Maneuver, rules: ComboRules) -> Move | None:
        # Combos and enhanced moves may not be made yet. Outlines of them are enough to refuse them by name.
        outlines = {
            other.key: Move(other.key, other.id, other.name or its.name, its.name, its.tier, its.kind)
            for other in self.loadout.picks.values()
            if (its := self._entry(other)) and its.kind in ("combo", "enhanced")
        }
        parts, complaints = combos.resolve_parts(pick.parts, self._made | outlines, self.loadout)
        combo = self._plain(pick, entry)
        for complaint in complaints:
            self._note("combo-part", f"{combo.name}: {complaint}", pick)

        upgrades = [self.rulebook.upgrades[id] for id in pick.upgrades if id in self.rulebook.upgrades]
        fitting = [(upgrade.name, change) for upgrade in upgrades if (change := combo.first_fitting(upgrade.changes))]
        changes = [change for _, change in fitting]
        used = combos.room_used(parts, self.rulebook)
        size = combos.smallest_size(rules, used, changes) if pick.ap is None else pick.ap
        meter = self.combo_meters[pick.key] = combos.meter(rules, size, used, changes)
        self.reminders += combos.wasted_upgrades(combo, rules, meter, fitting)

        bonus = Change(damage=rules.part_damage, move=rules.part_move)
        combo = replace(
            combo,
            ap=_cost(size),
            parts=tuple(_as_part(part, entry.name, bonus) for part in parts),
        )
        if not combo.hits:
            if not complaints:
                self._note("combo-part", f"{combo.name} has no attacks in it yet.", pick)
            return None
        self.problems += combos.combo_problems(combo, rules, meter)
        for part in parts:
            combo = replace(
                combo, ki=combo.ki.plus(part.name, part.ki.total), super=combo.super.plus(part.name, part.super.total)
            )
        return replace(
            combo,
            type=combo.hits[0].type,
            posture=combo.hits[0].posture,
            weapon=next((part.weapon for part in parts if part.weapon), None),
            effects={MoveEffect.EX: 1} if any(part.effect(MoveEffect.EX) for part in parts) else {},
        )

    def _upgraded(self, move: Move, pick: Pick) -> Move:
        taken = list(self._upgrade_ids.get(pick.key, ()))
        for id in pick.upgrades:
            upgrade = self.rulebook.upgrades.get(id)
            if upgrade is None:
                self.problems.append(unknown("upgrade", id, self.rulebook.upgrades, "maneuvers", pick.key))
            elif id in taken and not upgrade.repeats:
                self._note("upgrade-fit", f"{move.name} already has {upgrade.name}.", pick)
            elif change := move.first_fitting(upgrade.changes):
                move = _with_upgrade(move, upgrade, change)
                taken.append(id)
            else:
                self._note("upgrade-fit", f"{upgrade.name} does not fit {move.name}.", pick)
        self._upgrade_ids[pick.key] = tuple(taken)
        return move if move.kind == "template" else move.floored()

    def _with_templates(self, move: Move) -> Move:
        templates = {
            entry.id: Option(entry.id, pick.name or entry.name, change)
            for pick, entry in self._templates
            if (change := move.first_fitting(entry.changes))
        }
        if not templates:
            return move
        return replace(move, options=tuple((templates | {option.id: option for option in move.options}).values()))

    def _finished(self, move: Move) -> Move:
        """With Super Finesse, a super or an EX move costs AP and a check where others pay Super."""
        if not self.loadout.trait_effects[FighterEffect.SUPER_FINESSE]:
            return move
        number = self.rulebook.number
        extra_ap, ex_check = number("finesse-ap"), number("finesse-ex-tn")
        if move.super.total and (move.tier == "super" or move.effect(MoveEffect.EX)):
            check = {MoveEffect.FINESSE_CHECK: number("finesse-super-tn") if move.tier == "super" else ex_check}
            move = move.changed("Super Finesse", Change(ap=extra_ap, effects=check))
            move = replace(move, super=move.super.plus("Super Finesse", -move.super.total))
            ex_check = 0  # one check covers it all

        def finessed(change: Change) -> Change:
            effects = change.effects | {MoveEffect.FINESSE_CHECK: ex_check}
            return change.model_copy(update={"super": 0, "ap": change.ap + extra_ap, "effects": effects})

        options = (
            replace(o, change=finessed(o.change)) if MoveEffect.EX in o.change.effects else o for o in move.options
        )
        return replace(move, options=tuple(options))


def _cost(amount: int) -> Sum:
    return Sum.of(Part.named("base", amount)) if amount else FREE


def _picked_animation(section: str, entry: Maneuver | Weapon) -> str:
    books = getattr(core_rulebook().whole(section).get(entry.id), "animation", None)
    return entry.animation if entry.animation and entry.animation != books else ""


def _effects(entry: Maneuver, values: dict[str, int]) -> dict[MoveEffect, int]:
    """A maneuver that gains Super gains at least 1, however low the rank in its formula."""
    effects = {effect: formula.evaluate(values).total for effect, formula in entry.effects.items()}
    if (gain := entry.effects.get(MoveEffect.GAINS_SUPER)) and gain.names:
        effects[MoveEffect.GAINS_SUPER] = max(1, effects[MoveEffect.GAINS_SUPER])
    return effects


def _as_part(move: Move, combo_name: str, bonus: Change) -> Move:
    """Inside a combo a move is used one way only, so it has no options and is never made off a jump."""
    move = move.changed(combo_name, bonus) if move.hits else move
    return replace(
        move, options=(), effects={effect: n for effect, n in move.effects.items() if effect != MoveEffect.OFF_A_JUMP}
    )


def _with_upgrade(move: Move, upgrade: Upgrade, change: Change) -> Move:
    if upgrade.per_use:
        return replace(move, options=(*move.options, Option(upgrade.id, upgrade.name, change, is_upgrade=True)))
    return replace(move.changed(upgrade.name, change), upgrades=(*move.upgrades, upgrade.name))
