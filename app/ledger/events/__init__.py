"""Events: their settings, entrants and standings."""
