from django.urls import include, path

from .views import changes, editor

of_entry = [
    path("change/", editor.change, name="change_rule"),
    path("copy/", editor.copy, name="copy_rule"),
    path("ban/", changes.ban, {"banned": True}, name="ban_rule"),
    path("allow/", changes.ban, {"banned": False}, name="allow_rule"),
    path("reveal/", changes.reveal, name="reveal_rule"),
    path("hide/", changes.hide, name="hide_rule"),
    path("remove/", changes.remove, name="remove_rule"),
]

urlpatterns = [
    path("", changes.overview, name="house_rules"),
    path("export/", changes.export_pack, name="export_rules"),
    path("import/", changes.import_pack, name="import_rules"),
    path("reset/", changes.reset_all, name="reset_rules"),
    path("new/<slug:kind>/", editor.new, name="new_rule"),
    path("<slug:section>/<slug:id>/", include(of_entry)),
]
