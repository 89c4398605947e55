from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models import Model
from django.db.models.signals import post_delete, post_save
from django.http import HttpRequest

from thrash_site.live.notify import publish, session_topic, user_topic


def end_streams_of_session(request: HttpRequest, **kwargs: object) -> None:
    if key := request.session.session_key:
        publish(session_topic(key))


def recheck_streams_of_user(
    instance: Model, created: bool = False, update_fields: frozenset[str] | None = None, **kwargs: object
) -> None:
    """A new password, like a closed account, signs out other devices, and their streams must not outlast that."""
    if not created and update_fields != frozenset({"last_login"}):
        publish(user_topic(instance.pk))


class LiveConfig(AppConfig):
    name = "thrash_site.live"

    def ready(self) -> None:
        user_logged_out.connect(end_streams_of_session)
        post_save.connect(recheck_streams_of_user, sender=settings.AUTH_USER_MODEL)
        post_delete.connect(recheck_streams_of_user, sender=settings.AUTH_USER_MODEL)
