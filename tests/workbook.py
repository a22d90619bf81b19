"""A workbook as a spreadsheet program reads it."""

from io import BytesIO

from python_calamine import CalamineWorkbook


def sheets_in(content):
    """Each as its rows."""
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    return [
        list(map(tuple, book.get_sheet_by_name(name, load_merged_cells=False).to_python())) for name in book.sheet_names
    ]
