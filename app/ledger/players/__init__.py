"""Players: adding, editing, merging and erasing them."""
