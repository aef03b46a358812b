import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.ensemble import VotingClassifier
from sklearn.feature_selection import RFECV
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bayesnotes as bn
from bayesnotes.experiments._splits import (
    GroupsIgnored,
    fair_folds,
    group_folds,
    keep_groups_whole,
    rows_of,
    split,
    strata,
)

# Pure noise: a person's rows resemble each other, and say nothing about the class.
rng = np.random.default_rng(0)
PERSON = pd.Series(rng.permutation(np.repeat(np.arange(100), rng.integers(3, 8, 100))))
X = pd.DataFrame(rng.normal(size=(100, 5))[PERSON] + rng.normal(0, 0.01, (len(PERSON), 5)))
y = PERSON % 2
NEAREST = {"k-NN": KNeighborsClassifier(1)}
GRID = {"n_neighbors": [1]}


def accuracies(**options):
    return bn.compare(NEAREST, X, y, repeats=10, **options).scores["accuracy"]


@pytest.mark.parametrize("stratify", [True, False])
def test_noise_scores_chance_once_people_are_kept_whole(stratify):
    assert accuracies(stratify=stratify).mean() > 0.95
    assert accuracies(stratify=stratify, groups=PERSON).mean() == pytest.approx(0.5, abs=0.12)


def test_groups_of_one_row_change_nothing():
    assert accuracies(groups=[f"row {i}" for i in X.index]).equals(accuracies())


def test_a_series_is_matched_by_label():
    assert accuracies(groups=PERSON.sort_values()).equals(accuracies(groups=PERSON.tolist()))


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2)), min_size=1), st.booleans())
def test_no_split_or_fold_divides_a_group(rows, stratify):
    groups, codes = np.array(rows + [(g, 0) for g in range(10)]).T
    chosen = split(strata(groups, codes), 6, 0, 0, stratify)
    for train, test in [rows_of(groups, chosen), *group_folds(3, groups, codes)]:
        assert sorted([*train, *test]) == list(range(len(groups)))
        assert not set(groups[train]) & set(groups[test])


def test_a_rare_class_within_mixed_groups_reaches_both_sides():
    rare = (PERSON < 4) & ~PERSON.duplicated()
    results = bn.compare(NEAREST, X, rare, 0.5, 10, groups=PERSON)
    assert [trial.confusion[1].sum() for trial in results._trials] == [2] * 10


def inner_score(model, X, y):
    return (model[-1] if hasattr(model, "steps") else model).best_score_


@pytest.mark.parametrize(
    "model",
    [
        bn.Tuned(KNeighborsClassifier(), GRID),
        bn.Tuned(KNeighborsClassifier(), GRID, KFold(3, shuffle=True)),
        bn.Tuned(KNeighborsClassifier(), GRID, GroupKFold(3)),
        make_pipeline(StandardScaler(), GridSearchCV(KNeighborsClassifier(), GRID)),
    ],
)
def test_a_search_inside_keeps_people_whole_too(model):
    results = bn.compare({"tuned": model}, X, y, repeats=2, groups=PERSON, scoring=inner_score)
    assert results.scores["inner_score"].max() < 0.7
    assert results.warnings.empty


def divides_nobody(folds):
    return all(set(PERSON[train]).isdisjoint(PERSON[test]) for train, test in folds)


@pytest.mark.parametrize(("cv", "n_folds"), [(None, 5), (3, 3), (KFold(4), 4)])
def test_a_search_in_a_pipeline_gets_as_many_folds_as_it_asked_for(cv, n_folds):
    search = GridSearchCV(KNeighborsClassifier(), GRID, cv=cv)
    keep_groups_whole(make_pipeline(StandardScaler(), search), PERSON.to_numpy(), y.to_numpy())
    assert len(search.cv) == n_folds
    assert divides_nobody(search.cv)


@pytest.mark.parametrize(("cv", "are_copies"), [(KFold(), True), ([([0, 1], [2])], False)])
def test_a_splitter_outranks_copies_and_a_list_of_folds_outranks_groups(cv, are_copies):
    search = GridSearchCV(KNeighborsClassifier(), GRID, cv=cv)
    keep_groups_whole(search, PERSON.to_numpy(), y.to_numpy(), are_copies)
    assert search.cv is cv


def test_the_folds_of_a_step_that_is_no_classifier_are_reported():
    with pytest.warns(GroupsIgnored, match="cv in RFECV"):
        keep_groups_whole(RFECV(LinearRegression()), PERSON.to_numpy(), y.to_numpy())


def test_folds_of_people_share_out_each_class():
    codes = (PERSON < 10).to_numpy(dtype=int)
    folds = fair_folds(10, X, codes, codes, PERSON)
    assert [PERSON[test][codes[test] == 1].nunique() for _, test in folds] == [1] * 10


def test_folds_without_classes_keep_people_whole():
    folds = fair_folds(5, X, X[0].to_numpy(), None, PERSON)
    assert [PERSON[test].nunique() for _, test in folds] == [20] * 5
    assert divides_nobody(folds)


def test_tuned_alone_keeps_people_whole():
    tuned = bn.Tuned(KNeighborsClassifier(), GRID)
    assert tuned.fit(X, y).best_score_ > 0.95
    assert tuned.fit(X, y, groups=PERSON).best_score_ < 0.7


def test_folds_that_are_out_of_reach_are_reported():
    vote = VotingClassifier([("tuned", bn.Tuned(KNeighborsClassifier(), GRID))])
    results = bn.compare({"vote": vote}, X, y, repeats=1, groups=PERSON)
    assert results.warnings["warning"].tolist() == ["GroupsIgnored"]


def test_the_interval_uses_the_rows_that_were_really_tested():
    results = bn.compare(NEAREST | {"bayes": bn.NaiveBayes()}, X, y, repeats=4, groups=PERSON)
    gaps = np.subtract(*results.scores["accuracy"].to_numpy().reshape(2, 4))
    tested = results.confusion("bayes").to_numpy().sum() / 4
    variance = gaps.var(ddof=1) * (1 / 4 + tested / (len(X) - tested))
    high = gaps.mean() + stats.t.ppf(0.975, 3) * np.sqrt(variance)
    assert results.difference("k-NN", "bayes")["high"] == pytest.approx(high)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ("person", "not its name"),
        (PERSON[:-1], "one value for each"),
        (PERSON.where(PERSON.index != 7), "first in row 7"),
        (PERSON * 0, "one group"),
        (y, "1 of 2 groups for training"),
    ],
)
def test_mistakes_are_named(groups, message):
    with pytest.raises((ValueError, TypeError), match=message):
        accuracies(groups=groups)
