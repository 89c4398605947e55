from django.urls import include, path

from .views import create, join, members, pictures, seats

in_campaign = [
    path("table/", members.members, name="members"),
    path("table/stream/", members.members_stream, name="members_stream"),
    path("table/leave/", seats.leave, name="leave"),
    path("table/<int:member_id>/", seats.seat, name="seat"),
    path("table/<int:member_id>/remove/", seats.remove, name="remove_member"),
    path("table/<int:member_id>/hand-over/", seats.hand_over, name="hand_over"),
    path("table/invites/", members.invite, name="invite"),
    path("table/invites/<int:invite_id>/revoke/", members.revoke_invite, name="revoke_invite"),
    path("pictures/<uuid:picture_id>.webp", pictures.picture, name="picture"),
]

app_name = "campaigns"
urlpatterns = [
    path("c/new/", create.create, name="create"),
    path("c/<uuid:campaign_id>/", include(in_campaign)),
    path("join/<slug:token>/", join.join, name="join"),
]
