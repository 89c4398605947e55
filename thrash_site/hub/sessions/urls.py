from django.urls import URLPattern, URLResolver, include, path

from .views import sessions, tallies, wrap_up

one_session = [
    path("", sessions.session, name="session"),
    path("stream/", sessions.session_stream, name="session_stream"),
    path("plan/", sessions.plan, name="plan_session"),
    path("call-off/", sessions.cancel, name="cancel_session"),
    path("start/", sessions.start, name="start_session"),
    path("attendance/", sessions.attendance, name="attendance"),
    path("correct/", wrap_up.correct, name="correct_session"),
    path("reopen/", wrap_up.reopen, name="reopen_session"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", sessions.sessions, name="sessions"),
    path("wrap-up/", wrap_up.wrap_up, name="wrap_up"),
    path("paper/", tallies.paper_evening, name="paper_evening"),
    path("carry-on/", tallies.carry_on, name="carry_on"),
    path("catch-up/", tallies.catch_up, name="catch_up"),
    path("<int:number>/", include(one_session)),
]
