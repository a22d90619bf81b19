"""Months: closing them, and what is waiting in them."""
