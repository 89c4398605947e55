from django.urls import path

from .views import campaign, home

app_name = "hub"
urlpatterns = [
    path("", home.home, name="home"),
    path("about/", home.about, name="about"),
    path("c/<uuid:campaign_id>/", campaign.campaign, name="campaign"),
]
