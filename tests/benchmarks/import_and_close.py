"""Importing and closing whole histories, beside a plain baseline."""

from tests.benchmarks.histories import Size
from tests.benchmarks.measuring import MEGABYTE, compare, heading, heading_of_comparisons, medians, row

SMALL = Size(10_000, 500, 12)
PRESETS = ("club", "steady")


def measure(ledgers, options):
    heading("Games", "Players", "Months", "Rules", "Import and close", "Baseline", "Peak memory", "File")
    found = {}
    for size in (SMALL, ledgers.short, ledgers.long):
        under = {rules: ledgers.new(size, rules) for rules in PRESETS}
        first, second = (ledger.import_and_close for ledger in under.values())
        timers = {PRESETS[0]: first, "baseline": under[PRESETS[0]].baseline, PRESETS[1]: second}
        costs = found[size] = medians(options.runs, timers)
        for rules, ledger in under.items():
            row(
                *(f"{number:,}" for number in size),
                f"`{rules}`",
                *(f"{costs[each].seconds:.2f} s" for each in (rules, "baseline")),
                f"{costs[rules].megabytes:.0f} MB",
                f"{ledger.path.stat().st_size / MEGABYTE:.1f} MB",
            )
    heading_of_comparisons()
    short, long = ledgers.short, ledgers.long
    for rules in PRESETS:
        what, ours = f"Import and close {long.games:,} games, `{rules}`", found[long][rules]
        compare(what, ours, "baseline", found[long]["baseline"])
        compare(what, ours, f"{short.games:,} games", found[short][rules], "at most 12×")
