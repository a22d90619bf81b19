"""Keeping the ledger safe: copying, checking and restoring it."""
