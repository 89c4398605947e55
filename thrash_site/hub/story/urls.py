from django.urls import include, path

from . import beat_views, hook_views, pages

of_a_fighter = [
    path("", pages.fighter_story, name="fighter_story"),
    path("stream/", pages.fighter_story_stream, name="fighter_story_stream"),
    path("offer/", beat_views.offer_compel, name="offer_compel"),
    path("claim/", beat_views.claim_compel, name="claim_compel"),
    path("complication/", beat_views.complicate, name="complicate"),
    path("new-hook/", hook_views.grant, name="grant_hook"),
]

one_hook = [
    path("", pages.hook, name="hook"),
    path("stream/", pages.hook_stream, name="hook_stream"),
    path("aid/", beat_views.ask_for_aid, name="ask_for_aid"),
    path("notes/", hook_views.notes, {"which": "notes"}, name="hook_notes"),
    path("gm-notes/", hook_views.notes, {"which": "gm_notes"}, name="hook_gm_notes"),
    path("moment/", hook_views.add_moment, name="hook_moment"),
    path("edit/", hook_views.describe, name="describe_hook"),
    path("status/", hook_views.set_status, name="hook_status"),
    path("reveal/", hook_views.reveal, name="reveal_hook"),
    path("delete/", hook_views.delete, name="delete_hook"),
]

one_beat = [
    path("accept/", beat_views.accept, name="accept_beat"),
    path("turn-down/", beat_views.turn_down, name="turn_down_beat"),
    path("withdraw/", beat_views.withdraw, name="withdraw_beat"),
    path("answer/", beat_views.answer, name="answer_beat"),
    path("play/", beat_views.play, name="play_beat"),
    path("erase/", beat_views.erase, name="erase_beat"),
]

app_name = "story"
urlpatterns = [
    path("story/", pages.story, name="story"),
    path("story/stream/", pages.story_stream, name="story_stream"),
    path("story/hooks/<uuid:hook_id>/", include(one_hook)),
    path("story/beats/<uuid:beat_id>/", include(one_beat)),
    path("fighters/<uuid:fighter_id>/story/", include(of_a_fighter)),
]
