"""Fitting, predicting and searching, beside what a student would use without this package."""

from functools import partial
from typing import Any, Self

import numpy as np
from scipy import sparse, stats
from sklearn import naive_bayes
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale

import bayesnotes as bn

from .timing import Rows, best_seconds, peak_megabytes, race


class KernelDensityBayes(ClassifierMixin, BaseEstimator):
    """Naive Bayes from one KernelDensity per class and column."""

    def __init__(self, bandwidth: float = 1.0) -> None:
        self.bandwidth = bandwidth

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_, counts = np.unique(y, return_counts=True)
        self.log_prior_ = np.log(counts / len(y))
        self.densities_ = [
            [KernelDensity(bandwidth=self.bandwidth).fit(column[:, None]) for column in X[y == c].T]
            for c in self.classes_
        ]
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        log_likelihood = [
            sum(density.score_samples(X[:, [j]]) for j, density in enumerate(densities))
            for densities in self.densities_
        ]
        return self.classes_[np.argmax(self.log_prior_ + np.transpose(log_likelihood), axis=1)]


def table(kind: str, rows: int) -> tuple[Any, np.ndarray]:
    random = np.random.RandomState(0)
    y = random.randint(3, size=rows)
    if kind == "multinomial":
        shape = (rows, 20_000)
        return sparse.random_array(shape, density=0.0025, format="csr", rng=0).ceil(), y
    if kind == "categorical":
        return random.binomial(4, 0.3 + y[:, None] / 10, (rows, 13)), y
    return random.normal(y[:, None], size=(rows, 13)), y


def classifiers() -> Rows:
    for kind, rows, theirs in [
        ("gaussian", 1_000_000, naive_bayes.GaussianNB(var_smoothing=0)),
        ("categorical", 1_000_000, naive_bayes.CategoricalNB()),
        ("multinomial", 200_000, naive_bayes.MultinomialNB()),
    ]:
        both, peer = (bn.NaiveBayes(kind, ddof=0), theirs), type(theirs).__name__
        yield from _races(kind, f"{rows:,} rows", peer, both, *table(kind, rows))
    yield "gamma fit, 100,000 rows", _gamma(*table("gaussian", 100_000))


def _gamma(logs: np.ndarray, y: np.ndarray) -> Any:
    X, model = np.exp(logs), bn.NaiveBayes(stats.gamma)

    def in_scipy() -> list:
        return [[stats.gamma.fit(column, floc=0) for column in X[y == c].T] for c in np.unique(y)]

    np.testing.assert_allclose(model.fit(X, y).parameters(0), np.array(in_scipy())[:, 0])
    return race("gamma.fit(floc=0)", partial(model.fit, X, y), in_scipy)


def messages(rows: int, words: int = 30_000) -> tuple[list[str], np.ndarray]:
    """Made-up messages, whose words are as unevenly common as real ones."""
    random = np.random.RandomState(0)
    lengths, y = random.randint(3, 30, rows), random.randint(2, size=rows)
    X = [" ".join(f"w{rank}" for rank in random.zipf(1.3, n) % words) for n in lengths]
    return X, y


def texts() -> Rows:
    X, y = messages(20_000)
    both = bn.NaiveBayes(), make_pipeline(CountVectorizer(), naive_bayes.MultinomialNB())
    for name, own in {"messages": X, "in Cyrillic": [t.replace("w", "Жé") for t in X]}.items():
        yield from _races("text", f"20,000 {name}", "CountVectorizer, MultinomialNB", both, own, y)


def _races(kind: str, size: str, peer: str, both: tuple, X: Any, y: np.ndarray) -> Rows:
    """Our model against the peer, in fitting and in predicting. The two have to agree."""
    yield f"{kind} fit, {size}", race(peer, *(partial(model.fit, X, y) for model in both))
    jobs = [partial(model.predict_proba, X) for model in both]
    np.testing.assert_allclose(jobs[0](), jobs[1](), rtol=1e-9)
    yield f"{kind} predict, {size}", race(peer, *jobs)


def searches() -> Rows:
    X, y = bn.load_wine()
    X, _, y, _ = train_test_split(X.to_numpy(), y.to_numpy(), train_size=125, random_state=0)
    X, neighbours = scale(X), KNeighborsClassifier()
    widths = {"bandwidth": list(np.geomspace(0.1, 3, 30))}
    grid: Any
    for name, ours, theirs, grid in [
        ("kernel search, 30 widths", bn.NaiveBayes("kernel"), KernelDensityBayes(), widths),
        ("k-NN search, 30 values of k", neighbours, neighbours, {"n_neighbors": range(1, 31)}),
    ]:
        both = bn.Tuned(ours, grid, cv=5), GridSearchCV(theirs, grid, cv=5)
        figures = race("GridSearchCV", *(partial(search.fit, X, y) for search in both))
        np.testing.assert_allclose(*(search.cv_results_["mean_test_score"] for search in both))
        yield name, figures


def fit_and_predict(model: bn.NaiveBayes, X: np.ndarray, y: np.ndarray) -> None:
    model.fit(X, y).predict_proba(X)


def growth() -> Rows:
    for kind in ("gaussian", "categorical"):
        sizes = (250_000, 1_000_000)
        jobs = [partial(fit_and_predict, bn.NaiveBayes(kind), *table(kind, n)) for n in sizes]
        (quick, slow), (small, large) = best_seconds(*jobs), map(peak_megabytes, jobs)
        yield kind, {"rows": sizes[1] / sizes[0], "time": slow / quick, "memory": large / small}


def memory() -> Rows:
    model: Any
    kernel, neighbours = bn.NaiveBayes("kernel"), KNeighborsClassifier()
    for name, model, rows in [
        ("kernel fit and predict", kernel, 10_000),
        ("kernel search, 2 widths", bn.Tuned(kernel, {"bandwidth": [0.3, 1]}), 20_000),
        ("k-NN search, 3 values of k", bn.Tuned(neighbours, {"n_neighbors": [1, 9, 99]}), 20_000),
    ]:
        X, y = table("gaussian", rows)
        job = partial(fit_and_predict, model, X, y) if model is kernel else partial(model.fit, X, y)
        megabytes = peak_megabytes(job)
        yield f"{name}, {rows:,} rows", {"MB": megabytes, "times X": megabytes * 1e6 / X.nbytes}
