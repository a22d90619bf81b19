"""Entrants, rounds and boards: who has come, who plays whom, and which games are still to be played."""
