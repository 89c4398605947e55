"""Names, notes and the profile."""

from typing import Annotated, Literal

from pydantic import StringConstraints, ValidationError

from campaigns.rulebook import Rulebook

from .. import edits
from ..build import Build, Profile
from ..ready import renamed
from .base import Command, Conflict, NotPossible, pick_at, text_digest, trait_line

_WORN = {"color": "main", "accent": "accent"}  # the profile's colours, as parts of a look


class Write(Command):
    """Any text. `field` is "name", "motivation_note", a profile field, "move:KEY" or "trait:ID:N" (its Nth line)."""

    do: Literal["write"] = "write"
    field: Annotated[str, StringConstraints(max_length=200)]
    value: str = ""
    was: str | None = None  # the digest of the text that the page began with
    is_cosmetic = True

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        value = self.value.replace("\r\n", "\n").strip()
        present = self.read(build, rulebook)
        if self.was is not None and present != value and text_digest(present) != self.was:
            raise Conflict(present)
        try:
            return renamed(build, value, rulebook) if self.field == "name" else self._written(build, value)
        except ValidationError as error:
            raise NotPossible(_why_not_text(error)) from None

    def read(self, build: Build, rulebook: Rulebook) -> str:
        if self.field.startswith("move:"):
            return pick_at(build, rulebook, self.field.removeprefix("move:")).name
        if self.field.startswith("trait:"):
            return build.traits[self._trait_line(build)].note
        if self.field in ("name", "motivation_note"):
            return str(getattr(build, self.field))
        if self.field in Profile.model_fields:
            return str(getattr(build.profile, self.field))
        raise NotPossible("A fighter has no such text.")

    def _written(self, build: Build, value: str) -> Build:
        if self.field.startswith("move:"):
            return edits.change_pick(build, self.field.removeprefix("move:"), name=value)
        if self.field.startswith("trait:"):
            traits = list(build.traits)
            line = self._trait_line(build)
            traits[line] = traits[line].replace(note=value)
            return build.replace(traits=traits)
        if value and build.look and (part := _WORN.get(self.field)):
            build = build.replace(look=build.look | {part: value})
        if self.field in Profile.model_fields:
            return build.replace(profile=build.profile.replace(**{self.field: value}))
        return build.replace(**{self.field: value})

    def _trait_line(self, build: Build) -> int:
        return trait_line(build, self.field.removeprefix("trait:"))


def _why_not_text(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "string_too_long":
        return f"That is too long to save: the most is {first['ctx']['max_length']:,} characters."
    if first["type"] in ("string_too_short", "too_short"):
        return "A fighter needs a name."
    return "That has a character in it that cannot be saved."
