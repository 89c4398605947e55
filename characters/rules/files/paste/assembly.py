"""From a pasted sheet's findings to a build, and from its derived values to a list of differences."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Sum
from characters.rules.files.normalizing import checked

from ...build import NOTE_LENGTH, STORY_LENGTH, Build, unused_key
from ...move import Move
from ...sheet import Sheet, make_sheet
from ..names import slug
from ..needs import FILE_OPTIONS, options_for, options_used
from ..reading import FighterFile, SourceLine, StatedDifference
from ..summary import effects_of
from ..text import Unreadable, quoted
from ..weapon_names import read_weapon_names
from .findings import Claim, Findings, FoundMove
from .labels import LEVEL, any_of, title

UNNAMED = "Unnamed fighter"


def assemble(findings: Findings) -> FighterFile:
    build, notices = build_of(findings)
    base = findings.rulebook
    usual_groove = base.options.groove if base.options.own_groove else build.groove
    rulebook = base.with_options(options_for(base.options, build.options, usual_groove))
    return with_report(FighterFile(build, rulebook, notices=notices), findings, {})


def build_of(findings: Findings) -> tuple[Build, tuple[str, ...]]:
    """The build, and notices of what had to be assumed."""
    _settle_the_doubtful(findings)
    _require_attributes(findings)
    build, notices = read_weapon_names(_build(findings, _keys(findings)), findings.rulebook)
    wanted = options_used(build, findings.rulebook) | set(findings.options)
    build = build.replace(options=[id for id in FILE_OPTIONS if id in wanted])
    return build, (*_notices(findings, build), *notices)


def with_report(file: FighterFile, findings: Findings, renamed: Mapping[str, str]) -> FighterFile:
    """The file with what a preview says of the sheet. `renamed` has its moves' keys, by those of `build_of`."""
    keys = [renamed.get(key, key) for key in _keys(findings)]
    differences = tuple(_differences(findings, make_sheet(file.build, file.rulebook), keys))

    def source(row: int, text: str, meanings: list[str]) -> SourceLine:
        return SourceLine(findings.line(row), findings.document.shown(text.replace("\t", " | ")), tuple(meanings))

    rows = findings.document.rows
    return replace(
        file,
        understood=tuple(source(row, rows[row].text, said) for row, said in sorted(findings.meanings.items())),
        not_understood=tuple(source(row, text, []) for row, text in sorted(findings.leftovers.items())),
        differences=differences,
        current=tuple(findings.current.values()),
        unknown_moves=tuple(move for _, moves in sorted(findings.unknown_moves.items()) for move in moves),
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


def copy_key(id: str, copy: int) -> str:
    """The key that "Ki Blast no. 2" gets."""
    return id if copy == 1 else f"{id}-{copy}"


def _keys(findings: Findings) -> list[str]:
    keys: dict[int, str] = {}
    for index, move in sorted(enumerate(findings.moves), key=lambda pair: pair[1].copy):
        keys[index] = unused_key(copy_key(move.id, move.copy), keys.values())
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
    stated = {number.id: number.total for number in move.numbers}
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


def _differences(findings: Findings, sheet: Sheet, keys: list[str]) -> Iterator[StatedDifference]:
    stated: list[tuple[Claim, str, Sum | None]] = [(c, title(c.id), getattr(sheet, c.id)) for c in findings.derived]
    for found, key in zip(findings.moves, keys, strict=True):
        if move := sheet.moves.get(key):
            stated += _numbers_of(findings, found, move)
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
            yield StatedDifference(findings.line(claim.row), label, claim.value, ours.total, ours.working)


def _numbers_of(findings: Findings, found: FoundMove, move: Move) -> Iterator[tuple[Claim, str, Sum]]:
    """The sheet's totals for a move, each beside ours. Any that cannot be compared are left as not understood."""
    for number in found.numbers:
        if number.total is None or (number.id == "size" and found.parts):
            continue
        ours = getattr(move, number.id, None)
        is_modifier = move.kind != "template" and not number.working and "+" in number.text
        if ours is not None and not is_modifier:
            yield Claim(number.row, number.id, number.total), f"{move.name}'s {title(number.id)}", ours
        elif number.total:
            findings.leave(number.row, number.text)
    if found.effects and _words(found.effects[1]) != _words(f"Effects: {effects_of(move)}"):
        findings.leave(*found.effects)


def _words(text: str) -> list[str]:
    return re.findall(r"[+−]?\w+", text)


def _notices(findings: Findings, build: Build) -> Iterator[str]:
    if not findings.value("name"):
        yield "The sheet gives no name."
    if findings.document.is_our_post:
        yield "Without its import code, a post does not say what was bought with Advances."
    if LEVEL not in findings.settled:
        yield f"The sheet gives no power level, so it is read at level {build.power_level}."
    if not build.techniques:
        yield "The sheet gives no techniques, so they are all 0."
    for id, text in findings.profile.items():
        if len(text) > _room(id):
            yield f"{title(id)} was cut to {_room(id):,} characters."
