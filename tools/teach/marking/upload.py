"""The way back: the finished totals as the platform imports them, and the feedback."""

import csv
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

from .assignment import Assignment
from .class_list import ClassList
from .gradebook import Column, find_column, identifying_columns
from .reports import as_file, feedback_name, shared_page
from .sheets import as_number, cell
from .student import Student

# The students' names, by the reason why they were left out.
LeftOut = dict[str, list[str]]


def upload_files(assignment: Assignment, products: Path) -> tuple[Path, Path]:
    """The paths of the marks and of the feedback."""
    return products / f"upload-{assignment.name}.csv", products / f"upload-{assignment.name}.zip"


def write_uploads(
    students: list[Student], assignment: Assignment, sheet: ClassList, products: Path, wanted: str
) -> list[str]:
    """Write each file that has something finished to hold. Returns what to tell the teacher."""
    if not sheet.platform:
        return [
            "Nothing to upload: the class list is neither Moodle's grading worksheet "
            "nor Canvas's gradebook."
        ]
    try:
        column = find_column(sheet, assignment.name, wanted)
    except ValueError as doubt:
        return [f"Nothing to upload. {doubt}"]
    marks, feedback = upload_files(assignment, products)
    report = [
        *_write_marks(students, assignment, sheet, column, marks),
        *_write_feedback(
            [s for s in students if s.platform == sheet.platform], assignment, feedback
        ),
    ]
    if sheet.platform == "moodle" and feedback.exists():
        report.append("Upload the marks first: Moodle skips them if the feedback goes before.")
    return report


def _unfinished(student: Student, assignment: Assignment) -> str:
    if not student.entries:
        return "nothing was handed in"
    if student.problem and any(
        q.tests and q.name not in student.code_marks for q in assignment.questions
    ):
        return "no code was marked by tests, so each question needs a row such as 'Code 3'"
    if student.in_doubt:
        return "it is in doubt who they are"
    if len(student.written_marks) < len(student.answers):
        return "written answers are left to mark"
    if student.has_old_mark:
        return "a written answer changed after you marked it"
    return ""


def _write_marks(
    students: list[Student], assignment: Assignment, sheet: ClassList, column: Column, target: Path
) -> list[str]:
    # Any other cell would overwrite what has been entered on the platform since the export.
    kept = identifying_columns(sheet)
    full = assignment.full_marks
    maximum = column.maximum or full
    left_out: LeftOut = defaultdict(list)
    rows, remarks = [], []
    for student in students:
        if student.row is None:
            left_out["they are not on the class list"].append(student.name)
            continue
        row = sheet.rows[student.row]
        if reason := _unfinished(student, assignment) or column.obstacle(student, row):
            left_out[reason].append(student.name)
            continue
        # Both platforms read a decimal point in any language, and show two decimals.
        mark = f"{(student.total or 0) * maximum / full:.2f}"
        old = cell(row, column.position)
        if old and as_number(old) != float(mark):
            remarks.append(f"  {student.name} had {old}, and now gets {mark}.")
        if sheet.platform == "moodle" and not float(mark):
            remarks.append(f"  Moodle may skip a 0. Enter it by hand for {student.name}.")
        rows.append([*(cell(row, position) for position in kept), mark])
    if not rows:
        return ["No marks to upload yet.", *_report(left_out)]
    # Both read commas and plain UTF-8 with no setting, whatever a spreadsheet made of the file.
    with target.open("w", encoding="utf-8", newline="") as file:
        heading = [sheet.heading[position] for position in (*kept, column.position)]
        csv.writer(file).writerows([heading, *rows])
    scale = f"out of {full:g}" if maximum == full else f"scaled from {full:g} to {maximum:g}"
    return [
        f"{target.name} has marks for {len(rows)} of {len(students)} students, {scale}, "
        f"in the column {sheet.heading[column.position]!r}.",
        *remarks,
        *_report(left_out),
    ]


def _write_feedback(students: list[Student], assignment: Assignment, target: Path) -> list[str]:
    if not students:
        return ["No feedback to upload: that needs the platform's own download."]
    teams: dict[str | None, list[Student]] = defaultdict(list)
    for student in students:
        teams[feedback_name(student, assignment)].append(student)
    left_out: LeftOut = defaultdict(list)
    files = {}
    for name, team in teams.items():
        # The report on the marks has named the others already.
        finished = [student.name for student in team if not _unfinished(student, assignment)]
        page = shared_page(team, assignment) if len(finished) == len(team) else None
        if name is None:
            left_out["the platform could not tell whose folder it is"] += finished
        elif page:
            files[name] = as_file(name, page)
        else:
            left_out["a team gets one page, and its members' marks or comments differ"] += finished
    if not files:
        return ["No feedback to upload yet.", *_report(left_out)]
    with ZipFile(target, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return [f"{target.name} has the feedback for the finished submissions.", *_report(left_out)]


def _report(left_out: LeftOut) -> list[str]:
    return [f"  Left out ({why}): {'; '.join(names)}" for why, names in left_out.items() if names]
