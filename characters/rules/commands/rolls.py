"""Rolling a name, a quote or a look again."""

from random import Random
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from campaigns.rulebook import Rulebook

from ..build import Build
from ..ready import names, renamed
from ..sheet import make_sheet
from .base import Command, Gone, NotPossible


class Roll(Command):
    """`field` is "name", "win_quote", "look" or "move:KEY"."""

    do: Literal["roll"] = "roll"
    field: Annotated[str, StringConstraints(max_length=200)]
    seed: Annotated[str, Field(alias="once", max_length=40)]  # the form's key, which is new each time
    is_cosmetic = True

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        rng = Random(self.seed)
        if self.field == "name":
            return renamed(build, names.fighter_name(rng), rulebook)
        if self.field == "win_quote":
            quote = names.win_quote(rng, but=build.profile.win_quote)
            return build.replace(profile=build.profile.replace(win_quote=quote))
        if self.field == "look":
            return names.with_new_look(build, rng)
        if not self.field.startswith("move:"):
            raise NotPossible("That cannot be rolled.")
        if move := make_sheet(build, rulebook).moves.get(self.field.removeprefix("move:")):
            return names.with_move_named(build, move, rulebook, rng)
        raise Gone("That maneuver is no longer on the sheet.")
