"""The GM's changes to a tournament. Each opens a `combat.services.locked_tournament.LockedTournament`."""
