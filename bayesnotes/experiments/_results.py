"""What a comparison found."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .. import display as draw
from ..basics import Label, Stored, label_index, listing, quote, require_known, warn
from ..display import Page, Shown
from ._splits import as_reported
from ._trial import Trial
from ._views import Score, plot_scores
from ._yardsticks import Yardstick, interval_of_gaps

OWN_COLUMNS = ("repeat", "actual", "predicted")
WHY_UNDEFINED = {
    "sensitivity": "no test row is of that class",
    "specificity": "every test row is of that class",
    "precision": "the model never predicts that class",
}


@dataclass(frozen=True)
class Rows(Stored):
    """The rows that were split. `unit` is what a training size counts: "rows" or "groups"."""

    labels: pd.Index
    classes: pd.Index
    unit: str
    n_copies: int


class Results(Shown):
    """What `compare` and `wine_study` return.

    Methods name a model as `compare` was given it. In a wine study, name it as a pair, such as
    ("k-NN", "auto"). The model or the training size may be left out where there is only one.
    `score` is "accuracy", a name from the `scoring` of `compare`, or "cost" if it had `costs`.

    The table and the plots show a baseline, which knows only the class shares of the training
    rows. It gives them as its probabilities, and always answers the commonest class or, for
    "cost", the cheapest.

    Examples
    --------
    The examples of the methods all use these results.

    >>> import bayesnotes as bn
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y = bn.load_wine()
    >>> models = {"bayes": bn.NaiveBayes(), "k-NN": KNeighborsClassifier()}
    >>> results = bn.compare(models, X, y, repeats=5)
    >>> list(results.summary())
    ['mean', 'sd', 'min', 'max']
    """

    def __init__(
        self, fits: pd.DataFrame, trials: list[Trial], scores: list[Score], rows: Rows
    ) -> None:
        """`fits` has a row for each trial. The first of the `scores` is the accuracy."""
        self._fits, self._trials, self._scores, self._rows = fits, trials, scores, rows

    @property
    def scores(self) -> pd.DataFrame:
        """A row per fit, with the model, train_size, repeat, accuracy (0 to 1) and fit_seconds.

        A column follows for each name in `scoring`. It is NaN where a split cannot give the score.
        With `costs`, the last column is "cost", the mean per test row.

        >>> results.scores.shape
        (10, 5)
        """
        scores = self._fits.assign(
            accuracy=[trial.confusion.trace() / trial.confusion.sum() for trial in self._trials],
            fit_seconds=[trial.fit_seconds for trial in self._trials],
        )
        further = enumerate(self._scores[1:])
        return scores.join(
            pd.DataFrame(
                {score.name: [trial.scores[i] for trial in self._trials] for i, score in further},
                scores.index,
            )
        )

    @property
    def settings(self) -> pd.DataFrame:
        """A row for each setting that a tuned model chose in each fit.

        >>> list(results.settings)
        ['model', 'train_size', 'repeat', 'setting', 'value']
        """
        rows = [
            (*fit, name.rpartition("__")[2], _readable(value))
            for fit, trial in zip(self._fits.to_numpy(), self._trials, strict=True)
            for name, value in trial.settings.items()
        ]
        return pd.DataFrame(rows, columns=[*self._fits, "setting", "value"])

    @property
    def warnings(self) -> pd.DataFrame:
        """A row for each kind of warning in each fit, with its count.

        The stage is "search" for a candidate that `Tuned` tried, "fit" for the model that was
        tested, and "score" for its scoring, with the reason for each score that is undefined.

        >>> list(results.warnings)
        ['model', 'train_size', 'repeat', 'stage', 'warning', 'count']
        """
        rows = [
            (*fit, *kind, count)
            for fit, trial in zip(self._fits.to_numpy(), self._trials, strict=True)
            for kind, count in trial.warnings.items()
        ]
        return pd.DataFrame(rows, columns=[*self._fits, "stage", "warning", "count"])

    def summary(self, score: str = "accuracy") -> pd.DataFrame:
        """A score's mean, standard deviation, minimum and maximum, by model and size.

        The standard deviation, sd, says how far one split's score typically lies from the mean.
        For a single repeat it is 0. If some splits cannot give the score, a further column,
        undefined, counts them, and a mean that leaves them out comes with a warning.

        >>> results.summary().index.tolist()
        [('bayes', 0.7), ('k-NN', 0.7)]
        """
        summary = self._summary(score)
        if "undefined" in summary:
            self._warn_of_undefined(score, summary["undefined"][summary["mean"].notna()].sum())
        return summary

    def select(self, **wanted: Any) -> Self:
        """The results for some values of model, train_size or tuning; each one value or a list.

        >>> len(results.select(model="bayes").scores)
        5
        """
        kept = np.ones(len(self._fits), dtype=bool)
        for column, values in wanted.items():
            require_known(column, list(self._fits), "column")
            values = values if isinstance(values, list) else [values]
            if column == "train_size":
                values = [as_reported(value) for value in values]
            for value in values:
                require_known(value, self._fits[column][kept].unique().tolist(), column)
            kept &= self._fits[column].isin(values).to_numpy()
        trials = [self._trials[i] for i in np.flatnonzero(kept)]
        fits = self._fits[kept].reset_index(drop=True)
        return type(self)(fits, trials, self._scores, self._rows)

    def difference(
        self,
        first: Label,
        second: Label,
        train_size: float | None = None,
        level: float = 0.95,
        *,
        score: str = "accuracy",
    ) -> pd.Series:
        """The score of `first` minus that of `second`, paired by split.

        The result holds the mean, the interval from low to high, and the numbers of splits that
        `first` wins, ties and loses. Splits share rows, so the interval has Nadeau and Bengio's
        correction: the variance of the mean is s² × (1 / repeats + test rows / training rows).
        That ratio counts as 1 at most, unless the luck of the test rows calls for more. At 95%,
        the margin is at least what 3 mistakes in all the rows would do to the score.
        Splits in which either score is undefined are left out with a warning, and counted.
        With the "cost" of `costs`, the lower one wins, so a negative mean favours `first`.

        >>> bool(results.difference("bayes", "k-NN")["low"] > 0)
        True
        """
        if not 0 < level < 1:
            raise ValueError(f"level is a share between 0 and 1, such as 0.95, not {level!r}.")
        one, other = self._one_model(first, train_size), self._one_model(second, train_size)
        kind, ours, theirs = self._score(score), one.scores, other.scores
        gaps = (ours[score] - theirs[score]).to_numpy()  # (splits,)
        tested = np.array([trial.confusion.sum() for trial in one._trials])
        defined = ~np.isnan(gaps)
        gaps, undefined = gaps[defined], int((~defined).sum())
        if len(gaps) < 2:
            why = f" {quote(score)} is undefined in {undefined} of {len(defined)}: see .warnings."
            raise ValueError("An interval needs at least 2 repeats." + (why if undefined else ""))
        self._warn_of_undefined(score, undefined)
        yardsticks = one._yardsticks(score)
        swing = yardsticks["swing"].mean()
        low, high = interval_of_gaps(
            gaps,
            # Groups of unequal size make the number of test rows vary.
            test_share=tested[defined].mean() / len(self._rows.labels),
            n=one._trials[0].n_units,
            mistakes=2 - (ours["accuracy"] + theirs["accuracy"]).mean(),
            level=level,
            swing=swing if swing > 0 else 1,  # Where it is unknown, that of accuracy stands in.
            span=1 if kind.percent else yardsticks["span"].max(),
        )
        lead = -gaps if kind.lower_is_better else gaps
        # Three mistakes at 0.1 tie with one at 0.3, whatever the float error.
        lead = np.where(np.abs(lead) <= 1e-12 * ours[score].abs().max(), 0, lead)
        outcomes = {"wins": lead > 0, "ties": lead == 0, "losses": lead < 0}
        return pd.Series(
            {"mean": float(gaps.mean()), "low": low, "high": high}
            | {name: int(splits.sum()) for name, splits in outcomes.items()}
            | ({"undefined": undefined} if undefined else {}),
            dtype=object,
            name="difference",
        )

    def confusion(self, model: Label = None, train_size: float | None = None) -> pd.DataFrame:
        """Test rows by true class (rows) and predicted class (columns), over all repeats.

        >>> int(results.confusion("bayes").to_numpy().sum())
        265
        """
        counts = sum(trial.confusion for trial in self._one_model(model, train_size)._trials)
        classes = self._rows.classes
        return pd.DataFrame(counts, classes.rename("true"), classes.rename("predicted"))

    def predictions(self, model: Label = None, train_size: float | None = None) -> pd.DataFrame:
        """A row per test row and split, under X's row labels (or positions, if it has none).

        The columns are repeat, actual and predicted. If the model gives probabilities, a column
        follows for each class, with 0 where the training rows lacked it. A class that is itself
        called "repeat", say, gets the column "P(repeat)".

        >>> rows = results.predictions("bayes")
        >>> list(rows), len(rows)
        (['repeat', 'actual', 'predicted', 1, 2, 3], 265)
        >>> mistakes = rows[rows["actual"] != rows["predicted"]]
        """
        chosen = self._one_model(model, train_size)
        fits = zip(chosen._fits["repeat"], chosen._trials, strict=True)
        answers = {repeat: trial.answers for repeat, trial in fits if trial.answers is not None}
        if not answers:
            raise ValueError(
                "These results were saved by an earlier release, which kept only the counts of "
                "the predictions. Run the comparison again to get them row by row."
            )
        classes, labels = self._rows.classes, self._rows.labels
        names = [f"P({label})" if label in OWN_COLUMNS else label for label in classes]
        tables = []
        for repeat, said in answers.items():
            rows, actual, predicted = said.positions
            table = pd.DataFrame(
                {"repeat": repeat, "actual": classes[actual], "predicted": classes[predicted]}
            )
            if said.probability is not None:
                table = table.join(pd.DataFrame(said.probability, columns=label_index(names)))
            tables.append(table.set_axis(labels[rows]).iloc[np.argsort(rows)])
        if len({table.shape[1] for table in tables}) > 1:
            warn("In some splits the model gave no probabilities. They are NaN there.")
        return pd.concat(tables)

    def rates(self, model: Label = None, train_size: float | None = None) -> pd.DataFrame:
        """A row per class, taken against all the others, from the counts of `confusion`.

        The sensitivity (or recall) is the share of the class's rows that the model finds. The
        specificity is the share of the other rows that it keeps out of the class. The precision
        is the share of the rows that it puts in the class that belong there. A share of no rows
        is NaN, with a warning.

        >>> list(results.rates("bayes"))
        ['sensitivity', 'specificity', 'precision']
        """
        confusion = self.confusion(model, train_size)
        counts = confusion.to_numpy()
        found = pd.Series(counts.diagonal(), confusion.index.rename("class"))
        members, called = counts.sum(axis=1), counts.sum(axis=0)
        others, false_alarms = counts.sum() - members, called - found
        rates = pd.DataFrame(
            {
                "sensitivity": found / members,
                "specificity": (others - false_alarms) / others,
                "precision": found / called,
            }
        )
        for rate, why in WHY_UNDEFINED.items():
            if lacking := rates.index[rates[rate].isna()].tolist():
                warn(f"The {rate} of {listing(lacking)} is undefined: {why}.")
        return rates

    def plot(
        self, *, score: str = "accuracy", spread: bool = False, ax: Axes | None = None
    ) -> Axes:
        """Draw learning curves or, for a single training size, every split's score.

        `spread` shades each curve from its minimum to its maximum. A model's name sets its
        colour, and its label counts the splits that cannot give the score. The baseline is dotted.

        >>> results.plot().get_xlabel()
        'Test accuracy (%)'
        """
        return plot_scores(
            self.scores,
            score=self._score(score),
            baseline=self._baseline(score),
            keys=self._keys,
            unit=self._rows.unit,
            spread=spread,
            ax=ax,
        )

    def plot_confusion(
        self, model: Label = None, train_size: float | None = None, *, ax: Axes | None = None
    ) -> Axes:
        """Draw the confusion matrix.

        >>> results.plot_confusion("bayes").get_ylabel()
        'True class'
        """
        return draw.plot_confusion(self.confusion(model, train_size), ax)

    def _page(self) -> Page:
        """The accuracy's summary or, if there are further scores, the mean of each."""
        means, baselines = {}, {}
        for score in self._scores:
            summary = self._summary(score.name)
            undefined = summary.get("undefined", [0] * len(summary))
            means[score.name] = list(map(score.text, summary["mean"], undefined))
            baselines[score.name] = self._baseline(score.name).map(score.text)
        if len(means) == 1:
            table = draw.show(summary, 1, percent=True, caption=self._caption("Test accuracy"))
        else:
            table = draw.show(
                pd.DataFrame(means, summary.index), caption=self._caption("Mean test scores")
            )
        caption = "Baseline: knowing only the class shares"
        return Page(table, draw.show(pd.DataFrame(baselines), caption=caption))

    def _caption(self, subject: str) -> str:
        caption = f"{subject} over {self._fits['repeat'].nunique()} splits"
        if self._rows.unit == "groups":
            caption += " of whole groups"
        if self._rows.n_copies:
            caption += f" (copies kept with their originals: {self._rows.n_copies:,})"
        tested = pd.DataFrame([trial.confusion.sum(axis=1) for trial in self._trials])
        fewest = tested.groupby(self._fits["train_size"]).sum().min().to_numpy()  # (classes,)
        if not fewest.all():
            caption += f" (never tested: {listing(self._rows.classes[fewest == 0].tolist())})"
        if n_warned := sum(any(stage == "fit" for stage, _ in t.warnings) for t in self._trials):
            caption += f" ({n_warned} fits gave warnings: see .warnings)"
        return caption

    @property
    def _keys(self) -> list[str]:
        """The columns that name a model."""
        return [name for name in self._fits if name not in ("train_size", "repeat")]

    def _named_by(self, keys: list[str]) -> Self:
        """The same results, with a column for each part of the models' names."""
        names = pd.DataFrame(self._fits["model"].tolist(), columns=keys)
        fits = names.join(self._fits.drop(columns="model"))
        return type(self)(fits, self._trials, self._scores, self._rows)

    def _yardsticks(self, score: str) -> pd.DataFrame:
        return pd.DataFrame(vars(t.yardsticks.get(score, Yardstick())) for t in self._trials)

    def _baseline(self, score: str) -> pd.Series:
        """The baseline's mean score at each training size."""
        by_fit = self._yardsticks(score)["baseline"]
        return by_fit.groupby(self._fits["train_size"], sort=False).mean()

    def _summary(self, score: str) -> pd.DataFrame:
        by_model = self.scores.groupby([*self._keys, "train_size"], sort=False, dropna=False)
        splits = by_model[self._score(score).name]
        summary = splits.agg(mean="mean", sd="std", min="min", max="max")
        summary.loc[splits.count().to_numpy() == 1, "sd"] = 0.0
        undefined = splits.size().to_numpy() - splits.count().to_numpy()
        if undefined.any():
            summary["undefined"] = undefined
        return summary

    def _score(self, name: str) -> Score:
        by_name = {score.name: score for score in self._scores}
        require_known(name, list(by_name), "score (of those given to compare)")
        return by_name[name]

    @staticmethod
    def _warn_of_undefined(score: str, undefined: int) -> None:
        if undefined:
            warn(
                f"The mean leaves out {undefined} split(s) in which {quote(score)} is undefined, "
                "so it may mislead. See .warnings for the reasons."
            )

    def _one_model(self, model: Label, train_size: float | None) -> Self:
        """The fits of one model at one size."""
        parts = model if isinstance(model, tuple) and len(self._keys) > 1 else (model,)
        wanted = dict(zip(self._keys, parts, strict=False)) | {"train_size": train_size}
        chosen = self.select(**{key: value for key, value in wanted.items() if value is not None})
        for column in [*self._keys, "train_size"]:
            values = chosen._fits[column].unique()
            if len(values) > 1:
                pair = ", as in ('k-NN', 'auto')" if column == "tuning" else ""
                raise ValueError(f"Say which {column} you mean{pair}: {listing(values)}.")
        return chosen


def _readable(value: object) -> object:
    """Steps and functions by name, so that settings can be counted and print the same."""
    if hasattr(value, "get_params"):
        return repr(value)
    return getattr(value, "__name__", value)
