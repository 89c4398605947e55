from django.urls import path

from . import views

urlpatterns = [
    path("", views.checks, name="checks"),
    path("stream/", views.checks_stream, name="checks_stream"),
    path("new/", views.new, name="new_check"),
    path("call/", views.call, name="call_check"),
    path("<uuid:check_id>/roll/", views.join, name="join_check"),
    path("<uuid:check_id>/close/", views.close, name="close_check"),
    path("<uuid:check_id>/reveal/", views.reveal, name="reveal_check"),
    path("<uuid:check_id>/strike-out/", views.strike_out, name="strike_out_check"),
    path("rolls/<uuid:roll_id>/dig/", views.dig, name="dig_deep"),
]
