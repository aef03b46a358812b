"""What both classifiers do with what they have learned."""

from collections.abc import Iterable
from typing import ClassVar, Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..basics import (
    Column,
    Data,
    Estimator,
    Label,
    Labelled,
    Stored,
    label_index,
    number_groups,
    parts_of,
    read_true_labels,
)
from ..display import LiveFigure, Page, live_explanation, plot_evidence
from ..inputs import (
    Features,
    Training,
    as_one_row,
    read_training,
    read_weights,
    refuse_identifiers,
    require_enough,
)
from .explaining import (
    Explanation,
    controls_for,
    name_with_weights,
    strongest_clues,
    summarise,
    two_classes,
)
from .families import FromSciPy, log
from .learning import Kind, Learned, learn


class BayesClassifier(Stored, ClassifierMixin, BaseEstimator):
    """A Bayes table with one likelihood per column. The examples of the methods use this one.

    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> model = bn.NaiveBayes().fit(X, y)
    """

    distributions: Kind | Labelled
    # Under scikit-learn's metadata routing, a splitter's groups come here too.
    __metadata_request__fit: ClassVar = {"groups": True}
    # Set on the copies that are fitted on a part of a table. See `tell_of_whole_table`.
    _whole_classes: frozenset[Label] = frozenset()
    _whole_columns: frozenset[Label] = frozenset()

    def fit(
        self, X: Data, y: Column, sample_weight: Column | None = None, groups: Column | None = None
    ) -> Self:
        """Learn the priors and the likelihoods. A weight of 3 counts as three such rows.

        Rows with the same value in `groups` stay in one fold while clue weights are fitted.

        >>> bn.NaiveBayes().fit(X, y).classes_.tolist()
        [1, 2, 3]
        """
        members = None if groups is None else number_groups(groups, X)
        features, training = read_training(X, y, sample_weight, groups=members)
        require_enough(training, self._whole_classes)
        if features.labelled and not self._whole_classes:  # A fold's whole table has been checked.
            refuse_identifiers(features.data, training.codes, [self])
        return self._keep(self._weighed(learn(self, features, training), features, training))

    def _weighed(self, learned: Learned, features: Features, training: Training) -> Learned:
        """The model with the weights that its clues have earned, if it fits any."""
        raise NotImplementedError

    def _keep(self, learned: Learned) -> Self:
        self._learned = learned
        self.classes_, self.n_features_in_ = learned.classes, len(learned.columns)
        self.__dict__.pop("feature_names_in_", None)
        if learned.named:
            self.feature_names_in_ = learned.columns.to_numpy(dtype=object)
        return self

    @property
    def priors_(self) -> pd.Series:
        return pd.Series(self._fitted.priors, label_index(self.classes_), name="prior")

    @property
    def distributions_(self) -> pd.Series:
        kinds = np.empty(len(self._fitted.columns), dtype=object)
        for family in self._fitted.families:
            kinds[family.positions] = family.label
        return pd.Series(kinds, self._fitted.columns, name="distribution")

    @property
    def clue_weights_(self) -> pd.Series:
        weights = self._fitted.clue_weights
        return pd.Series(
            1.0 if weights is None else weights.copy(), self._fitted.columns, name="weight"
        )

    def predict_proba(self, X: Data) -> np.ndarray:
        """The posterior of each class, with a row for each row of X.

        >>> model.predict_proba(X.iloc[[70]]).round(2).tolist()
        [[0.0, 0.54, 0.46]]
        """
        return self._fitted.posterior(X).T

    def predict_log_proba(self, X: Data) -> np.ndarray:
        """The logarithm of the posterior, also where that is too small for a float.

        >>> model.predict_log_proba(X.iloc[[70]]).round(1).tolist()
        [[-32.4, -0.6, -0.8]]
        """
        return log_softmax(self._fitted.log_joint(X), axis=0).T

    def predict_joint_log_proba(self, X: Data) -> np.ndarray:
        """The logarithm of prior × likelihood, before dividing by the total.

        A row whose joints are all far below those of the training rows fits no class. Its
        posterior cannot show that, as it always adds up to 1. Compare rows with the same gaps.

        >>> model.predict_joint_log_proba(X.iloc[[70]]).round(1).tolist()
        [[-54.3, -22.5, -22.7]]
        """
        return log(self._fitted.priors) + self._fitted.log_likelihood(X).T

    def predict(self, X: Data) -> np.ndarray:
        """The most probable class of each row or, with costs, the cheapest on average.

        >>> model.predict(X.iloc[[0, 70]]).tolist()
        [1, 2]
        """
        return self._fitted.decide(self.predict_proba(X).T)

    def score(self, X: Data, y: Column, sample_weight: Column | None = None) -> float:
        """The share of the rows whose class is predicted correctly.

        >>> round(model.score(X, y), 3)
        0.989
        """
        predicted = self.predict(X)
        labels = read_true_labels(X, y, len(predicted), self.classes_)
        return float(
            np.average(predicted == labels, weights=read_weights(X, sample_weight, len(labels)))
        )

    def explain(self, row: Labelled | Data) -> Explanation:
        """The Bayes table behind one prediction, with a line per feature or word.

        `row` is a text, a Series, a dict, a list of values or a table of one row.

        >>> model.explain(X.iloc[70]).posterior.round(2).to_dict()
        {1: 0.0, 2: 0.54, 3: 0.46}
        """
        return Explanation(self._fitted.read(as_one_row(row)), self._fitted)

    def interactive(self, row: Labelled | Data) -> LiveFigure:
        """`explain`, with a box for each text and a slider or menu for each other column.

        A Gaussian column also has a box to type any value in, unless its variance is "uncertain".
        A model with `clue_weights` gets a slider for each weight too.

        The explanation follows the reader's changes, with no Python behind it. The page holds the
        model's likelihoods, and so every word that it learned. There is room for 40 columns.

        >>> print(model.interactive(X.iloc[70]))  # doctest: +ELLIPSIS
        One feature at a time
        ...
        Prediction: 2
        """
        features = self._fitted.read(as_one_row(row))
        explanation = Explanation(features, self._fitted)
        controls, weights = controls_for(features, self._fitted), self._fitted.clue_weights
        return live_explanation(
            explanation._page(),
            self.priors_,
            controls,
            None if weights is None else weights.tolist(),
        )

    def clues(self, favoured: Label, against: Label = None, n: int = 10) -> pd.DataFrame:
        """The `n` words, levels or features that most favour one class over another.

        Each has its column, its value and its bayes_factor, and the strongest comes first. A
        measurement's factor is the exponential of its mean log factor over the favoured class:
        over its fitted curve, or over its values where the model keeps them. The value shown is a
        typical one. In a model with `clue_weights`, each factor is raised to the power of the
        weight beside it. Ties go by column, and then in sorted order. With two classes, `against`
        may be left out.

        >>> model.clues(1, against=2, n=2).index.tolist()
        ['proline', 'alcohol']
        """
        clues = strongest_clues(self._fitted, *two_classes(self._fitted, favoured, against), n)
        with np.errstate(over="ignore"):
            clues["bayes_factor"] = np.exp(clues.pop("log_factor"))
        return clues

    def plot_clues(
        self, favoured: Label, against: Label = None, n: int = 10, *, ax: Axes | None = None
    ) -> Axes:
        """Draw the Bayes factors of `clues` as bars.

        >>> model.plot_clues(1, against=2).get_xlabel()
        'Factor on the odds'
        """
        pair = two_classes(self._fitted, favoured, against)
        clues = strongest_clues(self._fitted, *pair, n)
        bars = clues["log_factor"]
        if "weight" in clues:
            bars = name_with_weights(bars, clues["weight"])
        return plot_evidence(bars, self.priors_.index, *pair, ax)

    def parameters(self, column: Label) -> pd.DataFrame:
        """What was learned about one column, with a row per class.

        The result's columns are mean and sd (Gaussian), meanlog and sdlog (lognormal), bandwidth
        (kernel and logkernel), rate (Poisson), the shapes, loc and scale (SciPy), the levels
        (categorical), the words (text) or probability (multinomial and Bernoulli). With
        variance="uncertain", scale and df, the degrees of freedom, take the place of sd.

        >>> model.parameters("alcohol").round(2)
            mean    sd
        1  13.74  0.46
        2  12.28  0.54
        3  13.15  0.53
        """
        family, j = self._fitted.find(column)
        learned = family.parameters(j)
        values = np.array(list(learned.values()), dtype=float).reshape(-1, len(self.classes_))
        return pd.DataFrame(values.T, label_index(self.classes_), label_index(learned))

    def summary(self) -> Page:
        """The priors, and each column's kind and parameters. A notebook shows this by itself.

        >>> bn.NaiveBayes().fit(X[["hue"]], y).summary()
        What the model learned
                                     1       2       3
        prior                   0.3315  0.3989  0.2697
        hue (gaussian)    mean   1.062   1.056  0.6827
                            sd  0.1165  0.2029  0.1144
        """
        return summarise(self)

    @property
    def _fitted(self) -> Learned:
        if "_learned" not in vars(self):
            check_is_fitted(self, "_learned")  # It raises scikit-learn's own error.
        return self._learned

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        if not hasattr(self, "classes_"):
            return {"text/plain": repr(self)}
        summary = self.summary()
        return {"text/plain": repr(summary), "text/html": summary._repr_html_()}

    def _repr_html_(self) -> str | None:
        return self._repr_mimebundle_().get("text/html")

    def __sklearn_clone__(self) -> Self:
        copy = super().__sklearn_clone__()
        if self._whole_classes or self._whole_columns:
            copy._whole_classes, copy._whole_columns = self._whole_classes, self._whole_columns
        return copy

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = (
            self.distributions not in ("gaussian", "binned", "kernel", "lognormal", "logkernel")
            if isinstance(self.distributions, str)
            else not FromSciPy.takes(self.distributions)
        )
        return tags


def tell_of_whole_table(
    model: Estimator, *, classes: Iterable[Label] = (), columns: Iterable[Label] = ()
) -> Estimator:
    """Let the options of each of our classifiers in a model name these classes and columns.

    A fold may lack a class that has a prior, and that is no typing error. The model is changed
    and returned, so give a clone. Its own clones are told too.
    """
    classes, columns = frozenset(classes), frozenset(columns)
    for _, part in parts_of(model):
        if isinstance(part, BayesClassifier):
            part._whole_classes |= classes
            part._whole_columns |= columns
    return model
