"""People who are here by name only, because an imported campaign mentions them.

A stand-in is an account that nobody can sign in to. No real name has brackets, so none is ever taken for the other.
"""

import re

from django.db.models import Exists, ForeignObjectRel, OuterRef

from .models import STAND_IN, User

LONGEST = 40 - len(STAND_IN)


def stand_in_for(name: str) -> User:
    """Imports that mention one name share one stand-in, which has nothing but that name."""
    kept = "".join(each for each in name[:100] if re.match(User.name_validator.regex, each)).strip()
    name = f"{kept[:LONGEST].strip() or 'Someone'}{STAND_IN}"
    fields = {"password": "!", "is_active": False}
    return User.objects.named(name) or User.objects.get_or_create(username=name, defaults=fields)[0]


def forget_unmentioned() -> None:
    unmentioned = User.objects.filter(is_active=False, username__endswith=STAND_IN)
    for mention in User._meta.get_fields(include_hidden=True):
        if mention.one_to_many and isinstance(mention, ForeignObjectRel):
            rows = mention.field.model._base_manager.filter(**{mention.field.name: OuterRef("pk")})
            unmentioned = unmentioned.exclude(Exists(rows))
    unmentioned.delete()
