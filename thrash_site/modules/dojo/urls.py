from django.urls import path

from .views import fighter, school

urlpatterns = [
    path("", school.school, name="school"),
    path("styles/new/", school.edit_style, name="new_style"),
    path("styles/<slug:style_id>/edit/", school.edit_style, name="edit_style"),
    path("styles/<slug:style_id>/delete/", school.delete_style, name="delete_style"),
    path("fighters/<uuid:fighter_id>/", fighter.progress, name="progress"),
    path("fighters/<uuid:fighter_id>/learn/", fighter.learn, name="learn"),
    path("fighters/<uuid:fighter_id>/choose/", fighter.choose, name="choose"),
    path("fighters/<uuid:fighter_id>/roll/", fighter.roll, name="roll"),
    path("fighters/<uuid:fighter_id>/train/", fighter.train, name="train"),
]
