"""The ledger as a file: starting, copying, checking and restoring it."""
