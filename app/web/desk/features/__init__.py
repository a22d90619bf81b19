"""One module for each part of the desk, with its routes."""
