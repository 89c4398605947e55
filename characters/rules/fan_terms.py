"""What fighting-game fans call the rules' entries, and a search that knows it."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import TypeVar

from campaigns.rulebook.animations import AnimationName
from campaigns.rulebook.schema import Entry, Maneuver
from campaigns.rulebook.search import SearchDocument, search

from .animations import animation_name, example_of

T = TypeVar("T")


@cache
def term_tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("fan_terms.toml").read_text(encoding="utf-8"))


def fan_terms(section: str, subject: object) -> tuple[str, ...]:
    """Of an entry or a topic, the best known first."""
    if named := _animation(subject):
        return tuple(term_tables()["animations"].get(named.id, ()))
    return tuple(term_tables()["entries"].get(f"{section}/{getattr(subject, 'id', '')}", ()))


def role_terms(subject: object) -> tuple[str, ...]:
    """The words for all maneuvers that do this one's job."""
    named = _animation(subject)
    return (named.role, *term_tables()["roles"].get(named.role, ())) if named else ()


def fan_name(subject: object) -> str:
    """What a fan would call a maneuver. Empty for anything else."""
    if not isinstance(subject, Maneuver):
        return ""
    return next(iter((*fan_terms("maneuvers", subject), *role_terms(subject))), "")


def with_fan_terms(document: SearchDocument, subject: object) -> SearchDocument:
    aliases = (*document.aliases, *fan_terms(document.section, subject))
    return replace(document, aliases=aliases, related=role_terms(subject))


def entry_document(section: str, entry: Entry) -> SearchDocument:
    armed = (entry.weapon_name,) if isinstance(entry, Maneuver) and entry.weapon_name else ()
    return with_fan_terms(SearchDocument(section, entry.id, entry.name, entry.summary, (*entry.aliases, *armed)), entry)


def matching(query: str, things: Iterable[T], document_of: Callable[[T], SearchDocument]) -> list[T]:
    """The things whose documents match, best first. Several may share a document."""
    by_document: dict[SearchDocument, list[T]] = {}
    for thing in things:
        by_document.setdefault(document_of(thing), []).append(thing)
    return [thing for hit in search(query, list(by_document)) for thing in by_document[hit]]


def _animation(subject: object) -> AnimationName | None:
    """The animation that a maneuver goes by, unless it has terms of its own."""
    if not isinstance(subject, Maneuver) or f"maneuvers/{subject.id}" in term_tables()["entries"]:
        return None
    return animation_name(example_of(subject))
