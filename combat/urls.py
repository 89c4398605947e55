from django.urls import URLPattern

app_name = "combat"
urlpatterns: list[URLPattern] = []
