"""The lines to paste for the numbers that are not bound."""

import ast
import builtins
from fractions import Fraction

from nbformat import NotebookNode

from ..publish import as_python, names_set
from . import bindings, prose
from .bindings import Values
from .literals import Literal
from .prose import Passage


def requests(notebook: NotebookNode) -> list[list[tuple[str, str, str]]]:
    """What the kernel has to evaluate for `lines_to_paste`."""
    return [[("number", name, name) for name in names] for _, names in _offers(notebook)]


def lines_to_paste(name: str, notebook: NotebookNode, values: list[Values]) -> list[str]:
    advice = []
    for (passage, names), own_values in zip(_offers(notebook), values, strict=True):
        pairs = zip(names, own_values, strict=True)
        numbers = {name: Fraction(value) for name, value in pairs if isinstance(value, str)}
        literals = _unbound(passage.text)
        lines = [_line(literal, numbers) for literal in literals]
        where = "into the comment after each number, in the order of the text"
        if not bindings.COMMENT.search(passage.text, literals[0].match.end()):
            where, lines = "at the end", ["<!-- verify", *lines, "-->"]
        heading = f"{name}, {passage.where}: keep the expressions that you mean, and paste {where}:"
        advice.append("\n".join([heading, *lines]))
    return advice


def _offers(notebook: NotebookNode) -> list[tuple[Passage, list[str]]]:
    """Each passage with an unbound number, and the bindable names of the code cell just above."""
    page = prose.passages(notebook)
    lines = [line for passage in page for line in bindings.read_bindings(passage.text)]
    taken = {line.label for line in lines if line.kind == "shorthand"} | {"_", *dir(builtins)}
    bindable = {name for name, n in prose.assigned(notebook).items() if n == 1} - taken
    return [
        (passage, [name for name in _names_above(passage) if name in bindable])
        for passage in page
        if not passage.where.endswith("comment") and _unbound(passage.text)
    ]


def _names_above(passage: Passage) -> list[str]:
    """For a caption, these are its own cell's."""
    code = [cell.source for cell in passage.cells[: passage.index + 1] if cell.cell_type == "code"]
    return names_set(ast.parse(as_python(code[-1]))) if code else []


def _unbound(text: str) -> list[Literal]:
    whole = [words for words in bindings.unbound_words(text) if not words.is_rough]
    return sorted([*bindings.unbound(text), *whole], key=lambda literal: literal.match.start())


def _line(literal: Literal, numbers: dict[str, Fraction]) -> str:
    right = [name for name, value in numbers.items() if literal.agrees_with(value)]
    if not right:
        return f'{literal.label} = ...  # its expression, or mark it with stated "its words"'
    first, *others = right
    return f"{literal.label} = {first}" + (f"  # or {' or '.join(others)}" if others else "")
