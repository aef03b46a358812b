"""Markdown prose: its length and its HTML."""

import re
from html import escape

from ..markdown import reader

# MathJax reads only these spans, so a dollar sign or a bracket in a label stays text.
MARKDOWN = reader(lambda tex: _maths(rf"\({tex}\)"), lambda tex: _maths(rf"\[{tex}\]"))
# The slides travel without the book, so a link keeps only its text.
for link in ("link_open", "link_close"):
    MARKDOWN.add_render_rule(link, lambda *_: "")

MATHS_OR_CODE = re.compile(r"(?<!\\)\$[^$]+\$|`[^`]+`")


def _maths(tex: str) -> str:
    return f'<span class="maths">{escape(tex)}</span>'


def words(markdown: str) -> int:
    """A formula or a piece of code counts as one word."""
    return len(MATHS_OR_CODE.sub("x", markdown).split())
