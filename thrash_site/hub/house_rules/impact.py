"""Checks on a house rule: whether a maneuver can be played, and who uses an entry that is to be deleted."""

from collections.abc import Container, Iterable

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook
from campaigns.rulebook.book import references
from campaigns.rulebook.schema import Maneuver
from characters.models import Fighter
from characters.rules import Build, make_sheet
from characters.rules.files.needs import mentions
from combat.engine.playable import why_unplayable


def unplayable(maneuver: Maneuver, rulebook: Rulebook) -> str | None:
    """Why the engine would refuse the maneuver in an average fighter's hands, so that the GM hears before a fight."""
    if maneuver.changes or maneuver.combo:
        return None
    ranks = {"attributes": dict.fromkeys(ATTRIBUTES, 4), "techniques": dict.fromkeys(TECHNIQUES, 4)}
    anyone = Build.model_validate({"name": "Anyone", **ranks, "maneuvers": [{"id": maneuver.id}]})
    move = make_sheet(anyone, rulebook).moves.get(maneuver.id)
    reason = why_unplayable(move) if move else None
    return reason and f"{maneuver.name}: in a fight, {reason}."


def users_of(refs: Container[str], fighters: Iterable[Fighter], rulebook: Rulebook) -> dict[tuple[str, str], list[str]]:
    """Who and what would be left pointing at nothing if these entries ("section/id") went together."""
    uses = [("grooves", rulebook.options.groove, "the campaign as its groove")]
    for fighter in fighters:
        name = f"{fighter.name} (retired)" if fighter.retired else fighter.name
        for stored in filter(None, (fighter.stored_build, fighter.stored_rebuild)):
            held = mentions(Build.model_validate(stored), own_groove=rulebook.options.own_groove)
            uses += [(section, id, name) for section, id in held]
    for source, section, ids in references(rulebook):
        if ids and source not in refs:
            its_section, _, its_id = source.partition("/")
            uses += [(section, id, f"the entry {getattr(rulebook, its_section)[its_id].name}") for id in ids]
    users: dict[tuple[str, str], list[str]] = {}
    for section, id, user in dict.fromkeys(uses):
        if f"{section}/{id}" in refs:
            users.setdefault((section, id), []).append(user)
    return users
