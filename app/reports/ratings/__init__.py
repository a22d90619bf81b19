"""Rating lists, their working and their corrections."""
