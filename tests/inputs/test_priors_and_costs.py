"""Priors and costs go by label, and may name classes that these rows lack."""

import numpy as np
import pandas as pd
import pytest

from bayesnotes.inputs import named_classes, read_costs, read_priors

CLASSES, SIZES = np.array(["a", "b", "c"], dtype=object), np.array([1.0, 3, 4])


@pytest.mark.parametrize("more_rows", [False, True])
@pytest.mark.parametrize(
    ("priors", "expected"),
    [
        (None, [1 / 8, 3 / 8, 4 / 8]),
        ("uniform", [1 / 3] * 3),
        ({"c": 0.1, "a": 0.7, "b": 0.2}, [0.7, 0.2, 0.1]),
        (pd.Series({"c": 0.0, "a": 0.7, "b": 0.3}), [0.7, 0.3, 0]),
        ({"d": 0.5, "a": 0.1, "b": 0.15, "c": 0.25}, [0.2, 0.3, 0.5]),
    ],
    ids=["from the rows", "uniform", "dict", "series", "a share left to the others"],
)
def test_priors(priors, expected, more_rows):
    found = read_priors(priors, CLASSES, SIZES, absent=["d", "e"], more_rows=more_rows)
    np.testing.assert_allclose(found, expected)


def test_priors_of_zero_for_all_these_rows_are_refused_unless_more_will_come():
    priors = {"a": 0, "b": 0, "c": 0, "d": 1}
    with pytest.raises(ValueError, match="with a prior of 0"):
        read_priors(priors, CLASSES, SIZES, ["d"])
    found = read_priors(priors, CLASSES, SIZES, ["d"], more_rows=True)
    np.testing.assert_allclose(found, [1 / 8, 3 / 8, 4 / 8])


@pytest.mark.parametrize(
    ("priors", "message"),
    [
        ("unifrom", "Unknown priors option 'unifrom'. Did you mean 'uniform'"),
        ({"a": 0.5, "b": 0.5}, "'c' is in the training rows' classes but is missing from priors"),
        ({"a": 0.5, "b": 0.2, "c": 0.2, "x": 0.1}, "'x' is in priors but not in"),
        ({"a": 0.5, "b": 0.2, "c": 0.2}, "priors.* 0.9"),
        ({"a": 0.6, "b": 0.6, "c": -0.2}, "In priors, 'c' .* negative"),
        ({}, "nothing in priors"),
    ],
)
def test_bad_priors(priors, message):
    with pytest.raises(ValueError, match=message):
        read_priors(priors, CLASSES, SIZES, ["d"])


@pytest.mark.parametrize("form", [list, tuple, np.array])
def test_priors_by_position_are_refused_with_a_short_example(form):
    with pytest.raises(ValueError, match=r"as \{'a': \.\.\., 'b': \.\.\., 'c': \.\.\.\}, not by"):
        read_priors(form([0.25] * 4), np.array(list("abcd"), dtype=object), np.ones(4), [])


@pytest.mark.parametrize(
    ("costs", "expected"),
    [
        ({"c": {"a": 9, "c": 0.5}, "a": pd.Series({"b": 0})}, [[0, 0, 1], [1, 0, 1], [9, 1, 0.5]]),
        (pd.DataFrame({"c": [2, 3]}, ["b", "a"]), [[0, 1, 3], [1, 0, 2], [1, 1, 0]]),
        ({"d": {"a": 9}, "b": {"d": 8, "a": 7}}, [[0, 1, 1], [7, 0, 1], [1, 1, 0]]),
    ],
    ids=["dict", "table", "with an absent class"],
)
def test_costs_have_a_row_per_true_class_and_an_error_left_out_costs_one(costs, expected):
    assert read_costs(costs, CLASSES, absent=["d", "a"]).tolist() == expected


def test_no_costs():
    assert read_costs(None, CLASSES, []) is None


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ({"x": {"a": 1}}, "Unknown class in costs: 'x'"),
        ({"a": {"x": 1}}, "Unknown class in costs: 'x'"),
        ({"a": 5}, "the costs for the true class 'a' are 5"),
        ({"a": {"b": -1}}, "In the costs for the true class 'a', 'b' .* negative"),
        ({"a": {}}, "nothing in the costs for the true class 'a'"),
        ({}, "nothing in costs"),
    ],
)
def test_bad_costs(costs, message):
    with pytest.raises(ValueError, match=message):
        read_costs(costs, CLASSES, ["d"])


@pytest.mark.parametrize(
    ("priors", "costs", "named"),
    [
        (None, None, ""),
        ("uniform", {"a": {"b": 2}, "c": pd.Series({"d": 2})}, "abcd"),
        (pd.Series({"a": 0.5, "b": 0.5}), None, "ab"),
        ({"a": 1}, pd.DataFrame({"c": [2]}, ["b"]), "abc"),
    ],
)
def test_the_classes_that_priors_and_costs_name(priors, costs, named):
    assert set(named_classes(priors, costs)) == set(named)


def test_the_classes_of_an_empty_option_are_refused_by_its_name():
    with pytest.raises(ValueError, match="nothing in priors and costs"):
        named_classes({}, None)
    with pytest.raises(ValueError, match="nothing in costs"):
        named_classes(None, {"a": {}})
