"""Where a mark goes in Moodle's grading worksheet and in Canvas's gradebook, and out of what."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .class_list import ClassList
from .names import letters
from .sheets import as_number, cell
from .student import Student

MOODLE_NEEDS = ["Identifier", "Grade", "Last modified (grade)"]
# What each importer needs to find a student's grade, and the name for the teacher to read.
IDENTIFYING = {
    "moodle": "Identifier, Full name, Last modified (grade)",
    "canvas": "Student, LastName, FirstName, ID, SIS User ID, SIS Login ID, Integration ID, "
    "Root Account, Section",
}
# Canvas heads an assignment's column with its title and its number.
CANVAS_COLUMN = re.compile(r"(?P<title>.*)\s\((?P<number>\d+)\)")
CANVAS_CELLS = {
    "EX": "Canvas has them excused",
    "N/A": "Canvas takes no mark for them: it is not assigned to them, or is still anonymous",
}


class Column(NamedTuple):
    position: int
    maximum: float | None
    # Given a student and their row: why the platform should get no mark, or "".
    obstacle: Callable[[Student, list[str]], str]


def find_column(sheet: ClassList, assignment: str, wanted: str) -> Column:
    """The column for this assignment's marks. Any doubt is a ValueError that says what to do."""
    return _moodle(sheet) if sheet.platform == "moodle" else _canvas(sheet, assignment, wanted)


def identifying_columns(sheet: ClassList) -> list[int]:
    titles = set(map(letters, IDENTIFYING[str(sheet.platform)].split(",")))
    return [position for position, title in enumerate(sheet.heading) if letters(title) in titles]


def _moodle(sheet: ClassList) -> Column:
    if missing := [title for title in MOODLE_NEEDS if title not in sheet.heading]:
        raise ValueError(
            f"The worksheet has no column {missing[0]!r}. "
            "Set your language in Moodle to English, both to download and to upload it."
        )
    titles = [title.strip().lower() for title in sheet.heading]

    def read(row: list[str], title: str) -> str:
        return cell(row, titles.index(title)) if title in titles else ""

    if "scale" in titles:
        raise ValueError("Moodle grades this assignment on a scale. Set its grade type to Point.")
    numbers = {person.row: person.id for person in sheet.people}

    def obstacle(student: Student, row: list[str]) -> str:
        # Moodle numbers the participants anew for each assignment, and skips old numbers.
        has_own_number = student.platform == "moodle" and not student.team
        if has_own_number and student.row is not None and student.id != numbers[student.row]:
            return "the download has another number for them. Is it this assignment's worksheet?"
        if read(row, "grade can be changed").lower() == "no":
            return "Moodle has locked their grade"
        return ""

    maxima = {_maximum(read(sheet.rows[row], "maximum grade")) for row in numbers}
    if len(maxima) > 1:
        raise ValueError("The worksheet's rows differ in their maximum grade. Download it again.")
    return Column(sheet.heading.index("Grade"), next(iter(maxima), None), obstacle)


def _canvas(sheet: ClassList, assignment: str, wanted: str) -> Column:
    points = next((row for row in sheet.rows if cell(row, 0) == "Points Possible"), [])
    columns = {
        position: column
        for position, title in enumerate(sheet.heading)
        if (column := CANVAS_COLUMN.fullmatch(title.strip()))
        and not cell(points, position).startswith("(")  # "(read only)", in the site's language
    }
    if wanted:
        fitting = [
            position
            for position, column in columns.items()
            if _words(wanted) in map(_words, (column[0], column["title"], column["number"]))
        ]
    else:
        # Even the only column may be another assignment's, in an export that is too old.
        number, _, name = assignment.partition("-")
        fitting = [
            position
            for position, column in columns.items()
            if _words(name or number) in _words(column["title"])
            or re.match(rf" assignment 0*{re.escape(number)} (?!\d)", _words(column["title"]))
        ]
    if not columns:
        raise ValueError("The gradebook has no assignment's column. Export it from Canvas again.")
    if len(fitting) != 1:
        doubt = f"{len(fitting)} of the gradebook's columns fit {wanted or assignment!r}."
        choices = "".join(f"\n  {column[0]}" for column in columns.values())
        raise ValueError(f'{doubt} Name one with COLUMN="...", or --column without make:{choices}')
    [position] = fitting
    return Column(
        position,
        _maximum(cell(points, position)),
        lambda _, row: CANVAS_CELLS.get(cell(row, position).upper(), ""),
    )


def _words(text: str) -> str:
    """In lower case and without punctuation. Each word has a space on both sides."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


def _maximum(text: str) -> float | None:
    if not text:
        return None
    maximum = as_number(text) if re.fullmatch(r"\d+([.,]\d+)?", text) else 0
    if not maximum:
        raise ValueError(
            f"The class list gives {text!r} as the assignment's maximum. "
            "Set a positive number on the platform, and download the list again."
        )
    return maximum
