"""A chapter as a list of parts: headings, prose, slide cells, exhibits and questions."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from typing import Literal

from bs4 import BeautifulSoup
from markdown_it.tree import SyntaxTreeNode
from nbformat import NotebookNode

from ..pages import CALLOUT, EXERCISE, callout_body, has_tag, opens_solution, remove_bindings
from ..quiz import Question, quiz_of
from .fitting import is_too_wide, split_picture, split_table
from .prose import MARKDOWN

LEAVE_OUT = "no-slide"
PRINTED_LINES = 12
CODE_LINES = 6

Kind = Literal[
    "heading", "paragraph", "list", "box", "slide", "question",
    "formula", "table", "figure", "drawing", "live", "printed", "left out",
]  # fmt: skip


@dataclass(frozen=True)
class Part:
    """`text` is Markdown: the prose, or an output's own caption, or why it is left out.

    `pieces` are a list's items in Markdown, or an output's HTML for each slide that it needs.
    Slide cells and exhibits have a `group`: their cell's number, or that of the slide cell that
    introduces them.
    """

    kind: Kind
    text: str = ""
    pieces: tuple[str, ...] = ()
    title: str = ""
    question: Question | None = None
    group: int = 0


def parts_of(notebook: NotebookNode) -> Iterator[Part]:
    """Everything before the exercises, without its bindings."""
    questions = {question.cell: question for question in quiz_of(notebook)}
    notebook = copy.deepcopy(notebook)
    remove_bindings(notebook, keep_slides=True)
    for i, cell in enumerate(notebook.cells):
        if i in questions:
            parts = [Part("question", question=questions[i])]
        elif has_tag(cell, "slide"):
            parts = [_slide(cell, i + 1)]
        elif cell.cell_type == "markdown":
            if EXERCISE.match(cell.source) or opens_solution(cell):
                return
            parts = list(_markdown(cell.source, i + 1))
        else:
            group = i if i and has_tag(notebook.cells[i - 1], "slide") else i + 1
            found = [part for output in _outputs(cell) for part in _output(output, cell)]
            parts = [replace(part, group=group) for part in found]
        for part in parts:
            if part.kind == "heading" and part.text == "Exercises":
                return
            if part.kind == "left out":
                part = replace(part, text=f"{part.text} (cell {i + 1})")
            if part.kind == "heading" or not has_tag(cell, LEAVE_OUT):
                yield part


def _slide(cell: NotebookNode, number: int) -> Part:
    point, _, text = cell.source.strip().partition("\n")
    if cell.cell_type != "markdown" or not point.startswith("### "):
        raise ValueError(f'Cell {number} is a slide, so it has to be Markdown that begins "### ".')
    return Part("slide", text.strip(), title=point.removeprefix("### "), group=number)


def _markdown(source: str, number: int) -> Iterator[Part]:
    lines = source.split("\n")

    def text_of(node: SyntaxTreeNode) -> str:
        return "\n".join(lines[slice(*node.map or (0, 0))]).strip()

    for node in SyntaxTreeNode(MARKDOWN.parse(source)).children:
        text = text_of(node)
        if node.type == "heading":
            yield Part("heading", node.children[0].content)
        elif node.type == "paragraph":
            yield Part("paragraph", text)
        elif node.type == "math_block":
            yield Part("formula", pieces=(MARKDOWN.render(text),), group=number)
        elif node.type == "table":
            yield from (replace(part, group=number) for part in _html(MARKDOWN.render(text)))
        elif node.type in ("bullet_list", "ordered_list"):
            yield Part("list", text, tuple(map(text_of, node.children)))
        elif box := CALLOUT.match(text):
            yield Part("box", callout_body(box), title=box["title"])
        elif node.type != "html_block":
            yield Part("box", text)


def _outputs(cell: NotebookNode) -> list[NotebookNode]:
    """Lines that were printed one after another are one output."""
    joined: list[NotebookNode] = []
    for output in cell.get("outputs", []):
        if joined and "text" in output and "text" in joined[-1]:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def _output(output: NotebookNode, cell: NotebookNode) -> Iterator[Part]:
    data = output.get("data", {})
    if "image/png" in data:
        yield _figure(data["image/png"], cell)
    elif "text/html" in data:
        yield from _html(data["text/html"])
    elif "text/markdown" in data:
        yield from _html(MARKDOWN.render(data["text/markdown"]))
    elif output.output_type == "error":
        yield _printed(f"{output.ename}: {output.evalue}", cell)
    else:
        yield _printed(output.get("text") or data.get("text/plain", ""), cell)


def _figure(png: str, cell: NotebookNode) -> Part:
    if not (pieces := split_picture(png)):
        return Part("left out", "a figure that is too tall to be read on a slide")
    options = cell.metadata.get("mystnb", {})
    alt = escape(options.get("image", {}).get("alt", ""))
    images = tuple(f'<img alt="{alt}" src="data:image/png;base64,{one}">' for one in pieces)
    return Part("figure", options.get("figure", {}).get("caption", ""), images)


def _html(source: str) -> Iterator[Part]:
    page = BeautifulSoup(source, "html.parser")
    if page.select("script:not(.bn-table > script)"):
        yield Part("live", pieces=(source,))
    elif not page.table:
        yield Part("drawing", pieces=(source,))
    else:
        for table in page("table"):
            if is_too_wide(table):
                yield Part("left out", "a table that is too wide to be read on a slide")
            else:
                yield Part("table", pieces=tuple(split_table(table)))


def _printed(text: str, cell: NotebookNode) -> Part:
    """A bare value, such as `(0.2, 0.28)`, comes with the code that says what it is."""
    if len(text.strip().splitlines()) > PRINTED_LINES:
        return Part("left out", f"a printout of more than {PRINTED_LINES} lines")
    if text.strip() == "True":
        return Part("left out", "a check that prints only True")
    shown = f"<pre>{escape(text.rstrip())}</pre>"
    if re.search(r"[^\W\d]{2}", re.sub(r"\b(array|False|np\.\w+)\b", "", text)):
        return Part("printed", pieces=(shown,))
    code = cell.source.strip().split("\n\n")[-1]
    if len(code.splitlines()) > CODE_LINES:
        return Part("left out", f"a bare value that takes more than {CODE_LINES} lines of code")
    return Part("printed", pieces=(f'<pre class="code">{escape(code)}</pre>{shown}',))
