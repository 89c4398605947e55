from django.urls import path

from . import views

urlpatterns = [
    path("", views.index, name="lab"),
    path("encounter/", views.ask, {"kind": "encounter"}, name="lab_encounter"),
    path("grid/", views.ask, {"kind": "grid"}, name="lab_grid"),
    path("advance/<uuid:fighter_id>/", views.try_advance, name="lab_advance"),
    path("<uuid:run_id>/", views.run, name="lab_run"),
    path("<uuid:run_id>/stream/", views.stream, name="lab_stream"),
    path("<uuid:run_id>/cancel/", views.cancel, name="lab_cancel"),
]
