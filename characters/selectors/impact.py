"""What a change to the rules would do to a campaign's fighters."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.rulebook import Rulebook
from campaigns.rulebook.wording import change_words
from characters.models import Fighter
from characters.rules import Build, Sheet, make_sheet, review
from characters.rules.compare import Difference, differences


@dataclass(frozen=True, slots=True)
class FighterImpact:
    fighter: Fighter
    differences: tuple[Difference, ...]
    problems: tuple[str, ...]  # that the fighter does not have today
    mended: tuple[str, ...]


def impacts_in(campaign: Campaign, before: Rulebook, after: Rulebook) -> list[FighterImpact]:
    """Of those who would notice: first whoever becomes illegal, and players before NPCs."""
    impacts = filter(None, (impact_on(fighter, before, after) for fighter in campaign.fighters.filter(retired=None)))
    return sorted(impacts, key=lambda impact: (not impact.problems, impact.fighter.is_npc))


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
