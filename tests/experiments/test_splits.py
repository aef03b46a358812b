"""Splits and folds against values worked out apart from the code."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold

import bayesnotes as bn
from bayesnotes.experiments._splits import (
    _fill,
    _quotas,
    _quotas_in_turn,
    as_rows,
    divide,
    folds,
    split,
    training_rows,
)

LINE = np.array([[0.0], [1], [2], [10], [11], [12]])
LABELS = np.array(list("aaabbb"))


@pytest.mark.parametrize(
    ("sizes", "n_train", "quotas"),
    [
        ([59, 71, 48], 125, [41, 50, 34]),
        ([5, 5, 5], 4, [2, 1, 1]),
        ([1, 1, 18], 4, [1, 1, 2]),
        ([1, 1, 1, 20, 27], 10, [1, 1, 1, 3, 4]),
    ],
)
def test_quotas(sizes, n_train, quotas):
    assert _quotas(np.array(sizes), n_train).tolist() == quotas


@pytest.mark.parametrize(
    ("sizes", "quotas"),
    [([8, 13, 29], [7, 10, 23]), ([5, 12, 33], [4, 10, 26]), ([1, 13, 36], [1, 10, 29])],
    ids=["common classes", "one is due exactly one test row", "one has no row to spare"],
)
def test_without_a_rare_class_every_split_has_the_same_class_sizes(sizes, quotas):
    codes = np.repeat(range(3), sizes)
    for repeat in range(10):
        assert np.bincount(codes[split(codes, 40, 0, repeat, True)[0]]).tolist() == quotas


def test_taking_turns_gives_a_lone_row_its_place_and_shares_the_rest_fairly():
    quotas = [_quotas_in_turn(np.array([1, 2, 7]), 7, turn) for turn in (1 / 6, 1 / 2, 5 / 6)]
    assert np.sum(quotas, axis=1).tolist() == [7, 7, 7]
    assert np.mean(quotas, axis=0) == pytest.approx([1, 6 * 2 / 9, 6 * 7 / 9])


def test_a_set_that_is_too_large_gives_way_to_later_ones_that_fit():
    assert _fill(np.array([1, 5, 2, 1]), 3, turn=0.9).tolist() == [True, False, True, False]


def test_a_set_of_which_a_third_fits_is_taken_in_a_third_of_the_turns():
    taken = [_fill(np.array([2, 3]), 3, turn) for turn in (np.arange(30) + 0.5) / 30]
    assert np.mean(taken, axis=0) == pytest.approx([1, 1 / 3])


@pytest.mark.parametrize("codes", [[0, 0, 0], [0, 0, 1]])
def test_if_all_sets_would_be_trained_on_the_last_that_its_class_can_spare_is_tested(codes):
    for repeat in range(10):
        order = np.random.RandomState([0, repeat]).permutation(3)
        _, test = split(np.array(codes), 14, 0, repeat, True, sizes=np.array([5, 5, 5]))
        assert test.tolist() == [i for i in order if codes[i] == 0][-1:]


def test_training_rows_round_half_up_and_may_be_as_few_as_allowed():
    assert [training_rows(share, 10, 3, True) for share in (0.25, 0.34, 0.85)] == [3, 3, 9]
    assert training_rows(0.2, 10, 3, False) == 2
    with pytest.raises(ValueError, match="1 of 10 rows for training and 9 for testing"):
        training_rows(0.1, 10, 3, False)


def test_a_split_is_the_start_of_a_seeded_shuffle():
    order = np.random.RandomState([3, 4]).permutation(10).tolist()
    codes = np.arange(10) % 2
    assert [part.tolist() for part in split(codes, 4, 3, 4, False)] == [order[:4], order[4:]]
    even, odd = ([row for row in order if row % 2 == k][:2] for k in (0, 1))
    assert set(split(codes, 4, 3, 4, True)[0]) == {*even, *odd}


def test_small_classes_are_dealt_out_like_cards():
    codes = np.array([1, 0, 1, 0, 2])
    dealt = [[part.tolist() for part in fold] for fold in folds(3, codes, codes, codes, None)]
    assert dealt == [[[0, 3, 4], [1, 2]], [[0, 1, 2], [3, 4]], [[1, 2, 3, 4], [0]]]


def test_lists_keep_their_numbers_beside_text():
    X, y = [[n, "ab"[n % 2]] for n in range(12)], [0] * 6 + [1] * 6
    search = bn.Tuned(bn.NaiveBayes(), {"ddof": [1]}, cv=2).fit(X, y)
    assert search.best_estimator_.distributions_.tolist() == ["gaussian", "categorical"]
    assert as_rows([[1.5, 2]]).dtype == float
    assert as_rows(["one text", "another"]).shape == (2,)


def test_a_labelled_table_of_distances_keeps_the_training_columns():
    table = pd.DataFrame(np.arange(9).reshape(3, 3))
    train, test = divide(table, (np.array([0, 2]), np.array([1])), pairwise=True)
    assert (train.to_numpy().tolist(), test.to_numpy().tolist()) == ([[0, 2], [6, 8]], [[3, 5]])


@pytest.mark.parametrize("share", [0, 1, 1.5])
def test_a_share_lies_strictly_between_0_and_1(share):
    with pytest.raises(ValueError, match="between 0 and 1"):
        training_rows(share, 100, 2, True)


def test_a_large_class_gives_way_to_the_small_ones():
    codes = np.repeat(range(4), [1, 1, 1, 7])
    assert np.bincount(codes[split(codes, 4, 0, 0, True)[0]]).tolist() == [1, 1, 1, 1]


def test_folds_are_scikit_learns_wherever_it_has_any():
    codes = np.array([0, 0, 1, 0, 1, 2, 2])
    ours, theirs = folds(3, codes, codes, codes, None), StratifiedKFold(3).split(codes, codes)
    with pytest.warns(UserWarning, match="least populated"):
        assert [test.tolist() for _, test in ours] == [test.tolist() for _, test in theirs]
    assert len(folds(2, codes[1:3], codes[1:3], codes[1:3], None)) == 2


def test_one_row_of_each_of_two_classes_is_enough_to_train_on():
    assert training_rows(0.2, 10, 2, stratify=True) == 2


def test_a_single_row_cannot_be_folded():
    with pytest.raises(ValueError, match="n_samples=1"):
        folds(2, LINE[:1], LABELS[:1], np.array([0]), None)
