"""Mark a class's download: a table of marks, the written answers, and feedback for each student."""

import argparse
import shutil
from pathlib import Path

import pandas as pd

from ..publish import PRODUCTS, ROOT, print_in_utf8
from . import marking

MARKS = ROOT / "marks"
USAGE = "make marks ASSIGNMENT=1 SUBMISSIONS=../handed-in"


def mark_class(
    submissions: Path,
    grader: Path,
    products: Path,
    class_list: Path | None = None,
    seconds: float | None = None,
    column: str = "",
) -> pd.DataFrame:
    """Write all that marking gives into `products`, and report on it. This runs their code."""
    assignment = marking.read_assignment(grader)
    # First of all, so that a run which stops early leaves no old marks to upload.
    for stale in marking.upload_files(assignment, products):
        if stale.resolve() in (submissions.resolve(), class_list and class_list.resolve()):
            raise ValueError(f"Each run replaces {stale.name}. Give the platform's own file.")
        stale.unlink(missing_ok=True)
    students = marking.read_download(submissions, assignment)
    if not students:
        raise ValueError(f"There is nothing in {submissions}.")
    if class_list:
        students = marking.match_class_list(students, class_list)
    name = assignment.name
    marking.run_class(students, assignment, products / f"results-{name}", seconds)
    written = products / f"written-{name}.csv"
    for warning in marking.merge_written_marks(students, assignment, written):
        print(warning)
    marking.write_answers_page(students, assignment, written.with_suffix(".html"))
    marking.write_feedback(students, assignment, products / f"feedback-{name}")
    table = marking.table(students, assignment)
    marking.write_table(table, products / f"marks-{name}.csv")
    print(table.loc[:, :"left to mark"].to_string(na_rep="", float_format="{:g}".format), "\n")
    for student, remarks in table[["problem", "note"]].dropna(how="all").iterrows():
        print(f"{student}:", *remarks.dropna())
    print(
        f"\nIn {products}:",
        f"marks-{name}.csv has the marks so far. Every run rewrites it.",
        f"written-{name}.html has the written answers. {table['left to mark'].sum()} are unmarked.",
        f"written-{name}.csv takes your marks for them, and for code in a row such as 'Code 3'.",
        f"feedback-{name} has a page for each student.\n",
        sep="\n  ",
    )
    if class_list:
        sheet = marking.read_class_list(class_list)
        print(*marking.write_uploads(students, assignment, sheet, products, column), sep="\n")
    elif column:
        print("Nothing to upload: that needs a class list.")
    return table


def main(
    assignment: str,
    submissions: str,
    class_list: str = "",
    seconds: float | None = None,
    column: str = "",
) -> None:
    graders = sorted(PRODUCTS.glob(f"graders/{assignment}*.zip"))
    if not any(PRODUCTS.glob("graders/*.zip")):
        raise SystemExit("Build the graders first, with: python -m tools.teach.graders")
    if len(graders) != 1 or not submissions:
        raise SystemExit(f"Name one assignment, and a folder or a zip, as in: {USAGE}")
    if seconds is not None and not 0 < seconds < 10**6:
        raise SystemExit("The limit for a cell must be a positive number of seconds.")
    listed = Path(class_list) if class_list else None
    sheet = f"written-{graders[0].stem}.csv"
    try:
        MARKS.mkdir(exist_ok=True)
        # Earlier versions kept the teacher's sheet beside the graders.
        if (PRODUCTS / sheet).exists() and not (MARKS / sheet).exists():
            print(f"Your sheet has moved to {shutil.move(PRODUCTS / sheet, MARKS / sheet)}.")
        mark_class(Path(submissions), graders[0], MARKS, listed, seconds, column)
    except PermissionError as error:
        raise SystemExit(
            f"{error}\nIf the file is open in another program, close it, and run this again."
        ) from None
    except (ValueError, OSError) as error:
        raise SystemExit(str(error)) from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The same command goes on from here.") from None


if __name__ == "__main__":
    print_in_utf8()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", help="its number")
    parser.add_argument("submissions", help="the download, as a folder or a zip")
    parser.add_argument("--class-list", default="", help="a CSV file, or a name on each line")
    parser.add_argument("--seconds", type=float, help="how long one cell may run")
    parser.add_argument("--column", default="", help="the assignment's column in Canvas's export")
    main(**vars(parser.parse_args()))
