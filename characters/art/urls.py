from django.urls import path

from . import views

app_name = "art"
urlpatterns = [
    path("<slug:version>/effects/<slug:effect_id>/<slug:element>/<slug:colour>.svg", views.effect, name="effect"),
    path("<slug:version>/<str:signed>/card/<slug:animation_id>.svg", views.card, name="card"),
    path("<slug:version>/<str:signed>/<slug:crop>/<str:pose>.svg", views.figure, name="figure"),
    path("<slug:version>/<str:signed>/<slug:crop>/outline/<str:pose>.svg", views.figure, {"outline": True}, "outline"),
]
