"""Playing animations on a timeline: one fighter's keys, and everyone's way back to their place."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.figures.animations import Anchor, Key, animation
from characters.figures.effects import effects
from combat.engine.frozen import replace

from .cast import place_of
from .cues import Figure, Lettering, Motion, Point, Timeline
from .scene import FALLEN, WATCHING, Scene

EDGE = 560  # nobody is sent further from the middle than this, unless they leave
WINGS = 1250  # out of sight on the widest screen
SPAN = 300  # what a key's `x` is a share of, where there is no target to reach
STEP_MS = 240
EFFECT_MS = 320
LONG_EFFECTS = {"aura": 900, "stars": 900, "smoke": 500, "log": 500, "shockwave": 450, "dust": 450}
_FLASHING = ("spark-block", "burst", "muzzle-flash")
_DROP = 60  # from this height and above, someone who is let go falls


@dataclass
class Acting:
    scene: Scene
    line: Timeline

    def anchor(self, who: str, name: Anchor) -> Point:
        """Where that part of them is, as their latest cue leaves them."""
        figure = self.line.figures[who]
        posed = Key(pose=figure.pose, ms=1, turn=round(figure.turn * figure.forward))
        x, y = place_of(self.scene.cast[who].look, posed, name)
        return Point(figure.x + x * figure.forward, figure.y - y)

    def key(self, who: str, key: Key, at: float, origin: Figure, span: float, ms: float) -> Figure:
        """One key of an animation that set out from `origin`."""
        x = max(-EDGE, min(EDGE, origin.x + key.x * span * origin.forward)) if key.x else origin.x
        figure = replace(origin, pose=key.pose, x=x, y=key.y, left=origin.left != key.flip, hidden=key.hidden)
        figure = replace(figure, turn=0, pivot=(0, 0), bob=False, frozen=False)
        if key.turn or self.line.figures[who].turn:
            figure = self.scene.turned(who, figure, key.turn * origin.forward)
        self.line.figure(at, who, figure, ms)
        if key.effect and not origin.back:
            self.effect(who, key.effect, at, self.anchor(who, key.at), left=figure.left, turn=key.angle)
        return figure

    def effect(self, who: str, art: str, at: float, place: Point, *, left: bool = False, turn: float = 0) -> None:
        ms = LONG_EFFECTS.get(art, EFFECT_MS)
        style: Motion = "burst" if art in _FLASHING else "swell" if ms > EFFECT_MS else "fade"
        behind, flashes = effects()[art].behind, art in _FLASHING
        self.line.effect(at, art, who, place, ms, style, left=left, turn=turn, behind=behind, flashes=flashes)

    def play(self, who: str, keys: Sequence[Key], at: float, *, span: float = SPAN, slow: float = 1) -> float:
        """From where they are. Returns when it is over."""
        origin = self.line.figures[who]
        for key in keys:
            self.key(who, key, at, origin, span, key.ms * slow)
            at += key.ms * slow
        return at

    def perform(self, who: str, keys: Sequence[Key]) -> None:
        """Something that they do next, and that the next event waits for."""
        if not self.scene.is_lying(who):
            self.line.now = self.play(who, keys, self.ready(who))

    def fall(self, who: str, id: str, at: float, *, slow: float = 1) -> float:
        """An animation that ends on the floor, stretched so that it ends where they are to lie."""
        keys, figure = animation(id).keys, self.line.figures[who]
        if figure.pose not in ("stance", WATCHING):  # they are reeling already
            keys = keys[1:]
        if figure.back:
            return self.play(who, keys, at, span=0, slow=slow)
        mark = self.scene.mark(who)
        self.line.figures[who] = replace(figure, left=mark.left, layer=-1)
        distance = -FALLEN - figure.x * mark.forward
        end = self.play(who, keys, at, span=distance / keys[-1].x if keys[-1].x else 0, slow=slow)
        self.line.sound(end - keys[-1].ms * slow, "fall")
        return end

    def is_on_floor(self, who: str) -> bool:
        return self.line.figures[who].pose in (animation("down").keys[-1].pose, animation("ko").keys[-1].pose)

    def ready(self, *who: str) -> float:
        return max(self.line.now, *(self.line.free_at.get(each, 0) for each in who))

    def say(self, who: str, text: str, at: float, style: Lettering = "note") -> None:
        """Beside their head, on the side away from the other fighter."""
        figure = self.line.figures[who]
        outward = figure.x + (170 if self.scene.mark(who).left else -170)
        x = figure.x if figure.back else max(-EDGE, min(EDGE, outward))
        self.line.words(at, style, text, 1000, Point(x, 400 if style == "damage" else 300))
        self.line.show(at)

    def take_places(self) -> None:
        """Everyone goes to where the scene has them, as soon as they are free."""
        picture = self.scene.picture()
        for who in self.line.figures.keys() - picture.keys():
            self.line.figure(self.ready(who), who, replace(self.line.figures[who], hidden=True))
            del self.line.figures[who]
        for who, figure in picture.items():
            self.go(who, figure)

    def go(self, who: str, to: Figure) -> None:
        at, here = self.ready(who), self.line.figures.get(who)
        if here is None:
            here = self.line.figures[who] = replace(to, x=-WINGS * to.forward)
            self.line.figure(at, who, here)
        if here == to:
            return
        if self.is_on_floor(who) and not self.scene.is_lying(who):
            at = self.play(who, animation("get-up").keys, at + 120, span=0)
        distance = (to.x - here.x) * to.forward
        far = abs(distance) > 130 and not (to.back or here.back)
        if far and self.is_on_floor(who) and not self.scene.is_out(who):  # they roll clear
            rolling = animation("roll")
            tucked = replace(to, pose=rolling.keys[rolling.card].pose)
            self.line.figure(at + 150, who, self.scene.turned(who, tucked, -360 * to.forward), 380)
            self.line.figure(at + 530, who, to)
        elif to.bob and (abs(distance) > 130 or to.back != here.back):
            ms = STEP_MS + abs(distance) / 8
            self.line.figure(at, who, replace(to, pose=stride(distance), bob=False), ms)
            self.line.figure(at + ms, who, to)
        else:
            self.line.figure(at, who, to, STEP_MS if here.y >= _DROP or abs(distance) > 40 else STEP_MS / 2)


def stride(distance: float) -> str:
    """The pose for covering this much ground forwards, or with a negative number backwards."""
    moving = animation("dash" if distance > 0 else "back-off")
    return moving.keys[moving.card].pose
