"""Weka's ARFF files. SciPy's reader takes neither string attributes nor sparse rows."""

import re

import numpy as np

from ..basics import Label, listing, quote
from ..columns import without_invisibles
from ._layout import MOST_CELLS, Declared, NamedColumns, refuse_duplicates

TYPES: dict[str, Declared] = {
    **dict.fromkeys(["numeric", "real", "integer"], "numbers"),
    "{": "categories",
    "string": "strings",
    "date": "dates",
}
# A quoted value, a comment, a bare value, or a brace, comma or stray quote.
TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[^\s,{}%'"]+|\S""")
ARFF_START = re.compile(r"(?:\s++|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def read_arff(text: str) -> NamedColumns:
    declared: dict[Label, Declared] = {}
    levels: dict[int, list[str]] = {}
    rows: dict[int, dict[int, str]] = {}
    in_data = False
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        tokens = [token for token in TOKEN.findall(line) if token[0] != "%"]
        try:
            if "'" in tokens or '"' in tokens:
                raise ValueError("has a stray quote. Put the value in quotes of the other kind")
            if not tokens or (not in_data and tokens[0].lower() == "@relation"):
                continue
            if in_data:
                rows[number] = _row(tokens, len(declared))
            elif tokens[0].lower() == "@data":
                in_data = True
            else:
                new, kind = _attribute(tokens)
                if new in declared:
                    raise ValueError(f"declares {quote(new)} a second time. Rename it")
                if kind == "categories":
                    levels[len(declared)] = _values(tokens[3:-1])
                declared[new] = kind
        except ValueError as problem:
            raise ValueError(f"Row {number} {problem}.") from None
    if not rows:
        raise ValueError("The file has no rows below a line @data. Add the data.")
    if len(rows) * len(declared) > MOST_CELLS:
        raise ValueError(f"The table has more than {MOST_CELLS:,} cells. Save a part of it.")
    names = list(declared)
    refuse_duplicates(names, "The header")
    cells = np.empty((len(rows), len(names)), object)
    for j, name in enumerate(names):
        # A sparse row leaves out zeros. Weka numbers levels and strings from 0, as they come.
        values = levels.get(j) or (row[j] for row in rows.values() if row.get(j))
        zero = "0" if declared[name] == "numbers" else next(iter(values), "")
        cells[:, j] = [row.get(j, zero) for row in rows.values()]
        unknown = set(cells[:, j]) - {"", *levels[j]} if j in levels else set()
        if unknown:
            number, value = next((n, row[j]) for n, row in rows.items() if row.get(j) in unknown)
            raise ValueError(
                f"Row {number}, column {quote(name)}: {quote(value)} is not among the declared "
                f"values {listing(levels[j])}. Correct it, or add it to its @attribute line."
            )
    numbered = np.array(list(rows))
    return NamedColumns(
        names, lambda j: cells[:, j], numbered, len(names), declared, marks_its_gaps=True
    )


def _attribute(tokens: list[str]) -> tuple[str, Declared]:
    if tokens[0].lower() != "@attribute" or len(tokens) < 3:
        raise ValueError("is not @relation, @data or '@attribute name type'. Start a note with %")
    kind = TYPES.get(tokens[2].lower())
    if kind is None or (kind == "categories" and tokens[-1] != "}"):
        raise ValueError(
            f"has the type {quote(' '.join(tokens[2:]))}. Use numeric, string, date or {{a, b}}, "
            "and put a name with spaces in quotes"
        )
    return without_invisibles(_value(tokens[1])), kind


def _row(tokens: list[str], width: int) -> dict[int, str]:
    """The values by position."""
    is_sparse = tokens[0] == "{" and tokens[-1] == "}"
    values = _values(tokens[1:-1] if is_sparse else tokens)
    if not is_sparse:
        if len(values) != width:
            raise ValueError(
                f"has {len(values)} values, not {width}. Write ? for a gap, and put a value with "
                "spaces or commas in quotes"
            )
        return dict(enumerate(values))
    pairs = zip(values[::2], values[1::2], strict=False)
    row = {int(at): value for at, value in pairs if at.isdecimal() and int(at) < width}
    if 2 * len(row) != len(values):
        raise ValueError(f"is sparse. Give each value a position of its own, from 0 to {width - 1}")
    return row


def _values(tokens: list[str]) -> list[str]:
    if "{" in tokens or "}" in tokens:
        raise ValueError("has a stray brace, or a weight, which cannot be read. Delete it")
    return [_value(token) for token in tokens if token != ","]


def _value(token: str) -> str:
    if token[0] not in "'\"":
        return "" if token == "?" else token
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), token[1:-1]).strip()
