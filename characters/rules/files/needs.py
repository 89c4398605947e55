"""What a build needs from its campaign: options and house rules. A file names them, so that it stands alone."""

from collections.abc import Iterable, Iterator

from campaigns.rulebook import Options, Rulebook
from campaigns.rulebook.house import HouseRules

from ..build import Build
from ..legality import review
from ..loadout import Loadout
from ..weapons import WEAPON_STRIKE

SWITCHES = ("uncapped-combos", "one-conversion")  # the options that put the book's rule in place of our ruling
# As a file writes them. Each is the switch of the same name in a campaign's options.
FILE_OPTIONS = ("weapons", "ultimates", "character-points", "own-groove", *SWITCHES)


def _used(build: Build, rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    yield from (("techniques", id) for id, rank in build.techniques.items() if rank)
    yield from (("traits", trait.id) for trait in build.traits)
    yield from (("traits", bought.buy_off) for bought in build.advances if bought.buy_off)
    yield from (("foci", id) for id in build.foci)
    yield from (("grooves", build.groove), ("motivations", build.motivation or ""))
    for pick in Loadout(build, rulebook).picks.values():
        yield from (("maneuvers", pick.id), ("weapons", pick.weapon or pick.id))
        yield from (("upgrades", id) for id in pick.upgrades)
        if pick.id in rulebook.weapons:
            yield "maneuvers", WEAPON_STRIKE


def options_used(build: Build, rulebook: Rulebook) -> set[str]:
    """The options on which the build's own entries depend."""
    entries = (getattr(rulebook, section).get(id) for section, id in _used(build, rulebook))
    return {entry.option for entry in entries if entry and entry.option}


def options_needed(build: Build, rulebook: Rulebook) -> tuple[str, ...]:
    """The options to list in an export. One that the campaign has off is left out, so that the verdict stays."""
    wanted = options_used(build, rulebook) | switches_needed(build, rulebook) | {*build.options, "character-points"}
    if build.groove != rulebook.options.groove:
        wanted.add("own-groove")
    return tuple(id for id in FILE_OPTIONS if id in wanted and getattr(rulebook.options, id.replace("-", "_")))


def house_rules_needed(build: Build, rulebook: Rulebook) -> HouseRules:
    refs = {f"{section}/{id}" for section, id in _used(build, rulebook)}
    refs |= {f"levels/{build.power_level}", f"levels/{build.base_level}", f"grooves/{rulebook.options.groove}"}
    for section in ("attributes", "techniques", "derived", "numbers"):  # every sheet rests on these
        refs |= {f"{section}/{id}" for id in rulebook.section(section)}
    return HouseRules.of(rulebook).only(refs)


def options_for(base: Options, listed: Iterable[str], groove: str) -> Options:
    switches = {id.replace("-", "_"): True for id in listed if id in FILE_OPTIONS}
    return base.model_copy(update={"groove": groove, **switches})


def mentions(build: Build, *, own_groove: bool) -> list[tuple[str, str]]:
    """The section and id of all that the build may point at, past purchases included."""
    picks, bought = build.maneuvers, build.advances
    parts = [part for pick in picks for part in pick.parts] + [part for purchase in bought for part in purchase.was]
    # A key may be the id of a maneuver that the fighter has without picking it, and a template may be an upgrade.
    keys = [*(pick.of for pick in picks), *(part.use for part in parts)]
    keys += [key for purchase in bought for key in (purchase.maneuver, purchase.on)]
    templates = [id for part in parts for id in part.templates]
    ids: dict[str, Iterable[str | None]] = {
        "maneuvers": (*(pick.id for pick in picks), *keys, *templates),
        "weapons": (id for pick in picks for id in (pick.id, pick.weapon)),
        "upgrades": (*(id for pick in picks for id in pick.upgrades), *(p.upgrade for p in bought), *templates),
        "traits": (*(trait.id for trait in build.traits), *(id for p in bought for id in (p.trait, p.buy_off))),
        "foci": build.foci,
        "motivations": (build.motivation,),
        "grooves": (build.groove,) if own_groove else (),
    }
    return [(section, id) for section, some in ids.items() for id in some if id]


def refs_held(build: Build, *, own_groove: bool) -> set[str]:
    """`mentions`, each as "section/id"."""
    return {f"{section}/{id}" for section, id in mentions(build, own_groove=own_groove)}


def switches_needed(build: Build, rulebook: Rulebook) -> set[str]:
    """The `SWITCHES` that are on, and without which the fighter's combos, budgets or verdict would differ."""

    def matters(name: str) -> bool:
        without = rulebook.with_options(rulebook.options.model_copy(update={name: False}))
        return review(build, without) != review(build, rulebook)

    return {id for id in SWITCHES if getattr(rulebook.options, name := id.replace("-", "_")) and matters(name)}
