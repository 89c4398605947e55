from django.urls import include, path

from .views import attachments, running, scenes

one_session = [
    path("", running.run_sheet, name="run_sheet"),
    path("stream/", running.stream, name="run_sheet_stream"),
    path("open/", running.open_session, name="open_session"),
    path("new/", scenes.add, name="add_scene"),
]

one_scene = [
    path("", running.scene, name="scene"),
    path("play/", running.play, name="play_scene"),
    path("put-back/", running.put_back, name="put_back_scene"),
    path("edit/", scenes.edit, name="edit_scene"),
    path("reorder/", scenes.reorder, name="reorder_scene"),
    path("move/", scenes.move, name="move_scene"),
    path("delete/", scenes.delete, name="delete_scene"),
    path("attach/<slug:kind>/", attachments.attach, name="attach"),
    path("new-fight/", attachments.new_fight, name="attach_new_fight"),
]

one_attachment = [
    path("use/", running.use, name="use_attachment"),
    path("edit/", attachments.edit, name="edit_attachment"),
    path("detach/", attachments.detach, name="detach"),
]

urlpatterns = [
    path("<int:number>/run/", include(one_session)),
    path("scenes/<uuid:scene_id>/", include(one_scene)),
    path("attachments/<uuid:attachment_id>/", include(one_attachment)),
]
