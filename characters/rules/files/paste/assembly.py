"""From a pasted sheet's findings to a build, and from its derived values to a list of differences."""

import re
from collections.abc import Iterator
from typing import Any

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Sum

from ...build import NOTE_LENGTH, STORY_LENGTH, Build, unused_key
from ...sheet import Sheet, make_sheet
from ..names import slug
from ..needs import FILE_OPTIONS, options_for, options_used
from ..reading import Difference, FighterFile, SourceLine
from ..text import Unreadable, quoted
from ..tidy import checked
from .findings import Claim, Findings, FoundMove
from .labels import LEVEL, any_of, title

UNNAMED = "Unnamed fighter"


def assemble(findings: Findings) -> FighterFile:
    _settle_the_doubtful(findings)
    _require_attributes(findings)
    base, keys = findings.rulebook, _keys(findings)
    build = _build(findings, keys)
    wanted = options_used(build, base) | set(findings.options)
    build = build.but(options=[id for id in FILE_OPTIONS if id in wanted])
    usual_groove = base.options.groove if base.options.own_groove else build.groove
    rulebook = base.with_options(options_for(base.options, build.options, usual_groove))
    differences = tuple(_differences(findings, make_sheet(build, rulebook), keys))

    def source(row: int, text: str, meanings: list[str]) -> SourceLine:
        return SourceLine(findings.line(row), findings.document.shown(text.replace("\t", " | ")), tuple(meanings))

    rows = findings.document.rows
    return FighterFile(
        build,
        rulebook,
        notices=tuple(_notices(findings, build)),
        understood=tuple(source(row, rows[row].text, said) for row, said in sorted(findings.meanings.items())),
        not_understood=tuple(source(row, text, []) for row, text in sorted(findings.leftovers.items())),
        differences=differences,
    )


def _technique(findings: Findings, claim: Claim) -> Claim:
    return Claim(claim.row, findings.names.id(claim.id, "techniques"), claim.value)


def _settle_the_doubtful(findings: Findings) -> None:
    """Numbers in sentences and in move lists are ranks only where the sheet gives those nowhere else."""
    if all(_technique(findings, claim).id not in findings.settled for claim in findings.among_moves):
        for claim in findings.among_moves:
            findings.settle(_technique(findings, claim))
        findings.among_moves.clear()
    given = set(findings.settled)
    for claim in findings.in_prose:
        if claim.id not in given:
            findings.settle(claim)


def _require_attributes(findings: Findings) -> None:
    missing = [id for id in ATTRIBUTES if id not in findings.settled]
    if len(missing) == len(ATTRIBUTES):
        raise Unreadable("This is not a fighter file, and it has no lines such as “Agility: 6” to read as a sheet.")
    if missing:
        mention = re.compile(any_of([missing[0], *findings.rulebook.attributes[missing[0]].aliases]), re.I)
        hints = (
            f" Line {findings.line(row)} has {quoted(findings.document.shown(text))}, which gives no clear number."
            for row, text in sorted(findings.leftovers.items(), key=lambda leftover: len(leftover[1]))
            if mention.search(text)
        )
        hint = next(hints, f" Add a line such as “{title(missing[0])}: 4”.")
        raise Unreadable(f"There is no rank for {', '.join(map(title, missing))}.{hint}")


def _keys(findings: Findings) -> list[str]:
    keys: dict[int, str] = {}
    for index, move in sorted(enumerate(findings.moves), key=lambda pair: pair[1].copy):
        keys[index] = unused_key(move.id, keys.values())
    return [keys[index] for index in range(len(keys))]


def _build(findings: Findings, keys: list[str]) -> Build:
    rulebook = findings.rulebook
    groove = rulebook.grooves.get(findings.value("groove", rulebook.options.groove)) or rulebook.grooves["classic"]
    foci = list(findings.foci)
    for given in groove.foci or ():
        if given in foci:
            foci.remove(given)
    picks = (_pick(findings, move, key, keys) for move, key in zip(findings.moves, keys, strict=True))
    free = {id for id, entry in rulebook.maneuvers.items() if entry.tier == "basic"} | set(groove.maneuvers)
    return checked(
        {
            "name": findings.value("name") or UNNAMED,
            LEVEL: findings.value(LEVEL, rulebook.options.starting_level),
            "groove": groove.id,
            "motivation": findings.value("motivation"),
            "motivation_note": findings.value("motivation_note", "")[:NOTE_LENGTH],
            "attributes": {id: findings.value(id) for id in ATTRIBUTES},
            "techniques": {id: findings.value(id) for id in TECHNIQUES if findings.value(id)},
            "foci": foci,
            "maneuvers": [pick for pick in picks if pick["key"] not in free or pick["name"] or pick["upgrades"]],
            "traits": [
                {"id": trait.id, "ranks": trait.ranks or 1, "note": trait.note}
                for trait in findings.traits.values()
                if trait.note
                or (trait.ranks or 1) > 1
                or trait.id not in groove.traits
                or _is_twice(findings, trait.id)
            ],
            "profile": {id: text[: _room(id)] for id, text in findings.profile.items()},
        }
    )


def _is_twice(findings: Findings, id: str) -> bool:
    return sum(trait.id == id for trait in findings.traits.values()) > 1


def _room(field: str) -> int:
    return STORY_LENGTH if field in ("look", "history") else NOTE_LENGTH


def _pick(findings: Findings, move: FoundMove, key: str, keys: list[str]) -> dict[str, Any]:
    def key_of(mention: FoundMove | str) -> str:
        for other, its_key in zip(findings.moves, keys, strict=True):
            if other.name == mention or (isinstance(mention, FoundMove) and _is(other, mention)):
                return its_key
        if isinstance(mention, FoundMove):
            return mention.id
        named = (its for other, its in zip(findings.moves, keys, strict=True) if slug(other.name) == slug(mention))
        return next(named, slug(mention))

    # A combo's stated AP includes whatever its upgrades add, so it is the combo's size only if there are none.
    stated = {claim.id: claim.value for claim in move.numbers}
    size = stated.get("size", None if move.upgrades else stated.get("ap"))
    return {
        "id": move.id,
        "key": key,
        "name": move.name,
        "upgrades": move.upgrades,
        "weapon": move.weapon,
        "of": key_of(move.of) if move.of else None,
        "ap": size if move.parts else None,
        "parts": [{"use": key_of(mention), "with": templates} for mention, templates in move.parts],
    }


def _is(move: FoundMove, mention: FoundMove) -> bool:
    return (move.id, move.copy) == (mention.id, mention.copy)


def _differences(findings: Findings, sheet: Sheet, keys: list[str]) -> Iterator[Difference]:
    stated: list[tuple[Claim, str, Sum | None]] = [(c, title(c.id), getattr(sheet, c.id)) for c in findings.derived]
    for found, key in zip(findings.moves, keys, strict=True):
        if move := sheet.moves.get(key):
            stated += [(c, f"{move.name}'s {title(c.id)}", getattr(move, c.id, None)) for c in found.numbers]
    for claim in findings.among_moves:
        rank, move = _technique(findings, claim), sheet.moves.get(findings.names.id(claim.id, "maneuvers"))
        if move and move.av and abs(claim.value - move.av.total) < abs(claim.value - findings.value(rank.id, 0)):
            stated.append((claim, f"{move.name}'s AV", move.av))
            findings.meanings[claim.row].append(f"{move.name}'s AV {claim.value}")
        elif rank.id in findings.settled:
            findings.settle(rank)
        else:
            findings.leftovers[claim.row] = findings.document.rows[claim.row].text
    for claim, label, ours in sorted(stated, key=lambda each: each[0].row):
        if ours is not None and ours.total != claim.value:
            yield Difference(findings.line(claim.row), label, claim.value, ours.total, ours.working)


def _notices(findings: Findings, build: Build) -> Iterator[str]:
    if not findings.value("name"):
        yield "The sheet gives no name."
    if LEVEL not in findings.settled:
        yield f"The sheet gives no power level, so it is read at level {build.power_level}."
    if not build.techniques:
        yield "The sheet gives no techniques, so they are all 0."
    for id, text in findings.profile.items():
        if len(text) > _room(id):
            yield f"{title(id)} was cut to {_room(id):,} characters."
