"""Saving a fighter's build and sheet after a session, for their timeline."""

from characters.models import Fighter, Snapshot


def take_snapshot(fighter: Fighter) -> None:
    """Save the fighter as their state after the latest session. The caller holds their lock."""
    stored = {"format": Snapshot.FORMAT, "build": fighter.build.as_json(), "sheet": fighter.sheet.to_json()}
    fighter.snapshots.update_or_create(after_session=fighter.campaign.sessions_played, defaults={"stored": stored})
