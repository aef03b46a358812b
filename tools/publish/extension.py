"""The Sphinx extension that makes the published pages out of the notebooks."""

from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.util import logging

from .glossary import link_terms
from .left_out import keep_chapter_numbers, name_missing_chapters, unlink_left_out_pages
from .pack import START, download, fill_in_start_page, write_pack
from .pages import add_directives, remove_bindings, tag_needed_cells
from .quiz_cells import fold_quiz, for_page
from .search import write_passages
from .site import address
from .slides.folder import CHAPTERS, write_slides
from .student_appendices import is_routing
from .student_copy import is_assignment, student_copy


def read_page(app: Sphinx, name: str, source: list[str]) -> None:
    if (path := Path(app.env.doc2path(name))).suffix == ".ipynb":
        notebook = nbformat.read(path, as_version=4)
        remove_bindings(notebook)
        if is_assignment(notebook):
            notebook = student_copy(notebook)
        if path.resolve() == START.resolve():
            fill_in_start_page(notebook, address() or "../")
        # JupyterLab names the language, which the colours need. Other tools may not.
        notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
        tag_needed_cells(notebook)
        fold_quiz(notebook, for_page)
        add_directives(notebook)
        source[0] = nbformat.writes(notebook)


def replace_downloads(app: Sphinx, error: Exception | None) -> None:
    """Sphinx offers the files as they are on disk, which for an assignment has the solutions."""
    folder = Path(app.outdir, "_sources")
    copies = list(folder.rglob("*.ipynb"))
    # All go first, so that a failure below leaves no solution behind.
    for copy in copies:
        copy.unlink()
    for copy in copies:
        if (source := Path(app.srcdir, copy.relative_to(folder))).exists():
            copy.write_text(download(source, address()), encoding="utf-8")


def add_search_pack_and_slides(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    write_passages(Path(app.outdir), sorted(app.env.found_docs))
    write_pack(Path(app.outdir), address())
    try:
        write_slides(CHAPTERS, Path(app.outdir, "slides"))
    except ValueError as fault:
        logging.getLogger(__name__).warning(f"The site has no slides. {fault}")


def link_slides(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """A button at the top of a chapter opens its deck."""
    if (name := Path(page).name) in (chapter.stem for chapter in CHAPTERS):
        url = context["pathto"](f"slides/{name}")
        context["header_buttons"].append({"type": "link", "url": url, "text": "Slides"})


def mend_theme(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    # The theme adds Thebe's scripts twice, which is an error, although the book has no Thebe.
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes.get('body', '')}".lower()
    ]
    if "body" in context:  # Let a screen reader announce a folded cell by its visible text.
        context["body"] = context["body"].replace(' aria-label="Toggle hidden content"', "")


def skip_routing(app: Sphinx, kind: str, name: str, *details: object) -> bool | None:
    return True if is_routing(name) else None


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", name_missing_chapters)
    app.connect("source-read", read_page)
    app.connect("doctree-read", unlink_left_out_pages)
    app.connect("env-get-updated", keep_chapter_numbers, priority=900)
    app.connect("autodoc-skip-member", skip_routing)
    app.connect("doctree-resolved", link_terms, priority=900)
    app.connect("html-page-context", mend_theme, priority=900)
    app.connect("build-finished", replace_downloads, priority=100)
    app.connect("build-finished", add_search_pack_and_slides)
    app.connect("html-page-context", link_slides, priority=900)
    # The start page is always read, because the address or the version may have changed.
    app.connect("env-get-outdated", lambda app, *changes: [app.config.root_doc])
    return {"parallel_read_safe": True}
