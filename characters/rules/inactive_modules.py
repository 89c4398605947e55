"""What a build holds of a module that is off. It stays in the build, and counts for nothing."""

from campaigns.rulebook import Rulebook

from .build import Build, Pick, Purchase


def without_inactive_modules(build: Build, rulebook: Rulebook) -> Build:
    """The build without its dormant entries, the moves that are made from them, and their purchases. Never store it."""
    dormant = rulebook.dormant
    if not dormant or dormant.isdisjoint(held(build)):
        return build

    def is_dormant(pick: Pick) -> bool:
        ids = (pick.id, pick.weapon, *(id for part in pick.parts for id in part.templates))
        refs = (f"{section}/{id}" for id in ids for section in ("maneuvers", "weapons"))
        return not (dormant.isdisjoint(refs) and gone.isdisjoint((pick.of, *(part.use for part in pick.parts))))

    def counts(bought: Purchase) -> bool:
        refs = (f"traits/{bought.trait or bought.buy_off}", f"upgrades/{bought.upgrade}")
        return dormant.isdisjoint(refs) and gone.isdisjoint((bought.maneuver, bought.on))

    gone: set[str] = set()
    while more := {pick.key for pick in build.maneuvers if pick.key not in gone and is_dormant(pick)}:
        gone |= more
    picks = (
        pick.model_copy(update={"upgrades": tuple(id for id in pick.upgrades if f"upgrades/{id}" not in dormant)})
        for pick in build.maneuvers
        if pick.key not in gone
    )
    traits = tuple(trait for trait in build.traits if f"traits/{trait.id}" not in dormant)
    advances = tuple(filter(counts, build.advances))
    return build.model_copy(update={"maneuvers": tuple(picks), "traits": traits, "advances": advances})


def held(build: Build) -> list[str]:
    """The entries in a build that a module might own, as "section/id"."""
    refs = [f"traits/{trait.id}" for trait in build.traits]
    refs += [f"traits/{bought.buy_off}" for bought in build.advances if bought.buy_off]
    for pick in build.maneuvers:
        refs += (
            f"maneuvers/{pick.id}",
            f"weapons/{pick.weapon or pick.id}",
            *(f"upgrades/{id}" for id in pick.upgrades),
        )
    return refs
