"""Checking every ledger and fight on the server against its log."""

from dataclasses import dataclass, field

from django.db import connection, transaction

from characters.models import Fighter
from characters.services import audit as ledgers
from combat.models import Encounter
from combat.services import audit as fights


@dataclass
class AuditReport:
    ledgers: int = 0
    fights: int = 0
    faults: list[str] = field(default_factory=list)


def audit() -> AuditReport:
    """As things stood at one instant, so people may play meanwhile."""
    report, outermost = AuditReport(), not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for fighter in Fighter._base_manager.select_related("campaign").iterator():
            report.ledgers += 1
            report.faults += [f"{fighter.campaign}, {fighter}: {fault}." for fault in ledgers.faults_of(fighter)]
        for fight in Encounter._base_manager.select_related("campaign").defer("stored_setup").iterator():
            report.fights += 1
            report.faults += [f"{fight.campaign}, {fight}: {fault}." for fault in fights.faults_of(fight)]
    return report
