import pytest
from django.db import connection

from combat import services
from tests.characters.factories import GOROU, approved
from tests.combat.scenes import begun, do, in_order
from thrash_site.hub.audit import audit


@pytest.fixture
def fight(player, other_player):
    fight = in_order(begun(approved(player), approved(other_player, GOROU)), "sora", "gorou")
    do(fight, "sora", "attack:kick", dig=2)
    services.undo(encounter=fight, by=None)
    do(fight, "sora", "attack:punch", dig=1)
    return fight


def test_what_was_played_adds_up(fight):
    report = audit()

    assert (report.ledgers, report.fights, report.faults) == (2, 1, [])


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE characters_ledgerentry SET destiny_after = 99 WHERE number = 2", "Sora: row 2 shows 99 Destiny"),
        ("DELETE FROM characters_ledgerentry WHERE number = 1", "row 1 of the ledger is missing"),
        ("UPDATE characters_ledgerentry SET reverses_id = id WHERE number = 3", "row 3 is not the opposite"),
        ("DELETE FROM combat_step WHERE number = 2", "step 2 of the log is missing"),
        ("UPDATE combat_step SET follows = 1 WHERE number = 3", "step 3 does not follow on"),
        ("DELETE FROM combat_step_ledger_entries", "Destiny spent in step 4"),
        ("UPDATE combat_encounter SET head = 2", "stands at step 2 of 6"),
        ("UPDATE combat_encounter SET stored_state = stored_state || '{\"round\": 9}'", "its state is not"),
        ("UPDATE combat_encounter SET status = 'over', ended = now()", "marked over"),
        ("UPDATE combat_step SET stored_state = '{}' WHERE number = 2", "cannot be read"),
    ],
)
def test_tampering_is_found(fight, tampering, fault):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # past the triggers
        cursor.execute(tampering)

    assert fault in "\n".join(audit().faults)
