"""An optional module in the names of release 0.1.0. Do not bring it up to date."""
