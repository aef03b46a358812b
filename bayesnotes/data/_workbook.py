"""From an xlsx workbook to the rows of the sheet that holds the data."""

import re
import zipfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from ._cells import TOP_ROWS, Rows, names_target, tidy

MOST_UNPACKED_MEGABYTES = 100
# Cells that show a value in a spreadsheet, but would be read as gaps.
FALSE_GAPS = {
    rb'<mergeCell ref="([A-Z]+)(\d+):\1\d': "is merged downwards. Unmerge and fill it",
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>': (
        "has a formula without a saved result. Open the file in a spreadsheet, and save it"
    ),
}


def workbook_rows(path: Path, sheet: str | None, target: object) -> Rows:
    """Numbers stay numbers."""
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist()) / 1e6
            if unpacked > MOST_UNPACKED_MEGABYTES:
                raise ValueError(
                    f"{path.name} unpacks to {unpacked:,.0f} MB, and the limit is "
                    f"{MOST_UNPACKED_MEGABYTES} MB. Save a part of it, or save it as CSV."
                )
            # Unlike pandas, openpyxl tells #N/A, which is a gap, from a formula's other errors.
            with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
                sheets = {table.title: _sheet_rows(table) for table in book.worksheets}
                name = _choose(sheets, sheet, target)
                # In its fast mode, openpyxl reports neither merged cells nor formulas.
                _refuse_false_gaps(archive.read(book[name]._worksheet_path))
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        raise ValueError(f"{path.name} is not an xlsx workbook. Save it again as one.") from None
    return sheets[name]


def _sheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    rows = tidy(sheet.values)
    width = max(map(len, rows.values()), default=0)
    return {number: row + [""] * (width - len(row)) for number, row in rows.items()}


def _choose(sheets: dict[str, Rows], sheet: str | None, target: object) -> str:
    if sheet is not None:
        if sheet not in sheets:
            raise ValueError(f"There is no sheet {sheet!r}. Use one of {list(sheets)}.")
        return sheet
    filled = [name for name, rows in sheets.items() if rows]
    likely = [
        name
        for name in filled
        if any(names_target(row, target) for row in islice(sheets[name].values(), TOP_ROWS))
    ] or filled
    if len(likely) > 1:
        raise ValueError(f"The data could be on any of the sheets {likely}. Choose with sheet=.")
    return next(iter(likely or sheets))


def _refuse_false_gaps(xml: bytes) -> None:
    for pattern, problem in FALSE_GAPS.items():
        if cell := re.search(pattern, xml):
            raise ValueError(f"Row {int(cell[2])}, column {cell[1].decode()}, {problem}.")
