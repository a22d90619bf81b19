"""Pairing: who is entered, and the boards that an event's system or club night gives them."""
