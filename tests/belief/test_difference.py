"""What a difference shows: its sentences and its curve."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

import bayesnotes as bn

from .test_rates import COIN, believing


def evenly(values):
    return believing(dict.fromkeys(values, 1 / len(values)))


def curve_of(first, second):
    line = bn.difference(first, second).plot(Figure().subplots()).lines[0]
    return line.get_xdata(), line.get_ydata()


def test_the_page_of_a_difference_that_can_be_counted():
    # The pairs give -1, 0, 1 and 2, with the beliefs 0.1, 0.25, 0.4 and 0.25.
    gap = bn.difference(believing({1: 0.2, 2: 0.3, 3: 0.5}), evenly([1, 2]))
    for sentence in (
        "First minus second: mean 0.80, 90% interval -1.00 to 2.00",
        "Above 0 with probability 0.650, below 0 with 0.100, and equal on the grid with 0.250",
    ):
        assert sentence in repr(gap).splitlines() and sentence in gap._repr_html_()


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        ([0.001, 0.004], [0], "0.00250, 90% interval 0.00100 to 0.00400"),
        ([1000, 4000], [0], "2500, 90% interval 1000 to 4000"),
        ([50, 53], [0], "51.50, 90% interval 50.00 to 53.00"),
        ([1], [31], "-30.0, 90% interval -30.0 to -30.0"),
        ([0], [0], "0.00, 90% interval 0.00 to 0.00"),
        ([-1, 0.999], [0], "0.00, 90% interval -1.00 to 1.00"),
    ],
)
def test_the_page_has_three_digits_of_the_intervals_width(first, second, numbers):
    page = repr(bn.difference(evenly(first), evenly(second)))
    assert page.splitlines()[0] == f"First minus second: mean {numbers}"


def test_the_warning_says_whose_grid_is_too_coarse():
    with pytest.warns(UserWarning, match="The second belief: The grid is too coarse"):
        bn.difference(COIN, COIN.update({"Tails": 500}))


def test_two_dice_differ_by_a_triangle():
    gaps, heights = curve_of(evenly(range(11, 17)), evenly(range(1, 7)))
    assert gaps.tolist() == list(range(4, 17))
    np.testing.assert_allclose(heights * 36, [0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0], atol=1e-12)
    shown = bn.difference(evenly(range(11, 17)), evenly(range(1, 7)))._curves()
    assert "highest at 10 (0.167), mean 10.000, 90% interval 6 to 14" in repr(shown)


def test_the_curve_takes_the_coarser_grids_steps_and_an_edge_belongs_to_the_lower():
    gaps, heights = curve_of(evenly([0, 0.1, 0.2, 0.3]), evenly([0, 0.2]))
    assert gaps.tolist() == [-0.4, -0.2, 0, 0.2, 0.4, 0.6]
    np.testing.assert_allclose(heights * 8, [0, 2, 4, 2, 0, 0], atol=1e-12)


@pytest.mark.parametrize(("number", "axis"), [(0, [-1, 0, 1]), (-5, [-10, -5, 0])])
def test_a_certain_difference_is_one_peak(number, axis):
    gaps, heights = curve_of(evenly([number]), evenly([0]))
    assert (gaps.tolist(), heights.tolist()) == (axis, [0, 1, 0])


@pytest.mark.parametrize(("points", "merged"), [(301, 1), (601, 3), (1501, 7)])
def test_a_fine_grid_is_drawn_in_an_odd_number_of_its_steps(points, merged):
    even = bn.rate_table("Heads", "Tails", points)
    gaps, heights = curve_of(even, even)
    step = merged / (points - 1)
    np.testing.assert_allclose(np.diff(gaps), step)
    np.testing.assert_allclose(heights / step, stats.triang(0.5, -1, 2).pdf(gaps), atol=0.005)


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_a_difference_is_the_same_in_any_unit(unit):
    gap = bn.difference(evenly([3 * unit, 5 * unit]), evenly([unit, 3 * unit]))
    assert gap.interval() == pytest.approx((0, 4 * unit), abs=0, rel=1e-12)
    assert [gap.above(number * unit) for number in (-1, 0, 2, 4)] == [1, 0.75, 0.25, 0]


def test_a_difference_of_zero_has_no_sign():
    gap = bn.difference(evenly([0.3]), evenly([0.1 * 3]))
    assert repr(gap.interval()) == "(0.0, 0.0)" and not np.signbit(gap.sample(1, 0))


def test_a_step_of_the_curve_holds_the_differences_that_are_nearest_to_it():
    gaps, heights = curve_of(evenly(range(10)), evenly([0, 10]))
    assert gaps[1:4].tolist() == [-10, 0, 10]
    np.testing.assert_allclose(heights[1:4] * 20, [6, 10, 4])
    gaps, heights = curve_of(believing({0: 0.5, 10: 0.49998, 20: 1e-5, 24: 1e-5}), evenly([0]))
    assert (gaps[-1], heights[-1]) == pytest.approx((20, 2e-5))


def test_float_error_lifts_no_probability_above_1():
    for table in (evenly(range(n)) for n in range(1, 31)):
        assert 1 - 1e-12 < table.above(-1) <= 1
        assert 1 - 1e-12 < bn.difference(table, table).above(-99) <= 1


def test_a_tie_with_a_number_that_is_no_rate_is_not_blamed_on_the_grid():
    euro = COIN.update({"Heads": 140, "Tails": 110})
    below = euro.prior.loc[:0.55].sum()
    assert bn.difference(evenly([0.56]), euro).above(0) == pytest.approx(below)


def test_the_live_difference_starts_from_each_rate_tables_counts():
    live = bn.difference(COIN.update({"Tails": 2, "Heads": 7}), COIN).interactive()
    assert [group["seen"] for group in live.state["groups"]] == [[7, 2], [0, 0]]
    with pytest.raises(ValueError, match="two tables from bn.rate_table"):
        bn.difference(COIN, evenly([0.5])).interactive()


@pytest.mark.parametrize("names", ["AB", ["A"], ["A", "B", "C"]])
def test_the_live_difference_takes_two_names(names):
    with pytest.raises(ValueError, match="two groups' names"):
        bn.difference(COIN, COIN).interactive(names)


def test_two_even_rates_differ_by_a_triangle_around_zero():
    even = bn.rate_table("Heads", "Tails")
    caption, summary, curve = repr(bn.difference(even, even).interactive(["A", "B"])).splitlines()
    assert caption == "A minus B"
    # A tail of the triangle holds (1 - end)² / 2 = 0.05, so the end is 1 - √0.1.
    assert summary == "difference: mean 0.00, 90% interval -0.68 to 0.68"
    first, _, last = curve.split()
    assert -float(first) == float(last) == pytest.approx(1, abs=0.02)


def test_a_heavy_tailed_curve_is_a_density_and_is_the_same_in_any_unit():
    small, large = (bn.difference(stats.t(2, 0, unit), evenly([0]))._curves() for unit in (1, 100))
    np.testing.assert_allclose(large.hypotheses / 100, small.hypotheses, atol=1e-6)
    area = np.trapezoid(np.exp(small.curves[0].logs), small.hypotheses)
    assert area == pytest.approx(1 - 2 * stats.t(2).sf(small.hypotheses[-1]), abs=1e-4)
