"""Ratings: the lists, their working, and the ratings that are brought along."""
