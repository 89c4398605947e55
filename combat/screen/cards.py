"""A fighter as the page draws them."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.rendering import cached_reverse, render_cached
from characters.rules.emblem import Emblem, emblem
from combat import engine, titles
from combat.screen.rendering import render_region_cached
from combat.selectors import FightContext

STATUS_WORDS = {"out": "K.O.", "surrendered": "Surrendered", "fled": "Fled", "left": "Left"}


@dataclass(frozen=True)
class FighterCard:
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
        return titles.copy_number(self.fighter.name)

    @property
    def rough_health(self) -> str:
        """In place of the numbers, for a viewer who sees only the bar."""
        bar = self.fighter.health_bar
        if bar is None:
            return ""
        return f"≈{100 * bar.value // bar.most}%" if bar.value else "0"

    @cached_property
    def face(self) -> str:
        return render_cached("characters/parts/face.html", emblem=self.emblem, portrait=self.portrait)

    @cached_property
    def html(self) -> str:
        return render_region_cached("fight/card", card=self)


def cards_for(fight_context: FightContext) -> dict[str, FighterCard]:
    """By key. The viewer's own side is the near one."""
    view, own = fight_context.view, fight_context.viewer.fighters
    near = next((fighter.side for fighter in sorted(view.fighters, key=lambda each: each.key not in own)), None)
    waited_on = {prompt.fighter for prompt in view.prompts}
    tools = ("combat:grant_super", "combat:ruling") if fight_context.viewer.gm and not view.over else ()

    def card(fighter: engine.FighterView) -> FighterCard:
        key = fighter.key
        looks = (key, bool(fighter.secrets), key in own, key in waited_on, fighter.side != near, tools)
        return fight_context.shared(("card", looks), lambda: _card(fight_context, fighter, *looks[2:]))

    return {fighter.key: card(fighter) for fighter in view.fighters}


def _card(
    fight_context: FightContext,
    fighter: engine.FighterView,
    own: bool,
    waited_on: bool,
    mirrored: bool,
    tools: tuple[str, ...],
) -> FighterCard:
    seat = fight_context.seats.get(fighter.key)
    stored = seat.likeness if seat else None
    place = [fight_context.encounter.campaign_id, fight_context.encounter.pk, fighter.key]
    version = stored.portrait_version if stored else ""
    return FighterCard(
        fighter=fighter,
        emblem=emblem(fighter.name, seat.color, seat.accent) if seat else emblem(fighter.name),
        portrait=f"{cached_reverse('combat:portrait', *place)}?v={version}" if version else "",
        player=seat.player.username if seat and seat.player else "",
        own=own,
        waited_on=waited_on,
        mirrored=mirrored,
        tools=tuple(cached_reverse(name, *place) for name in tools),
        by_bot=bool(seat and seat.bot_strength),
    )
