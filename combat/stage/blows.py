"""An attack acted out from its wind-up, and what meets it."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.figures.animations import Animation, Key, animation
from characters.figures.effects import box
from combat.engine.frozen import replace

from .acting import EDGE, WINGS, Acting, stride
from .cast import place_of, victim_place
from .cues import Figure, Point
from .scene import CLOSE, MARK, Strike

WEIGHTS = {"light": 0.3, "medium": 0.6, "heavy": 1.0}
HIT_STOP_MS = {"light": 80, "medium": 120, "heavy": 170}
FLURRY_STOP_MS = 30
KNOCK_OUT_STOP_MS = 520
DASH_MS = 150
FLIGHT_MS = 300
LAST_STRETCH_MS = 70  # a blow lands this long after its key begins, however long the key is held
BODY = 45  # from the middle of a body to its front
ARM = 90  # the least reach, so that two bodies never stand in one place
BELLY, CHIN = 195, 330  # a spark is no higher than this, or it would hide a face
CHEST = 260  # the height at which a projectile flies past, or at a thing
_STAYS_PUT = ("beam", "geyser")


@dataclass(frozen=True)
class Contact:
    at: float
    place: Point


@dataclass(frozen=True)
class Swing:
    contacts: list[Contact]  # a flurry has several, and the damage goes with the last
    released: float  # the end of the hit-stop, or of the throw

    @property
    def last(self) -> Contact:
        return self.contacts[-1]


def swing(
    acting: Acting, by: str, strike: Strike, *, stop: float = 0, lands: bool = False, misses: bool = False
) -> Swing:
    """The attacker's part, and the victim's in a throw. `stop` is how long they freeze as the last blow lands."""
    line, made = acting.line, strike.animation
    at, origin = _set_out(acting, by, strike)
    target = line.figures.get(strike.on) or Figure("stance", x=MARK * origin.forward)
    gap = (target.x - origin.x) * origin.forward
    first = made.contact or 0
    reach, _ = place_of(acting.scene.cast[by].look, made.keys[first], made.keys[first].hit or "chest")
    span = gap - (CLOSE if made.projectile else max(reach, ARM) + BODY)
    keys = made.keys[: first + 1] if _is_throw(made) and not lands else made.keys
    hitting = _landings(keys, first)
    if keys[0].x * span > CLOSE / 2 and not (keys[0].y or keys[0].hidden or origin.y):
        x = origin.x + min(keys[0].x, 0.85) * span * origin.forward
        line.figure(at, by, replace(origin, pose=stride(1), x=x), DASH_MS)
        acting.effect(by, "dust", at, Point(origin.x, 0), left=origin.left)
        at += DASH_MS
    line.sound(at, "whoosh", WEIGHTS[made.weight])

    contacts, released = [], at
    highest = BELLY if made.reaction == "hit-low" or acting.scene.is_lying(strike.on) else CHIN
    for place, key in enumerate(keys):
        glide = min(key.ms, LAST_STRETCH_MS) if place == first else key.ms
        was, figure = line.figures[by], acting.key(by, key, at, origin, span, glide)
        if lands and key.victim and strike.on in line.figures:
            held = victim_place(key, acting.scene.cast[by].look, acting.scene.cast[strike.on].look)
            gripped = key.victim.at != "floor" and (was.x, was.y) == (figure.x, figure.y)  # and the hands have snapped
            victim = acting.scene.victim(strike.on, replace(figure, left=origin.left), held)
            line.figure(at, strike.on, victim, min(glide, LAST_STRETCH_MS) if gripped else glide)
            released = at + key.ms
            if place == first:
                line.sound(at, "grab")
        if place in hitting:
            pause = stop if place == hitting[-1] else min(stop, FLURRY_STOP_MS)
            struck = acting.anchor(by, key.hit) if key.hit else acting.anchor(strike.on if lands else by, "chest")
            contact = Contact(at + min(glide, LAST_STRETCH_MS), struck)
            if made.projectile:
                contact = _shoot(acting, strike, contact, target, pause, misses=misses)
            elif not key.victim:  # the spark belongs on the target, wherever the limb has got to
                contact = replace(contact, place=Point(target.x - BODY * origin.forward, min(contact.place.y, highest)))
            contacts.append(contact)
            released = max(released, contact.at + pause)
            at = max(at + key.ms, contact.at) + pause
        else:
            at += key.ms
    line.free_at[by] = at
    return Swing(contacts, released)


def _is_throw(made: Animation) -> bool:
    return any(key.victim for key in made.keys)


def _landings(keys: Sequence[Key], first: int) -> list[int]:
    """The keys at which a blow lands. A throw's grip is none: it hurts when its victim meets the floor."""
    later = [place for place, key in enumerate(keys) if place > first and key.hit]
    if not keys[first].victim:
        return [first, *later]
    held = ((place, key) for place, key in enumerate(keys) if key.victim)
    slams = (place for place, key in held if key.effect == "shockwave" or (key.victim and key.victim.pose == "bounce"))
    return later or [next(slams, len(keys) - 1)]


def _set_out(acting: Acting, by: str, strike: Strike) -> tuple[float, Figure]:
    """When the attack begins, and from where. A combo's next hit does not wait for the last one's recovery."""
    line, mark = acting.line, acting.scene.mark(by)
    at = line.now if strike.number > 1 else acting.ready(by)
    origin = replace(line.figures[by], left=mark.left, back=0, layer=1, turn=0, hidden=False, bob=False)
    if (target := line.figures.get(strike.on)) and (target.x - origin.x) * mark.forward < CLOSE / 2:
        origin = replace(origin, x=target.x - CLOSE * mark.forward)
    if origin.pose != strike.animation.windup:
        origin = replace(origin, pose=strike.animation.windup)
        line.figure(at, by, origin, 90)
        at += 90
    return at, origin


def _shoot(acting: Acting, strike: Strike, fired: Contact, target: Figure, stop: float, *, misses: bool) -> Contact:
    line, art, left = acting.line, strike.animation.projectile, target.x < fired.place.x
    assert art
    forward, size = -1 if left else 1, 1.5 if strike.is_super else 1
    end = Point(target.x - BODY * forward, min(max(fired.place.y, 190), 240))
    line.sound(fired.at, "blast", WEIGHTS[strike.animation.weight])
    if art == "geyser":
        line.effect(fired.at, art, strike.tint, Point(target.x, 0), 450 + stop, "rise", size=size)
        return Contact(fired.at + 90, Point(target.x, CHEST))
    if art == "beam":
        stretch = round(abs((WINGS * forward if misses else target.x) - fired.place.x) / box(art)[2] / size, 2)
        line.effect(fired.at, art, strike.tint, fired.place, 420 + stop, "beam", left=left, size=size, stretch=stretch)
        return Contact(fired.at + 70, Point(end.x, fired.place.y))
    nose = (box(art)[0] + box(art)[2]) * size * forward
    to = Point(WINGS * forward, end.y) if misses else Point(end.x - nose * 0.6, end.y)
    ms = FLIGHT_MS * (min(3.0, abs(to.x - fired.place.x) / max(1, abs(end.x - fired.place.x))) if misses else 1)
    start = Point(fired.place.x + nose / 2, fired.place.y)
    line.effect(fired.at, art, strike.tint, start, ms, "fly", left=left, size=size, to=[round(n) for n in to])
    if stop:
        line.effect(fired.at + ms, art, strike.tint, to, stop + 80, "fade", left=left, size=size)
    return Contact(fired.at + FLIGHT_MS, end)


def spark(acting: Acting, art: str, tint: str, contact: Contact, ms: float) -> None:
    acting.line.effect(contact.at, art, tint, contact.place, ms + 200, "burst", flashes=True)


def hit(acting: Acting, by: str, on: str, strike: Strike, *, finishes: bool = False) -> Contact:
    """A blow that lands. The timeline is left where a knock-back or a fall may take over."""
    line, made = acting.line, strike.animation
    weight = "heavy" if strike.is_super or finishes else made.weight
    stop = KNOCK_OUT_STOP_MS if finishes else HIT_STOP_MS[weight]
    stays = acting.scene.holder_of(on) == by
    doubles_into_it = made.projectile and made.reaction == "hit-low"  # which would put their face behind it
    thrown, reaction = _is_throw(made), animation("hit-high" if doubles_into_it else made.reaction)
    if lay := acting.is_on_floor(on):  # they are on their way up as it comes
        line.figure(line.now, on, replace(line.figures[on], pose=animation("get-up").keys[1].pose))
    swung = swing(acting, by, strike, stop=stop, lands=True)

    for contact in swung.contacts:
        last = contact is swung.last
        if not (thrown or stays):
            reeling = reaction if last else animation("hit-high")
            line.figure(contact.at, on, replace(line.figures[on], pose=reeling.keys[0].pose, bob=False, turn=0))
        if last or contact is swung.contacts[0]:
            spark(acting, f"spark-{weight if last else 'light'}", by, contact, stop)
        line.add(contact.at, "jolt", stop + 60 if last else 90, who=on)
        line.sound(contact.at, "hit", WEIGHTS[weight if last else "light"])
    if weight != "light":
        line.add(swung.last.at, "shake", stop + 160, size=round(16 * WEIGHTS[weight]))

    line.now = swung.released
    if lay and not thrown and acting.scene.is_lying(on):
        acting.fall(on, "knock-down", swung.released)
    elif reaction.id != "held" and (thrown or not stays):
        acting.play(on, reaction.keys[-1:] if thrown else reaction.keys, swung.released)
        line.now += 0 if finishes else 110
    return swung.last


def block(acting: Acting, by: str, on: str, strike: Strike, defence: Animation) -> Contact:
    line = acting.line
    swung = swing(acting, by, strike, stop=HIT_STOP_MS["light"])
    low = acting.scene.is_lying(on) or (strike.animation.reaction == "swept" and defence.id == "block")
    keys = animation("block-low").keys if low else defence.keys
    line.figure(max(line.now, swung.contacts[0].at - 160), on, replace(line.figures[on], pose=keys[0].pose, bob=False))
    spark(acting, "spark-block", on, swung.last, HIT_STOP_MS["light"])
    keys = tuple(key.model_copy(update={"effect": None}) if key.effect == "spark-block" else key for key in keys)
    for contact in swung.contacts:
        line.sound(contact.at, "clash" if "weapon" in defence.id else "block")
    line.add(swung.last.at, "jolt", 120, who=on)
    acting.play(on, keys, swung.released)
    line.now = swung.released + 110
    return swung.last


def dodge(acting: Acting, by: str, on: str, strike: Strike, defence: Animation) -> Contact:
    """They are at the furthest of their dodge for as long as the blows keep coming."""
    swung = swing(acting, by, strike, misses=True)
    away, back = defence.keys[: defence.card + 1], defence.keys[defence.card + 1 :]
    origin = acting.line.figures[on]
    at = acting.play(on, away, max(acting.line.now, swung.contacts[0].at - _ms(away[:-1]) - 110))
    at = max(at, swung.last.at + 200)
    for key in back:
        acting.key(on, key, at, origin, CLOSE, key.ms)
        at += key.ms
    acting.line.free_at[on], acting.line.now = at, swung.last.at + 200
    return swung.last


def cancel(acting: Acting, by: str, on: str, strike: Strike, answer: Animation) -> Contact:
    """Two projectiles meet half way."""
    line, start = acting.line, acting.ready(by, on)
    thrown = {by: strike.animation, on: answer}
    fired = start + max(_ms(each.keys[: each.contact or 0]) for each in thrown.values()) + LAST_STRETCH_MS
    middle = Contact(fired + FLIGHT_MS * 0.7, Point((line.figures[by].x + line.figures[on].x) / 2, CHEST))
    for who, made in thrown.items():
        keys = made.keys[: (made.contact or 0) + 1]
        acting.play(who, keys, fired - LAST_STRETCH_MS - _ms(keys[:-1]), span=0)
        figure, hand = line.figures[who], acting.anchor(who, keys[-1].hit or "far_hand")
        art = made.projectile if made.projectile and made.projectile not in _STAYS_PUT else "projectile"
        to = Point(middle.place.x - (box(art)[0] + box(art)[2]) * 0.7 * figure.forward, CHEST)
        line.effect(fired, art, who, hand, middle.at - fired, "fly", left=figure.left, to=[round(n) for n in to])
        line.effect(middle.at, art, who, to, 260, "fade", left=figure.left)
        line.free_at[who] = middle.at + 320
    line.sound(fired, "blast")
    line.sound(middle.at, "clash")
    spark(acting, "spark-heavy", by, middle, 160)
    line.add(middle.at, "shake", 240, size=10)
    line.now = middle.at + 320
    return middle


def rush_in(acting: Acting, who: str) -> None:
    """The start of an attack that a counter is about to beat."""
    line, strike = acting.line, acting.scene.strikes[who]
    figure, made = line.figures[who], strike.animation
    x = figure.x if made.projectile else max(-EDGE, min(EDGE, -MARK / 3 * figure.forward))
    key = made.keys[max(0, (made.contact or 0) - 1)]
    line.figure(acting.ready(who), who, replace(figure, pose=key.pose, x=x, y=min(key.y, 110), bob=False), 220)


def _ms(keys: Sequence[Key]) -> float:
    return sum(key.ms for key in keys)
