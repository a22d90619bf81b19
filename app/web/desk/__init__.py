"""The organiser's desk: the same use cases in a browser."""
