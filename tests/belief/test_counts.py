"""A dict of counts as an observation."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import bayesnotes as bn
from tests.examples import RAIN

COUNTS = {"Umbrella": 2, "No umbrella": 5}
BILLION = {"Umbrella": 300_000_000, "No umbrella": 700_000_000}
TRICK = bn.BayesTable(
    {"fair": 0.9, "trick": 0.1}, {"fair": {"H": 0.5, "T": 0.5}, "trick": {"H": 1, "T": 0}}
)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 60), st.integers(0, 60))
def test_counts_give_the_worksheet_by_hand(yes, no):
    counts = {"Umbrella": yes, "No umbrella": no}
    wet, dry = 0.3**yes * 0.7**no, 0.05**yes * 0.95**no
    expected = 0.235 * wet / (0.235 * wet + 0.765 * dry)
    assert RAIN.posterior(counts).iloc[0] == pytest.approx(expected, rel=1e-10, abs=0)
    assert RAIN.update(counts).prior.equals(RAIN.posterior(Counter(counts).elements()))
    assert RAIN.bayes_factor(counts, "Rainy day", "Dry day") == pytest.approx(wet / dry, 1e-9, 0)
    assert RAIN.check(expected, "Rainy day", given=counts)
    shown = RAIN.show("worksheet", counts, digits=6).cells["posterior"].iloc[0]
    assert float(shown) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "observed",
    [
        [{"Umbrella": 2.0, "No umbrella": np.int8(5)}],
        [{"Umbrella": 1, "No umbrella": Fraction(5)}, "Umbrella"],
        [[{"Umbrella": 2}, {"No umbrella": 5}]],
        [pd.Series(Counter(COUNTS).elements())],
        [pd.Series(Counter(COUNTS).elements()).value_counts()],
    ],
)
def test_ways_to_write_the_same_counts(observed):
    assert RAIN.posterior(*observed).equals(RAIN.posterior(COUNTS))


def test_a_count_of_zero_rules_nothing_out():
    assert TRICK.posterior({"H": 100, "T": 0})["trick"] == pytest.approx(1)
    assert TRICK.update({"T": 0}).prior.equals(TRICK.prior)
    assert TRICK.bayes_factor({"H": 3, "T": 0}, "trick", "fair") == 8
    assert TRICK.bayes_factor({"H": 10**9, "T": 1}, "trick", "fair") == 0
    assert repr(TRICK.show("worksheet", {"H": 1, "T": 0})) == repr(TRICK.show("worksheet", "H"))


def test_the_worksheet_of_counts():
    assert repr(TRICK.show("worksheet", {"H": 3})).split("\n")[::2] == [
        "Given 3 × H",
        "fair   0.900      0.125  0.1125     0.529",
        "Total  1.000             0.2125     1.000",
    ]
    assert repr(TRICK.interactive({"H": 3})) == repr(TRICK.show("worksheet", {"H": 3}))
    assert TRICK.check(0.9, "fair", given={"H": 3}).mistake == "prior"


def test_a_billion_everywhere():
    assert RAIN.posterior(BILLION).tolist() == [1, 0]
    assert "e-" in RAIN.show("worksheet", BILLION).cells["posterior"]["Dry day"]
    assert RAIN.show("posterior", BILLION).cells.iloc[0].tolist() == ["1.000", "0"]
    assert "anything else" in RAIN.interactive(BILLION)._repr_html_()
    assert RAIN.check(1, "Rainy day", given=BILLION)
    bars = RAIN.plot(BILLION, ax=Figure().subplots()).patches
    assert [bar.get_height() for bar in bars] == [0.235, 0.765, 1, 0]
    assert RAIN.update(BILLION).update({"No umbrella": 10**10}).prior.tolist() == [0, 1]
    with pytest.warns(RuntimeWarning, match=r"factor is 1.00e1000, "):
        table = bn.rate_table("H", "T", 11)
        assert table.bayes_factor({"H": 1000}, 1, 0.1) == math.inf


def test_long_fractions_are_refused():
    assert TRICK.posterior({"H": 2000}, exact=True)["fair"] == Fraction(9, 9 + 2**2000)
    with pytest.raises(ValueError, match="without exact=True"):
        RAIN.posterior({"Umbrella": 10**6}, exact=True)
    with pytest.raises(ValueError, match="too many"):
        RAIN.update(BILLION).counts()


@pytest.mark.parametrize("count", [-1, 2.5, np.nan, np.inf, "3", None, True, [1], pd.NA, 10**400])
def test_a_bad_count_is_named(count):
    with pytest.raises(ValueError, match="count of 'Umbrella' is .* whole number"):
        RAIN.update({"Umbrella": count})


@pytest.mark.parametrize(
    ("observed", "message"),
    [
        ({"umbrela": 0}, "Did you mean 'Umbrella'"),
        ({"Umbrella": 10**13}, "up to 1,000,000,000,000"),
        (pd.Series(COUNTS), r"add \.to_dict"),
    ],
)
def test_other_mistakes_are_named(observed, message):
    with pytest.raises(ValueError, match=message):
        RAIN.update(observed)


FACES = range(1, 7)
DICE = bn.BayesTable(
    {"fair": 0.5, "loaded": 0.5},
    {"fair": dict.fromkeys(FACES, 1 / 6), "loaded": {face: face / 21 for face in FACES}},
)
ROLLS = pd.DataFrame({"roll": [6, 6, 6, 5, 5]})


@pytest.mark.parametrize("call", ["update", "posterior", "plot", "interactive"])
@pytest.mark.parametrize("rows", [1, 3])
def test_a_data_frame_is_not_read_as_its_column_names(call, rows):
    table = pd.DataFrame({"Heads": [140] * rows, "Tails": [110] * rows})
    coin = bn.rate_table("Heads", "Tails")
    with pytest.raises(TypeError, match=r"table\.sum\(\)\.to_dict\(\)"):
        getattr(coin, call)(table)
    assert coin.update(table.head(1).sum().to_dict()).mean() == pytest.approx(141 / 252)


@pytest.mark.parametrize(
    "counts",
    [
        ROLLS.groupby("roll").size(),
        pd.Series({6: 3, 1: 2, 2: 1}),
        ROLLS.value_counts(),
        pd.Series([6, 6, 66], name="roll").value_counts(),
        ROLLS["roll"].value_counts().reindex(range(1, 7), fill_value=1).rename_axis(None),
    ],
)
def test_counts_that_could_be_observations_are_refused(counts):
    with pytest.raises(ValueError, match=r"\.tolist\(\) for observations, or \.to_dict"):
        DICE.update(counts)


@pytest.mark.parametrize(
    "series", [ROLLS["roll"], ROLLS["roll"].value_counts(), ROLLS["roll"].rename("count")]
)
def test_a_series_of_numbers_is_read_where_its_meaning_is_plain(series):
    assert DICE.posterior(series).equals(DICE.posterior({6: 3, 5: 2}))


def test_a_bayes_factor_too_small_for_a_float_is_zero():
    with pytest.warns(RuntimeWarning, match="factor is 1.00e-1000, "):
        assert bn.rate_table("H", "T", 11).bayes_factor({"H": 1000}, 0.1, 1) == 0


def test_the_limit_on_observations_counts_all_updates():
    full = TRICK.update({"H": 10**12 - 1}).update("T")
    assert full.prior.tolist() == [1, 0]
    with pytest.raises(ValueError, match="up to 1,000,000,000,000"):
        full.update("T")
