from campaigns.models import Invite
from tests.campaigns.pictures.album import cover
from tests.route_table import GM, MEMBER, PUBLIC, SIGNED_IN, Route


def invite(scene):
    return Invite.objects.create(campaign=scene.campaign)


ARGUMENTS = {"member_id": lambda scene: scene.other_player.pk}
ROUTES = [
    Route("campaigns:create", SIGNED_IN),
    Route("campaigns:members", MEMBER),
    Route("campaigns:members_stream", MEMBER),
    Route("campaigns:remove_member", GM),
    Route("campaigns:seat", GM),
    Route("campaigns:hand_over", GM),
    Route("campaigns:leave", MEMBER, onlookers=True),
    Route("campaigns:invite", GM),
    Route("campaigns:revoke_invite", GM, invite_id=lambda scene: invite(scene).pk),
    Route("campaigns:picture", MEMBER, picture_id=lambda scene: cover(scene.campaign).pk),
    Route("campaigns:join", PUBLIC, token=lambda scene: invite(scene).token),
]
