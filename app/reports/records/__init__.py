"""Reports of the ledger's own records: its games, its history and its state."""
