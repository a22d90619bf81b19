"""Importing games, with the events, entrants and boards that their files describe."""
