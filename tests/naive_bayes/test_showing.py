import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.dummy import DummyClassifier

import bayesnotes as bn
from tests.examples import AWKWARD_LABELS, mixed_table
from tests.versions import needs

X, y = bn.load_wine()
MODEL = bn.NaiveBayes().fit(X, y)


def test_an_explanation_is_a_chain_of_bayes_tables():
    explanation = MODEL.explain(X.iloc[70])
    belief = MODEL.priors_
    for column, value in X.iloc[70].items():
        by_class = X[column].groupby(y)
        densities = pd.Series(stats.norm.pdf(value, by_class.mean(), by_class.std()), belief.index)
        belief = bn.bayes_rule(belief, densities)["posterior"]
        np.testing.assert_allclose(explanation.likelihood.loc[column], densities)
        np.testing.assert_allclose(explanation.running_posterior.loc[column], belief)


def test_the_bars_add_up_to_the_odds():
    explanation = MODEL.explain(X.iloc[[70]])
    powers = [bar.get_width() for bar in explanation.plot().patches]
    assert 10 ** sum(powers) == pytest.approx(explanation.posterior[2] / explanation.posterior[3])


@pytest.mark.parametrize("kind", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("row", [0, [0]], ids=str)
def test_absent_words_share_a_line(kind, row):
    if row == 0:
        needs("scipy", "1.15", "has no sparse arrays of one dimension")
    counts = sparse.csr_array(1.0 * (np.random.RandomState(0).rand(30, 500) < 0.01))
    model = bn.NaiveBayes(kind).fit(counts, np.arange(30) % 2)
    explanation = model.explain(counts[row])
    assert len(explanation.values) == counts[row].nnz + 1
    np.testing.assert_allclose(
        explanation.running_posterior.iloc[-1], model.predict_proba(counts)[0]
    )
    assert "More rows are left out" in str(model.summary())


def test_skipped_cells_are_reported():
    table, labels, kinds = mixed_table(0)
    row = {**table.dropna().iloc[0], "height": None, "colour": "pink"}
    with pytest.warns(bn.UnseenCategoryWarning):
        explanation = bn.NaiveBayes(kinds).fit(table, labels).explain(row)
    assert explanation.skipped == {"height": "missing", "colour": "not seen in training"}
    assert "Skipped colour: not seen in training." in str(explanation)


def test_explain_takes_one_row():
    with pytest.raises(ValueError, match="one row"):
        MODEL.explain(X)


def test_the_drawn_density_is_the_fitted_one():
    xs, ys = bn.plot_densities(MODEL, X, y, "hue").lines[2].get_data()
    np.testing.assert_allclose(ys, stats.norm.pdf(xs, *MODEL.parameters("hue").loc[3]))


def test_regions_follow_the_model():
    table = pd.DataFrame({"across": [0, 2, 4, 6], "up": [0, 1, 0, 1]})
    regions = bn.plot_regions(bn.NaiveBayes(), table, list("aabb")).images[0].get_array()
    assert (regions[:, :80] == 0).all()
    assert (regions[:, 80:] == 1).all()


def test_a_model_that_states_the_base_rate_is_calibrated():
    _, ax = plt.subplots()
    assert bn.plot_calibration(DummyClassifier().fit(X, y), X, y, ax=ax) is ax
    np.testing.assert_allclose(ax.lines[1].get_xydata(), [[71 / 178, 71 / 178]])


@pytest.mark.slow
def test_labels_stay_text():
    first, second = AWKWARD_LABELS
    labels = [first, first, second, second]
    table = pd.DataFrame({first: [0, 1, 2, 4], second: [1, 0, 3, 5], "$a$ $": labels})
    model = bn.NaiveBayes().fit(table, labels)
    explanation = model.explain(table.iloc[0])
    assert "<img" not in model._repr_html_() + explanation._repr_html_()
    for ax in (
        explanation.plot(),
        bn.plot_densities(model, table, labels, second),
        bn.plot_densities(model, table, labels, "$a$ $"),
        bn.plot_regions(model, table, labels, AWKWARD_LABELS),
    ):
        ax.figure.canvas.draw()
        assert len(ax.get_legend().get_texts()) >= 2


def test_calibration_keeps_the_class_labels():
    ax = bn.plot_calibration(bn.NaiveBayes(priors={1: 0.3, 2: 0.4, 3: 0.3}), X, y, cv=5)
    assert sum(int(text.get_text().split()[0]) for text in ax.texts) == len(y)
    with pytest.raises(ValueError, match="Unknown class in y: '1'"):
        bn.plot_calibration(MODEL, X, y.astype(str))


def test_regions_have_room_for_some_categories_only():
    with pytest.raises(ValueError, match="78 categories"):
        bn.plot_regions(bn.NaiveBayes({"hue": "categorical"}), X, y, ["alcohol", "hue"])


def test_a_summary_has_four_digits_and_leaves_a_column_without_parameters_blank():
    table = pd.DataFrame({"x": [0, 2, 4, 8, 12], "empty": None})
    with pytest.warns(bn.ZeroVarianceWarning):
        summary = bn.NaiveBayes().fit(table, list("aabbb")).summary()
    assert [line.split() for line in str(summary).splitlines()[2:]] == [
        ["prior", "0.4", "0.6"],
        ["x", "(gaussian)", "mean", "1", "8"],
        ["sd", "1.414", "4"],
        ["empty", "(auto)"],
    ]


@pytest.mark.parametrize(
    ("kind", "names", "shown", "note"),
    [
        ("text", 8, 8, ""),
        ("text", 9, 8, "Of 9 words in 0, these are the commonest."),
        ("categorical", 59, 59, ""),
        ("categorical", 60, 59, "More rows are left out."),
    ],
)
def test_a_summary_has_a_note_only_if_it_leaves_something_out(kind, names, shown, note):
    model = bn.NaiveBayes(kind).fit([[f"name{i}"] for i in range(names)], np.arange(names) % 2)
    table, _, below = str(model.summary()).partition("\n\n")
    assert table.count("name") == shown
    assert below.startswith(note) if note else not below
