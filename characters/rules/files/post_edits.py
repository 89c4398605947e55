"""Carrying the edits that someone made to a post over to the fighter in its import code.

The post is read as it was `exported` and as it is `now`. Where the two readings agree, the `whole` fighter stands,
with all that a post cannot show. Where they differ, the post as it is now does.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..build import Build, Pick, TraitPick, unused_key
from .needs import FILE_OPTIONS
from .normalizing import checked

_PLAIN_FIELDS = ("name", "power_level", "groove", "motivation", "motivation_note", "foci")


def with_edits(whole: Build, exported: Build, now: Build, keys: Mapping[str, str]) -> tuple[Build, dict[str, str]]:
    """`keys` has the whole fighter's keys by those that reading the post gives. They come back with any new move's."""
    keys = dict(keys)
    for pick in now.maneuvers:
        if pick.key not in keys:
            keys[pick.key] = unused_key(pick.key, {*keys.values(), *(each.key for each in whole.maneuvers)})
    before, after = ({keys.get(p.key, p.key): _rekeyed(p, keys) for p in it.maneuvers} for it in (exported, now))
    options = {*whole.options, *now.options} - ({*exported.options} - {*now.options})
    edits = _changed(vars(exported), vars(now), _PLAIN_FIELDS) | {
        "attributes": whole.attributes | _changed(exported.attributes, now.attributes, now.attributes),
        "techniques": whole.techniques | _changed_ranks(exported.techniques, now.techniques),
        "profile": vars(whole.profile) | _changed(vars(exported.profile), vars(now.profile), vars(now.profile)),
        "options": [id for id in FILE_OPTIONS if id in options],
        "maneuvers": list(_picks(whole, before, after)),
        "traits": _traits(whole, exported, now),
    }
    return checked(vars(whole) | edits), keys


def _changed(before: Mapping[str, Any], after: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: after[name] for name in names if before[name] != after[name]}


def _changed_ranks(before: dict[str, int], after: dict[str, int]) -> dict[str, int]:
    return {id: after.get(id, 0) for id in before | after if before.get(id, 0) != after.get(id, 0)}


def _rekeyed(pick: Pick, keys: Mapping[str, str]) -> Pick:
    parts = [part.replace(use=keys.get(part.use, part.use)) for part in pick.parts]
    return pick.replace(key=keys.get(pick.key, pick.key), of=pick.of and keys.get(pick.of, pick.of), parts=parts)


def _picks(whole: Build, before: dict[str, Pick], after: dict[str, Pick]) -> Iterator[Pick]:
    for pick in whole.maneuvers:
        if pick.key in after:
            old = before.get(pick.key) or Pick(id=pick.id, key=pick.key)  # a plain basic is no pick when it is read
            yield pick.replace(**_changed(vars(old), vars(after[pick.key]), vars(pick)))
        elif pick.key not in before:
            yield pick
    yield from (pick for key, pick in after.items() if not whole.pick(key) and pick != before.get(key))


def _traits(whole: Build, exported: Build, now: Build) -> list[TraitPick]:
    def of(build: Build, id: str) -> list[TraitPick]:
        return [trait for trait in build.traits if trait.id == id]

    edited = {trait.id for trait in (*exported.traits, *now.traits) if of(exported, trait.id) != of(now, trait.id)}
    return [*(it for it in whole.traits if it.id not in edited), *(it for it in now.traits if it.id in edited)]
