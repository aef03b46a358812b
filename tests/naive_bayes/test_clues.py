import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

import bayesnotes as bn
from tests.examples import Poisson, mixed_table

TEXTS, Y = bn.load_messages()
X, y, KINDS = mixed_table(0)
X = X.assign(goals=X["cats"])
MIXED = bn.NaiveBayes(KINDS | {"goals": Poisson()}).fit(X, y)


def test_the_telling_words():
    model = bn.NaiveBayes().fit(TEXTS, Y)
    clues = model.clues("spam", n=3)
    assert list(clues.index[:2]) == ["claim", "link"]
    assert clues["bayes_factor"].iloc[0] == pytest.approx((6 / (198 + 196)) / (1 / (262 + 196)))
    widths = [bar.get_width() for bar in model.plot_clues("spam", "genuine", 3).patches]
    np.testing.assert_allclose(widths, np.log10(clues["bayes_factor"]))


def test_every_counted_clue_has_the_factor_of_its_line_in_an_explanation():
    clues = MIXED.clues("c", against="a", n=99)
    assert set(clues["column"]) == set(X)
    assert {"colour = red", "wet", "no wet"} <= set(clues.index)
    assert clues["bayes_factor"].is_monotonic_decreasing
    assert clues.loc["height", "value"] == pytest.approx(X["height"][y == "c"].mean())
    counted = clues[clues["column"].isin(["colour", "cats", "dogs", "wet"])]
    for column, value, factor in counted.itertuples(index=False):
        line = MIXED.explain(dict.fromkeys(X) | {column: value}).likelihood.loc[column]
        assert factor == pytest.approx(line["c"] / line["a"])


def test_clues_that_rule_out():
    model = bn.NaiveBayes(alpha=0).fit([["u"], ["v"], ["w"]], list("abc"))
    assert model.clues("a", "b")["bayes_factor"].to_dict() == {"0 = u": np.inf, "0 = v": 0}
    assert [text.get_text() for text in model.plot_clues("a", "b").texts] == [
        " rules out b",
        "rules out a ",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A", "b"], "Did you mean 'a'"),
        (["a"], "against="),
        (["a", "a"], "another"),
        (["a", "b", 0], "number of clues, is a whole number, 1 or more"),
    ],
)
def test_bad_questions(arguments, message):
    with pytest.raises(ValueError, match=message):
        MIXED.clues(*arguments)


@pytest.mark.parametrize("column", ["colour", "cats", "wet"])
def test_without_smoothing_the_bars_are_the_plain_shares(column):
    model = bn.NaiveBayes(KINDS, alpha=0).fit(X, y)
    ax = bn.plot_densities(model, X, y, column)
    heights = [bar.get_height() for bar in ax.patches]
    np.testing.assert_allclose(heights, model.parameters(column).to_numpy().ravel())
    np.testing.assert_allclose(heights, np.ravel([line.get_ydata() for line in ax.lines]))


def test_the_bars_of_words():
    ax = bn.plot_densities(bn.NaiveBayes(alpha=0).fit(TEXTS, Y), TEXTS, Y, "text")
    labels = [label.get_text() for label in ax.get_xticklabels()]
    assert ax.patches[10 + labels.index("your")].get_height() == pytest.approx(12 / 198)
    assert ax.lines[1].get_ydata()[labels.index("your")] == pytest.approx(12 / 198)
    counts = sparse.eye_array(4).tocsr()
    assert (
        len(
            bn.plot_densities(
                bn.NaiveBayes().fit(counts, [0, 1] * 2), counts, [0, 1] * 2, 2
            ).patches
        )
        == 2
    )


@pytest.mark.parametrize("columns", [["colour", "height"], ["cats", "dogs"], ["wet", "colour"]])
def test_regions_of_categories_and_counts_hold_the_predictions(columns):
    table, labels = X[columns].dropna(), y[X[columns].dropna().index]
    ax = bn.plot_regions(
        bn.Tuned(bn.NaiveBayes(KINDS), {"ddof": [1]}, cv=2), X.loc[table.index], labels, columns
    )
    model = bn.NaiveBayes({name: KINDS.get(name, "auto") for name in columns}).fit(table, labels)
    regions, (left, right, bottom, top) = ax.images[0].get_array(), ax.images[0].get_extent()
    across, up = np.vstack([dots.get_offsets() for dots in ax.collections]).T
    rows, places = (
        np.rint(159 * v).astype(int)
        for v in ((up - bottom) / (top - bottom), (across - left) / (right - left))
    )
    predicted = model.predict(table.iloc[np.argsort(labels.to_numpy(), kind="stable")])
    assert (model.classes_[regions[rows, places]] == predicted).mean() > 0.95


@pytest.mark.parametrize(
    ("levels", "typed"),
    [
        (["1", "2"], 1),
        (["1", "2"], 1.0),
        (["01", "02"], 1),
        (["TRUE", "FALSE"], True),
        (["1", "0"], True),
        ([1, 2], "1"),
        (["1,5", "2"], 1.5),
        (["1.1", "1.10"], 1.1),
    ],
)
def test_codes_from_a_file_match_numbers_and_booleans(levels, typed):
    table = pd.DataFrame({"habitat": pd.Categorical(np.repeat(levels, 3))})
    model = bn.NaiveBayes().fit(table, list("aaabbb"))
    assert model.explain({"habitat": typed}).posterior["a"] == pytest.approx(0.8)


@pytest.mark.parametrize(("levels", "typed"), [(["01", "001"], 1), (["1.1", "2"], "1.10")])
def test_a_code_is_not_guessed(levels, typed):
    model = bn.NaiveBayes("categorical").fit([[level] for level in levels], ["a", "b"])
    with pytest.warns(bn.UnseenCategoryWarning):
        assert model.predict_proba([[typed]])[0, 0] == 0.5


def test_what_cannot_be_made_live_says_why():
    with pytest.raises(ValueError, match="plain CountVectorizer"):
        bn.NaiveBayes(CountVectorizer(analyzer="char")).fit(TEXTS, Y).interactive("hi")
    wide = sparse.eye_array(41).tocsr()
    with pytest.raises(ValueError, match="room for 40 columns"):
        bn.NaiveBayes().fit(wide, np.arange(41) % 2).interactive(wide[[0]])


def test_a_column_that_never_varies_is_no_clue():
    with pytest.warns(bn.ZeroVarianceWarning):
        model = bn.NaiveBayes().fit([[7, 0], [7, 2], [7, 4], [7, 6]], list("aabb"))
    assert model.clues("a").index.tolist() == [1]


def test_up_to_200_rows_each_count_in_a_clue_by_their_weight():
    random = np.random.RandomState(0)
    y, weights = np.arange(400) % 2, random.uniform(1, 9, 400)
    counts = random.poisson(3 + 2 * y)[:, None]
    model = bn.NaiveBayes(Poisson()).fit(counts, y, weights)
    low, high = model.parameters(0)["rate"]
    expected = high * np.log(high / low) - (high - low)
    assert np.log(model.clues(1)["bayes_factor"].item()) == pytest.approx(expected, rel=1e-9)


def test_a_distribution_of_ones_own_is_no_clue_without_its_rows():
    model = bn.NaiveBayes({0: Poisson()}).fit([[0, 0], [1, 2], [4, 4], [5, 6]], list("aabb"))
    assert sorted(model.clues("a").index) == [0, 1]
    for family in model._learned.families:
        family.tallies = None  # As in a model that was stored in format 1.
    assert model.clues("a").index.tolist() == [1]


def test_the_one_strongest_clue_may_be_that_a_word_is_there_or_that_it_is_not():
    model = bn.NaiveBayes("bernoulli").fit(pd.DataFrame({"win": [3, 1, 0, 0]}), list("aabb"))
    assert model.clues("a", n=1)["value"].to_dict() == {"win": 1}
    assert model.clues("b", n=1)["value"].to_dict() == {"no win": 0}
