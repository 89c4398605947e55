from django.urls import path

from . import views

urlpatterns = [
    path("", views.journal, name="journal"),
    path("new/", views.write, name="write_note"),
    path("preview/", views.preview, name="preview_note"),
    path("<uuid:note_id>/", views.note, name="note"),
    path("<uuid:note_id>/edit/", views.edit, name="edit_note"),
    path("<uuid:note_id>/tick/", views.tick, name="tick_task"),
    path("<uuid:note_id>/delete/", views.delete, name="delete_note"),
    path("<uuid:note_id>/history/<uuid:version_id>/", views.version, name="note_version"),
]
