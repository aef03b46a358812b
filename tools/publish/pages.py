"""The parts of a notebook, and the directives and tags that they get on the site."""

import ast
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from .code_names import as_python, names_read, names_set

BINDINGS = re.compile(r"\n?<!-- verify\b.*?-->", re.DOTALL)
CALLOUT = re.compile(r"^> \*\*(?P<title>[^*\n]+?)\.?\*\*(?P<body>.*(?:\n>.*)*)", re.MULTILINE)
CALLOUT_CLASSES = {"Guess first": "hint", "A common mistake": "warning"}
EXERCISE = re.compile(r"### Exercise (\d+)\.(\d+): (.+)\n")
SOLUTION = "#### Solution\n"


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def opens_solution(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and (cell.source + "\n").startswith(SOLUTION)


def sections(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    """The cells, cut before each one that starts with a heading."""
    found: list[list[NotebookNode]] = []
    for cell in cells:
        if not found or (cell.cell_type == "markdown" and cell.source.startswith("#")):
            found.append([])
        found[-1].append(cell)
    return found


def figure_texts(cell: NotebookNode) -> Iterator[tuple[dict, str]]:
    """The dictionary and the key under which a cell keeps its caption, and its alt text."""
    for options in cell.metadata.get("mystnb", {}).values():
        if isinstance(options, dict):
            yield from ((options, key) for key in ("caption", "alt") if key in options)


def remove_bindings(notebook: NotebookNode, *, keep_slides: bool = False) -> None:
    """Readers see neither the expressions that verify the numbers, nor the words of the slides."""
    notebook.cells = [cell for cell in notebook.cells if keep_slides or not has_tag(cell, "slide")]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and not has_tag(cell, "shows-bindings"):
            cell.source = BINDINGS.sub("", cell.source)
        for options, key in figure_texts(cell):
            options[key] = BINDINGS.sub("", options[key])


def add_directives(notebook: NotebookNode) -> None:
    """Quotations with a bold title become callouts, and exercise headings become exercises."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = CALLOUT.sub(_callout, cell.source)
    cells, label = [], ""
    for section in sections(notebook.cells):
        first = section[0]
        cells += section
        if exercise := EXERCISE.match(first.source):
            label = f"exercise-{exercise[1]}-{exercise[2]}"
            opening = f"```{{exercise-start}} {exercise[3]}\n:label: {label}\n```\n"
            first.source = opening + first.source[exercise.end() :]
            cells.append(new_markdown_cell("```{exercise-end}\n```"))
        elif opens_solution(first):
            opening = f"```{{solution-start}} {label}\n:class: dropdown\n```\n"
            first.source = opening + first.source[len(SOLUTION) :]
            cells.append(new_markdown_cell("```{solution-end}\n```"))
    notebook.cells = cells


def callout_body(match: re.Match[str]) -> str:
    return re.sub(r"^> ?", "", match["body"], flags=re.MULTILINE).strip()


def _callout(match: re.Match[str]) -> str:
    kind = CALLOUT_CLASSES.get(match["title"], "note")
    return f":::{{admonition}} {match['title']}\n:class: {kind}\n\n{callout_body(match)}\n:::"


def tag_needed_cells(notebook: NotebookNode) -> None:
    """Tag each folded cell that the prose speaks of, or whose names later printed code uses."""
    needed: set[str] = set()
    spoken_of = _spoken_of(notebook)
    for cell in reversed(notebook.cells):
        if cell.cell_type != "code":
            needed |= set(re.findall(r"`(\w+)[`(.\[]", cell.source))
            continue
        code = ast.parse(as_python(cell.source))
        if has_tag(cell, "hide-input"):
            if needed.isdisjoint(names_set(code)) and cell not in spoken_of:
                continue
            cell.metadata.tags.append("printed")
        for statement in reversed(code.body):
            needed = needed.difference(names_set(statement)) | names_read(statement)


def _spoken_of(notebook: NotebookNode) -> list[NotebookNode]:
    """The first folded cell after each mention of "the folded cell"."""
    found, mentioned = [], False
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and "folded cell" in cell.source:
            mentioned = True
        elif mentioned and has_tag(cell, "hide-input"):
            found.append(cell)
            mentioned = False
    return found
