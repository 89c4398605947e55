"""The Dojo on a fighter's sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns.rulebook import FighterEffect, Rulebook, Sum
from characters.rules import Build, Problem, Sheet
from characters.rules.budgets import Budget
from characters.rules.commands import NotPossible
from characters.rules.loadout import Loadout
from characters.rules.plugins import ModuleItem, SheetPlugin
from characters.rules.problems import Reminder, counted
from characters.rules.sheet import Panel, PanelLine, TraitLine

from . import ID, advancement, rolled, schema, wording
from .effects import Gift, Knack
from .facts import DojoFacts, Skill
from .moves import StudentMoves, lifts
from .schema import DANS
from .student import SENSES, DojoData, Mastery, Student, ordinal


class DojoSheet(SheetPlugin[DojoData]):
    id = ID
    data_shape = DojoData

    def student(self, loadout: Loadout) -> Student:
        return Student(loadout, self.data(loadout.build), self.bought(loadout.build))

    def change(self, sheet: Sheet, loadout: Loadout) -> Sheet:
        student = self.student(loadout)
        if not (student.dans or student.forms or student.arts):
            return sheet
        repertoire = StudentMoves(student, loadout, sheet.moves)
        initiative, static, effects = sheet.initiative, sheet.static_initiative, Counter(sheet.effects)
        for form in student.forms.values():
            initiative = initiative.plus(form.name, form.knacks.get(Knack.INITIATIVE, 0))
            static = static and static.plus(form.name, form.knacks.get(Knack.INITIATIVE, 0))
        if hardening := student.knacks[Knack.HARDENING]:
            effects[FighterEffect.BODY_HARDENING] += hardening
        traits = _with_mastery(sheet.traits, student)
        sheet = replace(
            sheet,
            moves=repertoire.moves,
            initiative=initiative,
            static_initiative=static,
            effects=dict(effects),
            traits=traits,
        )
        return self.with_facts(sheet, **_facts(student, repertoire).model_dump(mode="json", exclude_defaults=True))

    def panels(self, sheet: Sheet, loadout: Loadout) -> Iterator[Panel]:
        student = self.student(loadout)
        if student.dans or student.forms:
            yield Panel("Styles and forms", (*_style_lines(student), *_form_lines(student, sheet)), "dojo-styles")
        if student.arts:
            lines = (art_line(student, held) for held in student.arts.values())
            yield Panel("Secret arts", (*lines, *_duty_lines(student)), "secret-arts")
        if dice := tuple(_dice_lines(student)):
            yield Panel("Rolled", dice, "rolled-fighters")

    def budgets(self, loadout: Loadout, usual: tuple[Budget, ...]) -> tuple[Budget, ...]:
        return tuple(rolled.outside_budget(it, loadout) for it in usual) if self.data(loadout.build).dice else usual

    def problems(self, loadout: Loadout) -> Iterator[Problem]:
        student = self.student(loadout)
        yield from rolled.problems(student.data, loadout)
        yield from advancement.problems(student)

    def reminders(self, loadout: Loadout) -> Iterator[Reminder]:
        student = self.student(loadout)
        if student.arts and not student.arts_work:
            least = student.number("dojo-main-technique")
            yield Reminder(f"Secret arts sleep until Punch, Kick, Grapple or Melee is {least}.", "techniques")
        for what, thing in (("sense", "Combat Sense"), ("skill", "Ultimate Skill")):
            if what in unchosen(student):
                yield Reminder(f"{thing} has a choice to make, on the Dojo tab.", "attributes")

    def edit(self, build: Build, rulebook: Rulebook, what: str, value: str) -> Build | None:
        loadout = Loadout(build, rulebook)
        student = self.student(loadout)
        if what == "unroll":
            return self.with_data(build, dice={}) if value == "fighter" else self.with_data(build, art_die=None)
        allowed = {
            "stance": list(student.dans),
            "sense": list(map(str, SENSES)),
            "skill": list(skills_in(rulebook)),
        }.get(what)
        if allowed is not None and value not in allowed:
            raise NotPossible("That is not one of the choices.")
        return None if allowed is None else self.with_data(build, **{what: value})

    def is_free(self, build: Build, rulebook: Rulebook, what: str, value: str) -> bool:
        """The style may change between fights. An art's choice is made once."""
        return what == "stance" or what in unchosen(self.student(Loadout(build, rulebook)))

    def wares(self, loadout: Loadout) -> Iterable[ModuleItem]:
        return advancement.wares(self.student(loadout)).values()

    def label(self, item: str, rulebook: Rulebook) -> str:
        return advancement.label(item, rulebook)

    def award(self, loadout: Loadout, destiny: int) -> tuple[int, str] | None:
        cut = -(-destiny // loadout.rulebook.number("dojo-award-share"))
        return (cut, f"{destiny} before training") if cut < destiny and self.student(loadout).arts else None


def skills_in(rulebook: Rulebook) -> dict[str, str]:
    traits = rulebook.traits.items()
    return {id: it.name for id, it in traits if it.kind == "skill" and f"traits/{id}" not in rulebook.banned}


def unchosen(student: Student) -> list[str]:
    """The edits that their arts still wait for."""
    data, skills = student.data, skills_in(student.loadout.rulebook)
    made = {"sense": (Gift.SENSE, data.sense in SENSES), "skill": (Gift.MASTERY, data.skill in skills)}
    return [what for what, (gift, chosen) in made.items() if student.has_gift(gift) and not chosen]


def _with_mastery(lines: tuple[TraitLine, ...], student: Student) -> tuple[TraitLine, ...]:
    """The trait lines with Ultimate Skill, whose flat bonus replaces the skill's ranks."""
    id, bonus, skills = student.data.skill, student.gift(Gift.MASTERY), skills_in(student.loadout.rulebook)
    own = [line for line in lines if line.id == id]
    if id not in skills or bonus <= sum(line.bonus for line in own):
        return lines
    note = next((line.note for line in own if line.note), "Ultimate Skill")
    mastered = TraitLine(id, skills[id], "skill", max(1, sum(line.ranks for line in own)), bonus, note, False)
    return (*(line for line in lines if line.id != id), mastered)


def _facts(student: Student, repertoire: StudentMoves) -> DojoFacts:
    stance = student.stance
    skills = {id: Skill(name=form.name, feat=form.feat) for id, form in student.forms.items() if form.feat}
    for id, held in student.working_arts.items():
        skills[id] = Skill(name=held.art.name, rank=min(held.rank, 999), feat=held.art.feat, gifts=held.art.gifts)
    return DojoFacts(
        belt=f"{stance.name} {ordinal(student.dans[stance.id])} dan" if stance else "",
        riders=repertoire.riders,
        knacks=dict(student.knacks),
        skills=skills,
        sense=student.data.sense if student.gift(Gift.SENSE) else None,
        lifts=lifts(student, repertoire.moves),
    )


def _style_lines(student: Student) -> Iterator[PanelLine]:
    for id, dan in student.dans.items():
        style = student.styles[id]
        text = f"{ordinal(dan)} dan of {DANS}."
        if style is student.stance:
            bonus = wording.family_effect(schema.families()[style.family], student.family_bonus)
            text += f" You fight in it: +{student.number('dojo-style-av')} AV on basic attacks and its forms, {bonus}."
        yield PanelLine(style.name, text)


def _form_lines(student: Student, sheet: Sheet) -> Iterator[PanelLine]:
    made = {move.id for move in sheet.moves.values()}
    for form in student.forms.values():
        text = wording.effect(form, student.number)
        if form.variant and form.variant.on == ("weapon",) and form.id not in made:
            text += " You own no weapon to use it with."
        yield PanelLine(form.name, text, sway=student.number("check-sway") if form.gms_call else form.sway)


def art_line(student: Student, held: Mastery) -> PanelLine:
    art, data = held.art, student.data
    if not student.arts_work:
        text = f"It sleeps until Punch, Kick, Grapple or Melee is {student.number('dojo-main-technique')}."
    else:
        text = wording.effect(art, student.number, held.rank)
    picks = {
        Gift.SENSE: SENSES[data.sense] if data.sense else None,
        Gift.MASTERY: skills_in(student.loadout.rulebook).get(data.skill or ""),
    }
    text += "".join(f" Yours: {picks[gift] or 'not chosen yet'}." for gift in art.gifts if gift in picks)
    rank = Sum(held.full) if held.rank == held.full else Sum(0).plus("rank", held.full)
    sway = art.gifts[Gift.UNSEEN].at(held.rank) if Gift.UNSEEN in art.gifts and student.arts_work else 0
    return PanelLine(art.name, text, rank.plus("missed training", held.rank - held.full), sway=sway)


def _duty_lines(student: Student) -> Iterator[PanelLine]:
    number = student.number
    if any(held.rank >= number("dojo-lethal-rank") for held in student.working_arts.values()):
        yield PanelLine("Lethal", f"All of your attacks, unless made at −{number('dojo-pull-av')} AV.")
    else:
        yield PanelLine("Lethal", "Attacks that use an art. A knock-out by one is a grave wound.")
    share = number("dojo-award-share")
    cost = f"Two hours a day and one day a week, so awards are divided by {share}. Each missed day takes a rank."
    yield PanelLine("Training", cost, boxes=7)


def _dice_lines(student: Student) -> Iterator[PanelLine]:
    data = student.data
    dice = ", ".join(f"{row.name} {data.dice[id]}" for id, row in schema.rows().items() if data.dice)
    for what, name, faces in (("fighter", "Attributes", dice), ("art", "Secret art", data.art_die)):
        if faces:
            throws = next((count for kind, count in data.throws.items() if kind == what), 1)
            how = "Typed in" if what in data.typed else "Rolled by the app"
            yield PanelLine(name, f"d100: {faces}. {how}, in {counted(throws, 'attempt')}.")


PLUGIN = DojoSheet()
