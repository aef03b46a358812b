"""Tables of text that display in a notebook and print in a terminal."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from itertools import groupby
from numbers import Integral, Real
from typing import Any

import pandas as pd

from ._rounding import check_digits, fixed
from ._style import colour

MOST_ROWS = 60
# These classes keep MathJax from reading a label's dollar signs as maths.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Cells that are already text. Headers named in `hypotheses` get that hypothesis's colour."""

    cells: pd.DataFrame
    caption: str = ""
    hypotheses: Sequence[Hashable] = ()

    def __repr__(self) -> str:
        lines = [self.caption, *self.cells.to_string().splitlines()]
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def _repr_html_(self) -> str:
        caption = f'<caption style="caption-side:top">{escape(self.caption)}</caption>'
        return (
            f'<div class="bn-table {NO_MATHS}" style="overflow-x:auto" tabindex="0"><table>'
            f"{caption if self.caption else ''}\n<thead>{self._head()}</thead>\n"
            f"<tbody>{self._body()}</tbody></table></div>"
        )

    def _head(self) -> str:
        columns, rows = self.cells.columns, []
        for level in range(columns.nlevels):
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

    def _header(self, label: Hashable, scope: str, span: int = 1) -> str:
        if label == "":
            return "<td></td>" * span
        swatch = ""
        if label in (hypotheses := list(self.hypotheses)):
            swatch = (
                '<span style="display:inline-block;width:.7em;height:.7em;margin-right:.35em;'
                f'background:{colour(hypotheses.index(label))}"></span>'
            )
        wide = f' colspan="{span}"' if span > 1 else ""
        return f'<th scope="{scope}"{wide}>{swatch}{escape(str(label))}</th>'


class Page:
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


def show(
    table: pd.DataFrame | pd.Series, digits: int = 3, *, percent: bool = False, caption: str = ""
) -> Table:
    """Display a DataFrame or Series in full, rounded half up.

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
    check_digits(digits)
    if isinstance(table, pd.Series):
        table = table.to_frame("" if table.name is None else table.name)

    def text(cell: Any) -> str:
        if pd.api.types.is_scalar(cell) and pd.isna(cell):
            return ""
        if isinstance(cell, Real | Decimal) and not isinstance(cell, Integral):
            number: Any = cell
            return fixed(number, digits, percent) if math.isfinite(number) else str(cell)
        return str(cell)

    is_worksheet = list(table.columns) == ["prior", "likelihood", "joint", "posterior"]
    return Table(table.astype(object).map(text), caption, list(table.index) if is_worksheet else ())
