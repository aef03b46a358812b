"""The baseline, and the interval of a difference where rows are few."""

import numpy as np
import pytest
from scipy import stats
from sklearn.dummy import DummyClassifier
from sklearn.metrics import make_scorer

import bayesnotes as bn
from bayesnotes.experiments._yardsticks import _nearly_perfect, interval_of_gaps

y = np.repeat([0, 1], [30, 10])
X = (10 * y + np.random.default_rng(0).normal(size=40))[:, None]
TWINS = {"a": bn.NaiveBayes(), "b": bn.NaiveBayes()}
SCORING = {name: name for name in ("recall", "roc_auc", "neg_log_loss")}
SCORING["own"] = make_scorer(lambda true, said: -100 * np.sum(true != said))
# Two splits in half are expected to test 30 of the 40 rows. This is the rule of three for those.
UNSEEN = 1 - 0.05 ** (1 / 30)


def twins(scoring=SCORING, costs=None):
    return bn.compare(TWINS, X, y, 0.5, 2, scoring=scoring, costs=costs or {1: {0: 5}})


@pytest.mark.parametrize(
    ("score", "baseline", "swing"),
    [
        ("accuracy", 0.75, 1),
        ("recall", 0, 4),
        ("roc_auc", 0.5, 2),
        ("neg_log_loss", -stats.entropy([3, 1]), np.log(9)),
        ("own", -500, 2000),
        ("cost", 0.75, 5),
    ],
)
def test_each_score_has_a_baseline_and_a_margin_in_its_own_units(score, baseline, swing):
    results = twins({name: scorer for name, scorer in SCORING.items() if name == score})
    assert results.plot(score=score).lines[-1].get_xdata()[0] == pytest.approx(baseline)
    gap = results.difference("a", "b", score=score)
    assert [gap["low"], gap["high"]] == pytest.approx([-swing * UNSEEN, swing * UNSEEN])


def test_knowing_only_the_shares_of_three_classes_loses_their_entropy():
    classes = np.repeat([0, 1, 2], [20, 12, 8])
    results = bn.compare({"a": DummyClassifier()}, X, classes, 0.5, 1, scoring="neg_log_loss")
    assert repr(results).split()[-1] == f"{-stats.entropy([20, 12, 8]):.3f}"


def test_cheap_mistakes_leave_a_narrow_margin():
    gap = twins(None, {0: {1: 0.1}, 1: {0: 0.1}}).difference("a", "b", score="cost")
    assert gap["high"] == pytest.approx(0.1 * UNSEEN)


@pytest.mark.parametrize("scorer", [lambda m, X, y: len(m.distributions_), lambda m, X, y: len(y)])
def test_a_score_that_puts_no_price_on_a_mistake_gets_the_margin_of_accuracy(scorer):
    assert twins(scorer).difference("a", "b", score="score")["high"] == pytest.approx(UNSEEN)


def test_scores_from_0_to_1_cannot_differ_by_more_than_1():
    # One of the four test rows is positive, so a single mistake costs the whole score.
    results = bn.compare(TWINS, X[24:32], y[24:32], 0.5, 2, scoring=["recall", "f1"])
    for score in ("recall", "f1"):
        assert results.difference("a", "b", score=score)[["low", "high"]].tolist() == [-1, 1]


def test_the_mistake_that_is_priced_is_to_answer_the_commonest_other_class():
    answers = _nearly_perfect(np.array([0, 1, 2, 2]), shares=np.array([0.2, 0.5, 0.3]))
    perfect, *flawed = np.argmax(answers, axis=2).tolist()
    assert perfect == [0, 1, 2, 2]
    assert flawed == [[1, 1, 2, 2], [0, 2, 2, 2], [0, 1, 1, 2]]
    assert np.sum(answers, axis=2) == pytest.approx(1)


def test_the_tables_show_the_baseline_and_the_scores_gain_no_rows():
    results = twins()
    assert repr(results).split()[-6:] == ["75.0%", "0.0%", "0.500", "-0.562", "-500.000", "0.750"]
    assert "<td>75.0%</td>" in results._repr_html_()
    assert (len(results.scores), len(results.summary())) == (4, 2)


def test_both_tables_list_the_sizes_in_the_order_given():
    # 10 training rows take 8 of the 30 zeros, which leaves 22 of them among 30 test rows.
    results = bn.compare({"dummy": DummyClassifier()}, X, y, [0.5, 0.25], 2)
    summary, baseline = (" ".join(table.split()) for table in repr(results).split("Baseline"))
    assert summary.startswith("Test accuracy over 2 splits")
    assert summary.endswith("0.50 75.0% 0.0% 75.0% 75.0% 0.25 73.3% 0.0% 73.3% 73.3%")
    assert baseline.endswith("0.50 75.0% 0.25 73.3%")
    assert "groups" not in summary


def test_the_baselines_curve_is_that_of_a_dummy():
    results = bn.compare({"dummy": DummyClassifier()}, X, y, [0.7, 0.1], 5, stratify=False)
    dummy, baseline = results.plot().lines
    np.testing.assert_allclose(baseline.get_xydata(), dummy.get_xydata())


def test_a_scorer_that_needs_a_real_model_has_no_baseline():
    results = bn.compare(TWINS, X, y, repeats=2, scoring=lambda m, X, y: len(m.distributions_))
    assert repr(results).endswith("undefined")
    assert len(results.plot(score="score").get_yticks()) == 2


def test_groups_leave_a_wider_margin_than_their_rows():
    results = bn.compare(TWINS, X, y, 0.5, 20, groups=np.arange(40) // 2)
    assert results.difference("a", "b")["high"] == pytest.approx(1 - 0.05 ** (1 / 20), rel=1e-4)
    assert "over 20 splits of whole groups" in repr(results)


def test_nine_wines_settle_a_clear_contest():
    models = {"bayes": bn.NaiveBayes(), "dummy": DummyClassifier()}
    gap = bn.compare(models, *bn.load_wine(), 0.05).difference("bayes", "dummy")
    assert 0 < gap["low"] < gap["high"] < 0.7


def test_steady_models_keep_the_whole_correction_and_no_end_is_impossible():
    gaps, given = np.tile([0.099, 0.101], 25), {"test_share": 0.95, "mistakes": 0.5, "level": 0.95}
    margin = stats.t.ppf(0.975, 49) * gaps.std(ddof=1) * np.sqrt(1 / 50 + 19)
    assert interval_of_gaps(gaps, n=2000, **given)[1] == pytest.approx(0.1 + margin)
    assert interval_of_gaps(np.array([0.0, 1]), n=20, **given) == (-1, 1)


@pytest.mark.parametrize(("mistakes", "rows_that_may_differ"), [(0.5, 0.5), (1.5, 1)])
def test_the_luck_of_the_test_rows_limits_the_correction(mistakes, rows_that_may_differ):
    gaps = np.tile([0.09, 0.11], 25)
    given = {"test_share": 0.95, "n": 2000, "mistakes": mistakes, "level": 0.95}
    margin = stats.t.ppf(0.975, 49) * np.sqrt(gaps.var(ddof=1) / 50 + rows_that_may_differ / 2000)
    assert interval_of_gaps(gaps, **given) == pytest.approx((0.1 - margin, 0.1 + margin))
    in_percent = interval_of_gaps(100 * gaps, swing=100, span=100, **given)
    assert in_percent == pytest.approx((10 - 100 * margin, 10 + 100 * margin))
