"""A sheet as Markdown or BBCode, for play-by-post.

Whatever a player wrote goes between curly quotes, and an unusual homebrew name between ‹ and ›. The paste reader looks
for no numbers inside either, so a move called “Kick 9” cannot change a rank on the way back. What a sheet cannot
show travels in the import code at its end.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaigns.rulebook import Rulebook, core_rulebook

from ..build import Build, Pick
from ..loadout import Loadout
from ..move import Move
from ..sheet import make_sheet
from .fighter_file import fighter_to_json
from .import_code import CAPTION, import_code
from .names import Names
from .needs import options_needed
from .paste.assembly import copy_key
from .paste.labels import title
from .paste.markup import BBCODE_BRACKETS, SIGNATURE
from .summary import DERIVED, effects_of
from .text import printable

MOVE_LABELS = {"ap": "AP", "av": "AV", "damage": "Damage", "move": "Move", "ki": "Ki", "super": "Super"}
_TIERS = {"special": "Specials", "super": "Supers", "support": "Support maneuvers", "basic": "Basics"}
_TRAIT_KINDS = {"skill": "Skills", "edge": "Edges", "flaw": "Flaws", "hook": "Story hooks"}
_INNER_QUOTES = str.maketrans("“”‹›", "‘’‘’")


@dataclass(frozen=True, slots=True)
class Markup:
    title: str
    heading: str
    bold: str
    item: str
    items: str
    code: str
    escape: Callable[[str], str]


MARKDOWN = Markup(
    "# {}",
    "## {}",
    "**{}**",
    "- {}",
    "{}",
    "```\n{}\n```",
    lambda text: re.sub(r"[\\`*_\[\]<>#|~&$]|:(?=//)", r"\\\g<0>", text),
)
# Forums share no tag that switches BBCode off, so brackets become their full-width twins.
BBCODE = Markup(
    "[size=150][b]{}[/b][/size]",
    "[b][u]{}[/u][/b]",
    "[b]{}[/b]",
    "[*]{}",
    "[list]\n{}\n[/list]",
    "[code]{}[/code]",
    lambda text: text.translate(str.maketrans("[]", BBCODE_BRACKETS)),
)


def write_markdown(build: Build, rulebook: Rulebook) -> str:
    return Post(build, rulebook, MARKDOWN).text()


def write_bbcode(build: Build, rulebook: Rulebook) -> str:
    return Post(build, rulebook, BBCODE).text()


class Post:
    def __init__(self, build: Build, rulebook: Rulebook, markup: Markup) -> None:
        self.build, self.rulebook, self.markup = build, rulebook, markup
        self.sheet = make_sheet(build, rulebook)
        self.names = Names(rulebook)
        picks = Loadout(build, rulebook).picks
        self.picks = {key: picks[key] for key in self.sheet.moves if key in picks}  # a module may add moves

    def text(self) -> str:
        sheet = self.sheet_text()
        file = json.dumps(fighter_to_json(self.build, self.rulebook), ensure_ascii=False, separators=(",", ":"))
        return f"{sheet}\n\n{CAPTION}\n{self.markup.code.format(import_code(sheet, file))}\n"

    def sheet_text(self) -> str:
        return "\n\n".join(self._blocks())

    def keys_as_read(self) -> dict[str, str]:
        """The fighter's keys for their moves, by the keys that reading the sheet gives those."""
        return {copy_key(pick.id, self._copy(pick)): key for key, pick in self.picks.items()}

    def _copy(self, pick: Pick) -> int:
        return [other.key for other in self.picks.values() if other.id == pick.id].index(pick.key) + 1

    def _blocks(self) -> Iterator[str]:
        build, sheet, markup = self.build, self.sheet, self.markup
        yield markup.title.format(markup.escape(printable(build.name)))
        about = [SIGNATURE, f"Power level {build.power_level}", f"Groove: {self._entry('grooves', sheet.groove)}"]
        if options := [id for id in options_needed(build, self.rulebook) if id != "own-groove"]:
            about.append(f"Options: {', '.join(options)}")
        yield " · ".join(about)
        if build.motivation in self.rulebook.motivations:
            motivation = self._entry("motivations", build.motivation or "")
            yield self._field("Motivation", f"{motivation} {self._quote(build.motivation_note)}".strip())
        yield self._field("Attributes", " · ".join(f"{id.title()} {rank}" for id, rank in sheet.attributes.items()))
        yield self._field("Techniques", " · ".join(f"{id.title()} {rank}" for id, rank in sheet.techniques.items()))
        yield self._field("Derived", " · ".join(f"{title(id)} {getattr(sheet, id)}" for id in DERIVED))
        if sheet.foci:
            yield self._field("Super foci", ", ".join(self._entry("foci", id) for id in sheet.foci))
        moves = [sheet.moves[key] for key in self.picks]
        for tier, heading in _TIERS.items():
            yield from self._section(heading, [self._move(move) for move in moves if move.tier == tier])
        for kind, heading in _TRAIT_KINDS.items():
            yield from self._section(heading, list(self._traits(kind)))
        yield from self._profile()

    def _section(self, heading: str, items: list[str]) -> Iterator[str]:
        if items:
            yield self.markup.heading.format(heading)
            yield self.markup.items.format("\n".join(map(self.markup.item.format, items)))

    def _field(self, label: str, value: str) -> str:
        return f"{self.markup.bold.format(f'{label}:')} {value}"

    def _plain(self, text: str) -> str:
        return self.markup.escape(printable(text).translate(_INNER_QUOTES))

    def _quote(self, text: str) -> str:
        return f"“{self._plain(text)}”" if text else ""

    def _entry(self, section: str, id: str) -> str:
        name = self.rulebook.section(section)[id].name
        if (original := core_rulebook().whole(section).get(id)) and original.name == name:
            return name
        return f"‹{self._plain(name) if self.names.find(name, section) == id else id}›"

    def _title(self, pick: Pick) -> str:
        """Its name in the catalogue, with a number if the fighter has had that maneuver once already."""
        name = self._entry("weapons" if pick.id in self.rulebook.weapons else "maneuvers", pick.id)
        return name if (copy := self._copy(pick)) == 1 else f"{name} no. {copy}"

    def _mention(self, key: str) -> str:
        name = self._quote(self.picks[key].name)
        is_unique = sum(self._quote(other.name) == name for other in self.picks.values()) == 1
        return name if name and is_unique else self._title(self.picks[key])

    def _template(self, id: str) -> str:
        return self._entry("maneuvers" if id in self.rulebook.maneuvers else "upgrades", id)

    def _move(self, move: Move) -> str:
        pick = self.picks[move.key]
        words = [self.markup.bold.format(self._title(pick)), self._quote(pick.name)]
        if move.based_on and pick.of in self.picks:
            words.append(f"of {self._mention(pick.of or '')}")
        extras = [self._entry("weapons", pick.weapon or "")] if pick.weapon in self.rulebook.weapons else []
        extras += [self._entry("upgrades", id) for id in pick.upgrades if id in self.rulebook.upgrades]
        words.append(f"with {' + '.join(extras)}" if extras else "")
        line = " ".join(filter(None, words)) + ": "
        if move.kind == "combo" and not move.based_on:
            known = {*self.rulebook.maneuvers, *self.rulebook.upgrades}
            parts = (
                " + ".join([self._mention(part.use), *(self._template(id) for id in part.templates if id in known)])
                for part in pick.parts
                if part.use in self.picks
            )
            line += " → ".join(parts) + ("" if pick.ap is None else f"; size {pick.ap}") + "; "
        line += _numbers(move)
        return f"{line}. Effects: {effects}" if (effects := effects_of(move)) else line

    def _traits(self, kind: str) -> Iterator[str]:
        ranks: Counter[tuple[str, str]] = Counter()
        for trait in self.sheet.traits:
            if trait.kind == kind:
                ranks[trait.id, self._quote(trait.note)] += trait.ranks
        for (id, note), count in ranks.items():
            bonus = self.rulebook.traits[id].bonus * count
            words = (self._entry("traits", id), f"×{count}" if count > 1 else "", f"(+{bonus})" if bonus > 0 else "")
            yield " ".join(filter(None, (*words, note)))

    def _profile(self) -> Iterator[str]:
        fields = {id: text for id, text in self.build.profile if text and id not in ("color", "accent")}
        if fields:
            yield self.markup.heading.format("Profile")
        for id, text in fields.items():
            first, *rest = (self._quote(line.strip(" ")) for line in text.split("\n") if line.strip(" \r"))
            yield self._field(id.replace("_", " ").capitalize(), first)
            yield from rest


def _numbers(move: Move) -> str:
    """A template's numbers are what it adds, so they carry a sign."""
    sign = "+" if move.kind == "template" else ""
    values = {id: value.total for id in MOVE_LABELS if (value := getattr(move, id)) is not None}
    shown = (id for id, value in values.items() if value or id == "ap" or not (sign or id in ("ki", "super")))
    return ", ".join(f"{MOVE_LABELS[id]} {values[id]:{sign}}".replace("-", "−") for id in shown)
