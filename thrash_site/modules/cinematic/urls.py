from django.urls import path

from . import views

urlpatterns = [
    path("fighters/<uuid:fighter_id>/", views.gifts, name="gifts"),
    path("npcs/add/", views.enlist, name="enlist"),
    path("npcs/<uuid:npc_id>/", views.tier, name="tier"),
    path("boss/", views.boss, name="boss"),
    path("fights/<uuid:fight_id>/conviction/<str:key>/", views.answer_plea, name="answer_plea"),
]
