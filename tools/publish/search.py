"""The passages that the search page looks through: sections, exercises, terms and public names.

Sphinx's own search knows only whole pages, and cuts its excerpts from all that is on them.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from .glossary import terms

NEVER_FOUND = (
    ".solution, #answers, .quiz, .cell_output, div.math, .headerlink, script, style, summary"
)
FOUND_BUT_NOT_QUOTED = "pre, table, .field-list, .rubric"
BLOCKS = "p, li, dt, dd, td, th, pre"
SIGNS = {"mid": "|", "times": "\N{MULTIPLICATION SIGN}"}


def write_passages(site: Path, pages: list[str]) -> None:
    texts = {page: (site / f"{page}.html").read_text("utf-8") for page in pages}
    found = [passage for page, html in texts.items() for passage in passages(page, html)]
    other_names = [(other, term.names[0]) for term in terms() for other in term.other_names]
    script = (
        f"const PASSAGES = {json.dumps(found)};\nconst OTHER_NAMES = {json.dumps(other_names)};"
    )
    # A script, because a page that was opened as a file may not fetch data.
    (site / "passages.js").write_text(script, "utf-8")


def passages(page: str, html: str) -> list[dict[str, object]]:
    article = BeautifulSoup(html[html.index("<article") : html.index("</article>")], "html.parser")
    for node in article.select(NEVER_FOUND):
        node.extract()
    for maths in article.select("span.math"):
        maths.string = _plain(maths.text[2:-2])
    for block in article.select(BLOCKS):
        block.append(" ")
    title = _text(article.select("h1")[0])
    found: list[dict[str, object]] = []
    for anchor, heading, body in _parts(article):
        place = page if heading == title else f"{page}#{anchor}"
        unquoted = " ".join(_text(node.extract()) for node in body.select(FOUND_BUT_NOT_QUOTED))
        for label in body.select(".admonition-title"):
            label.string = _text(label) + ": "
        found.append(
            {
                "address": place.replace(page, f"{page}.html", 1),
                "page": title,
                "heading": heading,
                "explains": [*_terms_explained(place, anchor), *_numbered_names(heading)],
                "prose": _text(body),
                "unquoted": " ".join(sorted(set(re.findall(r"[^\W\d]\w+", unquoted)))),
            }
        )
    return found[::-1]


def _terms_explained(place: str, anchor: str) -> list[str]:
    if anchor == "exercises":  # The glossary points here for what one exercise below explains.
        return []
    explained = [term for term in terms() if place in term.sections or anchor == term.anchor]
    return [name for term in explained for name in term.names]


def _numbered_names(heading: str) -> list[str]:
    """What a reader calls a numbered part: "chapter 3", "exercise 3.3", or just "3.3"."""
    if chapter := re.match(r"(\d+)\. ", heading):
        return [f"chapter {chapter[1]}"]
    if exercise := re.match(r"Exercise ([\d.]+)", heading):
        return [f"{word} {exercise[1]}".strip() for word in ("exercise", "ex", "solution", "")]
    return re.findall(r"^Assignment \d+", heading)


def _parts(article: Tag) -> Iterator[tuple[str, str, Tag]]:
    """Each part's anchor, heading and body. Inner parts come first, and leave the outer ones."""
    for part in reversed(article.select("section[id], .exercise[id], dt[id]")):
        heading: Tag | None
        if part.name == "dt":
            heading, body = part, part.find_next_sibling("dd")
        else:
            heading, body = part.select_one("h1, h2, h3, h4, .admonition-title"), part
        if heading and body and "-content" not in part["id"]:
            name = str(part["id"]) if "sig" in part.get_attribute_list("class") else _text(heading)
            heading.extract()
            yield str(part["id"]), name, body.extract()


def _text(node: Tag) -> str:
    return " ".join(node.text.split())


def _plain(tex: str) -> str:
    """A simple formula as plain text. Any other is left out."""
    text = re.sub(r"\\text\{([^{}]*)\}", r"\1", tex)
    text = re.sub(r"\\([a-z]+)", _sign, text)
    return "…" if re.search(r"[\\{}^_]", text) else text


def _sign(command: re.Match[str]) -> str:
    try:
        return SIGNS.get(command[1]) or unicodedata.lookup(f"GREEK SMALL LETTER {command[1]}")
    except KeyError:
        return command[0]
