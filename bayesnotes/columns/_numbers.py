"""Numbers as people write them: with decimal points or commas, and with grouped digits."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import NamedTuple

import numpy as np

OTHER_MARK = {".": ",", ",": "."}
CURRENCY = r"[A-Z]{0,2}[$¢-¥₠-₿]"
# A sign comes before or after the currency, and accountants put a loss in brackets.
MONEY_OR_PERCENT = re.compile(
    rf"(?P<loss>\()?(?P<sign>[-+−]?)(?:(?P<before>{CURRENCY})\s?)?"
    rf"(?P<number>[-+−]?[.,]?\d(?:[\d.,\s'’]*\d)?)(?(before)|\s?(?P<after>{CURRENCY}|%))(?(loss)\))"
)
TRUTHS = {"true": 1, "false": 0}


def converts_to_float(cell: object) -> bool:
    """Whether a cell is a real number or a boolean, and not text that looks like one."""
    return isinstance(cell, Real | Decimal | np.bool_)


def _pattern(decimal: str) -> re.Pattern[str]:
    mark, group = re.escape(decimal), f"[{OTHER_MARK[decimal]} \u00a0\u202f'’]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)"
    return re.compile(rf"[-+−]?({whole}({mark}\d*)?|{mark}\d+)([eE][-+]?\d+)?")


PATTERNS = {mark: _pattern(mark) for mark in OTHER_MARK}


def decimal_marks_that_fit(cell: object) -> set[str]:
    """The decimal marks with which a cell is a number."""
    if not isinstance(cell, str):
        return set(OTHER_MARK)
    return {mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(cell)}


def looks_like_number(cell: object) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return bool(decimal_marks_that_fit(cell))


def decimal_marks_proven(cells: Iterable[object]) -> set[str]:
    """The decimal marks that some cell needs. 1,5 proves the comma, and 1,500 proves nothing."""
    return {mark for cell in cells if len(fit := decimal_marks_that_fit(cell)) == 1 for mark in fit}


def split_unit(cell: str | float) -> tuple[str | float, str]:
    """The number in a sum of money or a percentage, and its unit. Other cells have no unit."""
    found = MONEY_OR_PERCENT.fullmatch(cell) if isinstance(cell, str) else None
    if not found:
        return cell, ""
    sign = "-" * bool(found["loss"]) + found["sign"]
    return sign + found["number"], found["before"] or found["after"]


def to_number(cell: str | float, decimal: str, percent: bool = False) -> int | float:
    """The value of a cell that is a number with this decimal mark."""
    if not isinstance(cell, str):
        return cell
    digits = re.sub(rf"[{OTHER_MARK[decimal]}\s'’]", "", cell).replace("−", "-")
    digits += "e-2" * percent
    is_whole = digits.lstrip("+-").isdigit() and len(digits) < 19
    return int(digits) if is_whole else float(digits.replace(decimal, "."))


def as_number_if_possible(code: object, decimal_marks: set[str]) -> object:
    """The same for 1, 1.0, True, "1", "01", "1,0" and "TRUE". Anything else stands for itself.

    So does "1,000", unless the column's other cells prove one of the `decimal_marks`.
    """
    text = str(code).strip().casefold()
    fit = decimal_marks_that_fit(text) if isinstance(code, str) else set()
    if len(fit) == 2 and len(decimal_marks) == 1:
        fit = decimal_marks
    if len(fit) == 1:
        text = str(to_number(text, min(fit)))
    try:
        number = Decimal(TRUTHS.get(text, text))
    except InvalidOperation:
        return code
    return number if number.is_finite() else code


class PlainNumbers(NamedTuple):
    """The values, the mark that they were read with, and that mark again if a cell proves it."""

    values: np.ndarray
    mark: str | None
    proven: set[str]


def plain_numbers(cells: np.ndarray) -> PlainNumbers | None:
    """A fast path: what `to_number` gives, for text with one mark and no grouped digits."""
    try:
        # In short stretches, which stay in the processor's cache.
        text = "\0".join("\0".join(cells[i : i + 500].tolist()) for i in range(0, len(cells), 500))
        others = text.encode("ascii").translate(None, b"\0+-0123456789")
        decimal_marks = {mark for mark in OTHER_MARK if mark in text}
        if not text or len(decimal_marks) > 1 or others.translate(None, b".,eE"):
            return None
        kind = float if others else np.int64
        values = np.loadtxt([text.replace(",", ".")], kind, delimiter="\0", ndmin=1)
    except (TypeError, ValueError, OverflowError):
        return None
    if not np.isfinite(values).all() or (not others and np.abs(values, dtype=float).max() >= 1e17):
        return None
    # Which marks fit does not depend on the digits, apart from 0, so few cells need a look.
    proves = decimal_marks and (
        any(decimal_marks_proven([cell]) for cell in cells[:20])
        or decimal_marks_proven(set(text.translate(str.maketrans("23456789", "1" * 8)).split("\0")))
    )
    return PlainNumbers(
        values, min(decimal_marks, default=None), decimal_marks if proves else set()
    )
