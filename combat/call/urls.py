from django.urls import path

from . import views

app_name = "call"

urlpatterns = [
    path("", views.now, name="now"),
    path("stream/", views.stream, name="stream"),
]
