"""The database keeps the ledger honest, whatever the code above it does."""

import pytest
from django.db import IntegrityError, connection, transaction

from characters.models import LedgerEntry
from tests.characters.factories import approved


def refused_by_the_database(change):
    with pytest.raises(IntegrityError) as caught, transaction.atomic():  # noqa: PT012
        change()
        connection.check_constraints()
    return str(caught.value)


def append(fighter, **fields):
    row = {"number": 2, "destiny": 3, "destiny_after": 8, "advances_after": 0, "session": 1} | fields
    return LedgerEntry.objects.create(fighter=fighter, source="gm", reason="Test", **row)


def test_a_row_that_follows_on_is_accepted(player):
    assert append(approved(player)).destiny_after == 8


@pytest.mark.parametrize("fault", [{"number": 3}, {"destiny_after": 9}, {"advances_after": 1}])
def test_a_row_must_follow_on_from_the_last(player, fault):
    sora = approved(player)

    assert "must follow on" in refused_by_the_database(lambda: append(sora, **fault))


def test_a_balance_is_never_negative(player):
    sora = approved(player)

    assert "destiny_after" in refused_by_the_database(lambda: append(sora, destiny=-6, destiny_after=-1))


def test_a_row_is_never_altered_or_removed(player):
    sora = approved(player)

    assert "append-only" in refused_by_the_database(lambda: sora.ledger.update(reason="Forged"))
    assert "append-only" in refused_by_the_database(lambda: sora.ledger.all().delete())


def test_a_ledger_outlives_an_account_and_goes_with_its_campaign(player):
    sora = approved(player)

    player.user.delete()
    assert sora.ledger.get().by is None

    sora.campaign.delete()
    connection.check_constraints()
    assert not LedgerEntry.objects.exists()
