"""Measurements that are counted in intervals."""

import numpy as np
import pytest

import bayesnotes as bn

from .test_controls import control, numbers
from .test_poisson import column


def fitted_to(values):
    return bn.NaiveBayes("binned").fit(column(*values), np.arange(len(values)) % 2)


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (range(1, 9), ["up to 4.5", "over 4.5"]),
        (range(1, 10), ["up to 4.5", "over 4.5"]),
        ([1, 2, 3, *[4] * 5, 5, 6, 7, 8], ["up to 4.5", "over 4.5"]),
        ([*[1] * 25, 2, 3], ["up to 1.5", "1.5 to 2.5", "over 2.5"]),
    ],
    ids=[
        "eight values make two intervals",
        "a value on the border goes up",
        "equal values go where their middle one falls",
        "three different values get an interval each",
    ],
)
def test_where_the_cuts_fall(values, names):
    assert list(fitted_to(values).parameters("x")) == names


def test_a_cut_is_named_with_four_digits_or_as_many_as_tell_it_from_the_others():
    assert list(fitted_to([0, 200 / 3]).parameters("x")) == ["up to 33.33", "over 33.33"]
    close = fitted_to(np.repeat([500.11, 500.13, 500.15], 9))
    assert list(close.parameters("x")) == ["up to 500.12", "500.12 to 500.14", "over 500.14"]


def test_a_value_on_a_cut_belongs_to_the_interval_that_goes_up_to_it():
    model = fitted_to([1, 3])
    assert model.clues(0).index.tolist() == ["x up to 2", "x over 2"]
    assert model.predict(column(2, 2.001)).tolist() == [0, 1]


def test_without_smoothing_only_a_class_without_values_gets_the_overall_shares():
    model = bn.NaiveBayes("binned", alpha=0).fit(column(1, 1, 1, 5, None), list("aaabc"))
    np.testing.assert_allclose(model.parameters("x"), [[1, 0], [0, 1], [3 / 4, 1 / 4]])


@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize("value", [7, None])
def test_a_constant_or_empty_column_has_one_interval_and_is_no_clue(value, alpha):
    model = bn.NaiveBayes("binned", alpha=alpha).fit(column(*[value] * 3), list("aab"))
    assert model.parameters("x").to_dict("list") == {"any value": [1, 1]}
    assert model.clues("a").empty


def test_a_slider_spans_the_training_values():
    assert numbers(control("binned", [0, 1, 2, 10], None)) == pytest.approx(np.linspace(0, 10, 101))
