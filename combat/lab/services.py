"""Queueing a run, and cancelling it."""

from hashlib import sha256

from django.db import transaction
from django.db.models.functions import Now

from campaigns.errors import Refused
from campaigns.models import Member
from combat.models import LabRun
from thrash_site import live
from thrash_site.accounts.models import User

from . import tasks
from .plans import LabPlan

MOST_AT_ONCE = 2  # for each user, over all their campaigns
MOST_KEPT = 20  # for each user in a campaign
MOST_FIGHTS = 20_000


@transaction.atomic
def queue(*, member: Member, title: str, plan: LabPlan) -> LabRun:
    """A question that is still being worked on is not asked twice."""
    if plan.total > MOST_FIGHTS:
        raise Refused(f"That makes {plan.total:,} fights, and a run holds {MOST_FIGHTS:,}. Ask for fewer.")
    User.objects.select_for_update(no_key=True).get(pk=member.user_id)
    digest = sha256(plan.model_dump_json().encode()).hexdigest()
    if same := LabRun.objects.seen_by(member).unfinished().filter(digest=digest).first():
        return same
    if member.user.lab_runs.unfinished().count() >= MOST_AT_ONCE:
        raise Refused(f"You have {MOST_AT_ONCE} runs under way in the lab. Wait for one, or cancel it.")
    finished = member.user.lab_runs.filter(campaign=member.campaign, finished__isnull=False)
    LabRun.objects.filter(pk__in=finished.values("pk")[MOST_KEPT - 1 :]).delete()
    run = LabRun.objects.create(
        campaign=member.campaign,
        by=member.user,
        as_gm=member.is_gm,
        title=title[:200],
        digest=digest,
        stored_plan=plan.model_dump(mode="json"),
        fights=plan.total,
    )
    tasks.defer(run)
    return run


@transaction.atomic
def cancel(*, run: LabRun) -> None:
    """Its job notices when it next saves its progress, and stops."""
    unfinished = LabRun.objects.unfinished().filter(pk=run.pk)
    unfinished.update(status=LabRun.Status.CANCELLED, finished=Now(), stored_plan=None)
    live.publish(run.topic)
