"""Ledgers of invented histories, which the benchmarks share."""

import shutil

from tests.benchmarks.histories import Size, write_history
from tests.benchmarks.measuring import CLUBLEDGER, cost_of

CLUB = Size(30_000, 300, 120)


class Ledger:
    def __init__(self, path, history, rules, program=CLUBLEDGER):
        self.path, self.history, self.rules, self.program = path, history, rules, program

    def command(self, *words):
        # Another program must not find this checkout's code.
        own_code = [] if self.program == CLUBLEDGER else ["env", "-u", "PYTHONPATH"]
        return [*own_code, self.program, "--db", self.path, *words]

    def timer(self, *words):
        return lambda: cost_of(*self.command(*words))

    def import_and_close(self):
        self.path.unlink(missing_ok=True)
        shutil.rmtree(f"{self.path}.backups", ignore_errors=True)
        cost_of(*self.command("init", "--rules", self.rules))
        cost_of(*self.command("import", "players", self.history.players))
        importing = cost_of(*self.command("import", "games", self.history.games))
        return importing.then(cost_of(*self.command("period", "close", self.history.last_month, "--yes")))


class Ledgers:
    def __init__(self, folder, months):
        """The long history has so many months, and the short one a tenth of them. They differ in nothing else."""
        self.folder, self._histories = folder, {}
        self.short, self.long = (Size(each * 25_000 // 3, 5_000, each) for each in (months // 10, months))

    def new(self, size, rules, program=CLUBLEDGER):
        folder = self.folder / "-".join(map(str, size))
        if size not in self._histories:
            folder.mkdir()
            self._histories[size] = write_history(folder, size)
        name = rules if program == CLUBLEDGER else "other"
        return Ledger(folder / f"{name}.db", self._histories[size], rules, program)

    def closed(self, size):
        """Under `steady`. One that an earlier benchmark filled is used again."""
        ledger = self.new(size, "steady")
        if not ledger.path.exists():
            ledger.import_and_close()
        return ledger
