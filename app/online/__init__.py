"""Putting the site online. This is the only package that connects to another computer."""
