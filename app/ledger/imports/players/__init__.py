"""Importing lists of members and of official ratings."""
