from django.urls import URLPattern, URLResolver, include, path

from .views import pages, tallies, wrap_up

one_session = [
    path("", pages.session, name="session"),
    path("stream/", pages.session_stream, name="session_stream"),
    path("plan/", pages.plan, name="plan_session"),
    path("call-off/", pages.cancel, name="cancel_session"),
    path("start/", pages.start, name="start_session"),
    path("attendance/", pages.attendance, name="attendance"),
    path("correct/", wrap_up.correct, name="correct_session"),
    path("reopen/", wrap_up.reopen, name="reopen_session"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", pages.sessions, name="sessions"),
    path("wrap-up/", wrap_up.wrap_up, name="wrap_up"),
    path("paper/", tallies.paper_evening, name="paper_evening"),
    path("carry-on/", tallies.carry_on, name="carry_on"),
    path("catch-up/", tallies.catch_up, name="catch_up"),
    path("adventure/", include("thrash_site.hub.adventures.urls")),
    path("<int:number>/", include(one_session)),
    path("", include("thrash_site.hub.scenes.urls")),
]
