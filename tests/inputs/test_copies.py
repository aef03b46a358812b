"""Telling copies of one case from rows that are equal by chance."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import pairwise_distances

import bayesnotes as bn
from bayesnotes.inputs import Features, Training, _copies, equal_rows, number_copies

RANDOM = np.random.RandomState(0)
CASE = RANDOM.permutation(np.arange(100).repeat(3))
CASES = RANDOM.normal(size=(100, 4))
NOISE, COIN = CASES[CASE], RANDOM.choice(2, 100)[CASE]


def training(codes, weights=None):
    weights = np.ones(len(codes)) if weights is None else np.array(weights, dtype=float)
    return Training(np.unique(codes), np.array(codes), weights)


def sets_of(X, codes=None, weights=None, has_text=False):
    codes = np.zeros(np.shape(X)[0], dtype=int) if codes is None else codes
    return equal_rows(Features(X), training(codes, weights), has_text)


def in_one_class(X):
    numbers = number_copies(X, np.zeros(np.shape(X)[0], dtype=int))
    return None if numbers is None else numbers.tolist()


def mixed_table():
    random = np.random.RandomState(0)
    X = pd.DataFrame(
        {
            "children": random.choice([0, 1, 2, 10, np.nan], 80),
            "rooms": pd.array(random.choice([1, 2, None], 80), dtype="Int64"),
            "town": pd.Series(random.choice(["Ely", "Rye", "Ayr", "Hay", None], 80), dtype=object),
            "owner": random.rand(80) < 0.3,
            "garden": random.rand(80) < 0.7,
        }
    )
    return X, random.choice(2, 80)


def test_a_set_holds_the_rows_that_are_equal_in_every_column_and_in_their_class():
    X, codes = mixed_table()
    weights = np.linspace(1, 2, len(X))
    rows = [str(row) for row in X.assign(code=codes).to_numpy().tolist()]
    first = np.array([rows.index(row) for row in rows])
    equal = sets_of(X, codes, weights)
    assert equal.first_rows[equal.set_of_row].tolist() == first.tolist()
    np.testing.assert_allclose(equal.sizes[equal.set_of_row], np.bincount(first, weights)[first])


def test_the_last_column_may_be_the_one_that_tells_two_rows_apart():
    assert sets_of([[1, 0], [2, 0], [3, 0], [3, 1]]).sizes.tolist() == [1] * 4


def test_the_numbers_of_the_sets_depend_on_neither_order_nor_units_nor_repeats():
    X, codes = mixed_table()
    weights = np.arange(len(X)) % 3 + 1
    rows = np.random.RandomState(1).permutation(np.arange(len(X)).repeat(weights))
    other = X.iloc[rows, ::-1].assign(children=lambda X: 7 * X["children"])
    expected = sets_of(X, codes, weights).set_of_row[rows]
    assert sets_of(other, codes[rows]).set_of_row.tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("columns", "codes"),
    [
        ([[0, 1, 1, 1, 2], [2, 2, 1, 0, 0]], [0, 0, 0, 0, 0]),
        ([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]], [0, 0, 0, 1, 1]),
    ],
    ids=["the same mean", "the same values in other classes"],
)
def test_the_order_of_columns_that_look_alike_plays_no_part(columns, codes):
    X = np.transpose(columns)
    assert sets_of(X, codes).set_of_row.tolist() == sets_of(X[:, ::-1], codes).set_of_row.tolist()


def test_the_chance_of_a_twin_by_hand():
    # Row 0 has 4 others in its class. 2 share its first value and 1 its second, so it can expect
    # 4 × 2/4 × 1/4 twins. The last row is alone in its class.
    columns = [np.array([0, 0, 0, 2, 1, 0]), np.array([0, 0, 1, 1, 2, 0])]
    chances = _copies._chance_of_a_twin(columns, training([0, 0, 0, 0, 0, 1]))
    np.testing.assert_allclose(chances, 1 - np.exp([-0.5, -0.5, -0.5, 0, 0, 0]), atol=1e-12)


def test_a_weight_counts_towards_the_chance_of_a_twin():
    # Beyond its first 1, a row's weight is twins of its own. A weight under 1 makes none.
    chances = _copies._chance_of_a_twin(
        [np.array([0, 2, 1])], training([0, 0, 1], weights=[3, 0.5, 1.5])
    )
    np.testing.assert_allclose(chances, 1 - np.exp([-2, 0, -0.5]))
    alone = _copies._chance_of_a_twin([np.array([0])] * 2, training([0], weights=[1.5]))
    np.testing.assert_allclose(alone, 1 - np.exp(-0.5))


def test_flags_are_joined_unless_they_are_on_together():
    flags = np.array([[1, 0, 0, 0], [1, 1, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]])
    assert np.array_equal(_copies._with_flags_joined(list(flags)), [[1, 2, 3, 0], [1, 1, 0, 0]])


@pytest.mark.parametrize("levels", [[0, 0, 1, 1, 2, 2, 2, 3, 0, 1, 3, 3], range(12)])
@pytest.mark.parametrize(("on", "off"), [(1, 0), ("yes", None)])
def test_one_hot_columns_have_the_chances_of_the_column_that_they_came_from(levels, on, off):
    rows = training([1] * 6 + [0] * 6)
    X = pd.DataFrame({"level": levels, "other": np.arange(12) % 5 > 1})
    flags = pd.get_dummies(X["level"]).map(lambda is_on: on if is_on else off)
    plain, encoded = (
        _copies._chance_of_a_twin(_copies._different_columns(Features(table), rows), rows)
        for table in (X, flags.assign(other=X["other"]))
    )
    np.testing.assert_allclose(encoded, plain)


@pytest.mark.parametrize(("pairs", "are_copies"), [(7, False), (8, True)])
def test_copies_are_twice_as_many_twins_as_chance_allows_and_more_than_luck(pairs, are_copies):
    # Each of 20 values is in 3 of the 60 rows, in both columns. So 60 (1 - exp(-4 / 59)) = 3.93
    # rows have a twin by chance, and copies take more than 2 × 3.93 + 4 × √3.93 = 15.8 rows.
    values = np.arange(20)
    partly_moved = np.r_[values[:pairs], np.roll(values[pairs:], 1)]
    X = np.c_[np.tile(values, 3), np.r_[values, partly_moved, np.roll(values, 5)]]
    equal = sets_of(X)
    assert np.sum(equal.sizes == 2) == pairs
    assert equal.are_copies.tolist() == ((equal.sizes == 2) & are_copies).tolist()


@pytest.mark.parametrize(
    ("others", "equal", "are_copies"),
    [(20, 10, True), (20, 11, False), (100, 21, True), (100, 23, False)],
)
def test_over_ten_equal_rows_and_a_tenth_of_the_class_are_a_common_case(others, equal, are_copies):
    X, weights = np.r_[np.zeros((1, 4)), CASES[:others]], [equal] + [2] * others
    found = sets_of(X, weights=weights)
    assert found.are_copies[found.set_of_row].tolist() == [are_copies] + [True] * others
    assert sets_of(X, weights=weights, has_text=True).are_copies.all()


@pytest.mark.parametrize(
    ("form", "width", "are_copies"),
    [(sparse.csr_array, 200, False), (sparse.csr_array, 201, True), (np.array, 201, False)],
)
def test_only_a_wide_sparse_table_is_taken_for_texts(form, width, are_copies):
    X = form(np.eye(2, width))
    assert sets_of(X, weights=[30, 30]).are_copies.tolist() == [are_copies] * 2


@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame(NOISE, columns=list("aabc")),
        pd.DataFrame(NOISE).assign(town=pd.Series(["Ely"] * 300, dtype=object), empty=None),
        NOISE.reshape(-1, 2, 2),
        pairwise_distances(NOISE, metric="cityblock"),
        sparse.csr_array(NOISE),
        sparse.csr_array(np.c_[np.eye(250)[CASE], np.full(300, np.nan)]),
        np.array([f"message number {case}" for case in CASE], dtype=object),
    ],
    ids=["names twice", "mixed", "images", "pairwise", "sparse", "wide with gaps", "texts"],
)
def test_copies_are_found_in_any_form(X):
    assert number_copies(X, COIN).tolist() == pd.factorize(CASE)[0].tolist()


@pytest.mark.parametrize("copied", range(6))
def test_every_other_row_has_a_number_of_its_own(copied):
    assert in_one_class(CASES[[*range(6), copied]]) == [*range(6), copied]


def test_a_copy_in_another_class_is_still_a_copy():
    assert number_copies(CASES[[*range(6), 0]], np.array([0] * 6 + [1])).tolist() == [*range(6), 0]


@pytest.mark.parametrize("n_rows", [14, 100, 2000])
def test_rows_that_are_equal_by_chance_are_no_copies(n_rows):
    random = np.random.RandomState(1)
    X = pd.DataFrame(random.choice(list("abc"), (n_rows, 3)))
    for table in (X, pd.get_dummies(X), sparse.csr_array(pd.get_dummies(X, dtype=float))):
        assert number_copies(table, random.choice(2, n_rows)) is None


def test_rows_that_their_class_makes_equal_are_no_copies():
    codes = np.arange(20).repeat(3)
    X = CASES[codes]
    assert number_copies(X, codes) is None and in_one_class(X) == codes.tolist()


def test_rows_of_nothing_but_gaps_are_no_copies():
    X = np.r_[CASES, np.full((2, 4), np.nan)]
    assert number_copies(X, np.arange(102) % 2) is None
    X[-2:, 0] = 0
    assert number_copies(X, np.arange(102) % 2).tolist() == [*range(101), 100]


@pytest.mark.parametrize("X", [CASES, sparse.csr_array(CASES), np.empty((5, 0)), pd.DataFrame()])
def test_a_table_without_equal_rows_has_no_copies(X):
    assert in_one_class(X) is None


@pytest.mark.parametrize("dtype", [float, "Int64", str, object])
def test_the_quick_look_tells_whether_all_rows_differ(dtype):
    table = pd.DataFrame([[0, 1, 5], [1, 0, 5], [1, 1, 5], [0, 1, 5]]).astype(dtype)
    assert _copies._all_rows_differ(table[:3]) and not _copies._all_rows_differ(table)


def test_the_quick_look_takes_words():
    table = pd.DataFrame(["yes", "no", "yes"], dtype=object)
    assert _copies._all_rows_differ(table[:2]) and not _copies._all_rows_differ(table)


def test_equal_texts_are_copies_and_equal_labels_are_not():
    def table(cells):
        return pd.DataFrame({"note": cells, "number": 1})

    sentences = ["see you soon", "call me now", "win a prize", "see you soon"]
    phrases = ["see you", "call me", "big prize", "see you"]
    for texts in (table(sentences), phrases):
        assert in_one_class(texts) == [0, 1, 2, 0]
    for labels in (table(phrases), ["see", "call", "win", "see"]):
        assert in_one_class(labels) is None


def test_short_texts_that_were_declared_to_the_reader_are_copies_too(tmp_path):
    file = tmp_path / "messages.csv"
    file.write_text("message,hour,kind\nhi,9,a\nok,8,a\nwin,8,a\nhi,9,a\n")
    X, _ = bn.read_dataset(file, "kind", text=["message"], keep=["hour"])
    assert in_one_class(X) == [0, 1, 2, 0]
    assert number_copies(X[["hour"]], np.zeros(4, dtype=int)) is None
