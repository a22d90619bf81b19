import subprocess
import sys

from app.cli.base import summary_of
from app.cli.main import cli

_SCRIPT = """
import sys
from app.cli.main import cli
for words in ("game add Ada Ben 1-0 --date 2025-01-07", "status", "period close 2025-01", "ratings", "explain Ada"):
    cli(words.split(), standalone_mode=False)
print("Loaded:", *sorted({"alembic", "flask", "gacrux", "jinja2", "networkx"} & sys.modules.keys()))
"""


def test_everyday_commands_load_no_heavy_library(club):
    club.add_players(Ada=1800, Ben=1600)
    done = subprocess.run([sys.executable, "-c", _SCRIPT], cwd=club.folder, capture_output=True, text=True, check=True)
    assert done.stdout.endswith("Loaded:\n")


def test_the_first_help_has_each_commands_own_summary(club):
    listed = " ".join(club.run("--help").split())
    for name in cli.list_commands(None):
        assert f"{name} {summary_of(cli.get_command(None, name))}" in listed
