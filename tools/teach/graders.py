"""Write each assignment's student copy, and an otter grader from its hidden tests."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

import nbformat

from ..publish import PRODUCTS, ROOT, SOURCES, address, student_notebook, write_wheel
from .marking import HANDOUT, SOURCE, Assignment, parse_assignment

# Where Gradescope unpacks the files that a grader carries.
CARRIED = "/autograder/source/files"
MARKING = Path(__file__).with_name("marking")
# Without these, otter reports that "all" of no public tests passed. With them, a student sees
# each question's result once the marks are published.
CONFIG = {"show_hidden": True, "force_public_test_summary": False}
HEADER = """\
from in_otter import results
from otter.test_files import test_case

OK_FORMAT = False
name = {name!r}
found = results()[name]
"""
# otter shows a student the line that fails, so no hidden test's code may stand here.
CASE = """
passed_{number}, message = found[{number}]

@test_case(points={points}, hidden=True, success_message=message or None, failure_message=message)
def test_{number}():
    assert passed_{number}, "no marks for this test"
"""


def build(source: Path, products: Path, wheel: Path) -> tuple[Path, Path]:
    """The paths of the student's copy and of the grader, which carries the package's wheel."""
    notebook = nbformat.read(source, as_version=4)
    handout = products / "student" / source.name
    grader = products / "graders" / f"{source.stem}.zip"
    for product in (handout, grader):
        product.parent.mkdir(parents=True, exist_ok=True)
    copy = student_notebook(source, address())
    nbformat.write(copy, handout)
    with tempfile.TemporaryDirectory() as folder:
        carried = _write_tests(parse_assignment(source.stem, notebook, copy), Path(folder))
        shutil.copy(wheel, folder)
        Path(folder, "requirements.txt").write_text(f"{CARRIED}/{wheel.name}\n", encoding="utf-8")
        otter("generate", "--output-path", grader.resolve(), wheel.name, *carried, folder=folder)
    with ZipFile(grader, "a") as archive:
        archive.writestr(SOURCE, nbformat.writes(notebook))
        archive.write(handout, HANDOUT)
    return handout, grader


def _write_tests(assignment: Assignment, folder: Path) -> list[str]:
    """Write what `otter generate` reads, and return the names of the files to carry."""
    tests = {question.name: question.tests for question in assignment.questions if question.tests}
    files = {
        "hidden_tests.json": json.dumps({"setting": assignment.setting, "questions": tests}),
        **{name: (MARKING / name).read_text("utf-8") for name in ("examiner.py", "in_otter.py")},
    }
    carried = list(files)
    files["otter_config.json"] = json.dumps(CONFIG)
    for position, name in enumerate(tests):
        cases = [CASE.format(points=test.points, number=n) for n, test in enumerate(tests[name])]
        files[f"tests/q{position:02}.py"] = HEADER.format(name=name) + "".join(cases)
    (folder / "tests").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return carried


def otter(*arguments: str | Path, folder: str) -> None:
    """Run otter in a folder, and show what it printed only if it fails."""
    command = [sys.executable, "-X", "utf8", "-m", "otter", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise RuntimeError(f"otter {arguments[0]} failed:\n{done.stderr}")


if __name__ == "__main__":
    # An argument picks one assignment by its number.
    with tempfile.TemporaryDirectory() as wheels:
        package = write_wheel(Path(wheels))
        for source in sorted(SOURCES.glob(f"{''.join(sys.argv[1:2])}*.ipynb")):
            built = build(source, PRODUCTS, package)
            print(*(path.relative_to(ROOT) for path in built))
