from django.urls import URLPattern, URLResolver, include, path

from .views import matches, planning, reports, teams, watching

one_tournament = [
    path("", watching.tournament, name="tournament"),
    path("stream/", watching.stream, name="tournament_stream"),
    path("bracket-<str:paper>.pdf", watching.pdf, name="bracket_pdf"),
    path("edit/", planning.edit, name="edit_tournament"),
    path("announce/", planning.announce, name="announce_tournament"),
    path("call-off/", planning.call_off, name="call_off_tournament"),
    path("discard/", planning.discard, name="discard_tournament"),
    path("matches/<slug:match>/", matches.match, name="match"),
    path("matches/<slug:match>/fight/", matches.fight, name="open_match"),
    path("matches/<slug:match>/result/", matches.result, name="enter_result"),
    path("matches/<slug:match>/order/<int:seed>/", teams.order, name="team_order"),
    path("matches/<slug:match>/report/", reports.send, name="report_match"),
    path("reports/<int:report>/", reports.answer, name="answer_report"),
    path("settle/", matches.settle, name="settle_matches"),
    path("results/<int:fight>/", matches.correct, name="correct_result"),
    path("entrants/<int:seed>/withdraw/", matches.withdraw, name="withdraw"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", watching.tournaments, name="tournaments"),
    path("stream/", watching.list_stream, name="tournaments_stream"),
    path("new/", planning.new, name="new_tournament"),
    path("tag/<uuid:fight_id>/", teams.tag, name="tag"),
    path("<uuid:tournament_id>/", include(one_tournament)),
]
