"""Tables of text, and worksheets, that display in a notebook and print in a terminal."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from ..basics import Label, Number, Stored, label_index, log_of, whole_number
from ._rounding import MOST_DIGITS, from_log, rounded, totals
from ._style import page_colour

MOST_ROWS = 60
# These classes keep MathJax from reading a label's dollar signs as maths.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
SCROLLING = files(__package__).joinpath("scrolling.css").read_text("utf-8")
# The columns, with their usual decimals.
COLUMNS = {"prior": 3, "likelihood": 3, "joint": 4, "posterior": 3}
ADD_UP_TO_ONE = ("prior", "posterior")


@dataclass(frozen=True, eq=False, repr=False)
class Table(Stored):
    """Cells that are already text. Headers named in `hypotheses` get that hypothesis's colour."""

    cells: pd.DataFrame
    caption: str = ""
    hypotheses: Sequence[Label] = ()

    def __repr__(self) -> str:
        lines = [self.caption, *self.cells.to_string().splitlines()]
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def _repr_html_(self) -> str:
        caption = f'<caption style="caption-side:top">{escape(self.caption)}</caption>'
        return (
            f'<div class="bn-table {NO_MATHS}" style="overflow-x:auto" tabindex="0"><table>'
            f"{caption if self.caption else ''}\n<thead>{self._head()}</thead>\n"
            f"<tbody>{self._body()}</tbody></table>"
            f"<style>{SCROLLING}</style></div>"
        )

    def _head(self) -> str:
        columns, rows = self.cells.columns, []
        for level, title in enumerate(columns.names):
            if title not in (None, "") and len(columns):
                corner = "<td></td>" * self.cells.index.nlevels
                rows.append(f"<tr>{corner}{self._header(title, 'col', len(columns))}</tr>")
            last = level == columns.nlevels - 1
            row = "".join(
                self._header(name, "col") if last and name is not None else "<td></td>"
                for name in self.cells.index.names
            )
            for label, run in groupby(columns.get_level_values(level)):
                span = len(list(run))
                row += (
                    self._header(label, "col") * span if last else self._header(label, "col", span)
                )
            rows.append(f"<tr>{row}</tr>")
        return "\n".join(rows)

    def _body(self) -> str:
        rows = []
        for labels, cells in zip(self.cells.index, self.cells.to_numpy(), strict=True):
            labels = labels if self.cells.index.nlevels > 1 else [labels]
            row = "".join(self._header(label, "row") for label in labels)
            row += "".join(f"<td>{escape(cell)}</td>" for cell in cells)
            rows.append(f"<tr>{row}</tr>")
        return "\n".join(rows)

    def _header(self, label: Label, scope: str, span: int = 1) -> str:
        if label == "":
            return "<td></td>" * span
        swatch = ""
        if label in (hypotheses := list(self.hypotheses)):
            swatch = (
                '<span style="display:inline-block;width:.7em;height:.7em;margin-right:.35em;'
                f'background:{page_colour(hypotheses.index(label))}"></span>'
            )
        wide = f' colspan="{span}"' if span > 1 else ""
        return f'<th scope="{scope}"{wide}>{swatch}{escape(str(label))}</th>'


class Page(Stored):
    """Tables and sentences, shown one below the other."""

    def __init__(self, *parts: Table | str) -> None:
        self._parts = parts

    def __repr__(self) -> str:
        return "\n\n".join(str(part) for part in self._parts)

    def _repr_html_(self) -> str:
        return "\n".join(
            f'<p class="{NO_MATHS}">{escape(part)}</p>'
            if isinstance(part, str)
            else part._repr_html_()
            for part in self._parts
        )


class Shown(Stored):
    """A result that a notebook and `print` both show as its `_page`."""

    def _page(self) -> Any:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self._page())

    def _repr_html_(self) -> str:
        return self._page()._repr_html_()


@dataclass(frozen=True)
class Worksheet:
    """Four columns of numbers, with a row per hypothesis."""

    hypotheses: Sequence[Label]
    prior: Sequence[Number]
    likelihood: Sequence[Number]
    joint: Sequence[Number]
    posterior: Sequence[Number]

    def to_frame(self) -> pd.DataFrame:
        """The numbers as they are, without the totals."""
        columns = {name: getattr(self, name) for name in COLUMNS}
        return pd.DataFrame(columns, label_index(self.hypotheses))

    def table(self, caption: str, digits: Mapping[str, int | None], percent: bool = False) -> Table:
        """With a Total row. A column with `digits` of None gets three significant digits."""
        cells = {}
        for name, n in (COLUMNS | dict(digits)).items():
            values = getattr(self, name)
            if n is not None and name in ADD_UP_TO_ONE:
                cells[name] = [*totals(values, n, percent), rounded(1, n, percent)]
            else:
                cells[name] = [
                    from_log(log_of(value)) if n is None else rounded(value, n, percent)
                    for value in [*values, sum(values)]
                ]
        cells["likelihood"][-1] = ""  # Their sum means nothing.
        index = label_index([*self.hypotheses, "Total"])
        return Table(pd.DataFrame(cells, index), caption, self.hypotheses)


def _is_whole_worksheet(frame: pd.DataFrame) -> bool:
    """Whether a frame with a worksheet's columns still adds up, so that its totals are true."""
    if frame.index.nlevels > 1 or not (frame.dtypes == "float64").all():
        return False
    prior, likelihood, joint, posterior = frame[list(COLUMNS)].to_numpy().T
    if not (np.isfinite(frame) & (frame >= 0)).all(axis=None) or not joint.any():
        return False
    expected = [1, *(prior * likelihood), *(joint / joint.sum())]
    return np.allclose([prior.sum(), *joint, *posterior], expected, rtol=1e-14, atol=1e-300)


def show(
    table: pd.DataFrame | pd.Series, digits: int = 3, *, percent: bool = False, caption: str = ""
) -> Table:
    """Display a DataFrame or Series in full, rounded half up.

    Only 0 itself is shown as zero: what would round to it is written like 5.6e-7 or 0.045%. So
    is 0.0005 at three decimals, where 0.001 would double it, and float error such as -1.1e-16
    (`table.round(12)` removes that).

    A worksheet from `bayes_rule` gets a Total row, unless it was cut or changed so that it does not
    add up.

    Parameters
    ----------
    table : DataFrame or Series
        Whole numbers and text are shown as they are, and a missing cell is left empty.
    digits : int
        Decimals to show.
    percent : bool
        Show 0.0705 as a percentage, with `digits` decimals.
    caption : str
        A line above the table.

    Examples
    --------
    >>> import pandas as pd
    >>> import bayesnotes as bn
    >>> bn.show(pd.Series({"Rainy day": 0.3 * 0.235}, name="joint"), 1, percent=True)
              joint
    Rainy day  7.1%
    """
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise TypeError(f"show takes a DataFrame or a Series, not {type(table).__name__}.")
    digits = whole_number(digits, "digits", most=MOST_DIGITS)
    if isinstance(table, pd.Series):
        table = table.to_frame("" if table.name is None else table.name)

    def text(cell: object) -> str:
        if pd.api.types.is_scalar(cell) and pd.isna(cell):
            return ""
        cell = float(str(cell)) if isinstance(cell, np.floating) else cell
        if isinstance(cell, float | Fraction | Decimal) and math.isfinite(cell):
            return rounded(cell, digits, percent)
        return str(cell)

    hypotheses = list(table.index) if sorted(table, key=str) == sorted(COLUMNS) else []
    if hypotheses and _is_whole_worksheet(table):
        sheet = Worksheet(hypotheses, **table.to_dict("list"))
        cells = sheet.table(caption, dict.fromkeys(COLUMNS, digits), percent).cells
        return Table(cells[table.columns].rename_axis(table.index.name), caption, hypotheses)
    return Table(table.astype(object).map(text), caption, hypotheses)
