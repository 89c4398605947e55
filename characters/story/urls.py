from django.urls import include, path

from .views import beats, hooks, pages

of_a_fighter = [
    path("", pages.fighter_story, name="fighter_story"),
    path("stream/", pages.fighter_story_stream, name="fighter_story_stream"),
    path("offer/", beats.offer_compel, name="offer_compel"),
    path("claim/", beats.claim_compel, name="claim_compel"),
    path("complication/", beats.complicate, name="complicate"),
    path("new-hook/", hooks.grant, name="grant_hook"),
]

one_hook = [
    path("", pages.hook, name="hook"),
    path("stream/", pages.hook_stream, name="hook_stream"),
    path("aid/", beats.ask_for_aid, name="ask_for_aid"),
    path("notes/", hooks.notes, {"which": "notes"}, name="hook_notes"),
    path("gm-notes/", hooks.notes, {"which": "gm_notes"}, name="hook_gm_notes"),
    path("moment/", hooks.add_moment, name="hook_moment"),
    path("edit/", hooks.describe, name="describe_hook"),
    path("status/", hooks.set_status, name="hook_status"),
    path("reveal/", hooks.reveal, name="reveal_hook"),
    path("delete/", hooks.delete, name="delete_hook"),
]

one_beat = [
    path("accept/", beats.accept, name="accept_beat"),
    path("turn-down/", beats.turn_down, name="turn_down_beat"),
    path("withdraw/", beats.withdraw, name="withdraw_beat"),
    path("answer/", beats.answer, name="answer_beat"),
    path("play/", beats.play, name="play_beat"),
    path("erase/", beats.erase, name="erase_beat"),
]

app_name = "story"
urlpatterns = [
    path("story/", pages.story, name="story"),
    path("story/stream/", pages.story_stream, name="story_stream"),
    path("story/hooks/<uuid:hook_id>/", include(one_hook)),
    path("story/beats/<uuid:beat_id>/", include(one_beat)),
    path("fighters/<uuid:fighter_id>/story/", include(of_a_fighter)),
]
