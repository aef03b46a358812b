"""The arguments of one call to a reader, and step 3: advising which ones to add."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..basics import Label, whole_number
from ..columns import decimal_marks_that_fit, to_number, without_case

LISTS_OF_COLUMNS = ("drop", "keep", "categorical", "text", "respell")
MOST_DOUBTS_SHOWN = 20
REASONS = {
    "drop": "to leave it out",
    "keep": "if it is right as it is",
    "categorical": "if these are categories",
    "text": "to learn from its words",
    "respell": "if they are the same",
}


@dataclass
class Request:
    """`read_dataset` explains these."""

    path: str | PathLike[str]
    # New cases have no target, but have the columns of the training table.
    target: Any = None
    like: tuple[Any, ...] = ()
    header: bool = True
    drop: tuple[Any, ...] = ()
    keep: tuple[Any, ...] = ()
    categorical: tuple[Any, ...] = ()
    text: tuple[Any, ...] = ()
    respell: tuple[Any, ...] = ()
    missing: tuple[Any, ...] = ()
    not_missing: tuple[Any, ...] = ()
    skip: int = 0
    decimal: str | None = None
    separator: str | None = None
    quotes: bool | None = None
    rejoin: bool = False
    encoding: str = "utf-8"
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name in (*LISTS_OF_COLUMNS, "missing", "not_missing"):
            given = getattr(self, name)  # One item will do for a list of them.
            is_list = isinstance(given, Iterable) and not isinstance(given, str)
            setattr(self, name, tuple(given) if is_list else (given,))
        if not isinstance(self.header, bool):
            raise ValueError(
                f"header is True or False, not {self.header!r}. To pass over rows, use skip=."
            )
        self.skip = whole_number(self.skip, "skip, the number of rows to pass over,")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal is '.' or ',', not {self.decimal!r}.")
        separator = self.separator
        if separator is not None and not (isinstance(separator, str) and len(separator) == 1):
            raise ValueError(f"separator is one character, such as ';', not {separator!r}.")
        for name in ("quotes", "rejoin"):
            if getattr(self, name) not in (None, True, False):
                raise ValueError(f"{name} is True or False, not {getattr(self, name)!r}.")

    @property
    def file(self) -> Path:
        return Path(self.path).expanduser()

    @property
    def is_workbook(self) -> bool:
        return self.file.suffix.lower() in (".xlsx", ".xlsm")

    def could_be_header(self, cells: Iterable[object]) -> bool:
        """Whether these cells name the target, or at least half of the columns of new cases."""
        filled = [without_case(cell) for cell in cells if cell != ""]
        if not self.header or len(filled) < (1 if len(self.like) == 1 else 2):
            return False
        if self.like:
            return 2 * len(set(filled) & set(map(without_case, self.like))) >= len(self.like)
        return isinstance(self.target, str) and without_case(self.target) in filled

    def with_changes(self, **changes: Any) -> "Request":
        """The same call with these arguments. A list is added to the one already given."""
        for name, value in changes.items():
            if isinstance(value, list):
                changes[name] = tuple(dict.fromkeys([*getattr(self, name), *value]))
        return replace(self, **changes)


class Doubt(Exception):
    """Why a column cannot be read without a guess, and the choices, with the likeliest first.

    A choice is an argument, its value, and when it is right. "drop" is short for drop=[name].
    """

    def __init__(self, name: Label, problem: str, *choices: tuple | str) -> None:
        super().__init__(problem)
        self.choices = [(c, [name], REASONS[c]) if isinstance(c, str) else c for c in choices]


def without_doubts(read: Callable[[Request], dict], request: Request) -> dict:
    """Each column's values, or one error about all those for which `read` gives a Doubt.

    One choice may reveal another doubt, so the arguments are tried before they are advised.
    """
    lines: list[str] = []
    advised, changed, is_stuck = request, dict[str, None](), False
    while not is_stuck:
        found, before = read(advised), advised
        doubts = {name: doubt for name, doubt in found.items() if isinstance(doubt, Doubt)}
        if not doubts:
            break
        for name, doubt in doubts.items():
            choices = [c for c in doubt.choices if _is_open(c[0], name, found, advised)]
            ways = [f"{argument}={_as_code(value)} {why}" for argument, value, why in choices]
            lines.append(f"{doubt} Pass {', or '.join(ways)}." if ways else str(doubt))
            # Keeping a doubtful column as it is must not be what is left when all else fails.
            if choices and (choices[0][0] != "keep" or choices[0] == doubt.choices[0]):
                argument, value, _ = choices[0]
                advised, changed[argument] = advised.with_changes(**{argument: value}), None
            else:
                is_stuck = True
        is_stuck |= advised == before  # Only an edit of the file can help.
    if not lines:
        return found
    lines = list(dict.fromkeys(lines))
    if len(lines) > MOST_DOUBTS_SHOWN:
        lines[MOST_DOUBTS_SHOWN:] = [f"There are {len(lines) - MOST_DOUBTS_SHOWN:,} more."]
    if not is_stuck:
        lines.append("If the first choice is right each time, this reads the file:")
        lines.append(advice(**{argument: getattr(advised, argument) for argument in changed}))
        if again := [f"{argument}=" for argument in changed if getattr(request, argument)]:
            lines[-1] += f" Replace your own {' and '.join(again)}, whose values are included."
    raise ValueError("\n".join(lines))


def _is_open(argument: str, name: Label, columns: Iterable[Label], request: Request) -> bool:
    """Whether the call can take this argument for this column."""
    if request.like and argument in ("drop", "categorical", "text"):
        return False
    if name == request.target:
        return argument not in ("drop", "missing", "text")
    if argument == "drop":
        others = set(columns) - {name, request.target, *request.drop}
        return bool(others) and name not in request.keep
    return True


def gap_numbers(gap_marks: Iterable[object]) -> list[float]:
    """The student's mark -999 also stands for -999.0."""
    return [
        to_number(mark, ".") for mark in map(str, gap_marks) if "." in decimal_marks_that_fit(mark)
    ]


def _as_code(value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_as_code, value))}]"
    value = value.item() if isinstance(value, np.generic) else value
    is_literal = isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value))
    return repr(value if is_literal else str(value))


def advice(**arguments: object) -> str:
    """A sentence that names the arguments to add. Nothing in it is shortened."""
    written = ", ".join(f"{name}={_as_code(value)}" for name, value in arguments.items())
    return f"Add {written} to your call."
