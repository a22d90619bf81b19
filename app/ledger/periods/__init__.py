"""Months: closing them, restating them, and what is waiting in them."""
