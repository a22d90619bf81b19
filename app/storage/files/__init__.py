"""The ledger as a whole file: its copies and dumps, its soundness, and the scratch folders around it."""
