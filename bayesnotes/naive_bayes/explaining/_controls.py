"""The slider, menu or box that changes each column in a live explanation."""

import warnings

import numpy as np
import pandas as pd

from ...display import Choice, Words, cell_text
from ...inputs import Features
from ..families import SKIPPED, Categorical, Family, Text, log
from ..learning import Learned
from ._explanation import MOST_LINES

MOST_CONTROLS = 40
SLIDER_STEPS = 100


def controls_for(row: Features, learned: Learned) -> list[Choice | Words]:
    """The controls of a live explanation: one for each column, set to the row's value."""
    if len(learned.columns) > MOST_CONTROLS:
        raise ValueError(
            f"There is room for {MOST_CONTROLS} columns, not {len(learned.columns):,}. "
            "For words, fit the model on the texts themselves."
        )
    columns = map(learned.find, learned.columns)
    return [_control(family, j, _with_column_shown(row, family, j)) for family, j in columns]


def _with_column_shown(row: Features, family: Family, j: int) -> Features:
    """The reader may raise a weight of 0. Then the value is needed, if it can be read at all."""
    if row.hidden is None or not row.hidden[family.positions[j]]:
        return row
    shown = row.without(row.hidden & (np.arange(len(row.columns)) != family.positions[j]))
    try:
        with warnings.catch_warnings(action="ignore"):
            family.read(shown)
    except (TypeError, ValueError):
        return row
    return shown


def _control(family: Family, j: int, row: Features) -> Choice | Words:
    position = family.positions[j]
    if isinstance(family, Text):
        logs = {str(word): log(chances) for word, chances in family.parameters(j).items()}
        rules = family.rule_for_a_browser() | {"most": MOST_LINES}
        return Words(family.columns[j], row.texts(position)[0], logs, rules)
    cell = row.column(position).iloc[0]
    return _menu(family, j, cell) if isinstance(family, Categorical) else _slider(family, j, cell)


def _menu(family: Categorical, j: int, cell: object) -> Choice:
    levels = family.parameters(j)
    [place] = [SKIPPED] if pd.isna(cell) else family.places(j, [cell])
    chosen = 0 if place == SKIPPED else 1 + list(family.levels[j].values()).index(place)
    labels, logs = ["missing", *map(cell_text, levels)], [None, *map(log, levels.values())]
    return Choice(family.columns[j], "menu", labels, logs, chosen)


def _slider(family: Family, j: int, cell: object) -> Choice:
    """Round steps over the values that the classes usually have, and the row's own value."""
    usual = np.array([family.low_typical_high(k)[:, j] for k in range(len(family.classes))]).ravel()
    values = [] if pd.isna(cell) else [cell]
    if not np.isnan(usual).all() and not family.ignored[j]:
        low, high = np.nanmin(usual), np.nanmax(usual)
        digits = int(np.ceil(-np.log10((high - low or 1) / SLIDER_STEPS)))
        # Adding 0 turns -0 into 0.
        steps = np.linspace(low, high, SLIDER_STEPS + 1).round(digits) + 0.0
        values = np.union1d(family.nearest(steps, usual), np.array(values, dtype=float)).tolist()
    is_a_clue = values and not family.ignored[j]
    logs = list(family.profile(j, values).T) if is_a_clue else [None] * len(values)
    chosen = 0 if pd.isna(cell) else 1 + values.index(float(cell) if len(values) > 1 else cell)  # type: ignore[arg-type]
    labels = ["missing", *map(cell_text, values)]
    bells = family.bells(j) if is_a_clue else []
    # The page gets ten digits, which would misplace a narrow bell that lies far from zero.
    if any(abs(mean) > 1e4 * sd for mean, sd in bells):
        bells = []
    return Choice(family.columns[j], "slider", labels, [None, *logs], chosen, bells)
