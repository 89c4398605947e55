"""Questions that pages ask about the story so far."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, Sum
from django.urls import reverse

from campaigns.models import Campaign, Member
from characters.checks.standing import calls_for
from characters.models import Beat, BeatQuerySet, Hook


@dataclass(frozen=True, slots=True)
class Waiting:
    text: str
    button: str
    url: str


def session_beats(campaign: Campaign, session: int) -> BeatQuerySet:
    """A session's compels, complications and aid that stand. Their `title` and `text` are fit for the whole table."""
    return Beat.objects.filter(fighter__campaign=campaign, session=session).standing().in_full()


def questions_for(member: Member) -> BeatQuerySet:
    """Offers to the member's own fighters and, for a GM, what the players have asked."""
    theirs = Q(state=Beat.State.OFFERED, fighter__owner_id=member.user_id)
    if member.is_gm:
        theirs |= Q(state=Beat.State.ASKED)
    return Beat.objects.seen_by(member).waiting().filter(theirs).in_full()


def waiting_for(member: Member, *, beats: bool = True, checks: bool = True) -> list[Waiting]:
    """`questions_for`, and the rolls that the member is called on to make, as lines for a list of errands."""
    log = reverse("characters:checks", args=[member.campaign_id])
    questions, calls = questions_for(member) if beats else (), calls_for(member) if checks else ()
    return [
        *(Waiting(_question(beat), "Answer", beat.get_absolute_url()) for beat in questions),
        *(Waiting(f"{fighter} is called on to roll: {check}", "Roll", log) for check, fighter in calls),
    ]


def _question(beat: Beat) -> str:
    if beat.kind == Beat.Kind.AID:
        return f"{beat.fighter} asks for aid from {beat.hook}."
    if beat.state == Beat.State.ASKED:
        return f"{beat.fighter} claims a compel for {beat.subject}."
    return f"The GM offers {beat.fighter} a compel for {beat.subject}."


def aid_spent(hooks: Iterable[Hook], session: int) -> Counter[UUID]:
    """The Destiny that has gone on each hook in a session. A refund makes room again."""
    asked = Beat.objects.standing().filter(kind=Beat.Kind.AID, hook__in=list(hooks), session=session)
    return Counter(dict(asked.order_by().values_list("hook").annotate(Sum("amount"))))
