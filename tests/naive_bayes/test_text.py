import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import bayesnotes as bn

TEXTS, Y = bn.load_messages()
MODEL = bn.NaiveBayes().fit(TEXTS, Y)
QUERIES = ["Claim your FREE lunch, free!", "", "zzz qqq", " ".join(TEXTS)]


@pytest.mark.parametrize(
    "words",
    [
        "auto",
        "text",
        CountVectorizer(ngram_range=(1, 2), stop_words="english"),
        CountVectorizer(min_df=2, binary=True),
        TfidfVectorizer(),
    ],
)
@pytest.mark.parametrize("weights", [None, 1 + np.arange(60) % 3 / 2])
def test_the_probabilities_of_scikit_learn(words, weights):
    theirs = make_pipeline(
        CountVectorizer() if isinstance(words, str) else clone(words), MultinomialNB(alpha=0.5)
    )
    theirs.fit(TEXTS, Y, multinomialnb__sample_weight=weights)
    ours = pickle.loads(pickle.dumps(bn.NaiveBayes(words, alpha=0.5).fit(TEXTS, Y, weights)))
    for queries in (QUERIES, QUERIES * 50):
        np.testing.assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries), 1e-9)
    for query in QUERIES:
        explained = ours.explain(query).running_posterior.iloc[-1]
        np.testing.assert_allclose(explained, theirs.predict_proba([query])[0], 1e-9)
    assert not hasattr(words, "vocabulary_")


@pytest.mark.parametrize("fitted", [list, np.array, pd.Series, pd.DataFrame])
@pytest.mark.parametrize("asked", [list, tuple, np.array, pd.Series])
def test_any_sequence_of_texts(fitted, asked):
    model = bn.NaiveBayes().fit(fitted(TEXTS), Y)
    np.testing.assert_allclose(model.predict_proba(asked(QUERIES)), MODEL.predict_proba(QUERIES))


def test_texts_in_folds_searches_and_comparisons():
    theirs = cross_val_score(make_pipeline(CountVectorizer(), MultinomialNB()), TEXTS, Y)
    assert cross_val_score(bn.NaiveBayes(), list(TEXTS), Y).tolist() == theirs.tolist()
    tuned = bn.Tuned(bn.NaiveBayes()).fit(list(TEXTS), Y)
    assert tuned.cv_results_["mean_test_score"][0] == pytest.approx(theirs.mean())
    assert bn.compare({"words": bn.NaiveBayes()}, TEXTS, Y, repeats=2).warnings.empty


def test_a_text_without_known_words_says_nothing():
    np.testing.assert_allclose(MODEL.predict_proba(["", "zzz", None, "?"]), [[0.6, 0.4]] * 4)
    assert MODEL.explain("zzz").skipped == {"text": "no known word"}
    with pytest.warns(UserWarning, match="No word was found"):
        silent = bn.NaiveBayes("text").fit(["", "a", "!"], list("abb"))
    assert silent.explain("hello").posterior.tolist() == pytest.approx([1 / 3, 2 / 3])
    assert silent.predict(["hello"] * 6000)[0] == "b"
    with pytest.raises(TypeError, match=r"Put it in a list: \['Win"):
        MODEL.predict("Win a prize")


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["see you at noon", "WIN A PRIZE", "ok", "1.5"], "text"),
        (["do not know", "do not care"] * 2, "categorical"),
        ([f"we ordered dish number {n % 50}" for n in range(100)], "categorical"),
        ([f"we ordered dish number {n % 51}" for n in range(200)], "text"),
        (["light blue", "dark red", "sea green", "off white"], "categorical"),
        (["Ann Mary Lee", "Bo Van Dam", "Cy T. Orr", "Di El Ray"], "categorical"),
        (
            ["Rain Falls On The Plain In Spain", "Man Bites Dog And Runs Off Again", "A", "B"],
            "text",
        ),
    ],
)
def test_what_counts_as_prose(values, kind):
    model = bn.NaiveBayes().fit(pd.DataFrame({"x": values}), np.arange(len(values)) % 2)
    assert model.distributions_["x"] == kind


def test_a_plain_list_may_hold_short_texts():
    assert bn.NaiveBayes().fit(["win money", "hi mum"], [1, 0]).predict(["money"])[0] == 1


def test_texts_beside_other_columns():
    table = pd.DataFrame({"free": TEXTS, "length": TEXTS.str.len(), "again": TEXTS})
    model = bn.NaiveBayes().fit(table, Y)
    explanation = model.explain({"free": "free lunch zzz", "length": 40, "again": "lunch"})
    assert list(explanation.values.index) == [
        "free (in free)",
        "lunch",
        "length",
        "lunch (in again)",
    ]
    assert explanation.skipped == {"zzz": "not seen in training"}
    alone = MODEL.explain("free lunch lunch").log_likelihood.sum()
    np.testing.assert_allclose(explanation.log_likelihood.drop("length").sum(), alone)
    assert "Of 196 words in again" in str(model.summary())
    assert "length (gaussian)" in str(model.summary())


def test_a_long_text_keeps_its_strongest_words():
    explanation = MODEL.explain(" ".join(MODEL.parameters("text")) + " claim")
    assert len(explanation.values) == 21
    assert (explanation.values["claim"], explanation.values["the other 176 words"]) == (2, 176)
    strength = np.log(MODEL.parameters("text")).diff().iloc[1].abs()
    shown = explanation.values.index[:-1]
    assert strength[shown].min() >= strength.drop(shown).max() - 1e-9
    powers = [bar.get_width() for bar in explanation.plot().patches]
    odds = explanation.posterior.max() / explanation.posterior.min()
    assert sum(powers) == pytest.approx(np.log10(odds))


@given(st.lists(st.sampled_from([*MODEL.parameters("text"), "zzz", "é"]), max_size=40))
def test_an_explanation_adds_up_in_any_order(words):
    expected = MODEL.predict_proba([" ".join(sorted(words))])[0]
    np.testing.assert_allclose(MODEL.explain(" ".join(words)).running_posterior.iloc[-1], expected)


def test_a_vectorizer_that_has_no_word_yet_leaves_the_prior_for_many_texts_too():
    with pytest.warns(UserWarning, match="More batches may bring some"):
        model = bn.NaiveBayes(CountVectorizer()).partial_fit(["a", "b", "c"], list("aab"))
    np.testing.assert_allclose(model.predict_proba(["big win"] * 6000)[:, 0], 2 / 3)
