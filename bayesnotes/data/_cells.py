"""From a file to rows of cells, each row with the number that a spreadsheet shows for it."""

import csv
import io
import re
import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

Rows: TypeAlias = dict[int, list[Any]]

MOST_MEGABYTES = 20
# Commas come last, because in a file with one of the others they are decimal commas.
SEPARATORS = "\t;|,"
TOP_ROWS = 50


def plain(name: object) -> str:
    """A name without the differences of letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def names_target(cells: list[Any], target: object) -> bool:
    """Whether these cells could be a header with the target in it."""
    filled = [plain(cell) for cell in cells if cell != ""]
    return isinstance(target, str) and len(filled) > 1 and plain(target) in filled


def check_size(path: Path) -> None:
    """Refuse a file that is too large before reading any of it."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}. Check its name and its folder.")
    if (megabytes := path.stat().st_size / 1e6) > MOST_MEGABYTES:
        raise ValueError(
            f"{path.name} has {megabytes:,.1f} MB, and the limit is {MOST_MEGABYTES} MB. "
            "Save a part of it, or load it with pandas."
        )


def text_rows(path: Path, encoding: str, separator: str | None, target: object) -> tuple[Rows, str]:
    """The rows of a CSV or TSV file, and its separator."""
    cure = "Save it as 'CSV UTF-8', or name its encoding, such as encoding='cp1252' or 'utf-16'."
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        row = error.object[: error.start].count(b"\n") + 1
        raise ValueError(f"Row {row} of {path.name} is not {encoding} text. {cure}") from None
    if "\0" in text:
        raise ValueError(f"{path.name} is not {encoding} text. {cure}")
    if declared := re.match(r"sep=(.)\n", text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or _separator(text, target)
    # Without this, the strict reader takes a space after a closing quote for a broken quote.
    text = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    # Unlike pandas, the csv module tells a short row from one with empty cells.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise ValueError(
            f'Row {len(rows) + 1} cannot be read ({error}). Look there for a stray quote (").'
        ) from None
    return tidy(rows), separator


def _separator(text: str, target: object) -> str:
    lines = list(islice((line for line in io.StringIO(text) if line.strip()), TOP_ROWS))

    def evidence(separator: str) -> tuple[bool, bool]:
        rows = []
        with suppress(csv.Error):
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        splits_most = 2 * sum(len(row) > 1 for row in rows) > len(rows)
        return any(names_target(row, target) for row in rows), splits_most

    best = max(SEPARATORS, key=evidence)
    return best if any(evidence(best)) else ","


def tidy(rows: list[list[Any]]) -> Rows:
    """The rows that hold something, without the spaces around their cells."""
    tidied = ([_cell(cell) for cell in row] for row in rows)
    return {number: row for number, row in enumerate(tidied, 1) if any(c != "" for c in row)}


def _cell(cell: Any) -> Any:
    if type(cell) in (int, float):
        # A spreadsheet shows a stored 2.0 as 2, and as labels the two must not differ.
        return int(cell) if cell % 1 == 0 and abs(cell) < 2**53 else cell
    text = "" if cell is None else str(cell)
    return unicodedata.normalize("NFC", text.replace("\u200b", "")).strip()
