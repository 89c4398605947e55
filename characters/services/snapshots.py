"""The timeline's memory."""

from characters.models import Fighter, Snapshot


def take_snapshot(fighter: Fighter) -> None:
    """Note how a locked fighter stands now, as their state after the latest session."""
    stored = {"format": Snapshot.FORMAT, "build": fighter.build.as_json(), "sheet": fighter.sheet.to_json()}
    fighter.snapshots.update_or_create(after_session=fighter.campaign.sessions_played, defaults={"stored": stored})
