"""Every change to a tournament. A fight's own write path imports `following`, so nothing is gathered here."""
