"""A sheet to fill in by hand or in a PDF viewer, with this campaign's formulas on it."""

from campaigns.rulebook import Rulebook
from campaigns.rulebook.wording import gist
from characters.printing.documents import Track
from characters.rules.outline import TRAIT_KINDS

OWN_MOVES = 10
COLUMNS = ("AP", "AV", "Damage", "Move", "Cost", "Notes")
TRACKS = (Track("Health", 100), Track("Ki", 50), Track("Super", 30))


def _formulas(rulebook: Rulebook) -> dict[str, str]:
    formulas = {entry.name: gist(entry)[0] for entry in rulebook.derived.values()}
    if rulebook.options.static_initiative:
        formulas[rulebook.derived["initiative"].name] = "Agility + Alertness"
    if times := rulebook.options.reserve_health:
        formulas["Reserve"] = f"Health × {times}"
    return formulas


def blank_context(rulebook: Rulebook) -> dict[str, object]:
    basics = [
        maneuver
        for maneuver in rulebook.maneuvers.values()
        if maneuver.tier == "basic"
        and maneuver.kind in ("attack", "defense", "movement")
        and rulebook.has_option(maneuver)
        and f"maneuvers/{maneuver.id}" not in rulebook.banned
    ]
    groove = rulebook.grooves[rulebook.options.groove]
    return {
        "attributes": rulebook.attributes.values(),
        "techniques": [entry for entry in rulebook.techniques.values() if rulebook.has_option(entry)],
        "derived": [*_formulas(rulebook).items(), ("Super Limit", "")],
        "groove": groove,
        "tracks": (*TRACKS, Track("AP", groove.ap_cap)),
        "own_moves": range(1, OWN_MOVES + 1),
        "columns": COLUMNS,
        "basics": basics,
        "trait_kinds": TRAIT_KINDS.values(),
        "savings": "Points" if rulebook.options.character_points else "Advances",
    }
