"""Could a claim fail? The values that it reads are disturbed until it does.

Like `in_kernel`, this runs in a notebook's kernel. Nothing in the notebook is changed.
"""

import ast
import builtins
import copy
import re
import runpy
import warnings
import zlib
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

CODE_NAMES = runpy.run_path(str(Path(__file__).parents[1] / "publish" / "code_names.py"))
names_read, names_set = CODE_NAMES["names_read"], CODE_NAMES["names_set"]
TRIALS = 300
# These modules and functions hold none of the notebook's data. Their arguments are disturbed.
PLAIN_FUNCTIONS = {"np", "numpy", "pd", "pandas", "math", *dir(builtins)}
# Other positive values stay positive, so that `width > 0` cannot fail, but `gap > 0` can.
SIGNED = re.compile(r" - |diff|corr|cov\b|\blog|coef|weight|skew|slope")
COLLECTIONS = (list, tuple, set, frozenset)


def can_fail(condition: str, scope: dict[str, Any], definitions: list[str]) -> bool:
    """`definitions` is code that says how the names of the scope were computed."""
    reader = _DisturbingReader(_signed_names(definitions))
    tree = ast.fix_missing_locations(reader.visit(ast.parse(condition, mode="eval")))
    code, scope = compile(tree, "<claim>", "eval"), {**scope, "_read": reader.read}
    with warnings.catch_warnings(action="ignore"):
        for reader.trial in range(TRIALS):
            # An error does not show that the claim can be false.
            with suppress(Exception):
                if not eval(code, scope):
                    return True
    return False


def _signed_names(definitions: list[str]) -> set[str]:
    signed: set[str] = set()
    for code in definitions:
        with suppress(SyntaxError):
            for node in ast.walk(ast.parse(code)):
                if isinstance(node, ast.Assign | ast.FunctionDef) and _is_signed(node, signed):
                    # `gaps["a"] = ...` sets no name, but makes `gaps` signed.
                    signed.update(names_set(node), *map(names_read, getattr(node, "targets", [])))
    return signed


def _is_signed(node: ast.AST, signed: set[str]) -> bool:
    # 1 - p is a probability too, so it does not count as a difference.
    text = re.sub(r"\b1 - ", "", ast.unparse(node))
    return bool(SIGNED.search(text) or names_read(node) & signed)


class _DisturbingReader(ast.NodeTransformer):
    """Rewrites `model.scores["a"].mean()` as a call of `read` with the steps of that chain."""

    def __init__(self, signed: set[str]) -> None:
        self.signed, self.trial = signed, 0
        self.known: dict[tuple, tuple] = {}

    def visit_chain(self, node: ast.expr) -> ast.AST:
        links = [node]
        while isinstance(links[0], ast.Attribute | ast.Subscript | ast.Call):
            links.insert(0, getattr(links[0], _inner_field(links[0])))
        root = links[0]
        if not isinstance(root, ast.Name) or root.id in PLAIN_FUNCTIONS:
            return self.generic_visit(node)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            return node
        texts = [ast.unparse(link) for link in links]
        steps = [f"({texts[0]!r}, (), lambda _: {root.id}, None)"]
        for text, link in zip(texts[1:], links[1:], strict=True):
            inputs = "".join(f"{name}, " for name in sorted(names_read(link)))
            step = copy.deepcopy(link)
            # The context Store keeps `visit_chain` from rewriting this placeholder.
            setattr(step, _inner_field(step), ast.Name("_", ast.Store()))
            plain, reading = ast.unparse(step), ast.unparse(self.generic_visit(step))
            steps.append(f"({text!r}, ({inputs}), lambda _: {plain}, lambda _: {reading})")
        call = f"_read([{', '.join(steps)}], {_is_signed(node, self.signed)})"
        return ast.parse(call, mode="eval").body

    visit_Name = visit_Attribute = visit_Subscript = visit_Call = visit_chain

    def read(self, steps: list[tuple], is_signed: bool) -> Any:
        """Follow the chain, and disturb its first plain value. A trial repeats the same change."""
        value, is_disturbed = None, False
        for text, inputs, step, reading_step in steps:
            if is_disturbed:
                value = reading_step(value)
            elif not inputs:
                value = step(value)
            else:
                # A step may fit a model, so it is not repeated. The inputs are kept for their ids.
                key = (text, *map(id, inputs))
                if key not in self.known:
                    self.known[key] = step(value), inputs
                value = self.known[key][0]
            if not is_disturbed and (_is_plain(value) or text == steps[-1][0]):
                random = np.random.default_rng([self.trial, zlib.crc32(text.encode())])
                is_disturbed = True
                if random.random() < 0.7:
                    value = _disturbed(value, random, is_signed)
        return value


def _inner_field(link: ast.AST) -> str:
    """The field of a chain's link that holds the links before it."""
    return "func" if isinstance(link, ast.Call) else "value"


def _is_plain(value: Any) -> bool:
    if type(value) in (dict, Counter):
        return all(map(_is_plain, value.values()))
    if type(value) in COLLECTIONS:
        return all(map(_is_plain, value))
    if isinstance(value, np.ndarray | pd.Series | pd.DataFrame | pd.Index):
        return not value.size or _is_plain(np.asarray(value).flat[0])
    return value is None or isinstance(value, Real | Decimal | str | np.generic)


def _disturbed(value: Any, random: np.random.Generator, is_signed: bool) -> Any:
    if type(value) in (dict, Counter):
        keys = list(value)
        items = _disturbed(list(value.values()), random, is_signed)
        return type(value)(dict(zip([*keys, "another"], items, strict=False)))
    if type(value) in COLLECTIONS:
        items = [_disturbed(item, random, is_signed) for item in value]
        return type(value)(_resized(items, random) if random.random() < 0.3 else items)
    if isinstance(value, pd.Series | pd.DataFrame):
        return _disturbed_table(value, random, is_signed)
    if isinstance(value, np.ndarray | pd.Index):
        cells = np.asarray(value)
        if cells.ndim and random.random() < 0.2:
            cells = np.array(_resized(list(cells), random))
        cells = _disturbed_cells(cells, random, is_signed)
        return pd.Index(cells) if isinstance(value, pd.Index) else cells
    if sparse.issparse(value):
        other = value.tocsr(copy=True)
        other.data = _disturbed_cells(other.data, random, is_signed)
        return other
    if isinstance(value, bool | np.bool_):
        return not value
    if isinstance(value, Real | Decimal):
        number = np.array(value if isinstance(value, Integral) else float(value))
        return _disturbed_cells(number, random, is_signed).item()
    return "another"


def _resized(items: list, random: np.random.Generator) -> list:
    """Shorter or longer, but not empty unless there was a single item."""
    if not items:
        return [1]
    sizes = [len(items) - 1, 1, len(items) + 1, len(items) * int(random.integers(2, 10))]
    return [items[i % len(items)] for i in range(random.choice(sizes))]


def _disturbed_table(
    table: pd.Series | pd.DataFrame, random: np.random.Generator, is_signed: bool
) -> pd.Series | pd.DataFrame:
    if not len(table):
        return table.reindex([0])
    if random.random() < 0.3:
        axis = random.integers(table.ndim)
        return table.take(_resized(list(range(table.shape[axis])), random), axis=axis)
    if isinstance(table, pd.Series):
        cells = _disturbed_cells(table.to_numpy(), random, is_signed)
        return pd.Series(cells, table.index, name=table.name)
    columns = [_disturbed_table(column, random, is_signed) for _, column in table.items()]
    columns = [np.resize(column.to_numpy(), len(table)) for column in columns]
    return pd.DataFrame(dict(enumerate(columns)), table.index).set_axis(table.columns, axis=1)


def _disturbed_cells(cells: np.ndarray, random: np.random.Generator, is_signed: bool) -> np.ndarray:
    """Some of the cells are changed, or take the values of others."""
    if not cells.size:
        return cells
    flat, way = cells.ravel(), random.random()
    if cells.size > 1 and way < 0.3:
        other = random.permutation(flat) if way < 0.15 else np.full_like(flat, random.choice(flat))
    elif cells.dtype.kind in "iuf":
        other = _other_numbers(flat, random, is_signed or bool((flat < 0).any()))
    elif cells.dtype.kind == "b":
        other = np.full_like(flat, way < 0.65)
    else:
        other = np.array([_disturbed(cell, random, is_signed) for cell in flat], dtype=object)
    changed = random.random(flat.size) < (random.choice([0.5, 1]) if cells.size > 1 else 1)
    return np.where(changed, other, flat).reshape(cells.shape)


def _other_numbers(numbers: np.ndarray, random: np.random.Generator, is_signed: bool) -> np.ndarray:
    size = random.choice([1, numbers.size])
    factor, way = 10 ** random.uniform(-3, 3, size), random.random()
    if numbers.dtype.kind == "f":
        other = numbers * factor if way < 0.7 else random.random(numbers.size)
    elif way < 0.7:
        # A count may be the size of a job, so it grows less. Only a step takes it to zero.
        other = np.ceil(abs(numbers) * np.minimum(factor, 30)).astype(int)
    else:
        other = abs(numbers.astype(int) + random.choice([-1, 1], size))
    return other * random.choice([-1, 1], size) if is_signed else other
