"""Changes to a tournament. Each opens a `combat.services.locked_tournament.LockedTournament`."""
