"""Players: who is who, and adding, merging and erasing them."""
