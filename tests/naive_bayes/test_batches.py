import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats
from sklearn.feature_extraction.text import CountVectorizer

import bayesnotes as bn

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
WORDS = ["win", "a", "big", "prize", "now", "see", "you", "at", "lunch", "then", "call", "me"]


class Mean:
    def fit(self, values, weights):
        self.mean = np.average(values, weights=weights)

    def log_likelihood(self, values):
        return -abs(values - self.mean)


# A batch of one row cannot tell an answer from a message.
KINDS = {"answer": "categorical", "message": "text"}
KINDS |= {"kernel": "kernel", "words": CountVectorizer(min_df=2), "own": Mean(), "bit": "bernoulli"}


def table(seed, rows=30):
    random = np.random.RandomState(seed)
    y = pd.Series(random.permutation(np.resize(["a", "b", "c"], rows)))

    def sentences():
        return [" ".join(random.choice(WORDS, random.randint(1, 9))) for _ in y]

    X = pd.DataFrame(
        {
            "far": 1e9 + random.normal(size=rows),
            "answer": random.choice(["not at all", "a good deal", "very much so", "no"], rows),
            "level": random.choice(["p", "q", "r", "4"], rows, p=[0.5, 0.3, 0.15, 0.05]),
            "message": sentences(),
            "listed": pd.Categorical(random.choice(["lo", "hi"], rows), ["lo", "mid", "hi"]),
            "flag": random.rand(rows) < 0.5,
            "words": sentences(),
            "dummy": random.randint(2, size=rows),
            "children": random.poisson(0.5, rows),
            **{name: random.normal(size=rows) for name in ("late", "kernel", "own", "bit")},
        }
    )
    X = X.mask(random.rand(*X.shape) < 0.1)
    X.loc[:9, ["late", "message", "own", "kernel"]] = None
    return X, y, random.randint(0, 4, rows)


def in_batches(model, X, y, parts, weights=None, **options):
    for rows in parts:
        own = None if weights is None else weights[rows]
        model.partial_fit(X.iloc[rows], y.iloc[rows], sample_weight=own, **options)
    return model


def assert_same(model, whole, X):
    assert model.classes_.tolist() == whole.classes_.tolist()
    pd.testing.assert_series_equal(model.distributions_, whole.distributions_)
    for column in X:
        ours, theirs = model.parameters(column), whole.parameters(column)
        pd.testing.assert_frame_equal(ours, theirs, rtol=1e-9, atol=0)
    np.testing.assert_allclose(model.predict_proba(X), whole.predict_proba(X), atol=1e-9, rtol=0)


@given(st.integers(0, 1000), st.sampled_from([2, 7, 30]), st.booleans(), st.booleans())
@settings(max_examples=12)
def test_any_batches_give_the_model_of_one_fit(seed, batches, by_class, weighted):
    X, y, weights = table(seed)
    weights = weights if weighted else None
    order = np.argsort(y.to_numpy(), kind="stable")[::-1] if by_class else np.arange(len(y))
    model = in_batches(bn.NaiveBayes(KINDS), X, y, np.array_split(order, batches), weights)
    whole = bn.NaiveBayes(KINDS).fit(X, y, weights)
    assert_same(model, whole, X)
    assert str(model.explain(X.iloc[20])) == str(whole.explain(X.iloc[20]))


@pytest.mark.parametrize("kind", ["poisson", "lognormal", "logkernel", "multinomial", stats.gamma])
def test_every_family_learns_row_by_row(kind):
    random = np.random.RandomState(0)
    X, y = pd.DataFrame({"n": 1.0 + random.poisson(9, 14)}), pd.Series(list("bbbbbaaaaaabab"))
    X.loc[:1] = None
    model = in_batches(bn.NaiveBayes(kind), X, y, np.arange(14)[:, None])
    assert_same(model, bn.NaiveBayes(kind).fit(X, y), X)


def test_categories_that_turn_out_to_be_prose_are_refused_until_declared():
    X = pd.DataFrame({"answer": ["yes", "no", "not at all", "very much so", "a good deal"]})
    y = list("abaab")
    model = bn.NaiveBayes().partial_fit(X[:2], y[:2])
    with pytest.raises(ValueError, match="distributions={'answer': 'text'}"):
        model.partial_fit(X[2:], y[2:])
    model.set_params(distributions={"answer": "categorical"}).partial_fit(X[2:], y[2:])
    assert_same(model, bn.NaiveBayes("categorical").fit(X, y), X)


def test_a_few_phrases_that_repeated_in_earlier_batches_stay_categories():
    X = pd.DataFrame({"answer": ["not at all", "very much so", "a good deal"] * 4})
    y = list("ab" * 6)
    model = bn.NaiveBayes().partial_fit(X[:-1], y[:-1]).partial_fit(X[-1:], y[-1:])
    assert_same(model, bn.NaiveBayes("categorical").fit(X, y), X)


def test_text_stays_text():
    X = pd.DataFrame({"answer": ["not at all", "very much so", *["yes", "no"] * 9]})
    y = list("ab" * 10)
    model = bn.NaiveBayes().fit(X[:2], y[:2]).partial_fit(X[2:], y[2:])
    assert_same(model, bn.NaiveBayes("text").fit(X, y), X)


def test_a_fitted_and_stored_model_learns_on():
    X, y = bn.load_wine()
    model = pickle.loads(pickle.dumps(bn.NaiveBayes().fit(X[:100], y[:100])))
    assert_same(model.partial_fit(X[100:].iloc[:, ::-1], y[100:]), bn.NaiveBayes().fit(X, y), X)
    assert_same(model.fit(X[:100], y[:100]), bn.NaiveBayes().fit(X[:100], y[:100]), X)


def test_large_and_sparse_batches():
    random = np.random.RandomState(0)
    y = np.repeat([2, 0, 1], 3000)
    for X in random.normal(1e9, size=(9000, 3)), sparse.csr_array(random.poisson(0.2, (9000, 9))):
        model = bn.NaiveBayes().partial_fit(X[:4000], y[:4000]).partial_fit(X[4000:], y[4000:])
        whole = bn.NaiveBayes().fit(X, y)
        np.testing.assert_allclose(model.predict_proba(X), whole.predict_proba(X), atol=1e-9)


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [("far", np.inf, "infinite"), ("own", np.inf, "infinite"), ("late", "tall", "hold numbers")],
)
def test_a_refused_batch_changes_nothing(column, cell, message):
    X, y, _ = table(0)
    model = bn.NaiveBayes(KINDS).partial_fit(X[:20], y[:20])
    before, bad = copy.deepcopy(model), X[20:].astype({column: object})
    bad.loc[25, [column, "level", "message"]] = cell, "unheard of", "quite new words"
    with pytest.raises(ValueError, match=message):
        model.partial_fit(bad, y[20:].replace("a", "d"))
    assert_same(model, before, X)
    assert_same(model.partial_fit(X[20:], y[20:]), bn.NaiveBayes(KINDS).fit(X, y), X)


def test_listed_classes_are_there_from_the_start_and_are_the_only_ones():
    model = bn.NaiveBayes().partial_fit([[1], [2]], ["b", "b"], classes=["b", "a"])
    assert model.predict_proba([[1]]).tolist() == [[0, 1]]
    with pytest.raises(ValueError, match="not in classes=.*'c'"):
        model.partial_fit([[1]], ["c"])


@pytest.mark.parametrize("dtype", [np.int8, np.float32, str, object])
def test_listed_classes_keep_their_type(dtype):
    X, y = [[1], [2], [3], [5]], np.array([1, 1, 2, 2]).astype(dtype)
    model = bn.NaiveBayes().partial_fit(X, y, classes=np.unique(y))
    assert model.classes_.dtype == bn.NaiveBayes().fit(X, y).classes_.dtype


def test_the_only_class_so_far_is_certain():
    model = bn.NaiveBayes().partial_fit([[1], [2]], ["b", "b"])
    assert model.predict_proba([[7]]).tolist() == [[1]]


def test_priors_and_costs_may_name_a_class_that_is_still_to_come():
    X, y = bn.load_wine()
    options = {"priors": {1: 0, 2: 0.3, 3: 0.7}, "costs": {2: {3: 90}}}
    model = in_batches(bn.NaiveBayes(**options), X, y, np.array_split(range(178), 5))
    whole = bn.NaiveBayes(**options).fit(X, y)
    assert_same(model, whole, X)
    assert model.predict(X).tolist() == whole.predict(X).tolist()
    with pytest.raises(ValueError, match="4"):
        bn.NaiveBayes(costs={4: {1: 2}}).partial_fit(X, y, classes=[1, 2, 3])


def test_the_rows_give_the_priors_until_a_class_with_a_prior_above_zero_has_come():
    model = bn.NaiveBayes(priors={"a": 0, "b": 0, "c": 1})
    model.partial_fit([[1], [2], [3], [7], [8]], list("aaabb"))
    assert model.priors_.tolist() == pytest.approx([0.6, 0.4])


@pytest.mark.parametrize("batches", [1, 2])
def test_a_distribution_cannot_change_between_batches(batches):
    X, y = bn.load_wine()
    model = in_batches(bn.NaiveBayes(), X, y, np.array_split(range(178), batches))
    model.set_params(distributions={"hue": "kernel"})
    with pytest.raises(ValueError, match="'hue' was 'gaussian'"):
        model.partial_fit(X, y)


def test_numbers_stored_as_text_are_refused_once_there_are_many():
    model = bn.NaiveBayes()
    with pytest.warns(UserWarning, match="numbers stored as text.*For now"):
        model.partial_fit([["1.5"], ["2.5"]], ["a", "b"])
    with pytest.raises(ValueError, match="numbers stored as text"):
        model.partial_fit([[f"{n}.5"] for n in range(11)], ["a"] * 11)


def test_a_code_that_comes_as_text_and_as_a_number_is_pointed_out():
    model = bn.NaiveBayes().partial_fit([["x"], ["x"], ["y"], ["y"], ["1"]], list("ababa"))
    with pytest.warns(UserWarning, match="both 1 and '1'"):
        model.partial_fit([[1]], ["a"])


def test_the_model_does_not_grow_with_the_rows():
    X, y = bn.load_penguins()
    model = bn.NaiveBayes().partial_fit(X, y)
    size = len(pickle.dumps(model))
    in_batches(model, X, y, [np.arange(len(y))] * 20)
    assert len(pickle.dumps(model)) < 1.2 * size


@pytest.mark.parametrize(
    ("first", "second", "levels"),
    [(None, "zxy", "zxy"), ("zxy", "yx", "zxy"), ("zx", "xyw", "wxyz"), ("zxy", None, "zxy")],
)
def test_listed_categories_keep_their_order_unless_a_batch_lists_more(first, second, levels):
    model = bn.NaiveBayes("categorical")
    for listed in (first, second):
        cells = pd.Categorical(["x", "x"], list(listed)) if listed else ["x", "x"]
        model.partial_fit(pd.DataFrame({"c": cells}), ["a", "b"])
    assert "".join(model.parameters("c").columns) == levels


def test_doubtful_labels_are_let_through_in_later_batches_too():
    model = bn.NaiveBayes().partial_fit([["1.5"], ["2.5"]], ["a", "b"])
    with pytest.warns(UserWarning, match="For now"):
        model.partial_fit([["3.5"]], ["a"])


@pytest.mark.parametrize("start", ["fit", "partial_fit"])
def test_a_pickle_holds_no_training_message(start):
    model = getattr(bn.NaiveBayes(), start)(["see you at lunch", "win a big prize"], ["a", "b"])
    assert b"lunch" in pickle.dumps(model) and b"see you" not in pickle.dumps(model)


def test_later_batches_leave_the_vectorizer_to_the_first_prediction(monkeypatch):
    read, plain = [], CountVectorizer.fit_transform
    monkeypatch.setattr(
        CountVectorizer, "fit_transform", lambda self, X: read.append(len(X)) or plain(self, X)
    )
    model = bn.NaiveBayes(CountVectorizer())
    for _ in range(5):
        model.partial_fit(["see you", "big prize"], ["a", "b"])
    assert model.predict(["prize"]) == model.predict(["big"]) == ["b"]
    assert read == [2, 10]


def test_a_vectorizer_that_has_no_word_yet_leaves_the_prior():
    with pytest.warns(UserWarning, match="More batches may bring some"):
        model = bn.NaiveBayes(CountVectorizer()).partial_fit(["a", "b", "c"], list("aab"))
    np.testing.assert_allclose(model.predict_proba(["big win"]), [[2 / 3, 1 / 3]])
    assert model.parameters(0).shape == (2, 0)
    model.partial_fit(["d"], ["b"])
    with pytest.warns(UserWarning, match="More batches may bring some"):
        np.testing.assert_allclose(model.predict_proba(["big win"]), [[0.5, 0.5]])
