"""Pairing programs cut long names to fit their pairing lists, and print them whole in the list of players."""

from collections.abc import Sequence

from app.domain.messages import Message
from app.domain.words import listed
from app.readers.records import GameFile, Person
from app.readers.tables.table import Table
from app.readers.values.likeness import like_name

_NARROWEST_FIELD = 15


def complete_cut_names(file: GameFile, tables: Sequence[Table]) -> None:
    """Only names are completed that are as long as the longest, and that the page's other tables lack, and go on with
    in one way.
    """
    width = max((len(person.name) for person in file.people), default=0)
    if width < _NARROWEST_FIELD:
        return
    others = [sheet for sheet in tables[0].document.sheets if all(sheet is not table.sheet for table in tables)]
    cells = {cell.strip() for sheet in others for _, row in sheet.head for cell in row}
    completed: dict[str, None] = {}

    def whole(person: Person) -> Person:
        if len(person.name) != width or person.name in cells:
            return person
        longer = sorted(cell for cell in cells if cell.startswith(person.name) and cell[width].isalpha())
        if not longer or not all(map(longer[-1].startswith, longer)) or not like_name(longer[-1]):
            return person
        completed[longer[-1]] = None
        return person._replace(name=longer[-1])

    file.people = [*map(whole, file.people)]
    file.unplayed = [row._replace(white=whole(row.white), black=whole(row.black)) for row in file.unplayed]
    if completed:
        file.warnings.append(
            Message(
                "Names that were cut short were completed from another table: {completed}.",
                code="cut-names-completed",
                completed=listed([*completed], 5),
            )
        )
