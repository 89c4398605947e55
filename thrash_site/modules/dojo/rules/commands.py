"""Edits that carry dice. Only the Dojo's own views make them, so a page cannot pass typed dice off as the app's."""

from typing import Literal

from campaigns.rulebook import Rulebook
from characters.rules import Build
from characters.rules.commands import Command, NotPossible
from characters.rules.loadout import Loadout

from . import rolled
from .settings import settings_in
from .sheet import PLUGIN
from .student import D100


def _thrown(build: Build, rulebook: Rulebook, what: Literal["fighter", "art"], *, typed: bool) -> Build:
    if not settings_in(rulebook).rolled_fighters:
        raise NotPossible("The GM has switched rolled fighters off.")
    data = PLUGIN.data(build)
    throws = {**data.throws, what: min(999, data.throws.get(what, 0) + 1)}
    others = [each for each in data.typed if each != what]
    return PLUGIN.with_data(build, throws=throws, typed=[*others, what] if typed else others)


class ChooseMain(Command):
    """The old main technique takes the new one's rank, so no points are lost."""

    main: str

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        data, ranks = PLUGIN.data(build), build.techniques
        if data.dice:
            swapped = {**ranks, data.main: ranks.get(self.main, 0), self.main: ranks.get(data.main, 0)}
            build = build.replace(techniques={name: rank for name, rank in swapped.items() if rank})
        build = PLUGIN.with_data(build, main=self.main)
        return rolled.with_ranks(build, PLUGIN.data(build), Loadout(build, rulebook))


class RollFighter(ChooseMain):
    dice: dict[str, D100]
    typed: bool

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        build = _thrown(super().apply(build, rulebook), rulebook, "fighter", typed=self.typed)
        return super().apply(PLUGIN.with_data(build, dice=self.dice), rulebook)


class RollArt(Command):
    die: D100
    typed: bool

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return PLUGIN.with_data(_thrown(build, rulebook, "art", typed=self.typed), art_die=self.die)
