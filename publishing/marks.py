"""Grade a folder of submitted notebooks, and write one table of marks."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
import pandas as pd

from .graders import PRODUCTS, otter

MOST_SECONDS = 900


def grade(submission: Path, grader: Path) -> dict[str, float]:
    """The marks for each question that has hidden tests. This runs the student's code."""
    notebook = nbformat.read(submission, as_version=4)
    # The student's kernel may have a name that this machine does not know.
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(notebook, Path(folder, "submission.ipynb"))
        arguments = "run", "submission.ipynb", "--autograder", grader.resolve()
        otter(*arguments, folder=folder, timeout=MOST_SECONDS)
        results = json.loads(Path(folder, "results.json").read_text("utf-8"))
    marks = {test["name"]: test["score"] for test in results["tests"] if "score" in test}
    if not marks:
        raise RuntimeError("The notebook stopped before the tests could run.")
    return marks


def table_of_marks(submissions: Path, grader: Path) -> pd.DataFrame:
    """A row per notebook. One that cannot be graded gets a reason, and no marks."""
    rows: dict[str, dict[str, object]] = {}
    for submission in sorted(submissions.glob("*.ipynb")):
        try:
            marks = grade(submission, grader)
            rows[submission.stem] = {**marks, "total": sum(marks.values())}
        except (
            ValueError,
            RuntimeError,
            nbformat.ValidationError,
            subprocess.TimeoutExpired,
        ) as error:
            rows[submission.stem] = {"problem": str(error).strip().splitlines()[-1]}
    return pd.DataFrame(rows.values(), pd.Index(rows, name="student"))


def main(assignment: str, submissions: str) -> None:
    graders = sorted(PRODUCTS.glob(f"graders/{assignment}*.zip"))
    if len(graders) != 1 or not any(Path(submissions).glob("*.ipynb")):
        raise SystemExit(
            "Name one assignment and a folder with notebooks in it, as in: "
            "make marks ASSIGNMENT=1 SUBMISSIONS=../handed-in"
        )
    table = table_of_marks(Path(submissions), graders[0])
    target = PRODUCTS / f"marks-{graders[0].stem}.csv"
    table.to_csv(target)
    print(table.to_string(na_rep=""), f"Wrote {target.relative_to(PRODUCTS.parents[1])}", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
