"""The package as a whole: its wheel, its layers and its reference."""

import ast
import inspect
import json
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest

import bayesnotes as bn

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "basics": set(),
    "display": {"basics"},
    "columns": {"basics"},
    "belief": {"basics", "display"},
    "data": {"basics", "columns"},
    "inputs": {"basics", "columns", "belief"},
    "naive_bayes": {"basics", "display", "columns", "belief", "inputs"},
    "experiments": {"basics", "display", "columns", "belief", "inputs", "naive_bayes", "data"},
}
AWAY_FROM_THE_CHECKOUT = """
import sys
import bayesnotes as bn
assert "unpacked" in bn.__file__
bn.load_wine(), bn.load_penguins(), bn.load_messages(), bn.quoted("rainy_day")
row = {"x": 0.5, "y": 0.5}
bn.BayesTable({"a": 0.5, "b": 0.5}, {"a": row, "b": row}).interactive()._repr_html_()
print(sorted({"IPython", "sphinx", "nbformat", "pytest", "distributed"} & set(sys.modules)))
"""


def test_the_wheel_works_alone_and_without_the_toolchain(tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(ROOT / "bayesnotes", copy / "bayesnotes")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=copy, check=True, capture_output=True)
    with zipfile.ZipFile(next(copy.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "unpacked")
    command = [sys.executable, "-c", AWAY_FROM_THE_CHECKOUT]
    assert subprocess.check_output(command, cwd=tmp_path / "unpacked", text=True).strip() == "[]"


FIRST_WORKSHEET = """
import sys
import bayesnotes as bn
row = {"x": 0.5, "y": 0.5}
table = bn.BayesTable({"a": 0.5, "b": 0.5}, {"a": row, "b": row})
sheet = bn.show(bn.bayes_rule(row, row))
for shown in (table, table.show("worksheet", "x"), table.interactive(), sheet):
    repr(shown), shown._repr_html_()
table.check(0.5, "a", given="x"), bn.rate_table("x", "y").update("x").mean(), bn.quoted("rainy_day")
assert set(bn.__all__) <= set(dir(bn)) and not hasattr(bn, "NaiveBays")
print(sorted({"scipy", "sklearn", "matplotlib", "openpyxl", "joblib"} & set(sys.modules)))
"""


def test_a_bayes_table_needs_only_pandas():
    command = [sys.executable, "-c", FIRST_WORKSHEET]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "[]"


def test_a_star_imports_the_public_names():
    names = {}
    exec("from bayesnotes import *", names)
    assert names.keys() - {"__builtins__"} == set(bn.__all__)


def test_the_files_that_copies_of_earlier_chapters_read_are_there():
    for name in ("invented_birds.csv", "invented_messages.csv"):
        assert len((files("bayesnotes.data") / name).read_text("utf-8").splitlines()) > 5


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/**/*.ipynb")), ids=lambda path: path.stem)
def test_a_chapter_uses_public_names_only(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert not re.findall(r"(?:from|import) bayesnotes\.\w+", code)
    used = re.findall(r"\b(?:bn|(?<![\"'])bayesnotes)\.(\w+)", code)
    for names in re.findall(r"from bayesnotes import (\([^)]*|.*)", code):
        used += re.findall(r"(\w+)(?: as \w+)?", names)
    assert set(used) <= set(bn.__all__)


def imports(path):
    """The package's own modules that a file imports, as tuples of names."""
    here = path.relative_to(ROOT / "bayesnotes").parts
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                yield (*here[: -node.level], *name.split("."))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way_and_through_the_doors(folder):
    for path in (ROOT / "bayesnotes" / folder).rglob("*.py"):
        own = path.relative_to(ROOT / "bayesnotes").parts[:-1]
        for module in imports(path):
            assert module[0] in {folder, *MAY_IMPORT[folder]}, path
            # A private file is for its own folder, and the folders within that.
            assert module[-1][0] != "_" or module[:-1] == own[: len(module) - 1], (path, module)


@pytest.mark.parametrize("name", bn.__all__)
def test_a_public_name_has_an_example_and_a_place_in_the_reference(name):
    assert ">>>" in inspect.getdoc(getattr(bn, name))
    assert f"bayesnotes.{name}\n" in (ROOT / "book/appendix/api.md").read_text("utf-8")
