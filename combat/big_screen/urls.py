from django.urls import path

from . import views

app_name = "big_screen"

urlpatterns = [
    path("c/<uuid:campaign_id>/fights/big-screen/", views.manage, name="manage"),
    path("c/<uuid:campaign_id>/fights/big-screen/on/", views.switch_on, name="switch_on"),
    path("c/<uuid:campaign_id>/fights/big-screen/revoke/", views.revoke, name="revoke"),
    path("screen/<slug:token>/", views.screen, name="screen"),
    path("screen/<slug:token>/stream/", views.stream, name="stream"),
    path("screen/<slug:token>/roster/<uuid:fighter_id>.webp", views.roster_face, name="roster_face"),
    path("screen/<slug:token>/pictures/<uuid:picture_id>.webp", views.picture, name="picture"),
    path("screen/<slug:token>/fighting/<str:key>.webp", views.fighting_face, name="fighting_face"),
]
