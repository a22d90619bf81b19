"""Events: their names, dates and settings."""
