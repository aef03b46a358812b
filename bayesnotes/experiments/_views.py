"""How a score is shown: its name, its digits and its figure."""

from dataclasses import dataclass

import pandas as pd
from matplotlib.axes import Axes

from .. import display as draw
from ..basics import Stored


@dataclass(frozen=True)
class Score(Stored):
    """`name` heads its column, and `title` its axis. A share is shown in `percent`."""

    name: str
    title: str
    percent: bool
    lower_is_better: bool = False

    @property
    def axis_label(self) -> str:
        direction = "lower is better" if self.lower_is_better else "higher is better"
        return f"{self.title} ({'%' if self.percent else direction})"

    def text(self, mean: float, undefined: int = 0) -> str:
        """A mean as a table shows it, with the number of splits that it leaves out."""
        if pd.isna(mean):
            return "undefined"
        gaps = f" (undefined in {undefined})" if undefined else ""
        return draw.rounded(mean, 1 if self.percent else 3, self.percent) + gaps


ACCURACY = Score("accuracy", "Test accuracy", percent=True)
COST = Score("cost", "Cost per test row", percent=False, lower_is_better=True)


def plot_scores(
    scores: pd.DataFrame,
    *,
    baseline: pd.Series,
    keys: list[str],
    score: Score,
    unit: str,
    spread: bool,
    ax: Axes | None,
) -> Axes:
    """Learning curves or, for a single training size, every split's score."""
    varying = [key for key in keys if scores[key].nunique() > 1] or keys
    models = []
    for _, rows in scores.groupby(varying, sort=False, dropna=False):
        parts = {key: str(rows[key].iloc[0]) for key in keys}
        label = ", ".join(parts[key] for key in varying)
        if undefined := rows[score.name].isna().sum():
            label += f"\n(undefined in {undefined} of {len(rows)})"
        # The name sets the colour. A tuned model needs its own only beside other tunings.
        tuned = "tuning" in varying and parts["tuning"] != "none"
        name = ", ".join(parts.values()) if tuned else parts["model"]
        models.append(draw.ModelScores(name, label, rows.set_index("train_size")[score.name]))
    baseline = baseline.dropna().sort_index()
    if scores["train_size"].nunique() == 1:
        return draw.plot_splits(models, baseline, score.axis_label, score.percent, ax)
    title = ", ".join(varying).capitalize()
    return draw.plot_learning_curves(
        models, baseline, score.axis_label, score.percent, unit, title, spread, ax
    )
