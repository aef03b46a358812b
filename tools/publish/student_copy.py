"""The student's copy of an assignment: no solution, no hidden test and no output."""

import copy
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .pages import has_tag, remove_bindings
from .site import ROOT
from .student_blanks import blank_code, blank_names, list_of_what_is_left, waiting_for

SOURCES = ROOT / "book" / "assignments"
QUESTION = re.compile(r"### (Question \d+)\b.*")
CLOSING = """\
## Before you hand in

Each answer is marked as it stands at the end of its own question, before the assignment's next \
heading. If it is still blank there, its last value is marked. So correct an answer under its own \
question. An experiment further down costs you nothing.

The last cell lists the names that still have no answer. It cannot see your answers in words, or \
a cell that asks for no names, so look over those yourself."""


def is_assignment(notebook: NotebookNode) -> bool:
    """Whether it has anything to keep from students, wherever it is stored."""
    return any(has_tag(cell, tag) for cell in notebook.cells for tag in ("solution", "hidden-test"))


def questions(notebook: NotebookNode) -> Iterator[tuple[str, list[NotebookNode]]]:
    """Each question's name and cells, from its heading to the next question's."""
    texts = [cell.source if cell.cell_type == "markdown" else "" for cell in notebook.cells]
    starts = {i: heading[1] for i, heading in enumerate(map(QUESTION.match, texts)) if heading}
    for start, end in zip(starts, [*starts, None][1:], strict=True):
        yield starts[start], notebook.cells[start:end]


def student_copy(source: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(source)
    remove_bindings(notebook)
    blanks = {}
    for question, cells in questions(notebook):
        answers = [c for c in cells if c.cell_type == "code" and has_tag(c, "solution")]
        blanks[question] = [name for cell in answers for name in blank_names(cell.source)]
        points = sum(cell.metadata.get("points", 0) for cell in cells)
        marks = f"{points} mark" + ("" if points == 1 else "s")
        cells[0].source = QUESTION.sub(rf"\g<0> ({marks})", cells[0].source, count=1)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "hidden-test")]
    every_blank = list(dict.fromkeys(name for names in blanks.values() for name in names))
    for cell in notebook.cells:
        if has_tag(cell, "solution"):
            is_code = cell.cell_type == "code"
            cell.source = blank_code(cell.source) if is_code else "*Write your answer here.*"
        elif cell.cell_type == "code":
            cell.source = waiting_for(every_blank, cell.source)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        cell.metadata = {}
    notebook.cells += [
        new_markdown_cell(CLOSING, id="before-you-hand-in"),
        new_code_cell(list_of_what_is_left(blanks), id="still-to-do"),
    ]
    return notebook
