"""Clues that count between 0 and 1 times."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, stats
from scipy.special import log_softmax, softmax
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB

import bayesnotes as bn
from bayesnotes.inputs import read_training
from bayesnotes.naive_bayes.learning import _clue_weights, _left_out, _plain_or_fast
from tests.examples import Poisson, mixed_table

WINES, CULTIVARS = bn.load_wine()
FITTED = bn.NaiveBayes(clue_weights="fitted")


def folds_of(X, y, weights=None, most_rows=10_000, groups=None, **options):
    features, training = read_training(X, y, weights, groups=groups)
    families = bn.NaiveBayes(**options).fit(X, y)._fitted.families
    return _left_out._folds(families, features, training, most_rows)


def every_family():
    X, y, kinds = mixed_table(0)
    texts = np.ravel(bn.load_messages()[0])
    X = X.assign(income=X["weight"], size=X["weight"], goals=X["cats"], own=X["cats"], note=texts)
    X = X.assign(depth=X["height"], width=X["length"], dry=X["wet"].map({True: 0, False: 1}))
    more = {"income": "lognormal", "size": "logkernel", "goals": "poisson", "own": Poisson()}
    return X, y, kinds | more | {"depth": stats.norm, "width": "kernel", "dry": "bernoulli"}


@pytest.mark.parametrize("most_plain_cells", [0, np.inf], ids=["fast", "plain"])
@pytest.mark.parametrize(("variance", "offset"), [("own", 0), ("own", 1e4), ("uncertain", 0)])
def test_each_line_counts_as_often_as_its_weight(monkeypatch, most_plain_cells, variance, offset):
    monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", most_plain_cells)
    X, y, kinds = every_family()
    X["length"] += offset * (y == "a")
    weights = pd.Series(np.resize([0.3, 0, 1, 0.6, 0.3], X.shape[1]), X.columns)
    plain = bn.NaiveBayes(kinds, variance=variance).fit(X, y)
    model = clone(plain).set_params(clue_weights=weights[::-1]).fit(X, y)
    expected = np.log(plain.priors_.to_numpy())
    for column, weight in weights.items():
        alone = X.assign(**dict.fromkeys(X.columns.drop(column)))
        expected = expected + weight * (plain.predict_joint_log_proba(alone) - np.log(1 / 3))
    np.testing.assert_allclose(model.predict_joint_log_proba(X), expected, rtol=1e-9)
    for i in range(0, 60, 13):
        lines = model.explain(X.iloc[i])
        np.testing.assert_allclose(np.log(lines.prior) + lines.log_likelihood.sum(), expected[i])
        np.testing.assert_allclose(lines.running_posterior.iloc[-1], softmax(expected[i]))
    pd.testing.assert_series_equal(model.clue_weights_, weights, check_names=False)


@pytest.mark.parametrize("rows", [1, 3000])
@pytest.mark.parametrize(
    ("options", "cell"),
    [
        ({"distributions": {1: "categorical"}, "alpha": 0}, 1),
        ({"distributions": {1: "categorical"}}, "unheard of"),
        ({"distributions": {1: "bernoulli"}, "alpha": 0}, 0),
        ({"distributions": {1: "kernel"}, "kernel": "box"}, 99),
        ({"distributions": {1: "lognormal"}}, -1),
        ({"distributions": {1: "poisson"}}, 0.5),
        ({}, 1e300),
        ({}, np.inf),
        ({}, "a word"),
    ],
)
def test_a_weight_of_zero_removes_whatever_the_column_holds(options, cell, rows):
    model = bn.NaiveBayes(clue_weights={1: 0}, **options)
    model.fit([[0, 1], [2, 2], [4, 3], [6, 4]], list("aabb"))
    np.testing.assert_allclose(model.predict_proba([[2, cell]] * rows)[:, 0], 0.880797, rtol=1e-6)
    assert model.explain([2, cell]).skipped == {1: "its weight is 0"}
    assert "NaN" not in model.interactive([2, cell])._repr_html_().partition("<style>")[0]


def test_fitted_weights_have_the_least_penalised_loss_on_left_out_rows():
    X, y = WINES.iloc[::2, 3:7], CULTIVARS[::2]
    terms, codes = np.zeros((len(y), 4, 3)), y.to_numpy() - 1
    for kept, _, left_out, _ in folds_of(X, y):
        assert sorted([*kept, *left_out]) == list(range(len(y))) and len(left_out) in (8, 9)
        model = bn.NaiveBayes().fit(X.iloc[kept], y.iloc[kept])
        terms[left_out] = [model.explain(X.iloc[i]).log_likelihood for i in left_out]

    def loss(weights):
        log_posterior = log_softmax(np.log(np.bincount(codes)) + weights @ terms, axis=1)
        return -log_posterior[np.arange(len(y)), codes].sum()

    common = optimize.minimize_scalar(lambda w: loss(np.full(4, w)), bounds=(0, 1)).x
    best = optimize.minimize(
        lambda w: loss(w) + 6 * np.sum((w - common) ** 2), np.ones(4), bounds=[(0, 1)] * 4
    )
    assert 0.5 < common < 0.9
    np.testing.assert_allclose(clone(FITTED).fit(X, y).clue_weights_, best.x, atol=1e-3)


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, 12)])
def test_copies_of_a_column_share_its_weight_equally(rows):
    X, y = WINES[rows], CULTIVARS[rows]
    copies = X.assign(again=X["proline"], in_grams=X["proline"] / 1000)
    single, model = clone(FITTED).fit(X, y), clone(FITTED).fit(copies, y)
    shares = model.clue_weights_[["proline", "again", "in_grams"]]
    np.testing.assert_allclose(shares, single.clue_weights_["proline"] / 3, atol=1e-5)
    np.testing.assert_allclose(model.predict_proba(copies), single.predict_proba(X), atol=1e-4)


def test_near_copies_share_a_weight_and_an_independent_clue_keeps_its_own():
    random = np.random.RandomState(0)
    y = random.randint(2, size=30_000)
    echo, other = random.normal(y, size=(2, len(y)))
    X = np.column_stack([echo, echo + random.normal(0, 0.01, len(y)), other])
    np.testing.assert_allclose(clone(FITTED).fit(X, y).clue_weights_, [0.5, 0.5, 1], atol=0.06)


@pytest.mark.filterwarnings("ignore::bayesnotes.RuledOutWarning")
@pytest.mark.parametrize("options", [{}, {"alpha": 0, "kernel": "box"}, {"variance": "uncertain"}])
def test_every_family_gets_a_weight_whatever_the_priors_and_costs(options):
    X, y, kinds = every_family()
    model = bn.NaiveBayes(kinds, clue_weights="fitted", **options).fit(X, y)
    weights = model.clue_weights_
    assert weights.between(0, 1).all() and 0 < weights.mean() < 0.9
    assert weights["cats"] == weights["dogs"]
    decided = {"priors": {"a": 0.8, "b": 0.1, "c": 0.1}, "costs": {"b": {"a": 9}}}
    pd.testing.assert_series_equal(
        clone(model).set_params(**decided).fit(X, y).clue_weights_, weights
    )
    stored = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(stored.predict_proba(X), model.predict_proba(X))


def test_a_text_and_a_sparse_matrix_have_one_weight():
    texts, y = bn.load_speeches()
    texts, y = np.ravel(texts)[::4], y[::4]
    [weight] = clone(FITTED).fit(texts, y).clue_weights_
    assert 0.05 < weight < 0.9
    counts = sparse.csr_array(CountVectorizer().fit_transform(texts))
    for kind in ("multinomial", "bernoulli"):
        model = bn.NaiveBayes(kind, clue_weights="fitted").fit(counts, y)
        assert model.clue_weights_.nunique() == 1 and model.clue_weights_[0] < 0.9


@pytest.mark.filterwarnings("ignore::bayesnotes.ZeroVarianceWarning")
@pytest.mark.parametrize("y", ["ab", "aab", "aabb", "abc", "aabbc"])
@pytest.mark.parametrize("kind", ["gaussian", "kernel", "categorical"])
def test_very_few_rows(y, kind):
    X = np.array(
        [[ord(label) + 0.1 * i * (kind != "categorical")] * 2 for i, label in enumerate(y)]
    )
    model = bn.NaiveBayes(kind, clue_weights="fitted").fit(X, list(y))
    assert model.clue_weights_.between(0, 1).all()
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)


def test_copies_and_groups_stay_whole():
    random = np.random.RandomState(0)
    X, y = pd.DataFrame(random.randint(40, size=(60, 8))), np.arange(60) % 2
    model, rows = bn.NaiveBayes("categorical", clue_weights="fitted"), np.arange(60).repeat(5)
    repeated = X.iloc[rows].reset_index(drop=True)
    assert model.fit(repeated, y[rows]).clue_weights_.mean() < 0.1
    assert model.fit(X, y, np.full(60, 5)).clue_weights_.mean() < 0.1
    near_copies = repeated.assign(visit=np.arange(300) % 5)
    assert model.fit(near_copies, y[rows]).clue_weights_.mean() > 0.8
    assert model.fit(near_copies, y[rows], groups=rows).clue_weights_.mean() < 0.2


def test_batches_take_given_weights_and_say_why_they_fit_none():
    model = clone(FITTED).fit(WINES[::2], CULTIVARS[::2])
    with pytest.raises(ValueError, match="earlier batches are not kept"):
        model.partial_fit(WINES[1::2], CULTIVARS[1::2])
    model.set_params(clue_weights=model.clue_weights_).partial_fit(WINES[1::2], CULTIVARS[1::2])
    whole = clone(model).fit(WINES, CULTIVARS)
    np.testing.assert_allclose(model.predict_proba(WINES), whole.predict_proba(WINES))


def test_every_view_shows_the_weights():
    X = WINES[["hue", "ash", "alcohol"]]
    plain = bn.NaiveBayes().fit(X, CULTIVARS)
    model = bn.NaiveBayes(clue_weights={"hue": 0.25, "ash": 0}).fit(X, CULTIVARS)
    explanation = model.explain(X.iloc[70])
    assert explanation.clue_weights.tolist() == [0.25, 0, 1]
    assert "likelihood ^ weight" in repr(explanation) and "0.25" in repr(explanation)
    names = ["hue (weight 0.25)", "ash (weight 0)", "alcohol (weight 1.00)"]
    for ax in (explanation.plot(), model.plot_clues(1, 3)):
        assert {label.get_text() for label in ax.get_yticklabels()} >= set(names)
    assert "hue (gaussian, weight 0.25)" in repr(model.summary())
    clues = model.clues(1, 3)
    expected = plain.clues(1, 3)["bayes_factor"][clues.index] ** clues["weight"]
    np.testing.assert_allclose(clues["bayes_factor"], expected)
    assert plain.clue_weights_.tolist() == [1, 1, 1] and "weight" not in plain.clues(1, 3)


def test_a_plot_of_two_columns_takes_weights_for_the_others():
    model = bn.NaiveBayes(clue_weights={"ash": 0, "hue": 0.5})
    assert bn.plot_regions(model, WINES, CULTIVARS, ["alcohol", "hue"]).get_ylabel() == "hue"


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("fit", "takes 'fitted'"),
        ([1] * 13, "takes 'fitted'"),
        (True, "takes 'fitted'"),
        (1.5, "between 0 and 1"),
        ({"hue": -0.1}, "weight of 'hue' is -0.1"),
        ({"hue": np.nan}, "between 0 and 1"),
        ({"Hue": 0.5}, "Did you mean 'hue'"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        bn.NaiveBayes(clue_weights=weights).fit(WINES, CULTIVARS)


def test_the_joints_are_scikit_learns_and_tell_a_row_that_fits_no_class():
    ours = bn.NaiveBayes(ddof=0).fit(WINES, CULTIVARS).predict_joint_log_proba(WINES)
    theirs = GaussianNB(var_smoothing=0).fit(WINES, CULTIVARS).predict_joint_log_proba(WINES)
    np.testing.assert_allclose(ours, theirs)
    boxes = bn.NaiveBayes("kernel", kernel="box", bandwidth=1).fit([[0], [5]], ["a", "b"])
    assert boxes.predict_joint_log_proba([[100]]).tolist() == [[-np.inf, -np.inf]]


@pytest.mark.parametrize(
    "kind", ["gaussian", "lognormal", "kernel", "poisson", stats.norm, Poisson()]
)
@pytest.mark.parametrize("n", [150, 600])
def test_a_measurements_clue_is_its_mean_log_factor_over_the_favoured_class(kind, n):
    random = np.random.RandomState(0)
    y = np.arange(n) % 2
    X = random.normal(100 + 4 * y, 8 + 4 * y).round()[:, None]
    model = bn.NaiveBayes(kind, ddof=0).fit(X, y)
    against, favoured = model.predict_joint_log_proba(X[y == 1]).T
    found = np.log(model.clues(1)["bayes_factor"].item())
    assert found == pytest.approx(np.mean(favoured - against), rel=1e-9 if n < 200 else 0.1)


def test_an_uncertain_measurements_clue_is_averaged_over_its_curve():
    model = bn.NaiveBayes(variance="uncertain").fit(WINES[["hue"]], CULTIVARS)
    first, _, third = (stats.t(df, *rest) for *rest, df in model.parameters("hue").to_numpy())
    expected = first.expect(lambda x: first.logpdf(x) - third.logpdf(x), lb=0, ub=2)
    assert np.log(model.clues(1, 3)["bayes_factor"].item()) == pytest.approx(expected, rel=0.01)


@pytest.mark.filterwarnings("ignore::bayesnotes.ZeroVarianceWarning")
@pytest.mark.parametrize("kind", ["gaussian", "kernel", "categorical"])
def test_each_column_is_scored_by_its_own_likelihood_on_left_out_rows(monkeypatch, kind):
    X, y = WINES.iloc[::9, :3].round(), CULTIVARS[::9]
    X += 0 if kind == "categorical" else np.linspace(0, 0.5, len(X))[:, None]
    scored, plain = [], bn.NaiveBayes(kind)
    monkeypatch.setattr(_left_out, "MOST_FOLDS", 3)
    monkeypatch.setattr(_left_out, "_against_the_best", lambda t: scored.append(t) or t)
    clone(plain).set_params(clue_weights="fitted").fit(X, y)
    expected = []
    for kept, weights, left_out, _ in folds_of(X, y):
        plain.fit(X.iloc[kept], y.iloc[kept], weights)
        expected += [plain.explain(X.iloc[i]).log_likelihood.fillna(0) for i in left_out]
    np.testing.assert_allclose(np.dstack(scored).transpose(2, 0, 1), expected)


def test_no_clue_counts_more_than_once_or_less_than_not_at_all():
    # Heavy smoothing makes the first column too timid. The second has each value once in each
    # class, so a left-out row always finds it in the other class.
    y = np.arange(40) % 2
    X = np.column_stack([y, np.arange(40) // 2])
    timid = bn.NaiveBayes("categorical", alpha=20, clue_weights="fitted").fit(X[:, :1], y)
    misleading = bn.NaiveBayes("categorical", clue_weights="fitted").fit(X[:, 1:], y)
    assert (timid.clue_weights_[0], misleading.clue_weights_[0]) == (1, 0)


@pytest.mark.parametrize("kind", ["bernoulli", "multinomial"])
@pytest.mark.parametrize(
    ("weights", "lines"),
    [(None, [0, "the other 2 columns"]), (0.5, [0, "the other 2 columns"]), ({1: 0.5}, [0, 1, 2])],
)
def test_zeros_share_a_line_only_if_they_share_a_weight(kind, weights, lines):
    model = bn.NaiveBayes(kind, clue_weights=weights)
    model.fit([[1, 0, 1], [1, 0, 0], [0, 1, 1], [0, 1, 1]], list("aabb"))
    explanation = model.explain([1, 0, 0])
    assert explanation.values.index.tolist() == lines
    np.testing.assert_allclose(explanation.posterior, model.predict_proba([[1, 0, 0]])[0])


def test_a_measurement_of_zero_keeps_its_own_line():
    model = bn.NaiveBayes().fit([[0, 1], [2, 2], [4, 3], [6, 5]], list("aabb"))
    assert model.explain([0, 0]).values.index.tolist() == [0, 1]


def test_a_column_that_no_fold_can_learn_leaves_the_others_weights_alone():
    X, y = WINES.iloc[::6, 3:7], CULTIVARS[::6]
    in_every_row = {"note": CountVectorizer(min_df=len(y))}
    model = bn.NaiveBayes(in_every_row, clue_weights="fitted")
    model.fit(X.assign(note="wine")[["note", *X]], y)
    alone = clone(FITTED).fit(X, y).clue_weights_
    np.testing.assert_allclose(model.clue_weights_[X.columns], alone, atol=1e-5)


def test_clues_that_say_the_same_in_different_rows_are_no_copies():
    first, second, third = _clue_weights._sets_of_copies(np.array([[-1.0, 0], [0, -1], [-1, 0]]))
    assert first == third != second


def test_the_search_is_given_the_true_slope_of_its_loss(monkeypatch):
    minimize, errors = optimize.minimize, []

    def checked(both, start, **options):
        errors.append(optimize.check_grad(lambda w: both(w)[0], lambda w: both(w)[1], start / 2))
        return minimize(both, start, **options)

    monkeypatch.setattr(optimize, "minimize", checked)
    clone(FITTED).fit(WINES.iloc[::6, 3:7], CULTIVARS[::6], np.linspace(1, 1.9, 30))
    assert errors == pytest.approx([0, 0], abs=1e-5)


@pytest.mark.parametrize(("right", "wrong"), [(52, 48), (48, 52)])
def test_a_weak_clues_gain_is_what_its_best_weight_saves(right, wrong):
    # The clue favours the first class in every row. At its best weight it gives the true shares.
    rows = np.array([right, wrong])
    left_out = _left_out.LeftOut(
        np.array([[[0, 0], [-0.1, -0.1]]]), np.log([0.5, 0.5]), np.diag(rows)
    )
    saved = rows @ np.log(rows / 50) if right > wrong else 0
    assert _clue_weights._gain_alone(left_out, 0) == pytest.approx(saved, rel=1e-3)


def test_an_empty_dict_lets_each_clue_count_once():
    assert bn.NaiveBayes(clue_weights={}).fit(WINES, CULTIVARS).clue_weights_.tolist() == [1] * 13
