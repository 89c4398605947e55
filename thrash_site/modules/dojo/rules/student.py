"""What one fighter has learnt, read from their purchases and from what the Dojo keeps in their build."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from campaigns.rulebook.schema import Count, Frozen, Id
from characters.rules.build import Ref
from characters.rules.loadout import Loadout

from . import schema
from .effects import Gift, Knack
from .schema import ANY_KICK, DANS, Art, Form, Style
from .settings import styles_in

MAIN_TECHNIQUES = ("punch", "kick", "grapple", "melee")
Sense = Literal["punch", "ranged", "dodge"]
SENSES: dict[Sense, str] = {
    "punch": "one free Punch",
    "ranged": "one ranged attack for no AP",
    "dodge": "one dodge outside the defence penalty",
}
D100 = Annotated[int, Field(ge=1, le=100)]


def _whole_table(dice: dict[str, int]) -> dict[str, int]:
    if dice and set(dice) != set(schema.rows()):
        raise ValueError(f"it needs one die for each of {', '.join(schema.rows())}")
    return dice


class DojoData(Frozen):
    dice: Annotated[dict[Id, D100], AfterValidator(_whole_table)] = {}  # of a rolled fighter, by row
    main: Literal["punch", "kick", "grapple", "melee"] = "punch"
    art_die: D100 | None = None
    throws: dict[Literal["fighter", "art"], Count] = {}  # how often each was rolled, for the GM to see
    typed: tuple[Literal["fighter", "art"], ...] = ()  # those whose dice were typed in
    stance: Id | None = None  # the style that they fight in
    sense: Sense | None = None
    skill: Ref | None = None
    lapsed: dict[Id, Count] = {}  # ranks lost to missed training, by art


def dan_item(style: str, dan: int) -> str:
    """The `Purchase.item` of a dan. That of a form or an art is its id."""
    return f"dan:{style}:{dan}"


def rank_item(art: str) -> str:
    return f"rank:{art}"


def ordinal(dan: int) -> str:
    return f"{dan}{('st', 'nd', 'rd')[dan - 1] if dan <= 3 else 'th'}"


def art_for(roll: int) -> Art:
    return next(art for art in schema.arts().values() if roll <= art.up_to)


@dataclass(frozen=True, slots=True)
class Mastery:
    art: Art
    full: int
    rank: int  # after missed training


class Student:
    def __init__(self, loadout: Loadout, data: DojoData, bought: list[str]) -> None:
        self.loadout, self.data, self.bought = loadout, data, Counter(bought)
        self.number = loadout.rulebook.number
        self.styles = styles_in(loadout.rulebook)

    @cached_property
    def dans(self) -> dict[str, int]:
        """The dan reached in each style, in the order joined."""
        firsts = {dan_item(id, 1): id for id in self.styles}
        return {
            id: next(dan for dan in range(1, DANS + 1) if dan == DANS or dan_item(id, dan + 1) not in self.bought)
            for item in self.bought
            if (id := firsts.get(item))
        }

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {id: form for id, form in schema.forms().items() if id in self.bought}

    @cached_property
    def stance(self) -> Style | None:
        id = self.data.stance if self.data.stance in self.dans else next(iter(self.dans), None)
        return self.styles[id] if id else None

    @property
    def family_bonus(self) -> int:
        return 1 + (self.dans[self.stance.id] - 1) // self.number("dojo-dans-a-step") if self.stance else 0

    @cached_property
    def knacks(self) -> Counter[Knack]:
        family = schema.families()[self.stance.family].knacks if self.stance else ()
        knacks = Counter(dict.fromkeys(family, self.family_bonus))
        for form in self.forms.values():
            knacks.update(form.knacks)
        return knacks

    def within_reach(self, style: Style) -> list[str]:
        """What the dans that they have reached teach."""
        return [id for dan in style.dans[: self.dans.get(style.id, 0)] for id in dan]

    @cached_property
    def taught(self) -> list[str]:
        return [id for style in self.dans for id in self.within_reach(self.styles[style])]

    def kick_for(self, style: Style) -> Form | None:
        """The form that stands for the style's "any one kick". It is none that the style teaches by name."""
        named = {id for dan in style.dans for id in dan}
        kicks = [form for id, form in self.forms.items() if form.is_a_kick and id not in named]
        return min(kicks, key=lambda form: form.id in self.taught, default=None)

    def missing(self, style: Style, dan: int) -> list[str]:
        return [id for id in style.dans[dan - 1] if not (self.kick_for(style) if id == ANY_KICK else id in self.forms)]

    def in_stance(self, form: Form) -> bool:
        """Whether the style that they fight in teaches it."""
        listed = [id for dan in self.stance.dans for id in dan] if self.stance else []
        return form.id in listed or bool(self.stance and ANY_KICK in listed and self.kick_for(self.stance) is form)

    @cached_property
    def arts(self) -> dict[str, Mastery]:
        rolled = art_for(self.data.art_die).id if self.data.art_die else None
        found = {}
        for id, art in schema.arts().items():
            if id == rolled or id in self.bought:
                full = self.number("dojo-art-first-rank") + self.bought[rank_item(id)]
                found[id] = Mastery(art, full, max(1, full - self.data.lapsed.get(id, 0)))
        return found

    @property
    def arts_work(self) -> bool:
        return max(self.loadout.values[name] for name in MAIN_TECHNIQUES) >= self.number("dojo-main-technique")

    @cached_property
    def working_arts(self) -> dict[str, Mastery]:
        return self.arts if self.arts_work else {}

    def has_gift(self, gift: Gift) -> bool:
        return any(gift in held.art.gifts for held in self.arts.values())

    def gift(self, gift: Gift, *, more_ranks: int = 0) -> int:
        held = (it for it in self.working_arts.values() if gift in it.art.gifts)
        return sum(it.art.gifts[gift].at(it.rank + more_ranks) for it in held)

    def after_training(self, missed: int) -> dict[str, int]:
        """`DojoData.lapsed` after this many missed days, or with −1 after a full week."""
        lapsed = {id: max(0, min(it.full - 1, it.full - it.rank + missed)) for id, it in self.arts.items()}
        return {id: ranks for id, ranks in lapsed.items() if ranks}
