"""The addresses of figures, effects and move cards, and the cache of their drawings."""

from base64 import b64encode
from functools import lru_cache

from django.core.signing import Signer
from django.urls import reverse

from characters.figures import VERSION, Crop, Look, draw
from characters.figures.animations import animation
from characters.figures.cards import draw_card
from characters.figures.effects import draw_effect, is_elemental

SALT = "characters.art"


@lru_cache(maxsize=1024)
def sign(look: Look) -> str:
    """The values alone, in the order of the fields, since a fight sends each address to each screen many times."""
    return Signer(salt=SALT).sign_object(list(look.model_dump(mode="json").values()), compress=True)


@lru_cache(maxsize=256)
def unsign(signed: str) -> Look:
    """Raises `BadSignature`, or `ValueError` for a look that another version signed and this one cannot read."""
    values = Signer(salt=SALT).unsign_object(signed)
    return Look.model_validate(dict(zip(Look.model_fields, values, strict=True)))


@lru_cache(maxsize=4096)
def figure_url(look: Look, pose: str = "stance", *, crop: Crop = "figure", outline: bool = False) -> str:
    return reverse("art:outline" if outline else "art:figure", args=[VERSION, sign(look), crop, pose])


def poses_url(look: Look, crop: Crop = "stage") -> str:
    """For a script, which adds a pose and ".svg"."""
    return figure_url(look, crop=crop).removesuffix("stance.svg")


@lru_cache(maxsize=1024)
def effect_url(effect: str, look: Look) -> str:
    """In the look's element and Ki colour. Anyone may ask for any effect, so it is not signed."""
    tint = look if is_elemental(effect) else Look()
    return reverse("art:effect", args=[VERSION, effect, tint.element, tint.ki_colour.removeprefix("#")])


@lru_cache(maxsize=256)
def effect_drawing(effect: str, element: str, colour: str) -> bytes:
    return draw_effect(effect, element, colour).encode()


@lru_cache(maxsize=512)
def drawing(look: Look, pose: str, crop: Crop, outline: bool) -> bytes:
    return draw(look, pose, crop=crop, outline=outline).encode()


def figure_data_url(look: Look, pose: str = "stance", *, crop: Crop = "figure", outline: bool = False) -> str:
    """For a PDF, which may load nothing from the server. This one draws at once."""
    return _data_url(drawing(look, pose, crop, outline))


@lru_cache(maxsize=4096)
def card_url(look: Look, animation_id: str) -> str:
    return reverse("art:card", args=[VERSION, sign(look), animation_id])


@lru_cache(maxsize=256)
def card_drawing(look: Look, animation_id: str, outline: bool) -> bytes:
    return draw_card(look, animation(animation_id), outline=outline).encode()


def card_data_url(look: Look, animation_id: str, *, outline: bool = False) -> str:
    return _data_url(card_drawing(look, animation_id, outline))


def _data_url(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
