"""Run notebooks again, and rewrite their outputs and bound numbers."""

import argparse
import copy
import difflib
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from ..publish import has_tag, opens_solution, print_in_utf8
from . import bindings, checks, figures, outputs, pages, prose, quoting, rewriting
from .bindings import Values
from .prose import Passage
from .running import run_notebook


def refresh_notebook(path: Path, redraw: bool = False) -> list[str]:
    """Return the problems that only an author can fix. If a cell fails, nothing is written."""
    notebook = nbformat.read(path, as_version=4)
    before, page = copy.deepcopy(notebook), prose.passages(notebook)
    try:
        run = run_notebook(path, notebook)
        for count, (number, fresh) in enumerate(run.outputs.items(), 1):
            _store(notebook.cells[number - 1], fresh, count, redraw)
        found = checks.notebook_problems(path.name, notebook, run.values)
        if not any("several cells" in problem for problem in found):
            _rewrite(page, run.values)
        if _content(notebook) != _content(before):
            # The tests will compare what is new with another run, so that is done here too.
            run = run_notebook(path, notebook)
    except CellExecutionError as error:
        return [f"{path.name} was left as it is, because a cell failed:\n{error}"]
    _fold_again(notebook)
    if excused := checks.migrate(notebook, run.values):
        print(f"{path.name}: nothing verifies these words from an earlier format: {excused}")
    _save(path, nbformat.writes(notebook) + "\n", _readable(before), _readable(notebook))
    found = [
        f"{path.name}, cell {number}: {problem}"
        for number, fresh in run.outputs.items()
        for problem in _cell_problems(notebook.cells[number - 1], fresh)
    ]
    found += checks.notebook_problems(path.name, notebook, run.values)
    return found + run.lines_to_paste if found else []


def _cell_problems(cell: NotebookNode, fresh: list[NotebookNode]) -> list[str]:
    found = outputs.stored_problems(cell) + figures.problems(cell.outputs, fresh)
    if _compared_texts(cell, cell.outputs) != _compared_texts(cell, fresh):
        found.append("its output differs from run to run: it needs a seed, or shows an address")
    return found


def _compared_texts(cell: NotebookNode, shown: list[NotebookNode]) -> list[tuple[str, Any]]:
    """What the tests compare of these outputs, besides the pictures."""
    return [
        (key, outputs.as_compared(cell, text))
        for output in shown
        for key, text in sorted(output.get("data", output).items())
        if key not in ("image/png", "traceback")
    ]


def _content(notebook: NotebookNode) -> tuple[list, list]:
    texts = [_compared_texts(cell, cell.get("outputs", [])) for cell in notebook.cells]
    return _readable(notebook), texts


def _fold_again(notebook: NotebookNode) -> None:
    """Close the solutions and hidden cells that the author left open in JupyterLab."""
    for cell in notebook.cells:
        if opens_solution(cell):
            cell.metadata["jp-MarkdownHeadingCollapsed"] = True
        if has_tag(cell, "hide-input"):
            cell.metadata["jupyter"] = {**cell.metadata.get("jupyter", {}), "source_hidden": True}


def refresh_page(path: Path) -> list[str]:
    page, values, failures = pages.read(path)
    if path.name == "README.md":
        _rewrite(page, values)
        before, after = path.read_text("utf-8"), "".join(page[0].holder.values())
        _save(path, after, before.splitlines(), after.splitlines())
    return failures + pages.problems(path, page, values)


def _rewrite(page: list[Passage], values: list[Values]) -> None:
    for passage, own_values in zip(page, values, strict=True):
        passage.holder[passage.key] = rewriting.rewritten(passage, own_values)


def _store(cell: NotebookNode, fresh: list[NotebookNode], count: int, redraw: bool) -> None:
    old_pictures = iter([] if redraw else figures.pictures(cell.outputs))
    cell.outputs = copy.deepcopy(fresh)
    cell.execution_count = count
    for output in cell.outputs:
        if output.output_type == "error":
            output.traceback = outputs.short_traceback(output)
        elif output.output_type == "execute_result":
            output.execution_count = count
        for new in figures.pictures([output]):
            # The same data in another font is no change.
            old = next(old_pictures, None)
            if old and not figures.difference(figures.drawn(old), figures.drawn(new)):
                output.data["image/png"] = old


def _readable(notebook: NotebookNode) -> list[str]:
    """The prose and the outputs, as lines to compare."""
    texts = [bindings.COMMENT.sub("", passage.text) for passage in prose.passages(notebook)]
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        texts.append(outputs.text_of(output))
        texts += [f"(picture {hash(png):x})" for png in figures.pictures([output])]
    return "\n".join(texts).splitlines()


def _save(path: Path, text: str, before: list[str], after: list[str]) -> None:
    """Write the file, and show how its prose and its outputs differ."""
    if is_changed := text != path.read_text("utf-8"):
        path.write_text(text, encoding="utf-8", newline="\n")
    print(f"{path}: {'changed' if is_changed else 'no change'}")
    lines = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
    print(*(line + "\n" for line in lines if not line.startswith("@@")), sep="", end="", flush=True)


def _quoted(path: Path) -> dict[tuple[int, str], float]:
    if path.suffix != ".ipynb":
        return {}
    return quoting.values(quoting.quoted(path, nbformat.read(path, as_version=4)))


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, the book and the README")
    parser.add_argument("--redraw", action="store_true", help="replace even unchanged figures")
    options = parser.parse_args(arguments)
    book = [
        path
        for path in sorted(Path("book").rglob("*"))
        if path.suffix in (".ipynb", ".md")
        and not any(up.name[:1] in (".", "_") for up in path.parents)
    ]
    quoting_others = [path for path in book if b"in_chapter(" in path.read_bytes()]
    as_quoted = {path.resolve(): _quoted(path) for path in quoting_others}
    found = []
    for path in options.files or [*book, Path("README.md")]:
        as_quoted[path.resolve()] = _quoted(path)
        is_page = path.suffix == ".md"
        found += refresh_page(path) if is_page else refresh_notebook(path, options.redraw)
    if behind := [path for path in quoting_others if _quoted(path) != as_quoted[path.resolve()]]:
        files = " ".join(path.as_posix() for path in behind)
        found.append(f'Other notebooks quote a number that changed: make refresh FILES="{files}"')
    print(*found, sep="\n", end="\n" if found else "", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    print_in_utf8()
    sys.exit(main())
