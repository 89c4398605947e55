from django.urls import path

from . import views

urlpatterns = [
    path("new/", views.new, name="new"),
    path("techniques/", views.techniques, name="techniques"),
    path("fighters/<uuid:fighter_id>/weapon/", views.weapon, name="weapon"),
]
