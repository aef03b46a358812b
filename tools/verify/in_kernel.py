"""What runs inside a notebook's own kernel. It adds no name to the notebook."""

import base64
import json
import runpy
import warnings
import zlib
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from IPython import get_ipython
from matplotlib import colors, ticker
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.category import StrCategoryLocator
from matplotlib.figure import Figure

LOAD = f"__import__('runpy').run_path({__file__!r})"
PREPARE = f"{LOAD}['prepare']()"
CANNOT_FAIL = "cannot fail"


@cache
def _falsify() -> dict[str, Any]:
    """The names of falsify.py. It imports pandas and SciPy, so it waits for the first claim."""
    # The kernel runs in a chapter's folder, from where this package cannot be imported.
    return runpy.run_path(str(Path(__file__).with_name("falsify.py")))


def evaluation(requests: list[list[tuple[str, str, str]]], quoted: dict[tuple, float]) -> str:
    """Code that prints the values of these requests. `quoted` has other chapters' numbers."""
    names = f"globals() | {{'in_chapter': lambda *quote: {quoted!r}[quote]}}"
    return f"print(__import__('json').dumps({LOAD}['evaluate']({requests!r}, {names})))"


def evaluate(
    requests: list[list[tuple[str, str, str]]], namespace: dict[str, Any]
) -> list[list[Any]]:
    """A number as a fraction's text, a claim as a boolean or CANNOT_FAIL, an error as a dict."""
    scope = dict(namespace)
    lines = [line for passage in requests for line in passage]
    shorthands = [f"{name} = {code}" for kind, name, code in lines if kind == "shorthand"]
    definitions = [*namespace.get("_ih", []), *shorthands]
    values = []
    for passage in requests:
        # A quiz question's givens must not hide the notebook's names from later passages.
        own = dict(scope) if any(kind == "given" for kind, *_ in passage) else scope
        values.append([_value(*line, own, definitions) for line in passage])
    return values


def _value(
    kind: str, label: str, expression: str, scope: dict[str, Any], definitions: list[str]
) -> str | bool | dict[str, str] | None:
    try:
        value = eval(expression, scope)
        if kind in ("shorthand", "given"):
            scope[label] = value
            return None
        is_boolean = isinstance(value, bool | np.bool_)
        if kind == "claim" and is_boolean:
            can_fail = _falsify()["can_fail"]
            return bool(value) and (can_fail(expression, scope, definitions) or CANNOT_FAIL)
        if kind in ("number", "copy") and isinstance(value, Real | Decimal) and not is_boolean:
            return str(Fraction(str(value)))
        raise TypeError(f"{value!r} cannot stand for a {kind}")
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def prepare() -> None:
    """Keep paths out of warnings, and have each PNG carry the data that it draws."""
    warnings.formatwarning = lambda message, category, *_, **__: f"{category.__name__}: {message}\n"
    # Cells run with a history, as in JupyterLab, but it stays out of the user's own file.
    get_ipython().history_manager.writeout_cache = lambda *_, **__: None
    print_figure = FigureCanvasBase.print_figure

    def print_with_data(canvas: FigureCanvasBase, *arguments: Any, **options: Any) -> Any:
        if options.get("format") == "png":
            data = zlib.compress(json.dumps(dict(_drawn(canvas.figure))).encode())
            options["metadata"] = {"Software": None, "drawn": base64.b64encode(data).decode()}
        return print_figure(canvas, *arguments, **options)

    FigureCanvasBase.print_figure = print_with_data  # type: ignore[method-assign, assignment]


def _drawn(figure: Figure) -> Iterator[tuple[str, list]]:
    """Named lists of numbers or of text. Nothing here depends on a font."""
    yield "text", [text.get_text() for text in figure.texts]
    yield "legends", [text.get_text() for legend in figure.legends for text in legend.get_texts()]
    for a, ax in enumerate([ax for top in figure.axes for ax in (top, *top.child_axes)], 1):
        for name, values in _axes(ax):
            if not (isinstance(values, list) and all(isinstance(v, str) for v in values)):
                numbers = np.ma.filled(np.ma.ravel(values).astype(float), np.nan)
                values = [float(f"{v:.9g}") for v in numbers]
            yield f"axes {a}, {name}", values


def _axes(ax: Any) -> Iterator[tuple[str, Any]]:
    titles = [ax.get_title(place) for place in ("left", "center", "right")]
    yield "labels", [*titles, ax.get_xlabel(), ax.get_ylabel(), ax.get_xscale(), ax.get_yscale()]
    yield "limits", [*ax.get_xlim(), *ax.get_ylim()]
    yield "legend", [text.get_text() for text in ax.get_legend().texts] if ax.get_legend() else []
    for axis in (ax.xaxis, ax.yaxis):
        formatter = axis.get_major_formatter()
        kind = next(one for one in type(formatter).__mro__ if "matplotlib" in one.__module__)
        ticks = [f"{kind.__name__} {getattr(formatter, 'xmax', '')}"]
        if isinstance(axis.get_major_locator(), ticker.FixedLocator | StrCategoryLocator):
            ticks += [label.get_text() for label in axis.get_ticklabels()]
        yield f"{axis.axis_name} ticks", ticks
    for i, line in enumerate(ax.lines):
        yield f"line {i}, x", line.get_xydata()[:, 0]
        yield f"line {i}, y", line.get_xydata()[:, 1]
        yield f"line {i}, style", [colors.to_hex(line.get_color()), line.get_linestyle()]
    for i, patch in enumerate(ax.patches):
        yield f"shape {i}", patch.get_patch_transform().transform(patch.get_path().vertices)
        yield f"shape {i}, colour", [colors.to_hex(patch.get_facecolor())]
    for i, group in enumerate(ax.collections):
        yield f"collection {i}", group.get_offsets()
        yield f"collection {i}, paths", [v for p in group.get_paths() for v in p.vertices.flat]
        yield f"collection {i}, sizes", getattr(group, "get_sizes", list)()
        shades = group.get_array()
        yield f"collection {i}, colours", group.get_facecolor() if shades is None else shades
    for i, image in enumerate(ax.images):
        yield f"image {i}", image.get_array()
        yield f"image {i}, range", [*image.get_extent(), *image.get_clim()]
    cells = [cell.get_text() for table in ax.tables for cell in table.get_celld().values()]
    yield "text", [text.get_text() for text in (*ax.texts, *cells)]
    places = [getattr(text, "xy", text.get_unitless_position()) for text in ax.texts]
    yield "text positions", [v for place in places for v in place]
