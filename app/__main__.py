"""The command, for an icon or a script that knows only where Python is."""

from app.cli.main import run

run()
