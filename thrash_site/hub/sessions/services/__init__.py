"""Changes to sessions that also pay fighters. Planning and starting one are in `campaigns.services`."""
