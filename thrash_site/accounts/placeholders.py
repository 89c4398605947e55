"""Placeholder accounts, for the people whom an imported campaign mentions.

Nobody can sign in to one. Its name ends in brackets, which no real user name may have, so the two never collide.
"""

import re

from django.db.models import Exists, ForeignObjectRel, OuterRef

from .models import PLACEHOLDER_SUFFIX, User

LONGEST = 40 - len(PLACEHOLDER_SUFFIX)


def placeholder_for(name: str) -> User:
    """Imports that mention one name share one placeholder, which has nothing but that name."""
    kept = "".join(each for each in name[:100] if re.match(User.name_validator.regex, each)).strip()
    name = f"{kept[:LONGEST].strip() or 'Someone'}{PLACEHOLDER_SUFFIX}"
    fields = {"password": "!", "is_active": False}
    return User.objects.named(name) or User.objects.get_or_create(username=name, defaults=fields)[0]


def delete_unused_placeholders() -> None:
    unmentioned = User.objects.filter(is_active=False, username__endswith=PLACEHOLDER_SUFFIX)
    for mention in User._meta.get_fields(include_hidden=True):
        if mention.one_to_many and isinstance(mention, ForeignObjectRel):
            rows = mention.field.model._base_manager.filter(**{mention.field.name: OuterRef("pk")})
            unmentioned = unmentioned.exclude(Exists(rows))
    unmentioned.delete()
