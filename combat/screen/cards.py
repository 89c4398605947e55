"""A fighter as the page draws them."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.drawn import address, drawn
from characters.rules.emblem import Emblem, emblem
from combat import billing, engine
from combat.access import Ringside
from combat.drawn import piece

STATUS_WORDS = {"out": "K.O.", "surrendered": "Surrendered", "fled": "Fled", "left": "Left"}


@dataclass(frozen=True)
class Card:
    fighter: engine.FighterView
    emblem: Emblem
    portrait: str  # an address, or empty
    player: str  # empty for the GM's own
    own: bool
    waited_on: bool
    mirrored: bool  # on the far side of the screen
    tools: tuple[str, ...] = ()  # the GM's addresses for granting Super and for a ruling
    by_bot: bool = False

    @property
    def status(self) -> str:
        return STATUS_WORDS.get(self.fighter.status, "")

    @property
    def number(self) -> str:
        return billing.copy_number(self.fighter.name)

    @property
    def rough_health(self) -> str:
        """In place of the numbers, for a viewer who sees only the bar."""
        bar = self.fighter.health_bar
        if bar is None:
            return ""
        return f"≈{100 * bar.value // bar.most}%" if bar.value else "0"

    @cached_property
    def face(self) -> str:
        return drawn("characters/parts/face.html", emblem=self.emblem, portrait=self.portrait)

    @cached_property
    def html(self) -> str:
        return piece("fight/card", card=self)


def cards_for(ringside: Ringside) -> dict[str, Card]:
    """By key. The viewer's own side is the near one."""
    view, own = ringside.view, ringside.viewer.fighters
    near = next((fighter.side for fighter in sorted(view.fighters, key=lambda each: each.key not in own)), None)
    waited_on = {prompt.fighter for prompt in view.prompts}
    tools = ("combat:grant_super", "combat:ruling") if ringside.viewer.gm and not view.over else ()

    def card(fighter: engine.FighterView) -> Card:
        key = fighter.key
        looks = (key, bool(fighter.secrets), key in own, key in waited_on, fighter.side != near, tools)
        return ringside.shared(("card", looks), lambda: _card(ringside, fighter, *looks[2:]))

    return {fighter.key: card(fighter) for fighter in view.fighters}


def _card(
    ringside: Ringside, fighter: engine.FighterView, own: bool, waited_on: bool, mirrored: bool, tools: tuple[str, ...]
) -> Card:
    seat = ringside.seats.get(fighter.key)
    stored = seat.likeness if seat else None
    place = [ringside.encounter.campaign_id, ringside.encounter.pk, fighter.key]
    version = stored.portrait_version if stored else ""
    return Card(
        fighter=fighter,
        emblem=emblem(fighter.name, seat.color, seat.accent) if seat else emblem(fighter.name),
        portrait=f"{address('combat:portrait', *place)}?v={version}" if version else "",
        player=seat.player.username if seat and seat.player else "",
        own=own,
        waited_on=waited_on,
        mirrored=mirrored,
        tools=tuple(address(name, *place) for name in tools),
        by_bot=bool(seat and seat.bot_strength),
    )
