"""The live Bayes table: a static worksheet that a small script brings to life."""

import json
from html import escape
from importlib.resources import files

import pandas as pd

from ._style import colour
from ._tables import NO_MATHS, Table


class LiveTable:
    """Sliders, a worksheet and a picture of the population, in self-contained HTML."""

    def __init__(
        self, worksheet: Table, prior: pd.Series, likelihood: pd.DataFrame, given: int
    ) -> None:
        self._worksheet = worksheet
        self._state = {
            "hypotheses": [str(label) for label in prior.index],
            "observations": [str(label) for label in likelihood.columns],
            "colours": [colour(i) for i in range(len(prior))],
            "prior": prior.tolist(),
            "likelihood": likelihood.to_numpy().tolist(),
            "given": given,
        }

    def __repr__(self) -> str:
        return repr(self._worksheet)

    def _repr_html_(self) -> str:
        style, script = (
            files(__package__).joinpath(name).read_text("utf-8") for name in ("live.css", "live.js")
        )
        return (
            f'<div class="bn-live {NO_MATHS}" data-state="{escape(json.dumps(self._state))}">\n'
            f"<style>{style}</style>\n{self._worksheet._repr_html_()}\n</div>\n"
            f"<script>{script}</script>"
        )
