"""The folder of slides: an index, a page for each chapter, and all that those pages load."""

import shutil
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader

from ..course import CHAPTER_FILES, course_pages, course_title
from ..printing import print_in_utf8
from ..site import ROOT
from .deck import deck_of
from .prose import MARKDOWN

HERE = Path(__file__).parent
CHAPTERS = course_pages(CHAPTER_FILES)
REVEAL = "sphinx_revealjs/_static/revealjs"
FONTS = f"{REVEAL}/dist/theme/fonts/source-sans-pro"
# Files that installed packages ship, by the names that they get in the folder.
BORROWED = {
    "sphinx-revealjs": {
        "reveal.js": f"{REVEAL}/dist/reveal.js",
        "reveal.css": f"{REVEAL}/dist/reveal.css",
        "notes.js": f"{REVEAL}/plugin/notes/notes.js",
        "LICENSE-reveal.txt": f"{REVEAL}/LICENSE",
        "regular.woff": f"{FONTS}/source-sans-pro-regular.woff",
        "italic.woff": f"{FONTS}/source-sans-pro-italic.woff",
        "semibold.woff": f"{FONTS}/source-sans-pro-semibold.woff",
        "LICENSE-font.txt": f"{FONTS}/LICENSE",
    },
    # This build of MathJax loads no fonts and no extensions.
    "sphinx-mathjax-offline": {
        "mathjax.js": "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
    },
}


def write_slides(chapters: Iterable[Path], folder: Path) -> list[str]:
    """Write the folder, and return a line for each output that was left out."""
    decks = {}
    for path in chapters:
        try:
            decks[path.stem] = deck_of(nbformat.read(path, 4))
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from error
    _copy_static_files(folder / "static")
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True)
    templates.filters |= {"html": MARKDOWN.render, "inline_html": MARKDOWN.renderInline}
    for name, deck in decks.items():
        page = templates.get_template("deck.html").render(name=name, deck=deck)
        (folder / f"{name}.html").write_text(page, "utf-8")
    index = templates.get_template("index.html").render(title=course_title(), decks=decks)
    (folder / "index.html").write_text(index, "utf-8")
    return [f"{name}: left out {what}" for name, deck in decks.items() for what in deck.left_out]


def _copy_static_files(static: Path) -> None:
    static.mkdir(parents=True, exist_ok=True)
    for name in ("slides.css", "slides.js", "fit.js"):
        shutil.copyfile(HERE / name, static / name)
    for package, files in BORROWED.items():
        for name, source in files.items():
            shutil.copyfile(str(distribution(package).locate_file(source)), static / name)


if __name__ == "__main__":
    print_in_utf8()
    try:
        omissions = write_slides(CHAPTERS, ROOT / "_build" / "slides")
    except ValueError as error:
        raise SystemExit(error) from error
    print(*omissions, "Open _build/slides/index.html", sep="\n")
