"""Sessions: planning, starting, ending and correcting one, and the record of what happened in it."""
