"""Everything that changes a fighter. Each service owns its transaction, and works on the row that it has locked."""
