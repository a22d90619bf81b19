"""A share of the model organiser's histories. `python -m tests.imports.histories` runs 2,000."""

import pytest

from tests.imports.histories import History
from tests.imports.organiser import HABITS
from tests.web.visitor import Visitor


def answered(page, by_key, **others):
    """The answers go through the page's own controls, as it comes to offer them."""
    waiting = {f"answer-{key}": value for key, value in by_key.items()} | others
    while offered := waiting.keys() & {name for form in page.forms for name in form["fields"]}:
        page = page.press("Preview again", **{name: waiting.pop(name) for name in offered})
    return page


class HistoryOnTheDesk(History):
    def confirm(self, file, answers):
        page = Visitor(self.club).upload(file.name, (self.club.folder / file.name).read_text("utf-8"))
        page = answered(page, {}, **({} if self.her.dated else {"date": str(self.her.tonight)}))
        answered(page, answers.by_key, **{f"void-{game}": "1" for game in answers.void}).press("Import")
        return max(each["id"] for each in self.club.json("import", "list"))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("habit", sorted(set(HABITS)))
def test_the_ledger_ends_equal_to_the_truth(club, habit, seed):
    assert History(club, seed, habit).run()["imports"] > 1


@pytest.mark.parametrize("habit", ["dated sheet", "undated sheet", "undated nights in crosstables", "reports"])
def test_also_through_the_desk(club, habit):
    assert len(HistoryOnTheDesk(club, 5, habit).run()) > 1
