"""Advancing in the Dojo: what a student can buy, its prerequisites, and their progress in each style."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.rulebook import Rulebook
from characters.rules import Problem, prices
from characters.rules.plugins import ModuleItem

from . import schema, wording
from .schema import ANY_KICK, DANS, Form, Style
from .settings import styles_in
from .student import Student, dan_item, ordinal, rank_item

ARTS = "Secret arts"


def _price(student: Student, of: str) -> int:
    """Where character points are the currency, an Advance is worth a support trait."""
    rulebook = student.loadout.rulebook
    rate = prices.price_of("support", rulebook) if rulebook.options.character_points else 1
    return student.number(f"dojo-{of}-price") * rate


def _form_ware(student: Student, form: Form, heading: str) -> ModuleItem:
    weak = student.loadout.values["strength"] < form.least_strength
    why_not = f"{form.name} needs Strength {form.least_strength}." if weak else None
    summary = wording.effect(form, student.number)
    return ModuleItem(form.id, form.name, summary, _price(student, "form"), heading, why_not)


def _to_learn(student: Student, style: Style) -> Iterator[Form]:
    for dan in range(1, student.dans[style.id] + 1):
        for id in student.missing(style, dan):
            named = {each for forms in style.dans for each in forms}
            kicks = (form for form in schema.forms().values() if form.is_a_kick and form.id not in named)
            yield from kicks if id == ANY_KICK else (schema.forms()[id],)


def wares(student: Student) -> dict[str, ModuleItem]:
    found: dict[str, ModuleItem] = {}
    for id, dan in student.dans.items():
        style = student.styles[id]
        for form in _to_learn(student, style):
            found.setdefault(form.id, _form_ware(student, form, style.name))
        if dan < DANS:
            item, missing = dan_item(id, dan + 1), ", ".join(map(wording.form_name, student.missing(style, dan)))
            opens = f"Opens {', '.join(map(wording.form_name, style.dans[dan]))}."
            why_not = f"Learn {missing} first." if missing else None
            found[item] = ModuleItem(
                item, _dan_name(style, dan + 1), opens, _price(student, "dan"), style.name, why_not
            )
    for style in student.styles.values():
        if style.id not in student.dans:
            item, family = dan_item(style.id, 1), schema.families()[style.family]
            summary = f"{style.summary} {wording.sentence(wording.family_effect(family, 1))}".strip()
            found[item] = ModuleItem(item, f"Join {style.name}", summary, _price(student, "style"), "Styles")
    return found | {ware.item: ware for ware in _art_wares(student)}


def _art_wares(student: Student) -> Iterator[ModuleItem]:
    least, cap = student.number("dojo-main-technique"), student.loadout.level.rank_cap
    for id, art in schema.arts().items():
        if held := student.arts.get(id):
            why_not = f"At this power level the most is {cap}." if held.full >= cap else None
            name, summary = f"{art.name} {held.full} → {held.full + 1}", wording.effect(art, student.number)
            yield ModuleItem(rank_item(id), name, summary, _price(student, "art-rank"), ARTS, why_not)
        else:
            why_not = None if student.arts_work else f"A secret art needs Punch, Kick, Grapple or Melee at {least}."
            summary = f"{wording.effect(art, student.number)} Its training cuts your awards."
            yield ModuleItem(id, art.name, summary, _price(student, "art"), ARTS, why_not)


def _dan_name(style: Style, dan: int) -> str:
    return f"{style.name}, {ordinal(dan)} dan"


def label(item: str, rulebook: Rulebook) -> str:
    if lore := schema.forms().get(item) or schema.arts().get(item):
        return lore.name
    ranks = {rank_item(id): f"{art.name} +1" for id, art in schema.arts().items()}
    styles = styles_in(rulebook).values()
    dans = {dan_item(it.id, dan): _dan_name(it, dan) for it in styles for dan in range(1, DANS + 1)}
    return (ranks | dans).get(item, item)


def problems(student: Student) -> Iterator[Problem]:
    for item, message in _faults(student):
        yield Problem("prerequisite", message, "traits", item)


def _faults(student: Student) -> Iterator[tuple[str, str]]:
    sound = {*student.forms, *student.arts, *map(rank_item, student.arts)}
    kicks = set()
    for id, reached in student.dans.items():
        style = student.styles[id]
        sound |= {dan_item(id, dan) for dan in range(1, reached + 1)}
        if ANY_KICK in student.within_reach(style) and (kick := student.kick_for(style)):
            kicks.add(kick.id)
        for dan in range(1, reached):
            for form in student.missing(style, dan):
                yield f"{id}:{form}", f"{_dan_name(style, dan + 1)} needs {wording.form_name(form)}."
    for item in student.bought.keys() - sound:
        name = label(item, student.loadout.rulebook)
        yield item, f"The Dojo has no “{item}”." if name == item else f"{name} needs the step before it."
    for id, known in student.forms.items():
        if id not in student.taught and id not in kicks:
            yield id, f"{known.name} is in no dan that has been reached."
        elif student.loadout.values["strength"] < known.least_strength:
            yield id, f"{known.name} needs Strength {known.least_strength}."
    for id, held in student.arts.items():
        if student.bought[rank_item(id)] and held.full > (cap := student.loadout.level.rank_cap):
            yield id, f"{held.art.name} is {held.full}; at this power level the most is {cap}."


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    effect: str
    known: bool
    ware: ModuleItem | None


@dataclass(frozen=True, slots=True)
class DanStep:
    """One dan of a style, as the progress page shows it."""

    dan: int
    reached: bool
    bonus: int  # the family's, if it grows here
    lessons: tuple[Lesson, ...]
    ware: ModuleItem | None  # if it is the next

    @property
    def is_complete(self) -> bool:
        return self.reached and all(lesson.known for lesson in self.lessons)


@dataclass(frozen=True, slots=True)
class StyleTrack:
    style: Style
    family: schema.Family
    dan: int
    perks: str
    rungs: tuple[DanStep, ...]
    learnt: int
    out_of: int


def track(student: Student, style: Style, on_sale: dict[str, ModuleItem]) -> StyleTrack:
    number, dan = student.number, student.dans.get(style.id, 0)
    family, step = schema.families()[style.family], number("dojo-dans-a-step")

    def lesson(form: Form, *, reached: bool) -> Lesson:
        ware = on_sale.get(form.id) if reached else None
        return Lesson(form.name, wording.effect(form, number), form.id in student.forms, ware)

    def lessons(id: str, *, reached: bool) -> Iterator[Lesson]:
        if form := student.kick_for(style) if id == ANY_KICK else schema.forms()[id]:
            yield lesson(form, reached=reached)
            return
        yield Lesson(wording.form_name(id), "Any Kick form that the style does not teach by name.", False, None)
        kicks = (it for it in _to_learn(student, style) if it.is_a_kick) if reached else ()
        yield from (lesson(it, reached=True) for it in kicks if it.id not in student.within_reach(style))

    rungs = tuple(
        DanStep(
            dan=each,
            reached=each <= dan,
            bonus=0 if (each - 1) % step else 1 + (each - 1) // step,
            lessons=tuple(it for id in ids for it in lessons(id, reached=each <= dan)),
            ware=on_sale.get(dan_item(style.id, each)),
        )
        for each, ids in enumerate(style.dans, 1)
    )
    out_of = sum(map(len, style.dans))
    learnt = out_of - sum(len(student.missing(style, each)) for each in range(1, DANS + 1))
    bonus = wording.family_effect(family, 1 + max(0, dan - 1) // step)
    return StyleTrack(
        style,
        family,
        dan,
        f"+{number('dojo-style-av')} AV on attacks made in it. {wording.sentence(bonus)}",
        rungs,
        learnt,
        out_of,
    )
