from django.urls import path

from . import views

urlpatterns = [
    path("bots/", views.hand_over, name="hand_over"),
    path("bots/pause/", views.pause, name="pause_bots"),
    path("fighters/<str:key>/take-over/", views.take_over, name="take_over"),
]
