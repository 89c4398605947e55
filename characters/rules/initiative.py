"""What a fighter adds to the initiative die under the static initiative option."""

from campaigns.rulebook import Part, Rulebook, Sum
from campaigns.rulebook.schema import Entry


def static_initiative(agility: int, alertness: int) -> Sum:
    return Sum.of(Part.named("Agility", max(0, agility))).plus("Alertness", alertness)


def initiative_entry(rulebook: Rulebook, *, static: bool) -> Entry:
    """The words that go beside a sheet's initiative bonus."""
    if not static:
        return rulebook.derived["initiative"]
    summary = "Added to a d10 once, for the whole fight. High goes first, and you may roll again as a round begins."
    return Entry(id="initiative", name=rulebook.derived["initiative"].name, summary=summary)
