"""One of everything that a user can pickle, and what it has to answer after loading.

To make a release's fixture, put that release first on the path, and run
`python -m tests.stored.things tests/stored/format-N.pickle.gz`.
"""

import gzip
import json
import pickle
import re
import sys
from html import unescape

import numpy as np
import pandas as pd
from scipy import sparse, stats
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bayesnotes as bn
from bayesnotes.experiments import inverse_square
from tests.examples import RAIN, Poisson, mixed_table

X, y, KINDS = mixed_table(0, n=30)
X = X.assign(same=1.0, size=X["colour"].astype("category"), goals=X["cats"])
NUMBERS = X[["height", "length", "weight"]].fillna(0)
COUNTS = sparse.csr_array(X[["cats", "dogs"]].fillna(0))
TABLES = {"model": X, "sparse": COUNTS} | dict.fromkeys(["kernels", "tuned", "neighbours"], NUMBERS)

# The first rows of "note" look like categories, and later ones show it to be text. "late" starts
# without any value.
FIRST_BATCH = 12
SENTENCES = [f"the {word} came by train on day {i} of the fair" for i, word in enumerate(y + "x")]
WIDE = X.drop(columns=["same", "size"]).assign(
    income=X["weight"] * 100,
    rent=X["weight"] + 1,
    wait=X["weight"] + 2,
    visits=X["dogs"],
    letter=SENTENCES,
    reply=SENTENCES[::-1],
    review=SENTENCES,
    note=["fine", "late", "fine"] * 4 + SENTENCES[FIRST_BATCH:],
    late=X["height"].where(X.index >= FIRST_BATCH),
)
WIDE_KINDS = KINDS | {
    "goals": Poisson(),
    "income": "lognormal",
    "rent": "logkernel",
    "wait": stats.expon,
    "visits": "poisson",
    "letter": "text",
    "reply": CountVectorizer(ngram_range=(1, 2), min_df=2),
}
TABLES |= {"every family": WIDE, "first batch": WIDE[:FIRST_BATCH], "weighted": NUMBERS}
# "flag" holds only 0 and 1, "flat" has no spread in one class, and "seen" no value in it.
ODD = WIDE[["height", "weight", "colour", "review"]].assign(
    flag=(X["length"] > X["length"].median()).astype(int),
    flat=X["length"].where(y != "a", 0.0),
    seen=X["colour"].where(y != "a"),
)
TABLES |= dict.fromkeys(["odd columns", "clue weights", "binned", "for real tables"], ODD)


def things():
    options = {"priors": {"a": 0.5, "b": 0.3, "c": 0.2}, "costs": {"a": {"b": 9}}}
    model = bn.NaiveBayes(KINDS | {"goals": Poisson()}, **options).fit(X, y)
    scaled = make_pipeline(StandardScaler(), bn.NaiveBayes())
    rivals = {"bayes": bn.NaiveBayes(), "k-NN": bn.Tuned(KNeighborsClassifier(), "all", cv=2)}
    coin = bn.rate_table("Heads", "Tails", points=21)
    tosses = {"Heads": 140, "Tails": 110}
    small = bn.NaiveBayes().fit(WIDE[["height", "colour", "review"]], y)
    rate = bn.rate_table("Heads", "Tails", 1001, between=(0.2, 0.9), prior=stats.norm(0.5, 0.2))
    gap = bn.difference(rate.update(tosses), rate.update({"Heads": 50, "Tails": 50}))
    weighted = bn.NaiveBayes(variance="uncertain", clue_weights="fitted").fit(ODD, y)
    exact = bn.rate_table("Heads", "Tails", prior=stats.norm(0.5, 0.2)).update(tosses)
    return {
        "exact rate with a prior": exact,
        "difference of kinds": bn.difference(exact, stats.beta(51, 51)),
        "live exact rate": exact.interactive(),
        "binned": bn.NaiveBayes({"height": "binned"}).fit(ODD, y),
        "for real tables": bn.WeightedBayes(costs=options["costs"]).fit(ODD, y),
        "usual rate": bn.rate_table("Heads", "Tails").update(tosses),
        "rate with a prior": rate.update(tosses),
        "difference": gap,
        "difference, live": gap.interactive(),
        "odd columns": bn.NaiveBayes().fit(ODD, y),
        "clue weights": weighted,
        "weighted explanation": weighted.explain(ODD.iloc[1]),
        "model": model,
        "kernels": bn.NaiveBayes("kernel", kernel="box", bandwidth=2).fit(NUMBERS, y),
        "sparse": bn.NaiveBayes().fit(COUNTS, y),
        "tuned": bn.Tuned(scaled, cv=2).fit(NUMBERS, y),
        "neighbours": clone(rivals["k-NN"]).fit(NUMBERS, y),
        "unfitted": clone(model),
        "explanation": model.explain(X.iloc[1]),
        "summary": model.summary(),
        "table": RAIN.update("Umbrella", "No umbrella"),
        "shown": RAIN.show("joint"),
        "live": RAIN.interactive(),
        "feedback": RAIN.check(0.3, "Rainy day", given="Umbrella"),
        "results": bn.compare(rivals, NUMBERS, y, repeats=2),
        "every family": bn.NaiveBayes(WIDE_KINDS).fit(WIDE, y),
        "first batch": bn.NaiveBayes(WIDE_KINDS).partial_fit(WIDE[:FIRST_BATCH], y[:FIRST_BATCH]),
        "weighted": clone(rivals["k-NN"])
        .set_params(grid={"weights": [inverse_square]})
        .fit(NUMBERS, y),
        "rates": coin.update(tosses),
        "curves": coin.show("worksheet", tosses),
        "live curve": coin.interactive(tosses),
        "live after many": RAIN.interactive({"Umbrella": 700}),
        "live explanation": small.interactive(WIDE[["height", "colour", "review"]].iloc[1]),
        "live threshold": bn.explore_threshold(y == "a", pd.Series(range(30)) / 30, True),
        "scored": bn.compare({"bayes": bn.NaiveBayes()}, NUMBERS, y, repeats=2, scoring="f1_macro"),
    }


def numbers_in(state):
    """The numbers that a live figure hands to its script."""
    if isinstance(state, dict | list):
        for part in state.values() if isinstance(state, dict) else state:
            yield from numbers_in(part)
    elif not isinstance(state, str):
        yield state


def answers(name, thing):
    if name == "rates":
        return [repr(thing), thing.posterior("Heads").to_numpy(), thing.interval()]
    if name.endswith(("usual rate", "with a prior", "difference", "of kinds")):
        found = [thing.mean(), thing.interval(), thing.above(0.555), thing.sample(5, seed=0)]
        return [repr(thing), *found]
    if name == "scored":
        return [thing.scores["f1_macro"].to_numpy(), repr(thing)]
    if name.startswith("live "):
        [state] = re.findall('data-state="(.*?)"', thing._repr_html_())
        # The threshold's confusion table is newer than the stored text.
        text = re.sub(r"Expected counts for .*?\n\n", "", repr(thing), flags=re.DOTALL)
        return [text, np.array(list(numbers_in(json.loads(unescape(state)))), dtype=float)]
    if (table := TABLES.get(name)) is not None:
        found = [thing.predict_proba(table), thing.predict(table).astype(str)]
        if table is X:
            found += [thing.explain(X.iloc[2]).log_likelihood.to_numpy(), repr(thing.summary())]
        elif name == "every family":
            found += [thing.explain(WIDE.iloc[2]).log_likelihood.to_numpy()]
        return found
    if isinstance(thing, bn.NaiveBayes):
        return [clone(thing).fit(X, y).predict_proba(X)]
    if isinstance(thing, bn.BayesTable):
        return [repr(thing), str(thing.posterior("Umbrella", exact=True).tolist())]
    if isinstance(thing, bn.Explanation):
        return [thing.running_posterior.to_numpy(), thing.prediction, str(thing.skipped)]
    if isinstance(thing, bn.Results):
        gap = np.array(thing.difference("bayes", "k-NN"), dtype=float)
        settings = thing.settings.to_csv(lineterminator="\n")
        return [repr(thing), settings, thing.confusion("bayes").to_numpy(), gap]
    return [repr(thing)]


if __name__ == "__main__":
    stored = {name: (thing, answers(name, thing)) for name, thing in things().items()}
    with gzip.GzipFile(sys.argv[1], "wb", mtime=0) as file:
        pickle.dump(stored, file)
