"""Comparing exact rates, SciPy's distributions, and more than two beliefs."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import integrate, stats

import bayesnotes as bn
from bayesnotes.belief._comparing import _edges
from bayesnotes.belief._continuous import FromSciPy

from .test_exact_rates import rate
from .test_rates import believing

# Student (1908): extra hours of sleep under two drugs.
FIRST_DRUG = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2]
SECOND_DRUG = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


@pytest.mark.parametrize(
    ("first", "second", "tries", "higher"),
    [(120, 80, 10_000, 0.9978), (120, 97, 500, 0.9610), (130, 100, 10_000, 0.9766)],
)
def test_the_first_rate_is_higher(first, second, tries, higher):
    a, b = rate(first, tries), rate(second, tries)
    assert bn.difference(a, b).above(0) == pytest.approx(higher, abs=5e-5)
    assert bn.best({"a": a, "b": b})["chance"]["a"] == pytest.approx(higher, abs=5e-5)


def test_two_means():
    a, b = (stats.t(9, np.mean(hours), stats.sem(hours)) for hours in (SECOND_DRUG, FIRST_DRUG))
    gap = bn.difference(a, b)
    assert gap.interval(0.95) == pytest.approx((-0.33, 3.49), abs=0.005)
    assert (gap.mean(), gap.above(0)) == pytest.approx((1.58, 0.951), abs=5e-4)
    assert gap.sample(100_000, seed=0).mean() == pytest.approx(1.58, abs=0.01)


@pytest.mark.parametrize(
    ("first", "second", "right"),
    [
        (stats.cauchy(), stats.cauchy(1, 3), stats.cauchy(-1, 4)),
        (stats.norm(1e6, 3), stats.norm(0, 1e-6), stats.norm(1e6, 3)),
        (stats.norm(0, 1e-6), stats.norm(2, 3), stats.norm(-2, 3)),
        (stats.expon(), stats.expon(), stats.laplace()),
        (rate(0, 0), stats.uniform, stats.triang(0.5, -1, 2)),
        (believing({2: 1}), stats.t(2), stats.t(2, 2)),
        (stats.t(2), believing({2: 1}), stats.t(2, -2)),
    ],
)
def test_a_difference_whose_formula_is_known(first, second, right):
    gap, width = bn.difference(first, second), np.ptp(right.interval(0.5))
    for level in (0.5, 0.999):
        assert gap.interval(level) == pytest.approx(right.interval(level), abs=1e-4 * width)
    assert gap.above(right.isf(1e-5)) == pytest.approx(1e-5, rel=5e-4)
    gaps, heights = gap.plot(Figure().subplots()).lines[0].get_data()
    np.testing.assert_allclose(heights, right.pdf(gaps), atol=0.03 * heights.max())
    assert "grid" not in repr(gap)


def test_a_tail_too_heavy_for_a_mean_is_named():
    gap = bn.difference(stats.cauchy(1), stats.norm())
    assert "no mean, 90% interval" in repr(gap)
    with pytest.raises(ValueError, match="no mean"):
        gap.mean()
    with pytest.warns(UserWarning, match="tails of 'wild' are too heavy"):
        table = bn.best({"wild": stats.cauchy(1), "tame": stats.norm()})
    assert table["chance"]["wild"] == pytest.approx(gap.above(0), abs=1e-5)
    assert np.isinf(table["loss"]).all()


def test_the_best_of_three():
    table = bn.best({"A": rate(40, 120), "B": rate(40, 120), "C": rate(31, 120)})
    assert table.columns.tolist() == ["mean", "chance", "loss"]
    assert table["chance"].tolist() == pytest.approx([0.4828, 0.4828, 0.0344], abs=5e-5)
    assert table["loss"].tolist() == pytest.approx([0.02478, 0.02478, 0.09855], abs=5e-6)
    table = bn.best(pd.Series({hits: rate(hits, 150) for hits in (14, 11, 9)}))
    assert table["chance"].tolist() == pytest.approx([0.6671, 0.2377, 0.0952], abs=5e-5)


def test_the_lowest_of_fifty_waits():
    # The first of several exponential waits is known, and so is whose it is.
    speeds = np.geomspace(1e-2, 1e2, 50)
    table = bn.best({speed: stats.expon(scale=1 / speed) for speed in speeds}, lowest=True)
    np.testing.assert_allclose(table["chance"], speeds / speeds.sum(), rtol=5e-4)
    np.testing.assert_allclose(table["loss"], 1 / speeds - 1 / speeds.sum(), rtol=1e-4)


def test_a_heavy_tail_counts_in_the_loss():
    heavy = stats.t(1.5)
    table = bn.best({"heavy": heavy, "zero": believing({0: 1})})
    np.testing.assert_allclose(table["loss"], heavy.expect(lambda x: x, lb=0), rtol=2e-4)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sets(st.integers(-3, 3), min_size=1), min_size=1, max_size=4), st.booleans())
def test_lists_of_hypotheses_give_what_counting_gives(lists, lowest):
    sign = -1 if lowest else 1
    # Every other list has float error, which must not break a tie.
    beliefs = {
        i: believing({(n * 0.1 if i % 2 else n / 10): 1 / len(tenths) for n in tenths})
        for i, tenths in enumerate(lists)
    }
    cases = sign * np.array(np.meshgrid(*map(list, lists))).reshape(len(lists), -1)
    wins = cases == cases.max(axis=0)
    table = bn.best(beliefs, lowest=lowest)
    np.testing.assert_allclose(table["chance"], (wins / wins.sum(axis=0)).mean(axis=1), atol=1e-9)
    np.testing.assert_allclose(table["loss"], (cases.max(0) - cases).mean(1) / 10, atol=1e-9)


@pytest.mark.parametrize(
    ("beliefs", "message"),
    [
        ([rate(1, 2), rate(1, 2)], "by name"),
        ({}, "nothing in"),
        ({"a": rate(1, 2), "b": rate(1, 2).prior}, "Belief 'b' has to be a Bayes table"),
        ({"a": stats.binom(3, 0.5)}, "continuous"),
        ({"a": stats.t}, r"stats.t\(df\)"),
        ({"a": stats.norm(0, -1)}, "not valid"),
        ({"a": stats.norm([0, 1])}, "not valid"),
        ({"a": rate(1, 2), "b": bn.rate_table("T", "H")}, "same order"),
    ],
)
def test_bad_beliefs(beliefs, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bn.best(beliefs)


def test_a_heavy_tail_counts_in_the_loss_of_a_belief_that_leads_it():
    heavy = stats.t(1.5)
    table = bn.best({"heavy": heavy, "one": believing({1: 1})})
    # The area of (x - 1) × density above 1, where that of x × density has a formula.
    right = (1.5 + 1) / (1.5 - 1) * heavy.pdf(1) - heavy.sf(1)
    assert table["loss"]["one"] == pytest.approx(right, rel=2e-4)


def test_a_belief_that_piles_up_at_its_lower_end():
    # About half of this belief lies nearer to 0 than any float does.
    vague, bell = stats.gamma(0.001), stats.norm(1)
    above_zero, _ = integrate.quad(lambda x: bell.pdf(x) * vague.sf(x), 0, 10, epsabs=1e-6)
    chances = bn.best({"vague": vague, "bell": bell})["chance"]
    assert chances["vague"] == pytest.approx(bell.cdf(0) + above_zero, abs=1e-5)


def test_the_cells_reach_the_top_of_every_belief_however_many_share_them():
    bells = [FromSciPy(stats.norm(0, width)) for width in range(1, 31)]
    for n in range(2, 31):
        assert _edges(bells[:n], sign=1, leader=0)[-1] == bells[n - 1].edges[-1]


def test_a_tie_among_five_is_shared():
    # The sure one shares with k of the four coins, and gets 1 / (k + 1).
    right = sum(stats.binom.pmf(k, 4, 0.5) / (k + 1) for k in range(5))
    coins = dict.fromkeys("abcd", believing({0: 0.5, 1: 0.5}))
    assert bn.best({"sure": believing({1: 1}), **coins})["chance"]["sure"] == pytest.approx(right)


def test_a_tie_among_hundreds_is_shared():
    table = bn.best(dict.fromkeys(range(300), believing({1: 1})))
    np.testing.assert_allclose(table["chance"], 1 / 300)


@pytest.mark.parametrize("df", [1.5, 3])
def test_the_loss_counts_a_heavy_tail_that_trails_many_narrow_beliefs(df):
    wide = stats.t(df, loc=-1)
    narrow = {i: stats.norm(-i / 1e8, 1e-6) for i in range(50)}
    # The first narrow one is as good as 0, and only the wide one can be ahead of it.
    expected = wide.expect(lambda x: x, lb=0)
    assert bn.best(narrow | {"wide": wide}).loc[0, "loss"] == pytest.approx(expected, rel=1e-4)
