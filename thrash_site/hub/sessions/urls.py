from django.urls import URLPattern, URLResolver, include, path

from thrash_site.hub.sessions.tallies import views as tallies
from thrash_site.hub.sessions.wrap_up import views as wrap_up

from . import views

one_session = [
    path("", views.session, name="session"),
    path("stream/", views.session_stream, name="session_stream"),
    path("plan/", views.plan, name="plan_session"),
    path("call-off/", views.cancel, name="cancel_session"),
    path("start/", views.start, name="start_session"),
    path("attendance/", views.attendance, name="attendance"),
    path("correct/", wrap_up.correct, name="correct_session"),
    path("reopen/", wrap_up.reopen, name="reopen_session"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", views.sessions, name="sessions"),
    path("wrap-up/", wrap_up.wrap_up, name="wrap_up"),
    path("paper/", tallies.paper_evening, name="paper_evening"),
    path("carry-on/", tallies.carry_on, name="carry_on"),
    path("catch-up/", tallies.catch_up, name="catch_up"),
    path("<int:number>/", include(one_session)),
]
