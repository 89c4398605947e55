"""The engine's odds, in the words of a button and of the drawer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from combat import engine
from combat.engine.known import nothing_is_secret, player_of
from combat.engine.odds import Damage, Odds, odds, odds_of, percent
from combat.screen.rendering import render_region
from combat.selectors import FightContext

_GOALS = {
    "hit": "to hit",
    "defend": "to hold",
    "counter": "to land",
    "check": "to succeed",
    "lead": "to come out on top",
}
_AGAINST = {
    None: "",
    "block": " through their best free defence, a block",
    "dodge": " through their best free defence, a dodge",
    "defence": " through their best free defence",
    "no defence": ", as they have no free defence",
}


@dataclass(frozen=True)
class ShownOdds:
    odds: Odds

    @property
    def goal(self) -> str:
        return _GOALS[self.odds.goal]

    @property
    def tone(self) -> str:
        return "likely" if self.odds.percent >= 60 else "even" if self.odds.percent >= 35 else "long"

    @property
    def taken(self) -> str:
        """What an answer may cost, from its best result to its worst."""
        return _span(self.odds.taken) if self.odds.goal in ("defend", "counter") else ""

    @property
    def worn(self) -> str:
        """What the choice may take off a buffer: for an attack the target's, and for an answer their own."""
        worn = self.odds.worn if self.odds.goal == "hit" else self.odds.worn_own
        return _span(worn) if worn.most else ""

    @property
    def knock_out(self) -> int:
        return percent(self.odds.knock_out or Fraction(0))

    @cached_property
    def html(self) -> str:
        return render_region("fight/odds", shown=self)

    def lines(self) -> Iterator[tuple[str, str, str]]:
        """For the drawer: a heading, a figure and the rest."""
        odds = self.odds
        exactly = f" ({odds.chance.numerator} in {odds.chance.denominator})" if 0 < odds.chance < 1 else ""
        yield "Odds", f"{odds.percent}%", f"{self.goal}{_AGAINST[odds.against]}{exactly}"
        for heading, damage, fatal in (("Deal", odds.dealt, odds.knock_out), ("Take", odds.taken, odds.knocked_out)):
            if damage.most:
                knock_out = f"; {percent(fatal)}% K.O." if fatal else ""
                yield heading, _span(damage), f"damage, {damage.mean:.1f} on average{knock_out}"
        for heading, worn in (("Wear down", odds.worn), ("Lose", odds.worn_own)):
            if worn.most:
                yield heading, _span(worn), f"{odds.buffer}, {worn.mean:.1f} on average"


def _span(damage: Damage) -> str:
    return str(damage.most) if damage.least == damage.most else f"{damage.least}–{damage.most}"


def are_shown(fight_context: FightContext) -> bool:
    """Unlike a rule, this follows the campaign's settings in mid-fight."""
    return not fight_context.shared("hide odds", lambda: fight_context.member.campaign.options.hide_odds)


def viewer_for(fight_context: FightContext, key: str) -> engine.Viewer:
    """Whose knowledge a pad's odds rest on. With nothing hidden, the GM reuses the player's odds."""
    return player_of(key) if nothing_is_secret(fight_context.state) else fight_context.viewer


def on_buttons(
    fight_context: FightContext, aimed: Iterable[tuple[engine.Choice, str | None]], viewer: engine.Viewer
) -> dict[str, ShownOdds]:
    """By choice id. Each choice comes with the target that a tap on it would send."""
    if not are_shown(fight_context):
        return {}
    choices = [replace(choice, action=choice.act(on=on)) for choice, on in aimed if choice.legal]
    return {id: ShownOdds(each) for id, each in odds_of(fight_context.state, choices, viewer).items()}


def in_the_drawer(fight_context: FightContext, action: engine.Action) -> ShownOdds | None:
    found = odds(fight_context.state, action, fight_context.viewer) if are_shown(fight_context) else None
    return ShownOdds(found) if found else None
