"""From a file's raw rows to named columns: finding the header, and the table below it."""

import difflib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from numbers import Integral
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from ..basics import Label, listing, quote
from ..columns import is_prose, looks_like_number, without_case, without_invisibles
from ._request import LISTS_OF_COLUMNS, Request, advice

# Text without the spaces around it, or a workbook's number. An empty cell is "".
Cell: TypeAlias = str | float
Declared: TypeAlias = Literal["numbers", "categories", "strings", "text", "dates"]

MOST_CELLS = 50_000_000
TOP_ROWS = 50
# What SurveyMonkey writes below a question that has one column.
ONE_ANSWER = {"Response", "Open-Ended Response"}
NO_HEADER = "If the file has no header, pass header=False and give the target by position."
NOTES_ABOVE = "For notes above the table, pass skip= with their number of rows."
SUMMARY_WORDS = {"total", "totals", "grand total", "sum", "mean", "average"}


class RawRows(NamedTuple):
    """A file's rows, padded with "". They are numbered as a spreadsheet shows them."""

    cells: np.ndarray
    rows: np.ndarray
    lengths: np.ndarray

    def only(self, chosen: np.ndarray) -> "RawRows":
        return self if chosen.all() else RawRows(*(part[chosen] for part in self))


class NamedColumns(NamedTuple):
    """The data's cells, and what the file says about them. A nameless column has its position."""

    names: list[Label]
    # Column j as it is written. This can be slow where `numbers` has an answer.
    cells: Callable[[int], np.ndarray]
    rows: np.ndarray
    # How many of a row's cells the table takes up, with any empty columns that were left out.
    width: int
    declared: Mapping[Label, Declared] = {}
    not_features: frozenset[Label] = frozenset()
    # In ARFF only an empty cell is a gap, and NA is a value like any other.
    marks_its_gaps: bool = False
    # The decimal mark to assume where no number proves one.
    decimal: str | None = "."
    # The decimal marks that the numbers do prove, once the columns are parsed.
    decimal_marks: frozenset[str] = frozenset()
    # The character between the cells, if the file has one.
    separator: str | None = None
    # Column j with NaN for its gaps, if it is known to hold numbers whose spelling cannot matter.
    numbers: Callable[[int], np.ndarray | None] = lambda j: None


def padded_rows(cells: Iterable[Cell], lengths: Iterable[int]) -> RawRows:
    """From all the cells in reading order, and the number of them in each row."""
    sizes = np.fromiter(lengths, int)
    width = sizes.max(initial=0)
    if len(sizes) * width > MOST_CELLS:
        raise ValueError(
            f"Row {sizes.argmax() + 1} has {width:,} cells, too many for a table of "
            f"{len(sizes):,} rows. Delete what is not data."
        )
    padded = np.full((len(sizes), width), "", object)
    padded[np.arange(width) < sizes[:, None]] = np.fromiter(cells, object, sizes.sum())
    return RawRows(padded, np.arange(len(sizes)) + 1, sizes)


def find_table(raw: RawRows, request: Request) -> NamedColumns:
    """The table, without empty rows and without any title above it."""
    raw = raw.only(_filled_lengths(raw.cells) > 0)
    if not len(raw.rows):
        raise ValueError("The file is empty. Check that you saved the right sheet.")
    if not request.header:
        return table_below([], 0, raw, request)
    raw = _with_one_header_row(raw)
    top = _header_row(raw, request)
    names, body = raw.cells[top, : raw.lengths[top]], RawRows(*(x[top + 1 :] for x in raw))
    return table_below(names.tolist(), raw.rows[top], body, request)


def _with_one_header_row(raw: RawRows) -> RawRows:
    """Qualtrics adds two rows below the names. SurveyMonkey adds one, with the options' names."""
    places, top = np.arange(len(raw.rows)), raw.cells[:TOP_ROWS]
    for i, (above, row) in enumerate(pairwise(top), 1):
        if str(row[0]).startswith('{"ImportId"'):
            return raw.only((places < max(i - 1, 1)) | (places > i))
        has_ids = without_case(above[0]) in ("respondentid", "respondent id")
        answers = [j for j, cell in enumerate(row) if cell in ONE_ANSWER]
        are_names = answers and not np.isin(top[i + 1 :, answers], [*ONE_ANSWER]).any()
        if (has_ids and row[0] == "") or (i == 1 and are_names and {*row} - {""} <= ONE_ANSWER):
            questions = pd.Series(above).mask(above == "").ffill()
            for j, (question, option) in enumerate(zip(questions, row, strict=True)):
                if option != "" and j not in answers:
                    above[j] = f"{question}: {option}"
            return raw.only(places != i)
    return raw


def table_below(header: list[Cell], top: int, body: RawRows, request: Request) -> NamedColumns:
    """The table of these rows, under the header in row `top`, if there is one."""
    names, used = [without_invisibles(name) for name in header], _filled_lengths(body.cells)
    if names:
        named = _filled_lengths(np.array([names], object))[0]
        width = max(named, min(len(names), _commonest(used)))
        decided = request.drop or request.keep or request.categorical
        if request.is_workbook:  # No separator can have pushed a cell out of its column.
            width = max(named, used.max(initial=0))
        elif request.rejoin or (width > named and not decided and _is_prose(body, named - 1)):
            width = named
    elif request.rejoin:
        width = _commonest(used)
    else:
        width = used[body.lengths == _commonest(body.lengths)].max()
    if request.like and not names:  # The last columns of a few cases may well be empty.
        width = max(width, min(len(request.like), _commonest(body.lengths)))
    if width < 2 and not request.like:
        raise ValueError(
            "The file has one column, but needs a target and at least one feature. If the columns "
            "are not separated by commas, semicolons, tabs or spaces, pass separator=."
        )
    if not len(body.rows):
        remedy = "Add the data, or pass header=False if that row is a case."
        raise ValueError(f"The file is empty below its header in row {top}. {remedy}")
    _refuse_ragged(body, used, width, names, request)
    names = names[:width] or [""] * width
    kept = list(range(width))
    if header or not request.like:  # Otherwise an empty column has to hold its place.
        kept = [j for j in kept if names[j] or any(cell != "" for cell in body.cells[:, j])]
    cells = body.cells[:, :width] if len(kept) == width else body.cells[:, kept]
    names = [names[j] for j in kept]
    # A column that is dropped by position needs no name of its own.
    dropped = {j % len(names) for j in request.drop if isinstance(j, Integral)}
    repeats = Counter(map(without_case, names))
    names = [
        "" if j in dropped and repeats[without_case(n)] > 1 else n for j, n in enumerate(names)
    ]
    labels: list[Label] = [name or j for j, name in enumerate(names)]
    table = NamedColumns(labels, lambda j: cells[:, j], body.rows, width)
    if header:
        _check_header(names, table, cells, top, request)
    else:
        _refuse_hidden_header(table, cells, request)
    _refuse_notes_and_totals(table, cells, request)
    return table


def _filled_lengths(cells: np.ndarray) -> np.ndarray:
    """Each row's length without its trailing separators."""
    return ((cells != "") * np.arange(1, cells.shape[1] + 1, dtype=np.int32)).max(axis=1, initial=0)


def _is_prose(body: RawRows, j: int) -> bool:
    return is_prose(pd.Series(body.cells[:, j]).value_counts(sort=False))


def _commonest(lengths: np.ndarray) -> int:
    """The most common length, and the longer one in a tie."""
    counts = np.bincount(lengths, minlength=1)
    return int(np.flatnonzero(counts == counts.max())[-1])


def _header_row(raw: RawRows, request: Request) -> int:
    top, target = raw.cells[:TOP_ROWS], request.target
    if request.like:
        names = set(map(without_case, request.like))
        if any(shared := [len(names & set(map(without_case, row))) for row in top]):
            return int(np.argmax(shared))
    used = _filled_lengths(top)
    several = np.flatnonzero((top != "").sum(axis=1) > 1).tolist()
    wide = [i for i in several if used[i] >= _commonest(used)]
    named = (i for i in wide + several if request.could_be_header(top[i]))
    # A full row of words above numbers is the header, even if a title above it has a comma.
    has_numbers = [any(map(looks_like_number, top[i])) for i in wide[:2]]
    trusted = wide if isinstance(target, str) or has_numbers == [False, True] else []
    header = next(chain(named, trusted, several), 0)
    for i in wide:
        if i < header and any(map(looks_like_number, top[i])):
            raise ValueError(
                f"Row {raw.rows[i]} looks like data, but {quote(target)} first appears in row "
                f"{raw.rows[header]}. If that row is the header, pass "
                f"skip={raw.rows[header] - 1}. {NO_HEADER}"
            )
    return header


def _refuse_ragged(
    body: RawRows, used: np.ndarray, width: int, names: list[str], request: Request
) -> None:
    long = (used > width) & (not request.rejoin)
    ragged = long | (body.lengths < width)
    if not ragged.any():
        return
    i = ragged.argmax()
    if not long[i]:
        lacking = quote(names[body.lengths[i]] if names else body.lengths[i])
        raise ValueError(
            f"Row {body.rows[i]} has {body.lengths[i]} cells, not {width}: it stops before column "
            f"{lacking}. Give it a separator for each gap, or delete it if it is a note. "
            + NOTES_ABOVE
        )
    problem = (
        f"Row {body.rows[i]} has {used[i]} cells, not {width}: "
        f"{quote(body.cells[i, used[i] - 1])} is beyond the last column. Put quotes around a "
        f"value that holds the separator, or name every column. {NOTES_ABOVE}"
    )
    if _is_prose(body, width - 1):
        problem += (
            f" If the last column's text has spilled over, in {long.sum()} row(s), it can be "
            f"joined up again. {advice(rejoin=True)}"
        )
    raise ValueError(problem)


def refuse_duplicates(names: Sequence[Label], where: str, remedy: str = "") -> None:
    """Columns are found by name in any letter case, so names must differ in more than that."""
    for name, count in Counter(without_case(name) for name in names if name).items():
        if count > 1:
            positions = [i for i, other in enumerate(names) if without_case(other) == name]
            raise ValueError(
                f"{where} has the duplicate column name {quote(names[positions[0]])}, at the "
                f"positions {positions}. Rename one. {remedy}".strip()
            )


def _check_header(
    names: list[str], table: NamedColumns, cells: np.ndarray, top: int, request: Request
) -> None:
    target = request.target
    decimals = sum(looks_like_number(name) and not name.isdigit() for name in names)
    if not request.like and not request.could_be_header(names) and 2 * decimals >= len(names):
        raise ValueError(f"Row {top} holds numbers where column names should be. {NO_HEADER}")
    refuse_duplicates(names, f"Row {top}", f"Or drop one by its position. {NO_HEADER}")
    for i in np.flatnonzero(cells[:, 0] == names[0]):
        if len(names) > 1 and cells[i].tolist() == names:
            raise ValueError(
                f"Row {table.rows[i]} repeats the header in row {top}. Delete it. {NO_HEADER}"
            )
    if isinstance(target, Integral):
        j = find_column(target, table.names, "target")
        if str(table.names[j]) in map(str, pd.unique(cells[:, j])):
            raise ValueError(
                f"The target's name {quote(table.names[j])} is also one of its values. {NO_HEADER}"
            )


def _refuse_hidden_header(table: NamedColumns, cells: np.ndarray, request: Request) -> None:
    first, rest = cells[0], cells[1:]
    if request.like:
        names = {without_case(name) for name in request.like if isinstance(name, str)}
        is_header = bool(names) and names <= set(map(without_case, first))
    else:
        unlike_the_rest = not any(map(looks_like_number, first)) and not (rest == first).any()
        is_header = unlike_the_rest and any(len(set(column)) < len(rest) for column in rest.T)
    if is_header:
        raise ValueError(
            f"Row {table.rows[0]} looks like a header: its values, such as {quote(first[-1])}, "
            f"appear nowhere else. Leave out header=False, or pass skip={table.rows[0]}."
        )


def _refuse_notes_and_totals(table: NamedColumns, cells: np.ndarray, request: Request) -> None:
    target = None if request.like else find_column(request.target, table.names, "target")
    for i in (0, *range(len(table.rows))[-6:]):
        filled = np.flatnonzero(cells[i] != "").tolist()
        # A total's word comes first, or stands in place of the class.
        for j in (j for j in filled if j in (filled[0], target)):
            word, name = cells[i, j], table.names[j]
            note = filled == [target] and len(table.names) > 2
            # Among labels, "average" is a value like any other.
            beside = [*cells[i, filled], cells[i - 1, j]]
            sums_up = len(filled) == 1 or any(map(looks_like_number, beside))
            total = i and without_case(word).rstrip(":") in SUMMARY_WORDS and sums_up
            is_kept = without_case(name) in map(without_case, request.keep) or j in request.keep
            if (note or total) and not is_kept and (cells[:, j] == word).sum() == 1:
                raise ValueError(
                    f"Row {table.rows[i]}, with {quote(word)}, looks like a note or a total, not "
                    f"like data. Delete it, or pass keep={[name]} if it is a case like the others."
                )


def find_column(wanted: object, names: list[Label], what: str) -> int:
    """The position of the column with this name, in any letter case, or at this position."""
    if isinstance(wanted, Integral):
        if not -len(names) <= int(wanted) < len(names):
            raise ValueError(f"There is no {what} at position {wanted}: use 0 to {len(names) - 1}.")
        return int(wanted) % len(names)
    if isinstance(wanted, str) and wanted in names:
        return names.index(wanted)
    spellings = {without_case(name): j for j, name in enumerate(names)}
    own = without_case(wanted)
    for spelling in (own, own.partition("#")[2]):  # Orange writes cD#kind.
        if spelling in spellings:
            return spellings[spelling]
    near = difflib.get_close_matches(own, spellings, n=1)
    hint = f"Did you mean {quote(names[spellings[near[0]]])}?" if near else NO_HEADER
    raise ValueError(
        f"The {what} {quote(wanted)} is not among the columns {listing(names, 30)}. {hint}"
    )


def by_names(request: Request, names: list[Label]) -> Request:
    """The request with each column called as the table calls it, and not by its position."""
    lists: dict = {
        argument: tuple(names[find_column(c, names, "column")] for c in getattr(request, argument))
        for argument in LISTS_OF_COLUMNS
    }
    if both := [name for name in lists["drop"] if name in lists["keep"]]:
        raise ValueError(f"{listing(both)} cannot be in both drop= and keep=. Take it out of one.")
    return replace(request, **lists)
