"""The reference pages that list the Dojo's catalogue, made from it."""

from collections.abc import Iterable
from itertools import pairwise

from . import schema, wording
from .schema import Form

FORM_GROUPS = {
    "punch": ("Punch forms", "Fists, pushes and touches."),
    "kick": ("Kick forms", "Twelve ways to use a leg."),
    "throw": ("Throw and hold forms", "Holds that choke or pin, and throws that stun."),
    "other": ("Other forms", "Defences, actions, and what is always on."),
}


def _quoted(id: str) -> str:
    return f"{{{id}}}"


def _table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    head = list(head)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows))


def group_of(form: Form) -> str:
    base = form.variant.on[0] if form.variant else form.habit.on if form.habit else "other"
    return "punch" if base == "weapon" else base if base in FORM_GROUPS else "other"


def _ranges(tops: Iterable[int]) -> list[str]:
    return [f"{low + 1}–{high}" for low, high in pairwise((0, *tops))]


def tables() -> dict[str, str]:
    """By topic, what follows its text."""
    arts, families = schema.arts().values(), schema.families()
    rolls = [[row.name, *(_ranges(row.up_to) + [""] * 8)[:8]] for row in schema.rows().values()]
    dice = _ranges(art.up_to for art in arts)
    ladders = (
        f"**{style.name}** ({families[style.family].name}). {style.summary}\n\n"
        + "\n".join(f"{dan}. {', '.join(map(wording.form_name, ids))}" for dan, ids in enumerate(style.dans, 1))
        for style in schema.shipped_styles().values()
    )
    bonuses = ([f"{it.letter}, {it.name}", wording.family_effect(it, "N")] for it in families.values())
    return {
        "rolled-fighters": _table(["Rank", *map(str, range(1, 9))], rolls),
        "secret-arts": _table(
            ["d100", "Art", "Effect"],
            ([die, f"**{art.name}**", wording.effect(art, _quoted)] for die, art in zip(dice, arts, strict=True)),
        ),
        "dojo-styles": "\n\n".join((_table(["Family", "With a bonus of N"], bonuses), *ladders)),
    }


def pages(written: dict[str, dict[str, object]]) -> dict[str, dict[str, object]]:
    """The written topics with their tables, and a page for each kind of form."""
    found = {id: {**page, "text": f"{page['text']}\n{tables().get(id, '')}"} for id, page in written.items()}
    for group, (name, summary) in FORM_GROUPS.items():
        forms = [form for form in schema.forms().values() if group_of(form) == group]
        table = _table(["Form", "Effect"], ([f"**{form.name}**", wording.effect(form, _quoted)] for form in forms))
        text = f"[Forms](topics/dojo-forms) explains checks and stuns.\n\n{table}"
        found[f"{group}-forms"] = {"name": name, "summary": summary, "text": text, "aliases": [it.name for it in forms]}
    return found
