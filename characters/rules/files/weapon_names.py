"""The book's names for weapon versions of maneuvers: "Trip" is Sweep, done with a weapon."""

from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Maneuver

from ..build import Build, Pick
from .names import squashed


def weapon_versions(rulebook: Rulebook) -> dict[str, Maneuver]:
    """The maneuvers that have such a name, by that name `squashed`. The book's entry wins over a homebrew copy."""
    entries = reversed(list(rulebook.maneuvers.values()))
    return {squashed(entry.weapon_name): entry for entry in entries if entry.weapon_name}


def read_weapon_names(build: Build, rulebook: Rulebook) -> tuple[Build, list[str]]:
    """The build with each pick whose id is such a name as that maneuver's weapon version, and notices of guesses.

    The pick keeps its key. If it names no weapon, it gets the first that the fighter owns.
    """
    versions = weapon_versions(rulebook)
    owned = list(dict.fromkeys(pick.id for pick in build.maneuvers if pick.id in rulebook.weapons))
    notices = []

    def read(pick: Pick) -> Pick:
        entry = versions.get(squashed(pick.id))
        if entry is None or pick.id in rulebook.maneuvers or pick.id in rulebook.weapons:
            return pick
        meaning = f"{entry.weapon_name} is {entry.name} with a weapon"
        if not pick.weapon and not owned:
            notices.append(f"{meaning}. The fighter has none, so it was read as {entry.name}.")
        elif not pick.weapon and len(owned) > 1:
            notices.append(f"{meaning}. It was given the first one listed: {rulebook.weapons[owned[0]].name}.")
        weapon = pick.weapon or next(iter(owned), None)
        return pick.replace(id=entry.id, name=pick.name or entry.weapon_name, weapon=weapon)

    return build.replace(maneuvers=[read(pick) for pick in build.maneuvers]), notices
