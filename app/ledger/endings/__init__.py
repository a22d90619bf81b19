"""The end of an event: which are running, finishing one, and the roll of honour."""
