"""What marking needs to know of an assignment, as its grader carries it."""

import ast
import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import nbformat
from nbformat import NotebookNode

from ...publish import (
    CLOSING,
    QUESTION,
    blank_names,
    has_tag,
    names_altered,
    names_read,
    names_set,
    questions,
    remove_bindings,
)
from .examiner import HEADING, Setting

SOURCE, HANDOUT = "source.ipynb", "handout.ipynb"


class Cell(NamedTuple):
    kind: str
    text: str


class HiddenTest(NamedTuple):
    code: str
    points: float
    # The question's blanks that it reads.
    names: list[str]


@dataclass
class Question:
    name: str
    heading: str
    tests: list[HiddenTest]
    # Each call of `check` that the student was given: the answer's name, and the call.
    checks: list[tuple[str, str]]
    written_points: float
    prompt: str
    guide: str

    @property
    def code_points(self) -> float:
        return sum(test.points for test in self.tests)


@dataclass
class Assignment:
    name: str
    questions: list[Question]
    solution: list[Cell]
    handout: list[Cell]
    setting: Setting

    @property
    def written(self) -> list[Question]:
        return [question for question in self.questions if question.written_points]

    @property
    def full_marks(self) -> float:
        return sum(q.code_points + q.written_points for q in self.questions)

    @property
    def handed_out_lines(self) -> set[str]:
        return {line.strip() for cell in self.handout for line in cell.text.splitlines()}

    def recognises(self, cells: list[Cell]) -> bool:
        """Whether a notebook has any of the questions' headings."""
        return any(q.heading in cell.text for q in self.questions for cell in cells)

    def written_answers(self, cells: list[Cell]) -> dict[str, str]:
        """All text under each question's heading that was not handed out.

        Students add and replace cells, and some programs change the cells' ids.
        """
        given = self.handed_out_lines - {""}
        by_name = {q.name: q for q in self.questions}
        answers = {q.name: "" for q in self.questions}
        question = None
        for cell in cells:
            heading = QUESTION.search(cell.text)
            question = by_name.get(heading[1]) if heading else question
            if question is None:
                continue
            lines = [line for line in cell.text.splitlines() if line.strip() not in given]
            only_comments = all(line.startswith("#") for line in lines if line.strip())
            if cell.kind != "code" or only_comments or not question.tests:
                answers[question.name] = "\n".join([answers[question.name], "", *lines]).strip()
        return {q.name: answers[q.name] for q in self.written}


def read_assignment(grader: Path) -> Assignment:
    with ZipFile(grader) as archive:
        if SOURCE not in archive.namelist():
            raise ValueError(f"{grader.name} is out of date. Run `make assignments`.")
        source, handout = (
            nbformat.reads(archive.read(name).decode("utf-8"), 4) for name in (SOURCE, HANDOUT)
        )
    return parse_assignment(grader.stem, source, handout)


def parse_assignment(title: str, source: NotebookNode, handout: NotebookNode) -> Assignment:
    source = copy.deepcopy(source)
    remove_bindings(source)
    return Assignment(
        title,
        [_question(name, cells) for name, cells in questions(source)],
        [Cell(c.cell_type, c.source) for c in source.cells if not has_tag(c, "hidden-test")],
        [Cell(c.cell_type, c.source) for c in handout.cells],
        _setting(source),
    )


def _question(name: str, cells: list[NotebookNode]) -> Question:
    code = [cell for cell in cells if cell.cell_type == "code"]
    blanks = [n for cell in code if has_tag(cell, "solution") for n in blank_names(cell.source)]
    tests, checks = [], []
    for cell in code:
        if has_tag(cell, "hidden-test"):
            read = names_read(ast.parse(cell.source))
            names = [blank for blank in dict.fromkeys(blanks) if blank in read]
            tests.append(HiddenTest(cell.source, cell.metadata["points"], names))
        elif not has_tag(cell, "solution"):
            checks += [
                (ast.unparse(node.args[0]), ast.unparse(node))
                for node in ast.walk(ast.parse(cell.source))
                if isinstance(node, ast.Call) and node.args
                if isinstance(node.func, ast.Attribute) and node.func.attr == "check"
            ]
    text = [cell for cell in cells if cell.cell_type == "markdown"]
    written = [i for i, cell in enumerate(text) if has_tag(cell, "solution")]
    return Question(
        name,
        cells[0].source.splitlines()[0].removeprefix("### "),
        tests,
        checks,
        sum(text[i].metadata.get("points", 0) for i in written),
        "\n\n".join(QUESTION.sub("", text[i - 1].source).strip() for i in written),
        "\n\n".join(text[i].source for i in written),
    )


def _setting(source: NotebookNode) -> Setting:
    """An answer is whatever a solution sets or may alter, and whatever is computed from that."""
    given_code: list[str] = []
    given: set[str] = set()
    imported: set[str] = set()
    answers: set[str] = set()
    needed: set[str] = set()
    sections: dict[str, list[str]] = {}
    section: list[str] = []
    for cell in source.cells:
        for heading in HEADING.findall(cell.source) if cell.cell_type == "markdown" else []:
            section = sections.setdefault(heading, [])
        if cell.cell_type != "code":
            continue
        is_test, is_solution = has_tag(cell, "hidden-test"), has_tag(cell, "solution")
        for statement in ast.parse(cell.source).body:
            sets = set(names_set(statement))
            uses = names_read(statement) | sets
            if is_test or is_solution:
                needed |= uses
            if is_test:
                continue
            if isinstance(statement, ast.Import | ast.ImportFrom):
                imported |= sets
            elif is_solution or uses & answers:
                sets |= set(names_altered(statement)) & given - imported
                answers |= sets
                section += sorted(sets)
                continue
            given_code.append(ast.unparse(statement))
            given |= sets
    sections[HEADING.findall(CLOSING)[0]] = []
    fixed = sorted(given & needed - answers)
    return Setting("\n".join(given_code), fixed, sorted(answers), sections)
