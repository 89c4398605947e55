from django.urls import URLPattern, URLResolver, include, path

from .views import (
    acting,
    as_player,
    backdrops,
    bots,
    console,
    directing,
    fight,
    fights,
    floor,
    pace,
    pictures,
    resting,
    set_up,
)

app_name = "combat"

one_fighter = [
    path("act/", acting.act, name="act"),
    path("choice/", acting.choice, name="choice"),
    path("odds/", acting.odds, name="odds"),
    path("orders/", acting.orders, name="orders"),
    path("pace/", acting.pace, name="pace"),
    path("portrait/", fight.portrait, name="portrait"),
    path("settle/", directing.settle, name="settle"),
]

one_fight: list[URLPattern | URLResolver] = [
    path("", fight.fight, name="fight"),
    path("stream/", fight.stream, name="stream"),
    path("log/", fight.log, name="log"),
    path("edit/", set_up.edit, name="edit"),
    path("begin/", set_up.begin, name="begin"),
    path("discard/", set_up.discard, name="discard"),
    path("initiative/", directing.roll_for_all, name="roll_for_all"),
    path("undo/", directing.undo, name="undo"),
    path("end/", directing.end, name="end"),
    path("backdrop/", backdrops.choose, name="backdrop"),
    path("pictures/", pictures.pictures, name="pictures"),
    path("floor/", floor.arrange, name="floor"),
    path("floor/change/", floor.change, name="change_floor"),
    path("floor/map/", floor.add_map, name="add_map"),
    path("fighters/<str:key>/", include(one_fighter)),
    path("fighters/<str:key>/super/", console.grant_super, name="grant_super"),
    path("fighters/<str:key>/ruling/", console.ruling, name="ruling"),
    path("audience/", console.audience, name="audience"),
    path("call-off/", console.call_off, name="call_off"),
    path("reveal/", console.reveal, name="reveal"),
    path("bring-in/", console.bring_in, name="bring_in"),
    path("correct/", console.correct_die, name="correct_die"),
    path("script/", console.script, name="script"),
    path("here/", console.check_in, name="check_in"),
    path("as/<int:member_id>/", as_player.page, name="as_player"),
    path("as/<int:member_id>/stream/", as_player.stream, name="as_player_stream"),
    path("bots/", bots.hand_over, name="hand_over"),
    path("bots/pause/", bots.pause, name="pause_bots"),
    path("fighters/<str:key>/take-over/", bots.take_over, name="take_over"),
]

urlpatterns = [
    path("sparring/", include("combat.sparring.urls")),
    path("lab/", include("combat.lab.urls")),
    path("fights/", fights.fights, name="fights"),
    path("fights/stream/", fights.stream, name="fights_stream"),
    path("fights/restore/", fights.restore, name="restore"),
    path("fights/dice/", pace.choose_dice, name="choose_dice"),
    path("fights/quick-pace/", pace.answer_offer, name="answer_pace_offer"),
    path("fights/rest/", resting.rest, name="rest"),
    path("fights/npcs/", include("combat.roster.urls")),
    path("fights/tournaments/", include("combat.tournaments.urls")),
    path("", include("combat.replays.urls")),
    path("fights/new/", set_up.new, name="new"),
    path("fights/<uuid:fight_id>/", include(one_fight)),
]
