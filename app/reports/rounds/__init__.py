"""Rounds: pairings to pin up, their reasons, and the games still to be played."""
