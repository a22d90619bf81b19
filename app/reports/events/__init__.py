"""Events: standings, crosstables and the tournament report file."""
