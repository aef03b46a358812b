"""The controls that each family gives to a live explanation."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer

import bayesnotes as bn
from bayesnotes.naive_bayes.explaining import controls_for
from tests.examples import Poisson

from .test_families import Letters

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def control(kind, training, cell):
    y = ["a"] * (len(training) // 2) + ["b"] * (len(training) // 2)
    learned = bn.NaiveBayes(kind).fit([[value] for value in training], y)._learned
    [only] = controls_for(learned.read([[cell]]), learned)
    return only


def numbers(slider):
    assert slider.values[0] == "missing" and slider.logs[0] is None
    return [float(value) for value in slider.values[1:]]


def test_a_slider_spans_three_standard_deviations_in_a_hundred_round_steps():
    slider = control("gaussian", [0, 1, 2, 4, 5, 6], 2.345)
    assert numbers(slider) == pytest.approx(sorted([*np.linspace(-2, 8, 101), 2.345]))
    assert slider.values[slider.chosen] == "2.345" and "-0" not in slider.values
    np.testing.assert_allclose(slider.logs[slider.chosen], stats.norm.logpdf(2.345, [1, 5]))
    assert np.diff(numbers(control("gaussian", [700, 701, 702, 704, 705, 706], 700))).min() > 0.09
    assert len(numbers(control("gaussian", [0, 0.01, 0.02, 0.04, 0.05, 0.06], None))) == 101
    assert numbers(control("kernel", [-0.004, 0.3, 0.6, 0.996], None))[:2] == [0, 0.01]


@pytest.mark.parametrize(
    ("kind", "training", "steps"),
    [
        ("bernoulli", [0, 1, 1, 1], [0, 1]),
        ("multinomial", [0, 1, 1, 1], list(range(11))),
        (Poisson(), [1, 2, 3, 5], [1, 2, 3, 4, 5]),
        (Poisson(), [1.5, 2, 2, 2.5], np.linspace(1.5, 2.5, 101)),
        (Letters(), ["a", "bb", "ccc", "dddd"], []),
    ],
)
def test_a_slider_takes_only_values_that_the_column_can_have(kind, training, steps):
    slider = control(kind, training, None)
    assert (numbers(slider), slider.chosen) == (pytest.approx(steps), 0)


def test_a_slider_without_a_range_holds_the_rows_own_value():
    flat, text = control("gaussian", [7] * 4, 3), control(Letters(), ["a", "bb"], "ccc")
    assert (flat.values, flat.logs, flat.chosen) == (["missing", "3"], [None, None], 1)
    assert (text.values, text.logs[1].tolist(), text.chosen) == (["missing", "ccc"], [-2, -1], 1)


@pytest.mark.parametrize(("cell", "chosen"), [("red", 2), ("green", 1), ("blue", 0), (None, 0)])
def test_a_menu_starts_at_the_rows_level(cell, chosen):
    menu = control("categorical", ["red", "red", "red", "green"], cell)
    assert (menu.values, menu.chosen) == (["missing", "green", "red"], chosen)
    np.testing.assert_allclose(np.exp(menu.logs[2]), [3 / 4, 2 / 4])


def test_a_text_box_gets_the_words_and_the_vectorizers_rules():
    box = control(CountVectorizer(stop_words=["the"]), ["the cat", "the dog dog"], "a dog")
    assert (box.column, box.text, box.rules["stop"]) == (0, "a dog", ["the"])
    np.testing.assert_allclose(np.exp(box.logs["dog"]), [1 / 3, 3 / 4])
    with pytest.raises(ValueError, match="A browser cannot find the words"):
        control(CountVectorizer(analyzer="char"), ["cat", "dog"], "dog")


@pytest.mark.parametrize(("words", "lines"), [(20, 20), (21, 21), (22, 21)])
def test_a_shared_line_stands_for_two_words_or_more(words, lines):
    text = " ".join(f"w{i}" for i in range(words))
    explanation = bn.NaiveBayes("text").fit([text, "other"], ["a", "b"]).explain(text)
    assert len(explanation.values) == lines
    assert explanation.values.index[-1] == ("the other 2 words" if words > 21 else f"w{words - 1}")


def test_a_text_without_a_known_word_gets_one_line():
    model = bn.NaiveBayes("text").fit(pd.DataFrame({"note": ["cat", "dog"]}), ["a", "b"])
    assert model.explain({"note": None}).skipped == {"note": "missing"}
    assert model.explain({"note": "eel"}).values.to_dict() == {"note": 0}


def test_a_count_is_a_clue_by_one_occurrence():
    model = bn.NaiveBayes("multinomial", alpha=0).fit([[3, 1], [1, 3]], ["a", "b"])
    assert model.clues("a")["bayes_factor"].tolist() == pytest.approx([3, 1 / 3])


def test_each_class_fits_a_copy_of_a_distribution_that_shares_nothing():
    class Collector(Poisson):
        def __init__(self):
            self.seen = []

        def fit(self, values, weights):
            self.seen += list(values)
            self.rate = np.mean(self.seen)

    model = bn.NaiveBayes(Collector()).fit([[1], [5]], ["a", "b"])
    assert model.parameters(0)["rate"].tolist() == [1, 5]


def test_a_slider_has_a_hundred_steps_whatever_its_range_and_no_negative_zero():
    assert numbers(control("kernel", [0, 1, 2, 3], None)) == pytest.approx(np.linspace(0, 3, 101))
    assert control("kernel", [-0.004, 0.3, 0.6, 0.996], None).values[1] == "0"


@pytest.mark.parametrize(
    ("kind", "cell", "shown"), [("gaussian", Decimal("0.1"), "0.1"), ("bernoulli", "1", "1")]
)
def test_a_slider_starts_at_a_number_of_any_type(kind, cell, shown):
    slider = control(kind, [0, 1, 0, 1, 1, 0], cell)
    assert slider.values[slider.chosen] == shown


@pytest.mark.parametrize(
    ("kind", "grid"), [("multinomial", [0.5, 0.7, 1.2]), (Poisson(), [0.2, 0.7, 1.2])]
)
def test_a_column_with_fractions_is_not_drawn_at_whole_numbers(kind, grid):
    [family] = bn.NaiveBayes(kind).fit([[1], [2]], ["a", "b"])._learned.families
    assert family.nearest(np.array([0.2, 0.7, 1.2]), np.array([0.5, 2])).tolist() == grid


@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_menu_does_not_take_a_gap_for_a_level_that_is_spelled_like_one(gap):
    assert control("categorical", ["None", "nan", "None", "some"], gap).chosen == 0


@pytest.mark.parametrize("unit", [1e-3, 1, 1e6])
def test_a_slider_gets_the_bells_unless_they_are_too_narrow_for_their_place(unit):
    values = np.array([0, 1, 2, 3, 5, 7])
    bells = control("gaussian", unit * values, None).bells
    np.testing.assert_allclose(bells, unit * np.array([[1, 1], [5, 2]]))
    assert not control("gaussian", unit * (values + 1e6), None).bells


def test_a_column_without_spread_has_no_bells():
    assert not control("gaussian", [0] * 4, 3).bells


def test_a_column_with_a_weight_of_zero_starts_at_its_value_if_that_can_be_read():
    X = pd.DataFrame(dict.fromkeys(["used", "number", "word"], (0, 1, 4, 6)))
    model = bn.NaiveBayes(clue_weights={"number": 0, "word": 0}).fit(X, list("aabb"))
    row = model._learned.read(pd.DataFrame({"used": [2], "number": [3], "word": ["many"]}))
    sliders = controls_for(row, model._learned)
    assert [slider.values[slider.chosen] for slider in sliders] == ["2", "3", "missing"]


def test_there_is_room_for_forty_columns():
    learned = bn.NaiveBayes("categorical").fit([["u"] * 40, ["v"] * 40], ["a", "b"])._learned
    assert len(controls_for(learned.read([["u"] * 40]), learned)) == 40
