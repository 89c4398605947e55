from django.urls import include, path

from .views import campaign, home

app_name = "hub"
urlpatterns = [
    path("", home.home, name="home"),
    path("about/", home.about, name="about"),
    path("c/<uuid:campaign_id>/rules/", include("thrash_site.hub.reference.urls")),
    path("c/<uuid:campaign_id>/", campaign.campaign, name="campaign"),
]
