"""Players, and one player's career."""
