"""The applications that are served to a browser."""
