from django.urls import include, path

from . import editor, views

of_entry = [
    path("change/", editor.change, name="change_rule"),
    path("copy/", editor.copy, name="copy_rule"),
    path("ban/", views.ban, {"banned": True}, name="ban_rule"),
    path("allow/", views.ban, {"banned": False}, name="allow_rule"),
    path("reveal/", views.reveal, name="reveal_rule"),
    path("hide/", views.hide, name="hide_rule"),
    path("remove/", views.remove, name="remove_rule"),
]

urlpatterns = [
    path("", views.overview, name="house_rules"),
    path("export/", views.export_pack, name="export_rules"),
    path("import/", views.import_pack, name="import_rules"),
    path("reset/", views.reset_all, name="reset_rules"),
    path("new/<slug:kind>/", editor.new, name="new_rule"),
    path("<slug:section>/<slug:id>/", include(of_entry)),
]
