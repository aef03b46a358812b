"""The one rounding rule behind every printed probability.

Round the decimal value half up. Among totals that make up a whole, a later tie goes down where
they would otherwise add up to more than 1.
"""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeAlias

Number: TypeAlias = float | Fraction | Decimal

HALF = Fraction(1, 2)


def as_typed(value: Any) -> Fraction:
    """The exact value, where a float stands for the decimal that was typed: 0.1 is 1/10."""
    if isinstance(value, Fraction | Decimal):
        return Fraction(value)
    return Fraction(int(value)) if isinstance(value, Integral) else Fraction(str(value))


def _without_float_error(value: Number) -> Fraction:
    # 0.3 * 0.235 is 0.07049999999999999 in floats, and has to round as 0.0705 does.
    return Fraction(f"{value:.15g}") if isinstance(value, float) else as_typed(value)


def round_half_up(value: Number, digits: int) -> Fraction:
    """Round to `digits` decimals; a tie goes away from zero."""
    exact = _without_float_error(value)
    size = Fraction(math.floor(abs(exact) * 10**digits + HALF), 10**digits)
    return size if exact >= 0 else -size


def round_totals(totals: Iterable[Number], digits: int) -> list[Fraction]:
    """Round totals that add up to 1, without letting ties push them past it."""
    exact = [_without_float_error(total) for total in totals]
    rounded = [round_half_up(total, digits) for total in exact]
    unit = Fraction(1, 10**digits)
    excess = sum(rounded) - 1
    for i in reversed(range(len(exact))):
        if excess > 0 and rounded[i] - exact[i] == unit / 2:
            rounded[i] -= unit
            excess -= unit
    return rounded


def fixed(value: Number, digits: int, percent: bool = False) -> str:
    """The value with exactly `digits` decimals, of the percentage if `percent`."""
    scaled = _without_float_error(value) * (100 if percent else 1)
    units = int(round_half_up(scaled, digits) * 10**digits)
    return f"{Decimal(f'{units}e-{digits}'):f}" + ("%" if percent else "")


def probability(value: Number, digits: int, percent: bool = False) -> str:
    """As `fixed`, but a small probability is never printed as if it were impossible."""
    exact = as_typed(value)
    if exact > 0 and round_half_up(value, digits + 2 * percent) == 0:
        exact *= 100 if percent else 1
        return f"{Decimal(exact.numerator) / exact.denominator:.1e}" + ("%" if percent else "")
    return fixed(value, digits, percent)


def totals(values: Iterable[Number], digits: int, percent: bool = False) -> list[str]:
    """As `probability`, for totals that add up to 1."""
    values = list(values)
    rounded = round_totals(values, digits + 2 * percent)
    return [
        probability(near or value, digits, percent)
        for near, value in zip(rounded, values, strict=True)
    ]


def significant(value: float) -> str:
    """Four significant digits or the whole part, for numbers of any size."""
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value:.4g}"


def from_log(log_value: float) -> str:
    """Three significant digits of a number given by its logarithm, however small it is."""
    if log_value == -math.inf:
        return "0"
    exponent, rest = divmod(log_value / math.log(10), 1)
    if -4 <= exponent < 3:
        return f"{math.exp(log_value):#.3g}".rstrip(".")
    mantissa, carry = f"{10**rest:.2e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry)}"


def decimals_needed(values: Iterable[Number], most: int = 4) -> int:
    """The fewest decimals, from 2 to `most`, that show the values as they were typed."""
    exact = [as_typed(value) for value in values]
    enough = (n for n in range(2, most) if all(round_half_up(v, n) == v for v in exact))
    return next(enough, most)


def check_digits(digits: object) -> None:
    """Refuse anything but a sensible number of decimals."""
    if not isinstance(digits, Integral) or not 0 <= int(digits) <= 50:
        raise ValueError(f"digits must be a whole number from 0 to 50, not {digits!r}.")
