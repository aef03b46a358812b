import gzip
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import bayesnotes as bn
from bayesnotes._old_pickles import upgrade
from bayesnotes.basics import _stored
from tests.versions import needs

from .things import FIRST_BATCH, ODD, WIDE, answers, things, y

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
# Format 2 printed curves with other characters, for the same eight heights.
AS_PRINTED_TODAY = str.maketrans("▁▂▃▄▅▆▇█", "_,:-=+*#")


def assert_same(name, thing, expected):
    for found, wanted in zip(answers(name, thing), expected, strict=True):
        if np.asarray(wanted).dtype.kind == "f":
            if isinstance(thing, bn.Results):  # Formats 1 to 3 let an interval pass ±100 points.
                wanted = np.r_[wanted[:3].clip(-1, 1), wanted[3:]]
            np.testing.assert_allclose(found, wanted, rtol=1e-9, atol=1e-12, err_msg=name)
        elif isinstance(wanted, str):
            # Format 3 printed a note below a coarse grid.
            wanted = re.sub(r"\nThe grid is too coarse.*", "", wanted)
            if "Baseline" not in wanted:  # Formats 1 to 3 printed none.
                found = found.partition("\n\nBaseline")[0]
            assert found == wanted.translate(AS_PRINTED_TODAY), name
        else:
            np.testing.assert_array_equal(found, wanted, err_msg=name)


def stored_in(stored_format):
    needs("pandas", "3", "cannot open a later pandas' pickles")
    with gzip.open(Path(__file__).with_name(f"format-{stored_format}.pickle.gz")) as file:
        return pickle.load(file)


@pytest.mark.parametrize(("stored_format", "count"), [(1, 13), (2, 23), (3, 30), (4, 35)])
def test_old_pickles_give_the_same_numbers(stored_format, count):
    stored = stored_in(stored_format)
    assert len(stored) == count
    for name, (thing, expected) in stored.items():
        assert_same(name, thing, expected)
        assert_same(name, pickle.loads(pickle.dumps(thing)), expected)
    assert stored["live"][0]._repr_html_().count("data-state") == 1


@pytest.mark.parametrize("stored_format", [2, 3])
def test_a_stored_first_batch_goes_on_learning(stored_format):
    model, _ = stored_in(stored_format)["first batch"]
    with pytest.raises(ValueError, match="'note' looked like categories"):
        model.partial_fit(WIDE[FIRST_BATCH:], y[FIRST_BATCH:])
    model.set_params(distributions=model.distributions | {"note": "categorical"})
    for rows in (slice(FIRST_BATCH, 20), slice(20, None)):
        model.partial_fit(WIDE[rows], y[rows])
    assert model.distributions_[["review", "late"]].tolist() == ["text", "gaussian"]
    assert_same("every family", model, answers("every family", clone(model).fit(WIDE, y)))


@pytest.mark.parametrize("stored_format", [2, 3, 4])
def test_a_model_that_was_fitted_whole_goes_on_learning(stored_format):
    model, _ = stored_in(stored_format)["every family"]
    settled = model.distributions | {"review": "text", "note": "text"}
    twice = clone(model).set_params(distributions=settled)
    twice.fit(pd.concat([WIDE] * 2), pd.concat([y] * 2))
    assert_same("every family", model.partial_fit(WIDE, y), answers("every family", twice))


def test_an_old_model_drops_its_messages_and_keeps_its_bell_for_0_and_1():
    model, _ = stored_in(3)["odd columns"]
    assert b"came by train" not in pickle.dumps(model)
    assert model.partial_fit(ODD, y).distributions_["flag"] == "gaussian"


def test_results_of_format_1_answer_the_calls_for_any_score():
    results, _ = stored_in(1)["results"]
    counts = results.confusion("bayes").to_numpy()
    assert repr(results).endswith(f"{counts.sum(axis=1).max() / counts.sum():.1%}")
    found = results.rates("bayes")["sensitivity"]
    np.testing.assert_allclose(found, counts.diagonal() / counts.sum(axis=1))
    assert results.select(model="bayes").summary(score="accuracy").shape == (1, 4)
    assert results.plot(score="accuracy").get_xlabel() == "Test accuracy (%)"
    with pytest.raises(ValueError, match="Unknown score"):
        results.difference("bayes", "k-NN", score="roc_auc")


def test_a_pickle_names_no_file_of_the_package():
    for name, thing in things().items():
        stored = pickle.dumps(thing)
        assert re.findall(rb"bayesnotes\.[\w.]+", stored) == []
        assert_same(name, pickle.loads(stored), answers(name, thing))


def test_models_tables_and_results_hold_nothing_of_the_display(monkeypatch):
    held = set()
    reduce = _stored.Stored.__reduce__
    monkeypatch.setattr(_stored.Stored, "__reduce__", lambda x: held.add(type(x)) or reduce(x))
    for thing in things().values():
        if "display" not in type(thing).__module__:
            repr(thing)  # Showing it must leave nothing behind in it.
            pickle.dumps(thing)
    assert {bn.NaiveBayes, bn.BayesTable, bn.Results, bn.Explanation, bn.Tuned} < held
    assert [kind for kind in held if "display" in kind.__module__] == []


# Before each load, the package is forgotten. Other libraries stay, since they are slow to import.
EACH_ON_ITS_OWN = """
import pickle, sys
for stored in pickle.load(sys.stdin.buffer):
    pickle.loads(stored)
    for name in [name for name in sys.modules if name.startswith("bayesnotes")]:
        del sys.modules[name]
    sys.meta_path[:] = [one for one in sys.meta_path if "bayesnotes" not in one.__module__]
"""


def test_pickles_open_in_a_process_that_has_not_used_the_package():
    needs("pandas", "3", "cannot open a later pandas' pickles")
    whole = [gzip.decompress(path.read_bytes()) for path in Path(__file__).parent.glob("*.gz")]
    stored = stored_in(2)
    singles = [pickle.dumps(stored[name][0]) for name in ("model", "results", "live threshold")]
    grid = bn.bayes_rule({0.1 * 3: 1}, {0.1 * 3: 1})[["prior"]]
    singles.append(pickle.dumps(bn.BayesTable(grid["prior"], grid).prior))
    addresses = [b"cbayesnotes.experiments._spaces\ninverse_square\n."]
    subprocess.run(
        [sys.executable, "-c", EACH_ON_ITS_OWN],
        input=pickle.dumps(whole + singles + addresses),
        cwd=Path(__file__).parents[2],
        check=True,
    )


def test_an_upgrade_reaches_every_older_format_and_subclass(monkeypatch):
    subclass = pickle.dumps(NaiveBayes())
    monkeypatch.setattr(_stored, "FORMAT", _stored.FORMAT + 1)
    key = (_stored.FORMAT - 1, "NaiveBayes")
    monkeypatch.setitem(_stored.UPGRADES, key, lambda state: state.update(n=state.get("n", 0) + 1))
    for model in (stored_in(1)["model"][0], stored_in(2)["model"][0], pickle.loads(subclass)):
        assert model.n == pickle.loads(pickle.dumps(model)).n == 1
    with pytest.raises(ValueError, match="Add to that one"):
        upgrade("NaiveBayes", from_format=1)(print)


class NaiveBayes(bn.NaiveBayes):
    pass


def test_a_subclass_stays_itself():
    model = pickle.loads(pickle.dumps(NaiveBayes(alpha=2)))
    assert (type(model), model.alpha) == (NaiveBayes, 2)
    assert type(pickle.loads(pickle.dumps(bn.NaiveBayes()))) is bn.NaiveBayes


def test_a_newer_format_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(_stored, "FORMAT", _stored.FORMAT + 1)
        stored = pickle.dumps(bn.NaiveBayes())
    with pytest.raises(ValueError, match="newer bayesnotes"):
        pickle.loads(stored)


@pytest.mark.parametrize("name", ["curves", "live curve"])
def test_old_curves_still_show(name):
    thing, _ = stored_in(2)[name]
    assert "mean 0.5594" in repr(thing) and "<svg" in thing._repr_html_()
