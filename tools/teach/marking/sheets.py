"""The two spreadsheets: the teacher's own marks, and the table of all marks."""

import csv
import hashlib
import io
import math
from pathlib import Path

import pandas as pd

from .assignment import Assignment, Question
from .platforms import former_names
from .student import Student

COLUMNS = ["question", "student", "out of", "mark", "comment", "version"]
# Excel takes a file for UTF-8 only if it starts with this encoding's signature.
EXCEL = "utf-8-sig"


def as_text(value: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding=EXCEL)
    except UnicodeDecodeError:
        raise ValueError(f'{path.name} is not UTF-8. Save it as "CSV UTF-8".') from None


def read_rows(path: Path, strict: bool) -> tuple[list[str], list[list[str]], str]:
    """The heading, the rows, and the separator, which depends on Excel's language."""
    text = read_text(path)
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=strict))
    except csv.Error as error:
        raise ValueError(f"{path.name} has a quotation mark out of place ({error}).") from None
    return rows[0] if rows else [], rows[1:], separator


def cell(row: list[str], position: int) -> str:
    """A spreadsheet may leave off the empty cells at the end of a row."""
    return row[position].strip() if position < len(row) else ""


def as_number(text: str) -> float:
    """With either decimal mark. NaN if it is no number."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def merge_written_marks(students: list[Student], assignment: Assignment, sheet: Path) -> list[str]:
    """Take the marks from the sheet, and add the rows that it lacks. Returns any warnings."""
    if not sheet.exists():
        sheet.write_text(",".join(COLUMNS) + "\n", encoding=EXCEL)
    # A comment that was typed in an editor may start with a quotation.
    heading, lines, separator = read_rows(sheet, strict=False)
    heading = [name.strip().lower() for name in heading]
    rows = [{name: cell(line, i) for i, name in enumerate(heading)} for line in lines]
    if missing := [name for name in COLUMNS if name not in heading]:
        raise ValueError(f"{sheet.name} has lost its column {missing[0]!r}. Put it back.")
    handed_in = [student for student in students if student.entries]
    known_as: dict[str, list[Student]] = {}
    for student in handed_in:
        for key in {_key(name) for name in (student.author, *former_names(student))}:
            known_as.setdefault(key, []).append(student)
    entered: dict[tuple[str, str], list[dict[str, str]]] = {}
    tested = {q.name.replace("Question", "Code"): q for q in assignment.questions if q.tests}
    warnings = []
    for row in rows:
        row["question"] = row["question"].capitalize()
        candidates = known_as.get(_key(row["student"]), [])
        if row["question"] in tested:
            authors = _authors(row, {s.author: "" for s in candidates})
        else:
            asked = row["question"]
            authors = _authors(
                row, {s.author: s.answers[asked] for s in candidates if asked in s.answers}
            )
        for author in authors:
            entered.setdefault((row["question"], author), []).append(row)
        if row["mark"] and not authors:
            warnings.append(
                f"{sheet.name} has a mark for {row['student']} in {row['question']}, "
                "which fits no one student's answer in this download. It is not counted."
            )
    for name, question in tested.items():
        for student in handed_in:
            own = entered.get((name, student.author), [])
            if (mark := _last_mark(student, name, own, question.code_points)) is not None:
                student.code_marks[question.name] = mark
                student.notes.append(f"Your mark for {name} replaces the tests' mark.")
                student.advice.setdefault(question.name, []).append("Your teacher set this mark.")
    added = {}
    for question in assignment.written:
        for student in handed_in:
            own = entered.get((question.name, student.author), [])
            version = _version(student.answers[question.name])
            _take_written_mark(student, question, own, version)
            if all(row["version"] != version for row in own):
                values = question.name, as_text(student.author), question.written_points
                added[values] = dict(zip(COLUMNS, [*values, "", "", version], strict=True))
    if added:
        ends_a_line = read_text(sheet).endswith("\n")
        with sheet.open("a", encoding="utf-8", newline="") as file:
            file.write("" if ends_a_line else "\r\n")
            csv.DictWriter(file, heading, delimiter=separator).writerows(added.values())
    return warnings


def _version(answer: str) -> str:
    return "v" + hashlib.sha256(answer.encode()).hexdigest()[:6]


def _authors(row: dict[str, str], answers: dict[str, str]) -> set[str]:
    """Whose answer a row marks. Where its name has stood for several, the version tells."""
    named = {author for author in answers if as_text(author).strip() == row["student"]}
    unchanged = {author for author in answers if _version(answers[author]) == row["version"]}
    fitting = named & unchanged or unchanged or named or set(answers)
    # The same words earn the same mark. No words may be a PDF, which the teacher marked by eye.
    same_words = any(answers[author] for author in unchanged)
    return fitting if len(fitting) == 1 or same_words else set()


def _key(name: str) -> str:
    """A spreadsheet may drop the apostrophe before a formula, and the zeros before a number."""
    return name.strip().lstrip("'0")


def _take_written_mark(
    student: Student, question: Question, rows: list[dict[str, str]], version: str
) -> None:
    """The last mark for this version of the answer counts, or else the last for another."""
    rows = sorted(rows, key=lambda row: row["version"] == version)
    if (mark := _last_mark(student, question.name, rows, question.written_points)) is None:
        return
    student.written_marks[question.name] = mark
    if not any(row["mark"] and row["version"] == version for row in rows):
        student.has_old_mark = True
        student.notes.append(
            f"The written answer to {question.name} changed after you marked it. "
            "The old mark counts until you fill in its new row."
        )


def _last_mark(
    student: Student, name: str, rows: list[dict[str, str]], most: float
) -> float | None:
    """The last mark in the rows, if it is valid. The student gets the last comment."""
    if comments := [row["comment"] for row in rows if row["comment"]]:
        student.comments[name] = comments[-1]
    if not (marks := [row["mark"] for row in rows if row["mark"]]):
        return None
    if 0 <= as_number(marks[-1]) <= most:
        return as_number(marks[-1])
    student.notes.append(
        f"The mark {marks[-1]!r} for {name} is not counted: it must be a number from 0 to {most:g}."
    )
    return None


def table(students: list[Student], assignment: Assignment) -> pd.DataFrame:
    columns: dict[str, object] = {}
    for question in assignment.questions:
        if question.tests:
            columns[question.name] = [s.code_marks.get(question.name, math.nan) for s in students]
    for question in assignment.written:
        marks = [s.written_marks.get(question.name, math.nan) for s in students]
        columns[question.name.replace("Question", "Written")] = marks
    columns["total"] = [math.nan if s.total is None else s.total for s in students]
    columns["left to mark"] = [len(s.answers) - len(s.written_marks) for s in students]
    columns["problem"] = [s.problem or None for s in students]
    columns["note"] = [" ".join(dict.fromkeys(s.notes)) or None for s in students]
    if any(s.team for s in students):
        columns["team"] = [s.team or None for s in students]
    if any(s.listed_as for s in students):
        columns["listed as"] = [s.listed_as or None for s in students]
    return pd.DataFrame(columns, pd.Index([s.name for s in students], name="student"))


def write_table(marks: pd.DataFrame, target: Path) -> None:
    safe = marks.reset_index().map(lambda v: as_text(v) if isinstance(v, str) else v)
    safe.to_csv(target, index=False, encoding=EXCEL, float_format="%g")
