"""The hidden tests under otter. A grader carries this file, and runs it in the notebook."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import nbformat
from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from .examiner import Examiner, Setting, advice, replaced
else:
    # The grader's files lie side by side, in no package.
    from examiner import Examiner, Setting, advice, replaced

TESTS = json.loads(Path(__file__).with_name("hidden_tests.json").read_text(encoding="utf-8"))


def _examiner() -> Examiner:
    """otter keeps only the names that a notebook ends with, so its cells run once more."""
    shell: Any = get_ipython()
    notebook = shell.user_ns
    # Any younger notebook was written by the student's own code.
    submission = min(Path(__file__).parent.glob("*.ipynb"), key=lambda path: path.stat().st_mtime)
    examiner = Examiner(Setting(*TESTS["setting"]), notebook)
    with replaced(notebook, {k: v for k, v in notebook.items() if k in shell.user_ns_hidden}):
        for cell in nbformat.read(submission, as_version=4).cells:
            if cell.cell_type == "markdown":
                examiner.read(cell.source)
            elif cell.cell_type == "code":
                with suppress(Exception, SystemExit):
                    exec(shell.transform_cell(cell.source), notebook)
        ending = dict(notebook)
    notebook.update(ending)
    return examiner


@cache
def results() -> dict[str, list[tuple[bool, str]]]:
    """For each question's tests, in order: whether it passed, and what the student is told."""
    examiner = _examiner()
    found: dict[str, list[tuple[bool, str]]] = {}
    for question, tests in TESTS["questions"].items():
        for code, _, names in tests:
            fault, remark = examiner.test(code, question)
            blanks = [name for name in names if examiner.is_blank(name, question)]
            words = [*(advice(fault, names, blanks) if fault else []), remark]
            found.setdefault(question, []).append((not fault, " ".join(words).strip()))
    # otter's own last cell runs among the student's names, and needs Python's `open`.
    examiner.notebook.pop("open", None)
    return found
