"""Under a campaign's address: the switches, and each module's own routes in the namespace of its label."""

from django.urls import URLPattern, URLResolver, include, path

from campaigns.rulebook.modules import modules

from . import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("settings/modules/", include(([path("", views.switches, name="switches")], "modules"))),
    *(
        path(f"{module.id}/", include((urls.urlpatterns, module.label)))
        for module in modules().values()
        if (urls := module.part("urls"))
    ),
]
