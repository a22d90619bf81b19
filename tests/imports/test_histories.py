"""A share of the model organiser's histories. `python -m tests.imports.histories` runs 2,000."""

import pytest

from tests.imports.histories import History
from tests.web.visitor import Visitor


class HistoryOnTheDesk(History):
    """Her answers go through the review's own controls, one at a time as the page comes to offer them."""

    def confirm(self, file, answers):
        page = Visitor(self.club).upload(file.name, (self.club.folder / file.name).read_text("utf-8"))
        waiting = {f"answer-{key}": answer.value for key, answer in answers.by_key.items()}
        waiting |= {f"void-{game}": "1" for game in answers.void}
        waiting |= {"separate": "1"} if answers.separate else {}
        waiting |= {"conflicts": answers.for_all.value} if answers.for_all else {}
        waiting |= {} if self.her.dated else {"date": str(self.her.tonight)}
        while offered := waiting.keys() & {name for form in page.forms for name in form["fields"]}:
            page = page.press("Preview again", **{name: waiting.pop(name) for name in offered})
        page.press("Import")


@pytest.mark.parametrize("seed", [*range(15), 684, 695, 836, 997, 1138, 1556, 1791, 10161])
def test_the_ledger_ends_equal_to_the_truth(club, seed):
    assert History(club, seed).run()["imports"] > 1


@pytest.mark.parametrize(
    ("habit", "seed"), [("dated sheet", 5), ("undated sheet", 2), ("undated nights", 5), ("reports", 5)]
)
def test_also_through_the_desk(club, habit, seed):
    assert HistoryOnTheDesk(club, seed, habit).run()["asked"]
