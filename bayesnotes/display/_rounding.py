"""The one rounding rule behind every printed probability.

Round the decimal value half up. Among totals that make up a whole, a later tie goes down where
they would otherwise add up to more than 1. A number that rounding would spoil keeps two digits,
like 5.6e-7 or 0.045%: one that would become zero, or would be raised to 0.001 or a smaller unit.
"""

import math
from collections.abc import Collection, Iterable
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd

from ..basics import Logged, Number, exact_fraction, log_of

HALF = Fraction(1, 2)
MOST_DIGITS = 50
# live.js has the same numbers.
SMALL = Fraction(1, 1000)
MOST_PERCENT_DECIMALS = 7


def _without_float_error(value: Number) -> Fraction:
    if isinstance(value, Logged):
        return Fraction(f"{float(value):.12g}")
    # 0.7 * 0.235 is 0.16449999999999998 in floats, and has to round as 0.1645 does.
    return Fraction(f"{value:.15g}") if isinstance(value, float) else exact_fraction(value)


def round_half_up(value: Number, digits: int) -> Fraction:
    """Round to `digits` decimals; a tie goes away from zero."""
    exact = _without_float_error(value)
    size = Fraction(math.floor(abs(exact) * 10**digits + HALF), 10**digits)
    return size if exact >= 0 else -size


def round_totals(totals: Iterable[Number], digits: int) -> list[Fraction]:
    """Round totals that add up to 1, without letting ties push them past it."""
    exact = [_without_float_error(total) for total in totals]
    near = [round_half_up(total, digits) for total in exact]
    unit = Fraction(1, 10**digits)
    excess = sum(near) - 1
    for i in reversed(range(len(exact))):
        if excess > 0 and near[i] - exact[i] == unit / 2:
            near[i] -= unit
            excess -= unit
    return near


def rounded(value: Number, digits: int, percent: bool = False) -> str:
    """The value with `digits` decimals, of the percentage if `percent`."""
    return _text(value, round_half_up(value, digits + 2 * percent), digits, percent)


def totals(values: Collection[Number], digits: int, percent: bool = False) -> list[str]:
    """As `rounded`, for totals that add up to 1."""
    pairs = zip(values, round_totals(values, digits + 2 * percent), strict=True)
    return [_text(value, near, digits, percent) for value, near in pairs]


def _text(value: Number, near: Fraction, digits: int, percent: bool) -> str:
    scale, unit = (100, "%") if percent else (1, "")
    last_decimal = Fraction(1, scale * 10**digits)
    if value and (not near or abs(_without_float_error(value)) < min(last_decimal, SMALL)):
        sign = int(math.copysign(1, value))
        size = _scientific(log_of(value * (sign * scale)), 1)
        if percent and "e" in size and 1 - int(size.split("e")[1]) <= MOST_PERCENT_DECIMALS:
            size = f"{Decimal(size):f}"
        return "-" * (sign < 0) + size + unit
    return f"{Decimal(f'{int(near * scale * 10**digits)}e-{digits}'):f}{unit}"


def _scientific(log_value: float, digits: int) -> str:
    exponent, rest = divmod(log_value / math.log(10), 1)
    near = round_half_up(round(10**rest, 10), digits)
    mantissa, carry = f"{float(near):.{digits}e}".split("e")
    if abs(exponent) >= 1e12:  # The logarithm has no digits left for the mantissa.
        return f"10^({exponent:.3g})"
    return f"{mantissa}e{int(exponent) + int(carry)}"


def significant(value: float) -> str:
    """Four significant digits or the whole part, for numbers of any size."""
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value:.4g}"


def cell_text(cell: object) -> str:
    """A value of a row, as an explanation shows it."""
    if pd.isna(cell):
        return "missing"
    return f"{cell:.6g}" if isinstance(cell, float | np.floating) else str(cell)


def from_log(log_value: float) -> str:
    """Three significant digits of a number given by its logarithm, however small it is."""
    if log_value == -math.inf:
        return "0"
    if -4 <= log_value / math.log(10) < 3:
        return f"{math.exp(log_value):#.3g}".rstrip(".")
    return _scientific(log_value, 2)


def decimals_needed(values: Iterable[Number], most: int = 4) -> int:
    """The fewest decimals, from 2 to `most`, that show the values as they were typed."""
    exact = [_without_float_error(value) for value in values]
    enough = (n for n in range(2, most) if all(round_half_up(v, n) == v for v in exact))
    return next(enough, most)


def weight_text(weight: float) -> str:
    """Two decimals, or two digits of a weight that would look like 0."""
    return f"{weight:.2g}" if weight < 0.005 else f"{weight:.2f}"
