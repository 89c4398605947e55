from characters.models import Portrait
from combat.big_screen.services import switch_on
from tests.campaigns.pictures.album import cover
from tests.characters.factories import approved
from tests.combat.routes import live_fight
from tests.route_table import GM, PUBLIC, Route


def link(scene):
    return switch_on(campaign=scene.campaign).token


def with_a_portrait(scene):
    return Portrait.objects.create(fighter=approved(scene.player), webp=b"a face").pk


def fighting(scene):
    live_fight(scene)
    return "sora"


ROUTES = [
    Route("big_screen:manage", GM),
    Route("big_screen:switch_on", GM),
    Route("big_screen:revoke", GM, onlookers=True),
    Route("big_screen:screen", PUBLIC, token=link),
    Route("big_screen:stream", PUBLIC, token=link),
    Route("big_screen:roster_face", PUBLIC, token=link, fighter_id=with_a_portrait),
    Route("big_screen:picture", PUBLIC, token=link, picture_id=lambda scene: cover(scene.campaign).pk),
    Route("big_screen:fighting_face", PUBLIC, token=link, key=fighting),
]
