"""Turning one column's cells into numbers or categories, or saying why that would be a guess."""

import math
import re
from collections import Counter
from typing import Any, NoReturn

import pandas as pd

from ._cells import plain
from ._numbers import (
    OTHER_MARK,
    looks_like_number,
    marks_proven,
    marks_that_fit,
    to_number,
    unit_of,
)

GAPS = frozenset({"", "?", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"})
DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2})([ T]\d.*)?|\d\d?(:\d\d)+"
)
IDENTIFIER_NAME = re.compile(
    r"(.*[ _.-])?id|id[ _.-].*|index|idx|row|row[ _]?(names?|number)|no\.?|#"
)
# Fewer values than this may all differ, or count upwards, by chance.
FEWEST_IDENTIFIERS = 5


def is_numeric(cells: pd.Series) -> bool:
    """Whether a column without its gaps is meant to hold numbers."""
    counts = cells.value_counts()
    numbers = counts[[looks_like_number(cell) for cell in counts.index]]
    return 2 * numbers.sum() >= len(cells) or bool(marks_proven(numbers.index))


def read_numbers(cells: pd.Series, decimal: str | None, likely: str | None) -> pd.Series:
    """`decimal` is the student's word. `likely` is the mark that the rest of the file uses."""
    distinct = cells.unique()
    for cell in distinct:
        if not looks_like_number(cell):
            _refuse(
                cells,
                cell,
                f"is not a number, unlike others there. Correct it, pass missing=[{cell!r}] if it "
                f"marks a gap, or pass categorical=[{cells.name!r}] if these are categories.",
            )
    mark = decimal or _decimal_mark(cells, likely)
    values = {}
    for cell in distinct:
        if mark not in marks_that_fit(cell):
            problem = f"does not have the decimal mark {mark!r}. Use one mark in the whole column."
            _refuse(cells, cell, problem)
        values[cell] = to_number(cell, mark)
        if math.isinf(values[cell]):
            _refuse(cells, cell, "is too large for a number. Correct it.")
    return pd.to_numeric(cells.map(values))


def _decimal_mark(cells: pd.Series, likely: str | None) -> str:
    distinct = [cell for cell in cells.unique() if isinstance(cell, str)]
    proofs = Counter(mark for cell in distinct for mark in marks_proven([cell]))
    mark = proofs.most_common(1)[0][0] if proofs else likely
    # Such as 1.234,5, which shows that the column does group its digits.
    groups = mark and any(
        OTHER_MARK[mark] in cell and marks_proven([cell]) == {mark} for cell in distinct
    )
    for cell in distinct:
        doubtful = len(marks_that_fit(cell)) == 2 and set(cell) & set(OTHER_MARK) - {mark}
        if doubtful and not groups:
            _refuse(
                cells,
                cell,
                f"could be {to_number(cell, '.')} or {to_number(cell, ',')}. "
                "Pass decimal='.' for the first, or decimal=',' for the second.",
            )
    return mark or "."


def read_categories(cells: pd.Series) -> pd.Series:
    """Text, in which no two labels differ only in letter case or spacing."""
    cells = cells.map(str)
    spellings: dict[str, str] = {}
    for label in cells.value_counts().index:
        if (usual := spellings.setdefault(plain(label), label)) != label:
            problem = f"differs from {usual!r} only in letter case or spacing. Spell them alike."
            _refuse(cells, label, problem)
    return cells


def refuse_disguised_text(cells: pd.Series) -> None:
    """Dates, and numbers with a unit, would pass for categories."""
    text, name = cells.map(str), cells.name
    cure = f"pass drop=[{name!r}], or pass categorical=[{name!r}] if these are categories."
    if (dates := text.map(lambda cell: bool(DATE.fullmatch(cell)))).mean() > 0.5:
        _refuse(text, text[dates].iloc[0], f"is a date or a time. Make it a number, {cure}")
    units = text.map(unit_of)
    shares = units[units != ""].value_counts() / len(units)
    if len(shares) and (shares.iloc[0] > 0.5 or text[units != ""].nunique() > 10 * len(shares)):
        cell = text[units != ""].iloc[0]
        _refuse(text, cell, f"is a number with a unit. Move the unit to the header, {cure}")


def refuse_identifiers(values: pd.Series, unnamed: bool) -> None:
    """A saved index or an identifier gives the class away where the rows are sorted by class."""
    name, n = values.name, len(values)
    if unnamed or str(name).startswith("Unnamed: "):
        reason = "has no name, so it looks like a saved index"
    elif values.is_unique and n > 1 and IDENTIFIER_NAME.fullmatch(plain(name)):
        reason = "is named like an identifier or index, and all its values differ"
    elif n < FEWEST_IDENTIFIERS:
        return
    elif values.dtype.kind not in "iuf":
        if values.nunique() <= 0.9 * n:
            return
        reason = "looks like an identifier, as nearly all its values differ"
    elif (start := values.min()) in (0, 1) and sorted(values) == [start + i for i in range(n)]:
        reason = "numbers the rows, like a saved index or identifier"
    else:
        return
    start_of = f" (row {values.index[0]} has {values.iloc[0]})" if n else ""
    raise ValueError(
        f"Column {name!r} {reason}{start_of}. "
        f"Pass drop=[{name!r}] to leave it out, or keep=[{name!r}] if it is a real feature."
    )


def _refuse(cells: pd.Series, cell: Any, problem: str) -> NoReturn:
    row = cells.index[cells == cell][0]
    raise ValueError(f"Row {row}, column {cells.name!r}: {cell!r} {problem}")
