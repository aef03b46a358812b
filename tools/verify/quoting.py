"""What one chapter says of another, checked without running the other one.

`in_chapter(1, "p_rain")` is the number that chapter 1 prints and binds to `p_rain`. That chapter's
own checks tie the number to its code.
"""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from . import bindings, prose
from .bindings import Binding
from .literals import Literal

QUOTE = re.compile(r"""\bin_chapter\((\d+), *(?:"([^"]+)"|'([^']+)')\)""")
# By chapter and expression. None if the chapter has no such number.
Quoted = dict[tuple[int, str], Literal | None]


def _quotes(text: str) -> list[tuple[int, str]]:
    return [(int(chapter), double or single) for chapter, double, single in QUOTE.findall(text)]


def quoted(path: Path, notebook: NotebookNode) -> Quoted:
    """The numbers that this notebook takes from chapters in its folder, or in the one above."""
    texts = "\n".join(passage.text for passage in prose.passages(notebook))
    wanted = _quotes("\n".join(bindings.COMMENT.findall(texts)))
    printed = {chapter: _printed(path, chapter) for chapter in dict(wanted)}
    return {(n, expression): _finest(printed[n].get(expression, [])) for n, expression in wanted}


def values(numbers: Quoted) -> dict[tuple[int, str], float]:
    return {quote: float(number.value) for quote, number in numbers.items() if number}


def _printed(reader: Path, chapter: int) -> dict[str, list[Literal]]:
    folders = reader.resolve().parents[:2]
    files = [file for folder in folders for file in sorted(folder.glob(f"{chapter:02}-*.ipynb"))]
    printed: dict[str, list[Literal]] = {}
    for passage in prose.passages(nbformat.read(files[0], as_version=4)) if files else []:
        bound = bindings.read_bindings(passage.text)
        if all(binding.kind != "given" for binding in bound):
            # Only the pairing is needed, so any values will do.
            for literal, binding, _ in bindings.pairs(passage.text, ["0"] * len(bound), []):
                printed.setdefault(binding.expression, []).append(literal)
    return printed


def _finest(numbers: list[Literal]) -> Literal | None:
    """The one with the most digits, provided that the others are roundings of it."""
    finest = min(numbers, key=lambda number: number.unit, default=None)
    return finest if finest and all(one.agrees_with(finest.value) for one in numbers) else None


def checked(binding: Binding, value: Any, numbers: Quoted) -> Any:
    """The binding's value, or an error if it quotes nothing or is a copy that is out of date."""
    for chapter, expression in _quotes(f"{binding.label} {binding.expression}"):
        if not numbers[chapter, expression]:
            return {"error": f"nothing: chapter {chapter} binds no single number to {expression}"}
    if binding.kind == "copy" and isinstance(value, str):
        for chapter, expression in _quotes(binding.label):
            number = numbers[chapter, expression]
            if number and not number.agrees_with(Fraction(value)):
                now = f"chapter {chapter} now has {number.text} for {expression}"
                return {"error": f"{float(Fraction(value)):g}, but {now}. Change this copy's code"}
    return value
