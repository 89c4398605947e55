from django.urls import resolve

from tests.route_table import PUBLIC, SERVER_OWNER, SIGNED_IN, Route
from thrash_site.accounts.services import reset_path, sign_in_path


def token(path):
    return resolve(path).kwargs["token"]


ROUTES = [
    Route("accounts:sign_in", PUBLIC),
    Route("accounts:sign_in_by_link", PUBLIC, token=lambda scene: token(sign_in_path(user=scene.player.user))),
    Route("accounts:sign_out", PUBLIC),
    Route("accounts:set_up", PUBLIC, token="spent"),
    Route("accounts:reset", PUBLIC, token=lambda scene: token(reset_path(username="Pia"))),
    Route("accounts:password", SIGNED_IN),
    Route("accounts:phone", SIGNED_IN),
    Route("accounts:switch_phones", SERVER_OWNER),
    Route("accounts:people", SERVER_OWNER),
    Route("accounts:make_owner", SERVER_OWNER, user_id=lambda scene: scene.player.user_id),
    Route("accounts:make_reset_link", SERVER_OWNER, user_id=lambda scene: scene.player.user_id),
]
