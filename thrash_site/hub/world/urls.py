from django.urls import path

from .views import changes, pages

urlpatterns = [
    path("web/", pages.web, name="web"),
    path("timeline/", pages.timeline, name="timeline"),
    path("links/", pages.links_to, name="links_to"),
    path("ties/", pages.ties, name="ties"),
    path("names/", pages.names, name="names"),
    path("factions/", pages.factions, name="factions"),
    path("factions/<uuid:faction_id>/goals/", changes.goals, name="faction_goals"),
    path("factions/<uuid:faction_id>/clock/", changes.clock, name="faction_clock"),
    path("factions/<uuid:faction_id>/members/", changes.add_member, name="add_faction_member"),
    path(
        "factions/<uuid:faction_id>/members/<uuid:membership_id>/remove/",
        changes.remove_member,
        name="remove_faction_member",
    ),
    path("hooks/<uuid:hook_id>/about/", changes.point_hook, name="point_hook"),
    path("hooks/<uuid:hook_id>/about/remove/", changes.unpoint_hook, name="unpoint_hook"),
]
