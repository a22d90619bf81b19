"""The hall: what members and helpers see on their phones, apart from the desk and on a port of its own."""
