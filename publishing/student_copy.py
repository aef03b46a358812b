"""The student's copy of an assignment: no solution, no hidden test and no output."""

import ast
import copy
import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from .pages import remove_bindings

SOURCES = Path(__file__).parents[1] / "book" / "assignments"
QUESTION = re.compile(r"### (Question \d+)\b.*")


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def questions(notebook: NotebookNode) -> Iterator[tuple[str, list[NotebookNode]]]:
    """Each question's name and cells, from its heading to the next question's."""
    starts = {
        i: heading[1]
        for i, cell in enumerate(notebook.cells)
        if cell.cell_type == "markdown" and (heading := QUESTION.match(cell.source))
    }
    for start, end in zip(starts, [*starts, None][1:], strict=True):
        yield starts[start], notebook.cells[start:end]


def student_copy(source: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(source)
    remove_bindings(notebook)
    for _, cells in questions(notebook):
        points = sum(cell.metadata.get("points", 0) for cell in cells)
        marks = f"{points} mark" + ("" if points == 1 else "s")
        cells[0].source = QUESTION.sub(rf"\g<0> ({marks})", cells[0].source, count=1)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "hidden-test")]
    for cell in notebook.cells:
        if has_tag(cell, "solution"):
            is_code = cell.cell_type == "code"
            cell.source = blank_code(cell.source) if is_code else "*Write your answer here.*"
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        cell.metadata = {}
    return notebook


def blank_code(solution: str) -> str:
    """Keep the names to define and each function's heading and docstring. All else goes."""
    blanks = []
    for statement in ast.parse(solution).body:
        if isinstance(statement, ast.FunctionDef) and not statement.name.startswith("_"):
            docstring = statement.body[:1] if ast.get_docstring(statement) else []
            statement.body = [*docstring, ast.Expr(ast.Constant(...))]
            blanks.append(ast.unparse(statement) + "\n")
        elif isinstance(statement, ast.Assign):
            targets = [node for target in statement.targets for node in ast.walk(target)]
            names = [
                n.id for n in targets if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            ]
            blanks += [f"{name} = ..." for name in names if not name.startswith("_")]
    return "\n".join(dict.fromkeys(blanks)).strip() or "..."
