from django.urls import path

from . import views

urlpatterns = [
    path("", views.arrange, name="floor"),
    path("change/", views.change, name="change_floor"),
]
