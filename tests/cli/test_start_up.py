import subprocess
import sys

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
