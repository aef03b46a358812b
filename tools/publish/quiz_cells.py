"""A quiz to take, in the page and in a student's notebook.

Each option is a `<details>` element that opens on its verdict and explanation. That needs no
script, so it works offline, by keyboard, and in a notebook that is neither run nor trusted.
"""

import warnings
from collections.abc import Callable
from string import ascii_uppercase

from nbformat import NotebookNode

from .markdown import reader
from .quiz import Question, QuizError, quiz_of

INVITATION = "Decide on an option before you look at its explanation."
# Markdown replaces this character in its input, so it can stand for the dollars around a formula.
DELIMITER = "\0"


def fold_quiz(notebook: NotebookNode, form: Callable[[Question], str]) -> None:
    """Rewrite each question's cell with `for_page` or `for_notebook`."""
    try:
        questions = quiz_of(notebook)
    except QuizError as error:
        # It may be an author's own task list, which must not stop the book from being built.
        warnings.warn(f"{error} The quiz is left as it was typed.", stacklevel=2)
        return
    for question in questions:
        opening = f"{INVITATION}\n\n" if question.number == 1 else ""
        notebook.cells[question.cell].source = opening + form(question)


def for_page(question: Question) -> str:
    # Blank lines let Sphinx read the Markdown between the tags.
    options = [
        f'<details class="{"right" if option.is_right else "wrong"}"><summary>\n\n'
        f"**{letter}.** {option.text}\n\n</summary>\n\n{option.feedback}\n\n</details>"
        for letter, option in zip(ascii_uppercase, question.options, strict=False)
    ]
    return "\n\n".join(
        [
            f"::::{{admonition}} Question {question.number}\n:class: quiz",
            question.text,
            f'<div role="group" aria-label="Options for question {question.number}">',
            *options,
            "</div>\n\n::::",
        ]
    )


def for_notebook(question: Question) -> str:
    # A paragraph would start below its summary's arrow, and a notebook takes no style sheet.
    options = [
        f"<details>\n<summary><b>{letter}.</b> {_inline_html(option.text)}</summary>"
        f"\n\n> {option.feedback}\n\n</details>"
        for letter, option in zip(ascii_uppercase, question.options, strict=False)
    ]
    return "\n\n".join([f"**Question {question.number}.**", question.text, *options])


def _inline_html(markdown: str) -> str:
    """One line, for use inside a tag in a notebook's Markdown cell."""

    def formula(tex: str) -> str:
        # JupyterLab escapes a formula itself, and other programs may not.
        return DELIMITER + tex.replace("<", r"\lt ").replace(">", r"\gt ") + DELIMITER

    html = reader(inline=formula, block=formula).renderInline(markdown)
    # Two plain dollars in one run of text would be taken for a formula.
    return html.replace("$", "<span>&#36;</span>").replace(DELIMITER, "$")
