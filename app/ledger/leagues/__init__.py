"""Leagues: teams, their matches and cards, and the table."""
