"""Markdown as HTML, for the places that do not read Markdown themselves."""

from collections.abc import Callable

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def reader(inline: Callable[[str], str], block: Callable[[str], str]) -> MarkdownIt:
    """`inline` and `block` write a formula's TeX in the way that the place needs."""
    reader = MarkdownIt().enable("table").use(dollarmath_plugin)
    reader.add_render_rule("math_inline", lambda _, tokens, i, *__: inline(tokens[i].content))
    reader.add_render_rule("math_block", lambda _, tokens, i, *__: block(tokens[i].content))
    return reader
