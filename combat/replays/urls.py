from django.urls import path

from . import views

urlpatterns = [
    path("fights/<uuid:fight_id>/replay/", views.replay, name="replay"),
    path("fights/<uuid:fight_id>/replay/<int:number>/", views.frame, name="replay_frame"),
    path("fighters/<uuid:fighter_id>/career/", views.career, name="career"),
]
