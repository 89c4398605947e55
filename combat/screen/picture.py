"""All that a fight's templates are given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self
from uuid import UUID

from campaigns.rulebook.wording import listed
from combat import engine
from combat.access import Ringside
from combat.commentary.result import KNOCK_OUT, Result, as_fought
from combat.floor import drawing
from combat.results import result_of
from combat.sparring.corner import Corner, corner_for

from .cards import Card, cards_for
from .console import Console, console_for
from .pads import Pad, pad_for

CROWD = 4  # with more fighters than this, other people's cards are drawn small


@dataclass
class Picture:
    campaign_id: UUID
    id: UUID
    title: str
    view: engine.View
    cards: dict[str, Card]
    pads: list[Pad]
    floor: drawing.Drawing
    win_quote: tuple[str, str] | None  # who says it, and the words
    console: Console | None
    corner: Corner | None  # in a practice fight
    ending: Result | None = None  # once it is over; as it was fought, if none is given

    def __post_init__(self) -> None:
        if self.ending is None and self.view.over:
            self.ending = as_fought(self.view)

    @classmethod
    def of(cls, ringside: Ringside) -> Self:
        encounter, view, cards = ringside.encounter, ringside.view, cards_for(ringside)
        run = [card for card in cards.values() if card.fighter.secrets and not card.fighter.out and not view.over]
        ending = result_of(encounter, view)
        speakers = ending.winners if ending else ()
        quotes = ((each.name, seat.win_quote) for each in speakers if (seat := ringside.seats.get(each.key)))
        pads = [pad_for(ringside, card) for card in run]
        return cls(
            campaign_id=encounter.campaign_id,
            id=encounter.pk,
            title=str(encounter),
            view=view,
            cards=cards,
            pads=pads,
            floor=drawing.of_fight(ringside, cards, pads),
            ending=ending,
            win_quote=next(((name, words) for name, words in quotes if words), None),
            console=console_for(ringside) if ringside.viewer.gm else None,
            corner=corner_for(ringside),
        )

    @cached_property
    def corners(self) -> tuple[list[list[Card]], list[list[Card]]]:
        """The near side, and all the others: each a list of sides."""
        near: dict[str, list[Card]] = {}
        far: dict[str, list[Card]] = {}
        for card in self.cards.values():
            if card.fighter.status != "left":
                (far if card.mirrored else near).setdefault(card.fighter.side, []).append(card)
        return list(near.values()), list(far.values())

    @property
    def is_crowded(self) -> bool:
        return len(self.cards) > CROWD

    @property
    def round(self) -> int:
        """While initiative is rolled, the one that it is for."""
        return self.view.round + (self.view.phase == "initiative")

    @property
    def waited_on(self) -> list[Card]:
        return [self.cards[prompt.fighter] for prompt in self.view.prompts]

    @property
    def yet_to_roll(self) -> str:
        return listed([card.fighter.name for card in self.waited_on]) if self.view.phase == "initiative" else ""

    @property
    def attacker(self) -> Card | None:
        return self.cards.get(self.view.exchange.attacker) if self.view.exchange else None

    @property
    def defender(self) -> Card | None:
        return self.cards.get(self.view.exchange.target) if self.view.exchange else None

    @property
    def winners(self) -> list[Card]:
        return [self.cards[fighter.key] for fighter in self.ending.winners] if self.ending else []

    @property
    def result(self) -> str:
        return self.ending.text if self.ending else ""

    @property
    def by_knock_out(self) -> bool:
        return self.ending is not None and self.ending.shout == KNOCK_OUT

    @cached_property
    def front_pad(self) -> Pad | None:
        """The one to show first: of whoever is waited on, the GM's own before a player's."""
        return min(self.pads, key=lambda pad: (not pad.prompt, bool(pad.card.player)), default=None)

    @property
    def beat(self) -> str:
        """Changes when the page should turn to the front pad again. Initiative is one beat, however many roll."""
        prompt = self.front_pad.prompt if self.front_pad and self.view.phase == "turns" else None
        return f"{prompt.fighter}-{prompt.id}" if prompt else f"{self.view.phase}-{self.view.round}"

    @property
    def no_foe(self) -> bool:
        """Whether this player is up with nobody in view to fight."""
        return any(pad.no_foe for pad in self.pads)

    @property
    def call(self) -> engine.Prompt | None:
        """The question that this screen should ring for. The GM is not rung for the players' fighters."""
        asked = (pad for pad in self.pads if pad.prompt and not pad.no_foe)
        return next((pad.prompt for pad in asked if pad.card.own or not pad.card.player), None)
