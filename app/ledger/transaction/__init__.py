"""One transaction on the ledger: reading it, changing it, and previewing the change."""
