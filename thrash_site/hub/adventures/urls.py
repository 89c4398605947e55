from django.urls import path

from . import views

urlpatterns = [
    path("", views.page, name="adventure"),
    path("start/", views.start, name="start_adventure"),
    path("hand-out/", views.hand_out, name="hand_out_hook"),
]
