import math
from decimal import Decimal
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayesnotes as bn
from bayesnotes.display import cell_text, decimals_needed, significant, weight_text
from bayesnotes.display._rounding import from_log, round_totals, rounded, totals


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(0.10875, 4, "0.1088"), (0.3 * 0.235, 3, "0.071"), (-0.25, 1, "-0.3"), (-1e-9, 2, "-1.0e-9")],
)
def test_half_up(value, digits, text):
    assert rounded(value, digits) == text


def test_small_numbers_are_not_shown_as_zero():
    assert rounded(Fraction(3, 10**7), 4) == "3.0e-7"
    assert from_log(-1000 * math.log(10) + math.log(2.5)) == "2.50e-1000"
    assert from_log(math.log(9.9999e-8)) == "1.00e-7"


@given(st.lists(st.integers(0, 2000), min_size=1, max_size=6))
def test_ties_never_push_totals_past_one(cuts):
    edges = [0, *sorted(cuts), 2000]
    parts = [Fraction(edges[i + 1] - edges[i], 2000) for i in range(len(cuts) + 1)]
    near = round_totals(parts, 3)
    assert sum(near) == 1
    assert all(abs(r - t) <= Fraction(1, 2000) for r, t in zip(near, parts, strict=True))


def test_show_keeps_every_row_and_whole_numbers():
    table = bn.show(pd.DataFrame({"n": range(100), "<b>": [0.125, None] * 50}), 2)
    assert table.cells.iloc[-2:].to_numpy().tolist() == [["98", "0.13"], ["99", ""]]
    assert len(str(table).splitlines()) == 101
    assert "<b>" not in table._repr_html_()


@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(0, 6), st.booleans())
def test_show_prints_only_zero_as_zero(value, digits, percent):
    cell = bn.show(pd.Series([value]), digits, percent=percent).cells.iloc[0, 0]
    assert Decimal(cell.removesuffix("%")).compare(0) == (value > 0) - (value < 0)


def test_a_small_percentage_is_written_out_while_its_zeros_can_be_counted():
    texts = [rounded(p, 1, percent=True) for p in (0.00045, -0.0007, 0.001, 1e-8, 9e-9)]
    assert texts == ["0.045%", "-0.070%", "0.1%", "0.0000010%", "9.0e-7%"]


def test_a_rare_thing_is_not_rounded_up_to_the_last_decimal():
    assert totals([0.0005, 0.9995], 3) == ["5.0e-4", "0.999"]
    assert [rounded(p, 3) for p in (0.00075, 0.001, 0.0014)] == ["7.5e-4", "0.001", "0.001"]
    assert [rounded(0.0005, 4), rounded(0.007, 2)] == ["0.0005", "0.01"]
    assert [rounded(p, 4) for p in (0.00009, 0.0001, 0.00015)] == ["9.0e-5", "0.0001", "0.0002"]


def test_small_numbers_round_half_up_too():
    assert [rounded(p, 3) for p in (1.25e-5, 9.95e-5, 1e-5)] == ["1.3e-5", "1.0e-4", "1.0e-5"]
    assert rounded(5.6e-7, 1, percent=True) == "0.000056%"
    assert totals([0.9995, 0.0005], 3) == ["1.000", "5.0e-4"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1234.56, "1235"),
        (1e4, "10000"),
        (-98765.4, "-98765"),
        (1e9, "1e+09"),
        (0.012345, "0.01235"),
    ],
)
def test_four_significant_digits(value, text):
    assert significant(value) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(2e-4, "0.000200"), (2e-5, "2.00e-5"), (123.4, "123"), (1234, "1.23e3"), (1.5, "1.50")],
)
def test_three_digits_from_a_logarithm(value, text):
    assert from_log(math.log(value)) == text
    assert from_log(-math.inf) == "0"


@pytest.mark.parametrize(("value", "digits"), [(0.5, 2), (0.125, 3), (0.0625, 4), (1 / 3, 4)])
def test_the_decimals_that_were_typed(value, digits):
    assert decimals_needed([0.1, value]) == digits


def test_the_later_tie_goes_down():
    assert totals([0.10875, 0.89125], 4) == ["0.1088", "0.8912"]
    assert totals([0.10875, 0.89125], 2, percent=True) == ["10.88%", "89.12%"]
    assert totals([0.25, 0.25, 0.25, 0.25], 1) == ["0.3", "0.3", "0.2", "0.2"]
    assert totals([0.26, 0.26, 0.48], 1) == ["0.3", "0.3", "0.5"]


def test_digits_have_limits():
    third = pd.Series([Fraction(1, 3)])
    assert bn.show(third, 50).cells.iloc[0, 0] == "0." + "3" * 50
    assert bn.show(third, 2, percent=True).cells.iloc[0, 0] == "33.33%"
    assert bn.show(pd.Series([0.0012449]), 2, percent=True).cells.iloc[0, 0] == "0.12%"
    for digits in (-1, 51, 1.5):
        with pytest.raises(ValueError, match="digits"):
            bn.show(third, digits)


def test_float_error_does_not_hide_a_tie():
    assert rounded(0.07049999999999999, 3) == "0.071"
    assert rounded(0.001249, 2, percent=True) == "0.12%"
    assert rounded(0.00125, 2, percent=True) == "0.13%"
    assert rounded(0.00003, 2, percent=True) == "0.0030%"


def test_a_number_with_a_huge_exponent_stays_short():
    assert from_log(-1e300) == "10^(-4.34e+299)"
    assert from_log(-2e12).endswith("e-868588963807")
    assert from_log(-3e12) == "10^(-1.3e+12)"


@pytest.mark.parametrize(
    ("power", "text"), [(-4, "0.000100"), (3, "1.00e3"), (-1e12, "10^(-1e+12)")]
)
def test_the_powers_of_ten_at_which_the_notation_changes(power, text):
    assert from_log(power * math.log(10)) == text


def test_a_cell_shows_six_digits_of_a_float_and_all_of_a_whole_number():
    assert [cell_text(1 / 3), cell_text(12345678)] == ["0.333333", "12345678"]


def test_a_float_one_bit_below_a_tie_rounds_as_the_tie():
    assert rounded(math.nextafter(0.0705, 0), 3) == "0.071"


def test_a_weight_gets_more_decimals_only_if_it_would_look_like_zero():
    assert [weight_text(w) for w in (0.0049, 0.005, 0.5)] == ["0.0049", "0.01", "0.50"]
