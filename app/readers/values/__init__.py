"""What one cell or tag means: a name, a date, a result or a time control."""
