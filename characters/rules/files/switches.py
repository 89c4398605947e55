"""Which of a campaign's switches to the book's rules a fighter file must name to read the same elsewhere."""

from campaigns.rulebook import Rulebook

from ..build import Build
from ..legality import review

SWITCHES = ("uncapped-combos", "one-conversion")  # as a file writes them


def switches_needed(build: Build, rulebook: Rulebook) -> set[str]:
    """Those that are on, and without which the fighter's combos, budgets or verdict would differ."""

    def matters(name: str) -> bool:
        without = rulebook.with_options(rulebook.options.model_copy(update={name: False}))
        return review(build, without) != review(build, rulebook)

    return {id for id in SWITCHES if getattr(rulebook.options, name := id.replace("-", "_")) and matters(name)}
