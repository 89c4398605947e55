"""Renaming a fighter file's homebrew where its ids or names clash with a campaign's."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import ValidationError

from campaigns.rulebook import CatalogueError, HouseRules, Rulebook
from campaigns.rulebook.clashes import MOVES, Fields, HomebrewClash, fit_in, with_new_ids

from ..build import Build
from .reading import FighterFile
from .text import Unreadable

# A pick's key is its id unless it says otherwise, so keys change with the ids.
_IN_A_BUILD: Fields = {
    "groove": ("grooves",),
    "motivation": ("motivations",),
    "foci": ("foci",),
    "with": ("maneuvers", "upgrades"),
    **dict.fromkeys(("maneuvers", "maneuver", "on", "was", "module_data"), MOVES),
    **dict.fromkeys(("upgrades", "upgrade"), ("upgrades",)),
    **dict.fromkeys(("traits", "trait", "buy_off"), ("traits",)),
    **dict.fromkeys(("name", "note"), ()),
}


def fit_file(
    file: FighterFile, rulebook: Rulebook, keep_both: Callable[[HomebrewClash], bool]
) -> tuple[FighterFile, tuple[HomebrewClash, ...]]:
    """The file with its homebrew, and the fighter's use of it, under the ids that it is to have in this rulebook."""
    fitted = fit_in(file.homebrew, theirs=file.rulebook, ours=rulebook, keep_both=keep_both)
    if not fitted.new_ids:
        return file, fitted.clashes
    try:
        build = Build.model_validate(with_new_ids(file.build.as_json(), fitted.new_ids, _IN_A_BUILD))
        theirs = (HouseRules.of(rulebook) | fitted.house).apply(file.rulebook.options)
    except CatalogueError as error:
        raise Unreadable(f"Its homebrew does not fit beside this campaign's: {error}.") from None
    except ValidationError:
        raise Unreadable("One of its maneuvers has the id of this campaign's homebrew as its key.") from None
    return replace(file, build=build, homebrew=fitted.house, rulebook=theirs), fitted.clashes
