"""What a change to the rules would do to a campaign's fighters."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook
from campaigns.rulebook.book import references
from campaigns.rulebook.schema import Maneuver
from campaigns.rulebook.wording import change_words
from characters.models import Fighter
from characters.rules import Build, Sheet, make_sheet, review
from characters.rules.compare import Difference, differences
from characters.rules.files.needs import mentions
from combat.engine.playable import why_unplayable


@dataclass(frozen=True, slots=True)
class FighterImpact:
    fighter: Fighter
    differences: tuple[Difference, ...]
    problems: tuple[str, ...]  # that the fighter does not have today
    mended: tuple[str, ...]


def impact_on(fighter: Fighter, before: Rulebook, after: Rulebook) -> FighterImpact | None:
    """None if the fighter would not notice."""
    old, new = (make_sheet(_under(rules, fighter, fighter.build), rules) for rules in (before, after))
    had, has = (_problems(fighter, rules) for rules in (before, after))
    changes = (*differences(old, new), *_option_differences(old, new))
    problems = tuple(dict.fromkeys(message for ref, message in has.items() if ref not in had))
    mended = tuple(dict.fromkeys(message for ref, message in had.items() if ref not in has))
    return FighterImpact(fighter, changes, problems, mended) if changes or problems or mended else None


def _under(rulebook: Rulebook, fighter: Fighter, build: Build) -> Build:
    """A pack may change the level and the groove, too."""
    level = build.power_level if fighter.is_npc else rulebook.options.power_level(fighter.campaign.sessions_played)
    return build.in_campaign(rulebook.options, level)


def _problems(fighter: Fighter, rulebook: Rulebook) -> dict[str, str]:
    if fighter.is_npc:  # they answer to no budget
        return {}
    builds = {"In the rebuild: ": fighter.draft, "": fighter.build} if fighter.is_rebuilding else {"": fighter.build}
    return {
        problem.ref: f"{prefix}{problem.message}"
        for prefix, build in builds.items()
        for problem in review(_under(rulebook, fighter, build), rulebook).problems
        if problem.ref not in fighter.allowed
    }


def _option_differences(before: Sheet, after: Sheet) -> Iterator[Difference]:
    """An upgrade that is paid for at each use, such as EX, changes no number on the move that has it."""
    templates = {move.id for move in after.moves.values() if move.kind == "template"}
    for key, move in after.moves.items():
        for option in move.options:
            was = before.moves[key].option(option.id) if key in before.moves else None
            if was and was.change != option.change and option.id not in templates:
                old, new = (", ".join(change_words(each.change)) for each in (was, option))
                yield Difference(move.name, f"with {option.name}", old, new)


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
