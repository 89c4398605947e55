from django.urls import path

from . import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("<slug:section>/", views.section_page, name="rules_section"),
    path("<slug:section>/<str:id>/", views.entry, name="rule"),
]
