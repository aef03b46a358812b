"""Reading a chapter's quiz: the questions under its heading `## Quiz`, one to a Markdown cell.

A question is some text and a task list. Each option is a line, and its explanation an indented
paragraph. The right option is ticked:

    Which is the larger?

    - [ ] The joint.

      It is the prior times a probability.
    - [x] The prior.

      Multiplying by a likelihood cannot add to it.
"""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

from .pages import BINDINGS

HEADING = "## Quiz"
OPTION = re.compile(r"^- \[([ xX])\] +(\S.*)", re.MULTILINE)
EXPLAINED_OPTION = re.compile(OPTION.pattern + r"\n\s*\n +\S", re.MULTILINE)
LIKE_AN_OPTION = re.compile(r"^ *[-*+] *\[[ xX]*\](?!\().*", re.MULTILINE)
PARAGRAPH = re.compile(r"\n *\n(?: +\S.*\n)+")


class QuizError(ValueError):
    """A question is not in the form above."""


@dataclass(frozen=True)
class Option:
    """The text and the explanation are Markdown, on one line each."""

    text: str
    explanation: str
    is_right: bool

    @property
    def verdict(self) -> str:
        return "Right." if self.is_right else "Wrong."

    @property
    def feedback(self) -> str:
        """What a student reads after choosing this option, as Markdown."""
        return f"**{self.verdict}** {self.explanation}"


@dataclass(frozen=True)
class Question:
    """`number` counts from one, and `cell` is the question's index in the notebook's cells."""

    number: int
    text: str
    options: tuple[Option, ...]
    cell: int


def quiz_of(notebook: NotebookNode) -> list[Question]:
    """The questions, without their bindings. A section that explains no option is no quiz."""
    lists = {i: text for i, text in _section(notebook).items() if LIKE_AN_OPTION.search(text)}
    if not any(map(EXPLAINED_OPTION.search, lists.values())):
        return []
    return [_question(number, i, lists[i]) for number, i in enumerate(lists, 1)]


def _section(notebook: NotebookNode) -> dict[int, str]:
    """The Markdown cells between the quiz's heading and the next heading, by their index."""
    found, is_inside = {}, False
    for i, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            if cell.source.startswith("#"):
                is_inside = cell.source.strip() == HEADING
            elif is_inside:
                found[i] = BINDINGS.sub("", cell.source)
    return found


def _question(number: int, cell: int, source: str) -> Question:
    def refuse(problem: str) -> QuizError:
        return QuizError(f"Question {number} of the quiz (cell {cell + 1}) {problem}.")

    for line in LIKE_AN_OPTION.findall(source):
        if not OPTION.match(line):
            raise refuse(f'has "{line}", which is no option: start it with "- [ ] " or "- [x] "')
    text, *parts = OPTION.split(source)
    options = []
    for tick, option, rest in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if not PARAGRAPH.fullmatch(rest.rstrip() + "\n"):
            raise refuse(
                f'needs a blank line and then one indented paragraph after "{option.strip()}", '
                "to explain that option"
            )
        explanation = " ".join(line.strip() for line in rest.strip().splitlines())
        options.append(Option(option.strip(), explanation, tick != " "))
    if not text.strip():
        raise refuse("has no text before its options")
    if len(options) < 2:
        raise refuse("needs at least two options")
    if len({option.text for option in options}) < len(options):
        raise refuse("has the same option twice")
    if (ticked := sum(option.is_right for option in options)) != 1:
        raise refuse(f"needs exactly one option marked [x], and has {ticked}")
    return Question(number, text.strip(), tuple(options), cell)
