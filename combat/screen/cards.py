"""A fighter as the page draws them."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.rendering import render_cached
from characters.art import figure_url
from characters.figures import Look
from characters.rules.emblem import Emblem, emblem
from combat import engine, titles
from combat.floor.geometry import Spot
from combat.models import Seat
from combat.screen.map_pieces import Token, bar
from combat.screen.rendering import render_region_cached
from combat.screen.urls import FightUrls
from combat.selectors import FightContext

FACE = "characters/parts/face.html"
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
    look: Look = field(default_factory=Look)  # for a copy of an NPC, in that copy's colours
    _tokens: dict[int, Token] = field(default_factory=dict, init=False, repr=False, compare=False)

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

    @property
    def figure(self) -> str:
        """The address of their drawn face."""
        return figure_url(self.look, crop="face")

    @cached_property
    def face(self) -> str:
        return render_cached(FACE, emblem=self.emblem, portrait=self.portrait, figure=self.figure)

    @cached_property
    def html(self) -> str:
        return render_region_cached("fight/card", card=self)

    def token(self, team: int) -> Token:
        """Their piece on the map, for a viewer who counts their side as `team`."""
        if team not in self._tokens:
            self._tokens[team] = _token(self, team)
        return self._tokens[team]


def _token(card: FighterCard, team: int) -> Token:
    fighter = card.fighter
    assert fighter.at
    unseen = bool(fighter.secrets and fighter.secrets.hidden)
    health = f"{fighter.health.value} of {fighter.health.most}" if fighter.health else card.rough_health
    facts = (
        "you" if card.own else f"side {team + 1}",
        card.status or (f"{health} Health" if fighter.has_health and health else ""),
        "taking a turn" if fighter.has_turn else "",
        "hidden from players" if unseen else "",
        "prone" if fighter.prone else "airborne" if fighter.airborne else "",
    )
    marks = {
        "own": card.own,
        "turn": fighter.has_turn,
        "out": fighter.out,
        "prone": fighter.prone,
        "airborne": fighter.airborne,
        "unseen": unseen,
    }
    return Token(
        key=fighter.key,
        name=fighter.name,
        spot=Spot(fighter.at),
        emblem=card.emblem,
        team=team,
        facts=tuple(filter(None, facts)),
        portrait=card.portrait,
        bar=None if fighter.out or not fighter.has_health else bar(fighter.health_bar),
        marks=tuple(mark for mark, holds in marks.items() if holds),
        figure=card.figure,
    )


def emblem_and_look(seat: Seat, fighter: engine.FighterView, setup: engine.Setup) -> tuple[Emblem, Look]:
    """Both follow the name that the viewer sees, which never counts hidden copies."""
    look = seat.look_as(fighter.name, setup.cast[fighter.key].sheet.name)
    colors = (seat.color, seat.accent) if look == seat.look else (look.main, look.accent)
    return emblem(fighter.name, *colors), look


def cards_for(fight_context: FightContext) -> dict[str, FighterCard]:
    """By key. The viewer's own side is the near one.

    Screens share a card, from step to step, for as long as what they may see of its fighter is equal.
    """
    view, own = fight_context.view, fight_context.viewer.fighters
    near = next((fighter.side for fighter in sorted(view.fighters, key=lambda each: each.key not in own)), None)
    waited_on = {prompt.fighter for prompt in view.prompts}
    tools = ("combat:grant_super", "combat:ruling") if fight_context.viewer.gm and not view.over else ()
    latest: dict[Hashable, FighterCard] = fight_context.kept(("cards", fight_context.encounter.setup_stamp), dict)

    def card(fighter: engine.FighterView) -> FighterCard:
        key = fighter.key
        looks = (key, bool(fighter.secrets), key in own, key in waited_on, fighter.side != near, tools)
        found = latest.get(looks)
        if found is None or found.fighter != fighter:
            found = latest[looks] = _card(fight_context, fighter, *looks[2:])
        return found

    return {fighter.key: card(fighter) for fighter in view.fighters}


def _card(
    fight_context: FightContext,
    fighter: engine.FighterView,
    own: bool,
    waited_on: bool,
    mirrored: bool,
    tools: tuple[str, ...],
) -> FighterCard:
    seat = fight_context.seats.get(fighter.key) or Seat(name=fighter.name)
    stored = seat.likeness
    badge, look = emblem_and_look(seat, fighter, fight_context.encounter.setup)
    urls = FightUrls.of(fight_context)
    version = stored.portrait_version if stored else ""
    return FighterCard(
        fighter=fighter,
        emblem=badge,
        portrait=f"{urls.to('combat:portrait', fighter.key)}?v={version}" if version else "",
        player=seat.player.username if seat.player else "",
        own=own,
        waited_on=waited_on,
        mirrored=mirrored,
        tools=tuple(urls.to(name, fighter.key) for name in tools),
        by_bot=bool(seat.bot_strength),
        look=look,
    )
