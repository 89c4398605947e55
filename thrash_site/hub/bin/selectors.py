"""What to tell someone who has restored a thing."""

from campaigns.models import Binned, Member
from thrash_site.hub.journal.models import NameKey, Note
from thrash_site.hub.journal.wikilinks import name_key


def has_namesake(restored: Binned, member: Member) -> bool:
    """Whether it is a note, and the member can read another of its name."""
    if restored.kind != "Note":
        return False
    return Note.objects.seen_by(member).alias(key=NameKey("title")).filter(key=name_key(restored.title)).count() > 1
