"""An edit that belongs to an optional module."""

from typing import Literal

from campaigns.rulebook import Rulebook

from ..build import Build, Note, Ref
from ..points import points_for
from .base import Command, NotPossible


class EditModule(Command):
    do: Literal["module"] = "module"
    module: Ref
    what: Ref
    value: Note = ""

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        points = points_for(self.module, rulebook)
        if changed := points and points.edit(build, rulebook, self.what, self.value):
            return changed
        raise NotPossible("That is not in this campaign's rules.")

    def is_free(self, build: Build, rulebook: Rulebook) -> bool:
        points = points_for(self.module, rulebook)
        return points is not None and points.is_free(build, rulebook, self.what, self.value)
