"""The working behind one prediction."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...basics import Label, Logged, label_index
from ...belief import revise, revise_in_logs
from ...display import (
    COLUMNS,
    MOST_ROWS,
    Page,
    Shown,
    Table,
    Worksheet,
    cell_text,
    from_log,
    plot_evidence,
    totals,
    weight_text,
)
from ...inputs import Features, dense
from ..families import Family, Text, log, weighted
from ..learning import Learned
from ._reports import name_with_weights

MOST_BARS = 20
MOST_LINES = 20
NO_WEIGHT = "its weight is 0"


class Line(NamedTuple):
    """A line of an explanation, for the column of X at `position`.

    `logs` holds a log likelihood per class, or is None for a word that no table shows. In a table
    of word counts, one line stands for all the columns that are 0, and `zeros` says how many.
    """

    position: int
    name: Label
    value: object
    logs: np.ndarray | None
    skip_reason: str = ""
    zeros: int = 0


def lines_of(row: Features, learned: Learned) -> list[Line]:
    """The lines in the order of the columns. Word-count columns that are 0 share the last line."""
    weights, lines = learned.clue_weights, list[Line]()
    counted = [family.positions for family in learned.families if family.zeros_share_a_line]
    share_zeros = weights is None or not counted or not np.ptp(weights[np.hstack(counted)])
    for family in learned.families:
        if isinstance(family, Text):
            lines += _line_per_word(family, row, {*row.columns, *(line.name for line in lines)})
        else:
            lines += _line_per_column(family, row, share_zeros)
    lines.sort(key=lambda line: line.position)
    zeros = [line for line in lines if line.zeros]
    columns = sum(line.zeros for line in zeros)
    if columns > 1:
        logs = np.array([line.logs for line in zeros]).sum(axis=0)
        shared = Line(zeros[0].position, f"the other {columns:,} columns", 0, logs)
        lines = [line for line in lines if not line.zeros] + [shared]
    return lines if weights is None else [_weighted(line, weights[line.position]) for line in lines]


def _weighted(line: Line, weight: float) -> Line:
    logs = None if line.logs is None else weighted(line.logs, weight)
    return line._replace(logs=logs, skip_reason=line.skip_reason if weight else NO_WEIGHT)


def _line_per_column(family: Family, row: Features, share_zeros: bool) -> Iterator[Line]:
    own, x = family.positions, dense(family.read(row))
    cells, terms, skipped = row.first_row()[own], family.terms(x)[:, 0].T, family.skipped(x)[0]
    missing, zero = pd.isna(cells), np.zeros(len(own), dtype=bool)
    if share_zeros and family.zeros_share_a_line:
        zero = ~missing & (x[0] == 0)
    for i in np.flatnonzero(~zero).tolist():
        reason = "missing" if missing[i] else family.skip_reason if skipped[i] else ""
        yield Line(own[i], family.columns[i], cells[i], terms[i], reason)
    if zero.any():
        i = int(zero.argmax())
        yield Line(own[i], family.columns[i], cells[i], terms[zero].sum(axis=0), zeros=zero.sum())


def _line_per_word(family: Text, row: Features, names_taken: set[Label]) -> list[Line]:
    """A line per word, in the order of the text. Beyond the strongest, they share one."""
    [position], [column], place = family.positions, family.columns, family.vocabulary
    x = family.read(row).toarray()
    counts, terms = x[0], family.terms(x)[:, 0].T
    words = Counter(family.word_finder()(row.texts(position)[0]))
    known = [word for word in words if word in place]
    if not known and pd.isna(row.first_row()[position]):
        return [Line(position, column, None, terms.sum(axis=0), "missing")]
    if not known:
        return [Line(position, column, 0, terms.sum(axis=0), "no known word")]

    def line(name: str, *rest: object) -> Line:
        return Line(position, f"{name} (in {column})" if name in names_taken else name, *rest)  # type: ignore[arg-type]

    weak = _weakest(known, terms[[place[word] for word in known]])
    lines = [line(w, counts[place[w]].item(), terms[place[w]]) for w in known if w not in weak]
    if rest := [place[word] for word in weak]:
        name = f"the other {len(rest):,} words"
        lines.append(line(name, counts[rest].sum().item(), terms[rest].sum(axis=0)))
    unknown = {word: n for word, n in words.items() if word not in place}
    return lines + [line(word, n, None, "not seen in training") for word, n in unknown.items()]


def _weakest(words: list[str], terms: np.ndarray) -> dict[str, None]:
    """The words that tell the classes apart least, if there are too many for a line each."""
    if len(words) <= MOST_LINES + 1:
        return {}
    with np.errstate(invalid="ignore"):
        strength = np.nan_to_num(np.ptp(terms, axis=1).round(9), nan=np.inf)
    # Of equally strong words, the earlier keeps its line.
    return dict.fromkeys(words[i] for i in np.argsort(-strength, kind="stable")[MOST_LINES:])


class Explanation(Shown):
    """What `NaiveBayes.explain` returns: chapter 1's table, with a line per feature.

    A text has a line per known word, whose value is its count. In a long text, the twenty words
    that tell the classes furthest apart keep their lines, and the others share one. So do
    word-count columns that are 0.

    Attributes
    ----------
    prior : Series
        The belief in each class before any feature.
    posterior : Series
        The belief in each class after all of them.
    prediction : label
        The class that `predict` gives.
    values : Series
        The row's value on each line.
    likelihood : DataFrame
        P(value | class), with a line per feature. A skipped cell counts as 1. In a model with
        `clue_weights`, each is raised to the power of its weight, so the lines still multiply up.
    log_likelihood : DataFrame
        Its logarithm.
    running_posterior : DataFrame
        The posterior after each line. It is the prior once every class is ruled out.
    clue_weights : Series or None
        The weight of each line, if the model has any.
    skipped : dict
        The reason for each cell or word that was skipped, by name.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> model = bn.NaiveBayes().fit(X[["alcohol", "hue"]], y)
    >>> explanation = model.explain({"alcohol": 12.0, "hue": None})
    >>> explanation.prediction, explanation.skipped
    (2, {'hue': 'missing'})
    """

    def __init__(self, row: Features, learned: Learned) -> None:
        if len(row) != 1:
            raise ValueError(f"explain takes one row, such as X.iloc[0], not {len(row)}.")
        every = lines_of(row, learned)
        lines = [line for line in every if line.logs is not None]
        logs = np.array([line.logs for line in lines])  # lines × classes
        posterior = revise_in_logs(learned.with_prior(logs.sum(axis=0)[:, None]))
        names = label_index(line.name for line in lines)
        self.prior = pd.Series(learned.priors, label_index(learned.classes), name="prior")
        self.posterior = pd.Series(posterior[:, 0], self.prior.index, name="posterior")
        self.prediction = learned.decide(posterior).tolist()[0]
        self.values = pd.Series([line.value for line in lines], names, dtype=object, name="value")
        self.log_likelihood = pd.DataFrame(logs, names, self.prior.index)
        self.skipped = {line.name: line.skip_reason for line in every if line.skip_reason}
        self.clue_weights: pd.Series | None = None
        if learned.clue_weights is not None:
            weights = learned.clue_weights[[line.position for line in lines]]
            self.clue_weights = pd.Series(weights, names, name="weight")

    @property
    def likelihood(self) -> pd.DataFrame:
        return np.exp(self.log_likelihood)

    @property
    def running_posterior(self) -> pd.DataFrame:
        log_joint = (log(self.prior) + self.log_likelihood.cumsum()).to_numpy(copy=True)
        log_joint[log_joint.max(axis=1) == -np.inf] = log(self.prior)
        return pd.DataFrame(revise_in_logs(log_joint.T).T, self.values.index, self.prior.index)

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Draw how far each feature moves the odds between the two leading classes.

        Beyond twenty features, the weakest share one bar.

        >>> [label.get_text() for label in explanation.plot().get_yticklabels()]
        ['prior', 'alcohol']
        """
        log_joint = self._log_joint.to_numpy()
        first, second = np.argsort(-log_joint, kind="stable")[:2]
        if log_joint[first] == -np.inf:
            raise ValueError("Every class is ruled out for this row, so there are no odds to draw.")
        # A column that was given no weight keeps its place, so that the weight shows.
        unused = [name for name, why in self.skipped.items() if why != NO_WEIGHT]
        lines = self.log_likelihood.drop(unused, errors="ignore")
        moves = lines.iloc[:, first] - lines.iloc[:, second]
        if self.clue_weights is not None:
            moves = name_with_weights(moves, self.clue_weights.drop(unused, errors="ignore"))
        if len(moves) > MOST_BARS:
            strong = moves.abs().rank(method="first", ascending=False) < MOST_BARS
            rest = pd.Series({f"{(~strong).sum():,} weaker lines": moves[~strong].sum()})
            moves = pd.concat([moves[strong], rest])
        start = pd.Series({"prior": log(self.prior.iloc[first]) - log(self.prior.iloc[second])})
        return plot_evidence(pd.concat([start, moves]), self.prior.index, first, second, ax)

    def _rename(self, names: Mapping[Label, Label]) -> None:
        """Give lines other names, such as those that a pipeline knows for numbered columns."""
        index = label_index(names.get(name, name) for name in self.values.index)
        for lines in (self.values, self.log_likelihood, self.clue_weights):
            if lines is not None:
                lines.index = index
        self.skipped = {names.get(name, name): why for name, why in self.skipped.items()}

    @property
    def _log_joint(self) -> pd.Series:
        return log(self.prior) + self.log_likelihood.sum()

    def _page(self) -> Page:
        notes = []
        for why in dict.fromkeys(self.skipped.values()):
            names = [str(name) for name, reason in self.skipped.items() if reason == why]
            more = f" and {len(names) - MOST_BARS:,} more" if len(names) > MOST_BARS else ""
            notes.append(f"Skipped {', '.join(names[:MOST_BARS])}{more}: {why}.")
        if len(self.values) > MOST_ROWS:
            notes.append("More rows are left out above. See .running_posterior.")
        if self._log_joint.max() == -np.inf:
            notes.append("Every class is ruled out, so the posterior falls back on the prior.")
        chosen = self.prior.index.get_loc(self.prediction)
        if self.posterior.iloc[chosen] < self.posterior.max() - 1e-9:
            notes.append("The costs favour another class than the most probable one.")
        sheet = self._worksheet(self.log_likelihood.sum())
        together = sheet.table("All features together", {"likelihood": None, "joint": None})
        return Page(self._lines(), together, *notes, f"Prediction: {self.prediction}")

    def _lines(self) -> Table:
        classes = list(self.prior.index)
        rows = [[""] * (1 + len(classes)) + totals(self.prior, COLUMNS["prior"])]
        shown = self.values.head(MOST_ROWS)
        arrays = self.log_likelihood.to_numpy(), self.log_likelihood.cumsum().to_numpy()
        for (name, value), logs, so_far in zip(shown.items(), *arrays, strict=False):
            chances = ["skipped" if name in self.skipped else from_log(term) for term in logs]
            beliefs = totals(self._worksheet(so_far).posterior, COLUMNS["posterior"])
            rows.append([cell_text(value), *chances, *beliefs])
        likelihood = "likelihood" if self.clue_weights is None else "likelihood ^ weight"
        groups = [(title, label) for title in (likelihood, "posterior so far") for label in classes]
        columns = pd.MultiIndex.from_tuples([("", "value"), *groups])
        cells = pd.DataFrame(rows, label_index(["prior", *shown.index]), columns)
        if self.clue_weights is not None:
            weights = map(weight_text, self.clue_weights.head(MOST_ROWS))
            cells.insert(1, ("", "weight"), ["", *weights])
        return Table(cells, "One feature at a time", classes)

    def _worksheet(self, log_likelihood: pd.Series | np.ndarray) -> Worksheet:
        likelihood = [Logged(term) for term in log_likelihood]
        return revise(list(self.prior.index), list(self.prior), likelihood)
