"""Systems: one object for each says how an event is paired, how it is ranked and what it allows."""
