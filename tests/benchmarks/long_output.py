"""The memory of commands that read the whole history, and of a crosstable with 3,000 players."""

from tests.benchmarks.histories import Size
from tests.benchmarks.measuring import MEGABYTE, heading, row

COMMANDS = ("export games -o games.csv", "export games -o games.xlsx", "game list", "standings")
CROWD = Size(30_000, 3_000, 12)


def measure(ledgers, options):
    """One run of each, as memory hardly varies."""
    sizes = ledgers.short, ledgers.long
    heading("Command", *(f"{size.games:,} games" for size in sizes), "Ratio of memory", "Target")
    for command in COMMANDS:
        words = [ledgers.folder / word if "." in word else word for word in command.split()]
        short, long = (ledgers.closed(size).timer(*words)() for size in sizes)
        costs = (f"{each.seconds:.1f} s, {each.megabytes:.0f} MB" for each in (short, long))
        row(f"`{command}`", *costs, f"{long.megabytes / short.megabytes:.2f}×", "at most 1.5×")

    heading(f"`standings --crosstable`, {CROWD.players:,} players", "Time", "Peak memory", "File")
    for what, ending in (("A table, which gives way to the standings", "txt"), ("CSV", "csv"), ("JSON", "json")):
        file = ledgers.folder / f"crosstable.{ending}"
        cost = ledgers.closed(CROWD).timer("standings", "--crosstable", "-o", file)()
        row(what, f"{cost.seconds:.1f} s", f"{cost.megabytes:.0f} MB", f"{file.stat().st_size / MEGABYTE:.1f} MB")
