"""Cutting a list, a table or a picture that is too large for one slide into pieces."""

import base64
import copy
import io
from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

import numpy as np
from bs4 import Tag
from PIL import Image

Item = TypeVar("Item")

# In pixels. A taller picture would be shrunk until its labels were hard to read.
TALLEST = 850
# What fits on a slide in the smallest type that fit.js will choose.
LINES = 11
CHARACTERS = 100
# The space between two columns, in characters.
GAP = 2


def pages(items: Sequence[Item], size: Callable[[Item], int], limit: int) -> list[list[Item]]:
    """The items in order, on as few pages of at most `limit` as possible, filled evenly."""

    def filled_to(room: int) -> list[list[Item]]:
        filled: list[list[Item]] = []
        for item in items:
            if not filled or sum(map(size, filled[-1])) + size(item) > room:
                filled.append([])
            filled[-1].append(item)
        return filled

    if not (fewest := len(filled_to(limit))):
        return []
    rooms = range(min(ceil(sum(map(size, items)) / fewest), limit), limit + 1)
    return next(even for even in map(filled_to, rooms) if len(even) == fewest)


def split_picture(png: str) -> list[str]:
    """It is cut in two at the gap between its panels. Without a gap, there are no pieces."""
    picture = Image.open(io.BytesIO(base64.b64decode(png)))
    width, height = picture.size
    if height <= TALLEST:
        return [png.strip()]
    is_blank = np.ptp(np.asarray(picture.convert("L")), axis=1) == 0
    cuts = [row for row in range(height) if is_blank[row] and max(row, height - row) <= TALLEST]
    if not cuts:
        return []
    cut = min(cuts, key=lambda row: abs(row - height / 2))
    return [_encoded(picture.crop(box)) for box in [(0, 0, width, cut), (0, cut, width, height)]]


def _encoded(picture: Image.Image) -> str:
    picture.save(file := io.BytesIO(), "png")
    return base64.b64encode(file.getvalue()).decode()


def is_too_wide(table: Tag) -> bool:
    """Whether it is too wide even with a line break after every word."""
    columns = zip(*(row(["th", "td"]) for row in _whole_rows(copy.copy(table))), strict=False)
    longest = (
        max((len(word) for cell in column for word in cell.get_text().split()), default=0)
        for column in columns
    )
    return sum(length + GAP for length in longest) > CHARACTERS


def split_table(table: Tag) -> list[str]:
    """The HTML of each piece, under the same headings."""
    room = LINES - len(table.select("caption, thead tr"))
    if sum(map(_lines, table.select("tbody tr"))) <= room:
        return [str(table)]
    table = copy.copy(table)
    pieces = []
    for rows in pages(_whole_rows(table), _lines, room):
        body = table.select("tbody")[0]
        body.clear()
        body.extend(rows)
        pieces.append(str(table))
    return pieces


def _lines(row: Tag) -> int:
    """A row of sentences takes more room than one of numbers, and longer to read."""
    return 1 + len(row.get_text().split()) // 10


def _whole_rows(table: Tag) -> list[Tag]:
    """The body's rows, after a label that spans several has been repeated in each."""
    rows = list(table.select("tbody tr"))
    for i, row in enumerate(rows):
        for column, cell in enumerate(row(["th", "td"])):
            for below in rows[i + 1 : i + int(str(cell.attrs.pop("rowspan", 1)))]:
                below(["th", "td"])[column].insert_before(copy.copy(cell))
    return rows
