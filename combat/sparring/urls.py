from django.urls import path

from . import views

urlpatterns = [
    path("", views.sparring_room, name="sparring"),
    path("now/", views.spar, name="spar"),
    path("<uuid:fight_id>/rematch/", views.rematch, name="rematch"),
    path("<uuid:fight_id>/leave/", views.leave, name="leave_practice"),
    path("<uuid:fight_id>/stand-in/", views.stand_in, name="stand_in"),
]
