from django.urls import include, path

from .views import join, members, settings

in_campaign = [
    path("settings/", settings.edit, name="settings"),
    path("table/", members.members, name="members"),
    path("table/stream/", members.members_stream, name="members_stream"),
    path("table/<int:member_id>/remove/", members.remove, name="remove_member"),
    path("table/invites/", members.invite, name="invite"),
    path("table/invites/<int:invite_id>/revoke/", members.revoke_invite, name="revoke_invite"),
]

app_name = "campaigns"
urlpatterns = [
    path("c/new/", settings.create, name="create"),
    path("c/<uuid:campaign_id>/", include(in_campaign)),
    path("join/<slug:token>/", join.join, name="join"),
]
