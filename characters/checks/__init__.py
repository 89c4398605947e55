"""Checks outside a fight: `standing` says how one stands, `services` writes, and `log` draws it for one viewer."""
