from django.urls import path

from . import as_player, views

urlpatterns = [
    path("fighters/<str:key>/super/", views.grant_super, name="grant_super"),
    path("fighters/<str:key>/ruling/", views.ruling, name="ruling"),
    path("audience/", views.audience, name="audience"),
    path("call-off/", views.call_off, name="call_off"),
    path("reveal/", views.reveal, name="reveal"),
    path("bring-in/", views.bring_in, name="bring_in"),
    path("correct/", views.correct_die, name="correct_die"),
    path("script/", views.script, name="script"),
    path("here/", views.check_in, name="check_in"),
    path("as/<int:member_id>/", as_player.page, name="as_player"),
    path("as/<int:member_id>/stream/", as_player.stream, name="as_player_stream"),
]
