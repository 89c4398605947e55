"""The job that imports a vault."""

from tempfile import TemporaryFile

from procrastinate import JobContext
from procrastinate.contrib.django import app

from campaigns.errors import Refused
from thrash_site import jobs
from thrash_site.hub.transfer.models import Transfer
from thrash_site.hub.transfer.progress import Progress
from thrash_site.hub.transfer.tasks import attempt, finish

from .importing import Choices, import_vault
from .report import as_json


@app.task(name="import_notes", queue="transfers", pass_context=True, retry=jobs.RETRY_IF_INTERRUPTED)
def import_notes(context: JobContext, transfer_id: str) -> None:
    attempt(context, transfer_id, _import)


def _import(transfer: Transfer, progress: Progress) -> None:
    gm = transfer.by.memberships.filter(campaign=transfer.campaign).first()
    if not (gm and gm.is_gm and gm.may_act):
        raise Refused("You are no longer a GM of this campaign, or it has been archived.")
    with TemporaryFile() as file:
        transfer.copy_into(file)
        lines = import_vault(gm=gm, file=file, choices=Choices(**transfer.choices), progress=progress)
    finish(transfer, Transfer.Status.DONE, report=as_json(lines))
