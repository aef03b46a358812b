"""The plain definitions, against values worked out in another way."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

import bayesnotes as bn
from bayesnotes.inputs import read_training
from bayesnotes.naive_bayes.families import FAMILIES, WRAPPERS, Gaussian, Moments
from tests.examples import Poisson, mixed_table

BUMPS = {
    "gaussian": stats.norm(),
    "box": stats.uniform(-(3**0.5), 2 * 3**0.5),
    "epanechnikov": stats.beta(2, 2, -(5**0.5), 2 * 5**0.5),
    "triangle": stats.triang(0.5, -(6**0.5), 2 * 6**0.5),
}


def likelihood(model, *row):
    return model.explain(list(row)).likelihood.to_numpy()


@pytest.mark.parametrize("kernel", BUMPS)
def test_a_kernel_density_is_the_weighted_average_of_its_bumps(kernel):
    points, weights = np.array([0, 1, 4.5]), np.array([1, 5, 2])
    model = bn.NaiveBayes("kernel", kernel=kernel, bandwidth=2)
    model.fit([[0], [1], [4.5], [None], [2]], list("aaaab"), [*weights, 3, 1])
    for x in (-1.2, 0.4, 5):
        expected = np.average(BUMPS[kernel].pdf((x - points) / 2) / 2, weights=weights)
        assert likelihood(model, x)[0, 0] == pytest.approx(expected, rel=1e-12)


def test_the_box_includes_its_edge():
    model = bn.NaiveBayes("kernel", kernel="box", bandwidth=1).fit([[0], [1]], ["a", "b"])
    assert likelihood(model, 3**0.5)[0, 0] == pytest.approx(1 / 12**0.5)


@pytest.mark.parametrize(
    ("values", "spread"),
    [
        ([1, 2, 4, 9], 1.5 / 0.6745),
        ([1, 2, 4, 9e15], 1.5 / 0.6745),
        ([5, 5, 5, 9], 4),
        ([0.3, 0.1 + 0.2, 0.3, 0.1 + 0.2, 9.3], 9),
        ([0, 0, 0, 2], 2),
    ],
)
def test_the_default_width(values, spread):
    X = [[value] for value in [*values, 0, 1]]
    model = bn.NaiveBayes("kernel").fit(X, [0] * len(values) + [1, 1])
    expected = spread * (4 / 3 / len(values)) ** 0.2
    assert model.parameters(0).loc[0, "bandwidth"] == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["gaussian", "kernel", Poisson()])
def test_a_class_without_values_borrows_those_of_all(kind, recwarn):
    values, weights = [[1], [2], [7], [9]], [1, 2, 3, 4]
    options = {"bandwidth": 1.5} if kind == "kernel" else {}
    model = bn.NaiveBayes(kind, **options).fit([*values, [None]], list("aabbc"), [*weights, 5])
    everyone = bn.NaiveBayes(kind, **options).fit(values * 2, list("aaaabbbb"), weights * 2)
    assert likelihood(model, 3)[0, 2] == pytest.approx(likelihood(everyone, 3)[0, 0])
    assert likelihood(model, 3)[0, 0] != pytest.approx(likelihood(everyone, 3)[0, 0])
    assert len(recwarn) == isinstance(kind, str)


@pytest.mark.parametrize(
    ("values", "sds"),
    [
        ([5, 5, 1, 3, 0, 3, 6], [5**0.5, 2**0.5, 3]),
        ([1, 1, 1, 1, 8, 8, 8], [14**0.5] * 3),
    ],
)
def test_stand_ins_for_a_spread(values, sds):
    with pytest.warns(bn.ZeroVarianceWarning, match="pooled variance stands in"):
        model = bn.NaiveBayes().fit([[value] for value in values], list("aabbccc"))
    assert model.parameters(0)["sd"].tolist() == pytest.approx(sds)


def test_bernoulli_counts_absence_and_skips_gaps():
    X = [[2, 0], [0, 0], [None, 0.5], [1, 1]]
    model = bn.NaiveBayes("bernoulli").fit(X, list("aaab"), [3, 1, 2, 1])
    np.testing.assert_allclose(likelihood(model, 0.5, 0), [[4 / 6, 2 / 3], [5 / 8, 1 / 3]])
    assert model.parameters(1)["probability"].tolist() == pytest.approx([3 / 8, 2 / 3])


def test_multinomial_counts_each_occurrence_and_skips_gaps():
    model = bn.NaiveBayes("multinomial").fit([[2, 1], [None, 1], [0, 3]], list("aab"), [2, 1, 1])
    np.testing.assert_allclose(likelihood(model, 2, None), [[(5 / 9) ** 2, (1 / 5) ** 2], [1, 1]])
    assert model.parameters(1)["probability"].tolist() == pytest.approx([4 / 9, 4 / 5])


@pytest.mark.parametrize(("alpha", "levels", "counts"), [(1, "zyx", [2, 1, 1]), (0, "zx", [1, 0])])
def test_listed_categories_keep_their_order(alpha, levels, counts):
    X = pd.DataFrame({"c": pd.Categorical(["x", "z", None], list("zyx"))})
    learned = bn.NaiveBayes(alpha=alpha).fit(X, list("abc")).parameters("c")
    assert list(learned) == list(levels)
    assert learned.loc["b"].tolist() == pytest.approx(np.divide(counts, sum(counts)))


@given(st.integers(0, 999), st.integers(1, 19), st.sampled_from([0, 1e9]))
def test_moments_add_up(seed, cut, offset):
    random = np.random.RandomState(seed)
    x, weights = random.normal(offset, 1, (20, 3)), random.randint(1, 4, 20)
    x[2:][random.rand(18, 3) < 0.3] = np.nan
    x, weights = x[::-1], weights[::-1]
    first, second = Moments.of(x[:cut], weights[:cut]), Moments.of(x[cut:], weights[cut:])
    rows = np.repeat(x - offset, weights, axis=0)
    for both in (first + second, second + first):
        np.testing.assert_allclose(both.mean, np.nanmean(rows, axis=0) + offset, 1e-15, 1e-15)
        np.testing.assert_allclose(both.sd(1), np.nanstd(rows, axis=0, ddof=1), rtol=1e-12)


def test_the_tallies_of_every_family_add_up():
    X, y, kinds = mixed_table(0)
    X = X.assign(goals=X["cats"])
    learned = bn.NaiveBayes(kinds | {"goals": Poisson()}).fit(X, y)._learned
    expected = learned.log_joint(X)
    for family in learned.families:
        halves = [family.count(*read_training(X[i::2], y[i::2], None)) for i in (0, 1)]
        family.estimate([one + other for one, other in zip(*halves, strict=True)])
    np.testing.assert_allclose(learned.log_joint(X), expected, rtol=1e-12)


def test_a_new_family_needs_only_its_class(monkeypatch):
    monkeypatch.setitem(FAMILIES, "laplace", None)

    class Laplace(Gaussian):
        name = "laplace"

        def log_density(self, x, k):
            return stats.laplace.logpdf(x, self.mean[k], self.sd[k])

    X, y = bn.load_wine()
    model = bn.NaiveBayes("laplace").fit(X[["hue"]], y)
    densities = stats.laplace.pdf(1, *model.parameters("hue").to_numpy().T)
    expected = bn.bayes_rule(model.priors_, dict(zip([1, 2, 3], densities, strict=True)))
    many = pd.DataFrame({"hue": np.ones(9000)})
    np.testing.assert_allclose(model.predict_proba(many)[-1], expected["posterior"])
    np.testing.assert_allclose(model.explain({"hue": 1}).posterior, expected["posterior"])
    assert len(bn.plot_densities(model, X, y, "hue").lines) == 3


def test_a_new_family_can_stand_for_an_object(request):
    class OfWidth(Gaussian):
        @staticmethod
        def takes(kind):
            return isinstance(kind, float)

        def estimate(self, tallies):
            super().estimate(tallies)
            self.sd[:] = self.template

    request.addfinalizer(lambda: WRAPPERS.remove(OfWidth))
    model = bn.NaiveBayes({0: 2.5}).fit([[0], [2], [4], [8]], list("aabb"))
    np.testing.assert_allclose(likelihood(model, 3)[0], stats.norm.pdf(3, [1, 6], 2.5))


class Letters:
    def fit(self, values, weights):
        self.length, self._hidden, self.first = np.mean([len(v) for v in values]), 1, values[0]

    def log_likelihood(self, values):
        return [-abs(len(value) - self.length) for value in values]


def test_a_distribution_of_ones_own_may_take_text():
    model = bn.NaiveBayes(Letters).fit([["a"], [None], ["bbb"]], list("aab"))
    assert model.parameters(0).to_dict("list") == {"length": [1, 3]}
    np.testing.assert_allclose(np.log(likelihood(model, "cccc")), [[-3, -1]])
    with pytest.warns(bn.ZeroVarianceWarning, match="Ignoring 0"):
        empty = bn.NaiveBayes(Letters).fit([[None], [None]], list("ab"))
    assert empty.predict_proba([["x"]]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("logs", [[np.inf], [0, 0], 0])
def test_a_distribution_of_ones_own_has_to_give_a_number_per_value(logs):
    class Broken(Poisson):
        def log_likelihood(self, values):
            return logs

    with pytest.raises(ValueError, match="one number for each value"):
        bn.NaiveBayes(Broken()).fit([[1], [2]], [0, 1]).predict([[1]])


@pytest.mark.parametrize("kind", ["multinomial", "bernoulli"])
def test_a_sparse_table_is_left_as_it_was_and_a_stored_zero_is_a_zero(kind):
    cells = [1.0, 0, np.nan, 2, 1]
    X = sparse.csr_array((cells, [1, 0, 0, 1, 1], [0, 2, 5]), shape=(2, 2))
    found, expected = (bn.NaiveBayes(kind).fit(one, ["a", "b"]) for one in (X, X.toarray()))
    pd.testing.assert_frame_equal(found.parameters(0), expected.parameters(0))
    np.testing.assert_array_equal(X.data, cells)


def test_stand_ins_for_a_class_of_one_row():
    with pytest.warns(bn.ZeroVarianceWarning):
        model = bn.NaiveBayes().fit([[0.1], [0.3], [7]], list("aab"))
    np.testing.assert_allclose(model.parameters(0), [[0.2, 0.02**0.5], [7, 0.02**0.5]])


def test_moments_of_less_than_two_rows():
    light = Moments.of(np.array([[0.0], [4]]), np.array([0.25, 0.25]))
    assert (light.mean[0], light.sd(0)[0]) == pytest.approx((2, 2))
    empty = Moments.of(np.array([[np.nan]]), np.ones(1))
    assert (empty + Moments.of(np.array([[1e9], [3e9]]), np.ones(2))).origin == 1e9


@pytest.mark.parametrize(("equal", "how"), [(4, ""), (5, ", narrowed where many values are equal")])
def test_the_warning_says_when_a_stand_in_is_narrowed(equal, how):
    with pytest.warns(bn.ZeroVarianceWarning, match=f"pooled variance stands in{how}\\.$"):
        bn.NaiveBayes().fit([[7]] * equal + [[2], [4]], ["a"] * equal + ["b", "b"])


def test_a_distribution_of_ones_own_shows_its_parameters_after_a_batch_of_one_class():
    model = bn.NaiveBayes(Poisson()).partial_fit([[1], [4]], ["a", "a"])
    assert model.parameters(0).to_dict("list") == {"rate": [2.5]}


@pytest.mark.parametrize("alpha", [0, 2])
def test_each_column_of_categories_is_smoothed_over_its_own_levels(alpha):
    cells = {"two": "uuuvv", "none": [None] * 5, "three": "pqrrp", "one": "zzzzz", "pair": "stsss"}
    X, y = pd.DataFrame({name: list(own) for name, own in cells.items()}), np.array(list("aaabb"))
    model = bn.NaiveBayes("categorical", alpha=alpha).fit(X, y)
    assert model.parameters("none").shape == (2, 0)
    joint = model.priors_.to_numpy()
    for name in X.columns.drop("none"):
        counts = pd.crosstab(y, X[name]) + alpha
        shares = counts.div(counts.sum(axis=1), axis=0)
        np.testing.assert_allclose(model.parameters(name), shares)
        joint = joint * shares[X.loc[2, name]].to_numpy()
    np.testing.assert_allclose(model.predict_proba(X)[2], joint / joint.sum())
