import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayesnotes as bn
from tests.examples import LIKELIHOOD, PRIOR, RAIN


def test_the_rainy_day():
    assert RAIN.joint.to_numpy().tolist() == [[0.0705, 0.1645], [0.03825, 0.72675]]
    assert RAIN.posterior("Umbrella", exact=True).tolist() == [Fraction(94, 145), Fraction(51, 145)]
    assert RAIN.posterior("No umbrella", exact=True).iloc[0] == Fraction(658, 3565)
    assert RAIN.counts().to_numpy().sum() == 4000
    assert RAIN.counts(8000)["Umbrella"].tolist() == [564, 306]


@pytest.mark.parametrize("kind", [float, Decimal, Fraction, np.float32, np.float64])
def test_every_kind_of_number_means_the_typed_decimal(kind):
    prior = pd.Series({"Rainy day": kind("0.235"), "Dry day": kind("0.765")})
    table = bn.BayesTable(prior, LIKELIHOOD)
    assert table.posterior("Umbrella", exact=True).iloc[0] == Fraction(94, 145)


def test_pandas_objects_are_matched_by_label():
    shuffled = pd.DataFrame(LIKELIHOOD).T.iloc[::-1, ::-1]
    table = bn.BayesTable(pd.Series(PRIOR), shuffled)
    assert table.posterior("Umbrella").equals(RAIN.posterior("Umbrella"))


def test_computed_floats_stand_for_the_fraction_that_was_meant():
    table = bn.BayesTable({"a": 0.7, "b": 1 - 0.7}, {h: {1: 1 / 3, 2: 2 / 3} for h in "ab"})
    assert table.counts().to_numpy().tolist() == [[7, 14], [3, 6]]


def test_a_table_never_changes():
    prior = dict(PRIOR)
    table = bn.BayesTable(prior, LIKELIHOOD)
    prior["Rainy day"] = 1
    for part in (table.prior, table.likelihood, table.joint):
        part.iloc[0] = 0
    table.update("Umbrella")
    assert repr(table) == repr(RAIN) == repr(pickle.loads(pickle.dumps(table)))


def test_long_runs_neither_underflow_nor_forget():
    grid = np.linspace(0, 1, 1001)
    coin = bn.BayesTable(pd.Series(1 / 1001, grid), pd.DataFrame({"H": grid, "T": 1 - grid}, grid))
    expected = stats.binom.pmf(7000, 10_000, grid)
    for posterior in (
        coin.posterior(*"H" * 7000, *"T" * 3000),
        coin.update(["H"] * 7000).update(["T"] * 3000).prior,
    ):
        np.testing.assert_allclose(posterior, expected / expected.sum(), atol=1e-12)
    assert "1,001 hypotheses" in repr(coin)


def test_a_prior_too_small_for_a_float_is_not_impossible():
    tiny = Fraction(1, 10**400)
    table = bn.BayesTable({"a": tiny, "b": 1 - tiny}, {"a": {0: 1, 1: 0}, "b": {0: 0, 1: 1}})
    assert table.posterior(0).tolist() == [1, 0]


def shares(size):
    amounts = st.lists(st.integers(1, 99), min_size=size, max_size=size)
    return amounts.map(lambda ns: {i: Fraction(n, sum(ns)) for i, n in enumerate(ns)})


@given(shares(3), st.tuples(*[shares(2)] * 3), st.lists(st.integers(0, 1), min_size=2, max_size=30))
def test_order_grouping_and_logarithms_change_nothing(prior, rows, seen):
    table = bn.BayesTable(prior, dict(enumerate(rows)))
    exact = table.posterior(seen, exact=True)
    assert exact.sum() == 1
    assert exact.equals(table.update(seen[-1]).posterior(*seen[:-1], exact=True))
    many = seen * 30
    by_fractions = table.posterior(many, exact=True).astype(float)
    np.testing.assert_allclose(table.posterior(many), by_fractions, rtol=1e-9, atol=1e-300)


def test_bayes_factors_at_zero():
    table = bn.BayesTable(PRIOR, {"Rainy day": {1: 1, 2: 0, 3: 0}, "Dry day": {1: 0, 2: 1, 3: 0}})
    assert table.bayes_factor(1, "Rainy day", "Dry day") == math.inf
    assert table.bayes_factor(2, "Rainy day", "Dry day") == 0
    with pytest.raises(ValueError, match="3 is impossible"):
        table.bayes_factor(3, "Rainy day", "Dry day")
    with pytest.raises(ValueError, match="1, 2 is impossible"):
        table.update(1).posterior(2)


@pytest.mark.parametrize(
    ("likelihoods", "posterior"),
    [  # Downey, Think Bayes 2, chapter 2.
        ((3 / 4, 1 / 2), (3 / 5, 2 / 5)),
        ((1 / 6, 1 / 8, 1 / 12), (4 / 9, 1 / 3, 2 / 9)),
        ((1 / 2, 1, 0), (1 / 3, 2 / 3, 0)),
    ],
)
def test_published_worksheets(likelihoods, posterior):
    prior = dict.fromkeys(range(len(likelihoods)), 1 / len(likelihoods))
    sheet = bn.bayes_rule(prior, dict(enumerate(likelihoods)))
    assert sheet["posterior"].tolist() == pytest.approx(posterior)


def test_the_worksheet_takes_densities_and_refuses_zeros():
    assert bn.bayes_rule({"a": 0.5, "b": 0.5}, {"b": 1, "a": 3})["posterior"]["a"] == 0.75
    with pytest.raises(ValueError, match="impossible"):
        bn.bayes_rule({"a": 1, "b": 0}, {"a": 0, "b": 1})


def with_dry_row(row):
    return {**LIKELIHOOD, "Dry day": row}


@pytest.mark.parametrize(
    ("prior", "likelihood", "message"),
    [
        ({"Rainy day": 0.9, "Dry day": 0.9}, LIKELIHOOD, r"prior add up to 1.8.*'Dry day': 0.9"),
        ({"Rainy day": 23.5, "Dry day": 76.5}, LIKELIHOOD, "percentages"),
        ({"Rainy day": 0.33, "Dry day": 0.66}, LIKELIHOOD, "rounded"),
        ({"Rainy day": -0.1, "Dry day": 1.1}, LIKELIHOOD, "'Rainy day' is -0.1"),
        ({"Rainy day": np.nan, "Dry day": 1}, LIKELIHOOD, "'Rainy day' is missing"),
        ({"Rainy day": None, "Dry day": 1}, LIKELIHOOD, "'Rainy day' is missing"),
        ({"Rainy day": np.inf, "Dry day": 1}, LIKELIHOOD, "infinite"),
        ({"Rainy day": "0.2", "Dry day": 0.8}, LIKELIHOOD, "'0.2', which is not a number"),
        ({"Rainy day": 0.2, "dry day": 0.8}, LIKELIHOOD, "'Dry day'.*Did you mean 'dry day'"),
        (pd.Series([0.5, 0.5], ["a", "a"]), LIKELIHOOD, "'a' appears twice"),
        ([0.235, 0.765], LIKELIHOOD, "with labels"),
        ({}, LIKELIHOOD, "nothing in the prior"),
        (PRIOR, pd.DataFrame(LIKELIHOOD), "transposed"),
        (PRIOR, {"Rainy day": {1: 0.3, 2: 0.4}, "Dry day": {1: 0.7, 2: 0.6}}, "transposed"),
        (PRIOR, with_dry_row({"Umbrella": 5, "No umbrella": 95}), "'Dry day'.*percentages"),
        (PRIOR, with_dry_row({"Umbrella": 1}), "'No umbrella'.*missing from.*'Dry day'"),
        (PRIOR, {"Rainy day": 0.3, "Dry day": 0.05}, "use bayes_rule"),
    ],
)
def test_mistakes_are_named(prior, likelihood, message):
    with pytest.raises((ValueError, TypeError), match=message):
        bn.BayesTable(prior, likelihood)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RAIN.posterior("umbrela"), "Did you mean 'Umbrella'"),
        (lambda: RAIN.posterior(), "at least one observation"),
        (lambda: RAIN.bayes_factor("Umbrella", "Rainy", "Dry day"), "Did you mean 'Rainy day'"),
        (lambda: RAIN.counts(1000), "multiple of 4000"),
        (lambda: RAIN.show("posterior"), "needs given="),
        (lambda: RAIN.show("joint", "Umbrella"), "omit given="),
        (lambda: RAIN.show("joint", digits=-1), "digits"),
    ],
)
def test_wrong_calls_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_float_error_below_zero_is_zero():
    table = bn.BayesTable({"a": 0.9, "b": 0.1, "c": 1 - 0.9 - 0.1}, {h: {0: 1} for h in "abc"})
    assert table.prior.tolist() == [0.9, 0.1, 0]


def test_a_total_is_a_whole_number_however_it_is_written():
    assert RAIN.counts(1e6).equals(250 * RAIN.counts())
    assert bn.BayesTable({"a": 1}, {"a": {"x": 1}}).counts(1).to_numpy().tolist() == [[1]]
    for total in (0, -4000, 4000.5, "4000"):
        with pytest.raises(ValueError, match="total is a whole number, 1 or more"):
            RAIN.counts(total)


def test_counts_are_ordinary_integers_until_their_sum_would_overflow():
    halves = bn.BayesTable({"a": 0.5, "b": 0.5}, {h: {"x": 1} for h in "ab"})
    assert halves.counts(2**63 - 2)["x"].dtype == np.int64
    assert halves.counts(2**63)["x"].sum() == 2**63


def test_a_wrong_row_alone_is_not_called_transposed():
    with pytest.raises(ValueError, match="'Dry day' add up to 0.7, .* Check the numbers"):
        bn.BayesTable(PRIOR, with_dry_row({"Umbrella": 0.2, "No umbrella": 0.5}))


def test_a_small_table_stays_exact_after_an_update():
    shown = RAIN.update("Umbrella").show("worksheet", "Umbrella", digits=20).cells
    assert shown["prior"]["Rainy day"] == f"{Decimal(94) / 145:.20f}"


def test_the_bayes_factor_of_one_observation_has_no_float_error_in_a_large_table():
    rate = bn.rate_table("H", "T", 1001)
    assert [rate.bayes_factor("H", n / 10, 0.1) for n in range(11)] == list(range(11))
