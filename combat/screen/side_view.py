"""The side view's two regions, for the fight page, the big screen and replays. `combat.stage` makes the cues.

stage-set     the backdrop, the versus splash and the addresses of each fighter's art; it seldom changes
stage-cues    the still picture and the latest takes
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.schema import Weapon
from characters.art import effect_url, figure_url, poses_url
from characters.figures import STAGE, Look
from characters.figures.weapons import drawing_of
from combat import engine, selectors, stage
from combat.commentary.moments import Moment
from combat.commentary.result import Result
from combat.engine import kinds
from combat.models import Encounter
from combat.screen.cards import FighterCard
from combat.screen.rendering import render_region_cached
from thrash_site.live.cursors import seal

SPLASH_PLACES = 6  # in each corner
MOST_BEHIND = 4  # moments: a screen that is still acting out an older one, or one that is undone, skips ahead

Scripts = dict[tuple[bool, ...], stage.Script]  # of one step, by who is in the far corner


@dataclass(frozen=True)
class SideView:
    set: SafeString
    cues: SafeString

    @property
    def regions(self) -> dict[str, str]:
        return {"stage-set": self.set, "stage-cues": self.cues}


EMPTY = SideView(mark_safe('<div id="stage-set"></div>'), json_script(None, "stage-cues"))


@dataclass(frozen=True)
class Billing:
    """A fighter, as the set names and draws them."""

    key: str
    name: str
    look: Look
    far: bool
    portrait: str
    unseen: bool  # by the table

    @property
    def figure(self) -> str:
        return figure_url(self.look, crop="stage")

    @property
    def art(self) -> dict[str, object]:
        face = self.portrait or figure_url(self.look, "roar", crop="face")
        colour = self.look.ki_colour
        return {"name": self.name, "poses": poses_url(self.look), "face": face, "colour": colour, "faint": self.unseen}


def watcher(fight_context: selectors.FightContext) -> engine.Viewer:
    """A spectator, unless the viewer sees a hidden fighter. Nothing else that is secret is staged."""
    return fight_context.viewer if any(map(_is_unseen, fight_context.view.fighters)) else engine.SPECTATOR


def moments_of(fight_context: selectors.FightContext) -> list[Moment]:
    viewer = watcher(fight_context)
    return fight_context.shared(
        ("recent moments", viewer),
        lambda: selectors.recent_moments(fight_context.encounter, viewer, stage.MOMENTS_READ),
    )


def of_fight(
    fight_context: selectors.FightContext,
    moments: Sequence[Moment],
    cards: Mapping[str, FighterCard],
    ending: Result | None,
) -> SideView:
    """Made once for all who see the same fighters in the same corners."""
    encounter, view, viewer = fight_context.encounter, fight_context.view, watcher(fight_context)
    key = ("side view", viewer, *(card.mirrored for card in cards.values()))
    scripts: Scripts = fight_context.shared(("scripts", viewer), dict)
    return fight_context.shared(key, lambda: of(encounter, view, moments, cards, ending, scripts=scripts))


def of(
    encounter: Encounter,
    view: engine.View,
    moments: Sequence[Moment],
    cards: Mapping[str, FighterCard],
    ending: Result | None,
    picture: Callable[[UUID], str] | None = None,
    scripts: Scripts | None = None,
) -> SideView:
    """`picture` gives the address of the GM's own backdrop, for a viewer who is not signed in.

    A step is directed with its first fighter on the left, and kept in `scripts`. The other corner gets it mirrored.
    """
    billed = {
        key: Billing(key, it.name, _armed(card.look, it.in_hand), card.mirrored, card.portrait, _is_unseen(it))
        for key, card in cards.items()
        if (it := card.fighter)
    }
    moves = {key: encounter.setup.cast[key].kit.moves.values() for key in billed}
    swapped = next((each.far for each in billed.values()), False)
    cast = {key: stage.Performer(key, each.look, each.far != swapped, moves[key]) for key, each in billed.items()}
    scripts, corners = {} if scripts is None else scripts, tuple(each.far for each in cast.values())
    if corners not in scripts:
        scripts[corners] = stage.direct(view, moments, cast, [each.key for each in ending.winners] if ending else ())
    script = scripts[corners].mirrored() if swapped else scripts[corners]
    # Sealed, because a step's number would betray a secret one.
    ids = {
        moment.step: f"{encounter.pk}-{seal(moment.step)}" for moment in moments[-max(MOST_BEHIND, len(script.takes)) :]
    }
    takes = [
        {"id": ids[take.step], "ms": take.ms}
        | {name: at for name, at in (("blow", take.blow), ("peak", take.peak)) if at is not None}
        | {"cues": [_with_address(cue, cast) for cue in take.cues]}
        for take in script.takes
    ]
    opening = any(event.kind == kinds.FIGHT_STARTS for moment in moments[-len(takes) :] for event in moment.events)
    waits = not (view.round or view.own_flow or view.over)
    set_html = render_region_cached(
        "stage/set",
        backdrop=encounter.backdrop,
        picture=encounter.backdrop_picture_id and (picture or encounter.picture_url)(encounter.backdrop_picture_id),
        cast=_cast_json(tuple(billed.values())),
        corners=_corners(billed) if opening or waits else (),
        waits=waits,
        title=encounter.name,
    )
    cues = {"still": script.still, "takes": takes, "standing": list(ids.values()), "soon": script.soon}
    return SideView(set_html, json_script(cues, "stage-cues"))


def _is_unseen(fighter: engine.FighterView) -> bool:
    return bool(fighter.secrets and fighter.secrets.hidden)


@lru_cache(maxsize=256)
def _armed(look: Look, in_hand: str) -> Look:
    """On guard with the weapon that they are holding, if it is one of the book's."""
    weapon = core_rulebook().whole("weapons").get(in_hand)
    return (
        look.model_copy(update={"weapon": drawing_of(weapon), "stance": "sword"})
        if isinstance(weapon, Weapon)
        else look
    )


@lru_cache(maxsize=256)
def _cast_json(billed: tuple[Billing, ...]) -> SafeString:
    return json_script({"box": STAGE, "cast": {each.key: each.art for each in billed}}, "stage-cast")


def _corners(billed: Mapping[str, Billing]) -> tuple[tuple[Billing, ...], ...]:
    return tuple(tuple(each for each in billed.values() if each.far == far)[:SPLASH_PLACES] for far in (False, True))


def _with_address(cue: stage.Cue, cast: Mapping[str, stage.Performer]) -> stage.Cue:
    if cue["do"] != "effect":
        return cue
    rest = {name: value for name, value in cue.items() if name not in ("art", "tint")}
    return rest | {"src": effect_url(str(cue["art"]), cast[str(cue["tint"])].look)}
