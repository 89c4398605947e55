from django.urls import path

from . import views

urlpatterns = [
    path("settings/picture/", views.cover, name="cover"),
    path("fights/npcs/<uuid:npc_id>/picture/", views.npc_picture, name="npc_picture"),
    path("journal/pictures/", views.hold, name="hold_picture"),
    path("journal/<uuid:note_id>/pictures/", views.note_pictures, name="note_pictures"),
    path("journal/pictures/<uuid:attached_id>/", views.change, name="change_note_picture"),
]
