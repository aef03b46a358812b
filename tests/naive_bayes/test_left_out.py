"""The folds that clue weights are fitted on, and what the clues say about their rows."""

import numpy as np
import pytest

import bayesnotes as bn
from bayesnotes.inputs import read_training
from bayesnotes.naive_bayes.learning import _left_out

from .test_clue_weights import folds_of


def numbered(n_rows):
    return np.arange(float(n_rows))[:, None]


def scored_rows(folds):
    return sorted(row for fold in folds for row in fold.scored)


def evidence_of(X, y, weights=None, **options):
    features, training = read_training(X, y, weights)
    families = bn.NaiveBayes(**options).fit(X, y)._fitted.families
    clues = _left_out.clues_of(families, features)
    return _left_out.left_out_evidence(families, clues, features, training)


def test_each_measurement_is_a_clue_and_the_counts_together_are_one():
    X = np.random.RandomState(0).poisson(20, (12, 5))
    counts = dict.fromkeys([2, 3, 4], "multinomial")
    evidence = evidence_of(X, list("ab" * 6), distributions=counts).evidence
    assert evidence.shape == (3, 2, 12)


def test_training_rows_judge_by_laplaces_rule_where_none_can_be_spared():
    # Weights of 1, 1.5 and 1.5 are 4 right answers, so the next is right with (4 + 1) / (4 + 2).
    truth = evidence_of([["x"], ["y"], ["z"]], list("aab"), [1, 1.5, 1.5]).truth
    expected = np.array([[5, 5, 1], [1, 1, 5]]) / 6 * [1, 1.5, 1.5]
    np.testing.assert_allclose(truth, expected)


@pytest.mark.parametrize(("most_cells", "rows"), [(99, 4), (14, 3), (1, 1)])
def test_as_many_rows_are_scored_as_fit_the_memory_and_at_least_one(monkeypatch, most_cells, rows):
    monkeypatch.setattr(_left_out, "MOST_CELLS", most_cells)
    evidence = evidence_of([[0, 1], [2, 2], [4, 3], [6, 5]], list("aabb")).evidence
    assert evidence.shape == (2, 2, rows)


@pytest.mark.parametrize(("n_rows", "n_folds"), [(20, 10), (90, 3), (400, 2)])
def test_a_larger_table_gets_fewer_folds(monkeypatch, n_rows, n_folds):
    monkeypatch.setattr(_left_out, "ROWS_COUNTED", 300)
    folds = folds_of(numbered(n_rows), np.arange(n_rows) % 2)
    assert [len(fold.scored) for fold in folds] == [n_rows / n_folds] * n_folds


def test_rows_that_are_equal_by_chance_are_left_out_one_by_one():
    folds = folds_of([["x"], ["y"], ["x"], ["y"]], list("aabb"), [3, 2, 2, 3])
    assert [fold.scored_weights.sum() for fold in folds] == pytest.approx([1] * 10)


def test_copies_are_all_learned_from_but_scored_as_one_row():
    X = np.random.RandomState(0).normal(size=(20, 4))
    for fold in folds_of(X, np.arange(20) % 2, np.full(20, 3)):
        assert fold.kept_weights.tolist() == [3] * 18 and fold.scored_weights.tolist() == [1, 1]


@pytest.mark.parametrize("n_groups", [10, 20])
def test_every_fold_leaves_out_as_many_whole_groups(n_groups):
    groups = np.arange(n_groups).repeat(3)
    for fold in folds_of(numbered(len(groups)), groups % 2, groups=groups):
        assert np.unique_counts(groups[fold.scored]).counts.tolist() == [3] * (n_groups // 10)


def test_with_an_uncertain_spread_one_remaining_row_is_enough_but_no_less():
    X, y = numbered(12), list("aaaaaaaabbcc")
    weights = [1] * 10 + [0.9, 1.5]  # Without the last row, less than one row is left of c.
    assert scored_rows(folds_of(X, y, weights, variance="uncertain")) == list(range(11))


def test_folds_have_to_judge_four_rows_in_five():
    assert scored_rows(folds_of(numbered(10), list("aaaaaaaabb"))) == list(range(8))
    assert folds_of(numbered(9), list("aaaaaaabb")) == []


@pytest.mark.parametrize("most_rows", [10, 30, 38])
def test_a_sample_of_the_rows_is_as_large_as_it_may_be(most_rows):
    folds = folds_of(numbered(40), np.arange(40) % 2, most_rows=most_rows)
    assert len(scored_rows(folds)) == most_rows


def test_no_sample_is_taken_of_rows_that_just_fit():
    folds = folds_of(numbered(40), np.arange(40) < 10, most_rows=40)
    assert scored_rows(folds) == list(range(40))


def test_an_impossible_value_counts_as_very_unlikely_unless_no_class_can_have_it():
    terms = np.array([[-1, -1, -np.inf, -1], [-3, -np.inf, -np.inf, -1e300]])
    np.testing.assert_allclose(
        _left_out._against_the_best(terms[None])[0], [[0, 0, 0, 0], [-2, np.log(1e-15), 0, -1e6]]
    )


def test_a_sample_of_the_rows_keeps_a_rare_class_whole_and_in_proportion():
    y = (np.arange(3000) < 30).astype(int)
    folds = folds_of(np.arange(3000.0)[:, None], y, most_rows=200)
    rows = np.hstack([fold.scored for fold in folds])
    weights = np.hstack([fold.scored_weights for fold in folds])
    assert np.bincount(y[rows]).tolist() == [100, 30] and weights.sum() == pytest.approx(130)
    assert weights @ y[rows] / weights.sum() == pytest.approx(0.01)


def test_a_row_is_scored_if_its_class_keeps_a_spread():
    folds = folds_of(np.arange(12.0)[:, None], list("aaaaaaabbbcc"))
    assert sorted(np.hstack([fold.scored for fold in folds])) == list(range(10))


@pytest.mark.parametrize(
    ("n_rows", "lead", "mistakes", "counted_as"),
    [
        pytest.param(100, 1, [500], [np.log(100**2)], id="odds of n squared"),
        pytest.param(100, 20, [500], [60], id="the usual lead"),
        pytest.param(100, 1, [500, 400, 10], [30, 30, 10], id="the other mistakes"),
        pytest.param(100, 1, [500, 400, 300], [500, 400, 300], id="too many"),
        pytest.param(1000, 1, [500] * 9, [np.log(1000**2)] * 9, id="under one in 100"),
        pytest.param(1000, 1, [500] * 11, [500] * 11, id="over one in 100"),
    ],
)
def test_a_few_wild_mistakes_count_as_just_short_of_wild(n_rows, lead, mistakes, counted_as):
    # The first class is the true one. It leads in every row but the first few.
    evidence, few = np.zeros((1, 2, n_rows)), len(mistakes)
    evidence[0, 0, :few], evidence[0, 1, few:] = np.negative(mistakes), -lead
    expected = evidence.copy()
    expected[0, 0, :few] = np.negative(counted_as)
    _left_out._forgive_wild_rows(evidence, np.zeros(n_rows, dtype=int), np.ones(n_rows))
    np.testing.assert_allclose(evidence, expected)
