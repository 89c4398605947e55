"""Checking that a ledger adds up. Triggers keep it so; this is for after a restore, a crash or manual SQL."""

from collections.abc import Iterator

from characters.models import Fighter, LedgerEntry


def faults_of(fighter: Fighter) -> Iterator[str]:
    destiny = advances = 0
    earlier: dict[int, LedgerEntry] = {}
    for number, row in enumerate(fighter.ledger.all(), 1):
        if row.number != number:
            yield f"row {number} of the ledger is missing"
            return
        destiny, advances = destiny + row.destiny, advances + row.advances
        if (row.destiny_after, row.advances_after) != (destiny, advances):
            shown = f"{row.destiny_after} Destiny and {row.advances_after} Advances"
            yield f"row {number} shows {shown}, but the rows add up to {destiny} and {advances}"
            return
        if row.reverses_id is not None:
            undone = earlier.get(row.reverses_id)
            if undone is None or (undone.destiny + row.destiny, undone.advances + row.advances) != (0, 0):
                yield f"row {number} is not the opposite of the row that it reverses"
        earlier[row.pk] = row
