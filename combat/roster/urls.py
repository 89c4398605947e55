from django.urls import path

from . import views

urlpatterns = [
    path("", views.roster, name="npcs"),
    path("new/", views.add, name="add_npc"),
    path("<uuid:npc_id>/", views.edit, name="npc"),
    path("<uuid:npc_id>/look/", views.look, name="npc_look"),
    path("<uuid:npc_id>/look/stream/", views.look_stream, name="npc_look_stream"),
    path("<uuid:npc_id>/copy/", views.copy, name="copy_npc"),
    path("<uuid:npc_id>/delete/", views.delete, name="delete_npc"),
]
