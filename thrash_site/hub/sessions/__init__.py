"""Sessions: planning and starting one, and the record of what happened in it."""
