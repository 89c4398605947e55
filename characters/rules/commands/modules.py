"""An edit that belongs to an optional module."""

from typing import Literal

from campaigns.rulebook import Rulebook
from characters.rules.plugins import plugin_for

from ..build import Build, Note, Ref
from .base import Command, NotPossible


class EditModule(Command):
    do: Literal["module"] = "module"
    module: Ref
    what: Ref
    value: Note = ""

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        plugin = plugin_for(self.module, rulebook)
        if changed := plugin and plugin.edit(build, rulebook, self.what, self.value):
            return changed
        raise NotPossible("That is not in this campaign's rules.")

    def is_free(self, build: Build, rulebook: Rulebook) -> bool:
        plugin = plugin_for(self.module, rulebook)
        return plugin is not None and plugin.is_free(build, rulebook, self.what, self.value)
