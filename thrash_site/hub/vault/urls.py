from django.urls import path

from . import views

urlpatterns = [
    path("", views.vault, name="vault"),
    path("import/", views.start_import, name="import_notes"),
    path("import/<uuid:import_id>/", views.import_report, name="notes_report"),
    path("export/", views.export, name="export_notes"),
]
