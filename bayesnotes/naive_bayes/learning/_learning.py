"""Learning from a batch of rows: choose the families, count, and estimate. `fit` is one batch."""

from collections.abc import Collection
from dataclasses import replace

from ...basics import Column, Data, Estimator, Label, listing, suggestion, warn
from ...inputs import (
    Features,
    Training,
    named_classes,
    read_costs,
    read_priors,
    read_training,
    too_little_weight,
)
from ..families import NoWordsError
from ._batches import (
    add_earlier_tallies,
    among_all_classes,
    carry_on,
    read_classes,
    sizes_so_far,
    warn_of_twins,
)
from ._clue_weights import asks_for_fitted_weights, given_weights
from ._kinds import choose_families, declared_kinds, left_automatic, require_suited, settle_kinds
from ._learned import Learned
from ._plain_or_fast import count


def learn(
    model: Estimator,
    features: Features,
    training: Training,
    earlier: Learned | None = None,
    more_rows: bool = False,
    classes_to_come: Collection[Label] = (),
) -> Learned:
    """Learn with the options of a classifier. It and what it learned earlier stay as they are."""
    classes, sizes = training.classes, sizes_so_far(training, earlier)
    absent = model._whole_classes.union(classes_to_come)
    priors = read_priors(model.priors, classes, sizes, absent, more_rows=more_rows)
    costs = read_costs(model.costs, classes, absent)

    declared = declared_kinds(model, features)
    carried, new = carry_on(model, declared, features, training, earlier)
    kinds = settle_kinds(new, features, training.weights, more_rows)
    families = [*carried, *choose_families(kinds, features.columns, classes, model)]
    families.sort(key=lambda family: family.positions[0])
    require_suited(families, features, model)

    for family in families:
        family.tallies = count(family, features, training)
        if family in carried:
            add_earlier_tallies(family, carried[family])
            if family.estimates_on_demand:
                continue
        try:
            family.estimate(family.tallies)
        except NoWordsError as error:
            if not more_rows:
                raise
            warn(f"{error} More batches may bring some.")

    return Learned(
        columns=features.columns,
        labelled=(earlier or features).labelled,
        classes=classes,
        priors=priors,
        costs=costs,
        families=families,
        clue_weights=given_weights(model, features.columns),
        sizes=sizes,
        notes=dict(getattr(features.data, "attrs", {})) or None,
        automatic=left_automatic(declared, features),
        allowed=None,
        classes_weighing_under_one=frozenset(),
        warnings_on_predicting=(),
    )


def learn_more(
    model: Estimator,
    X: Data,
    y: Column,
    *,
    weights: Column | None,
    classes: Column | None,
    earlier: Learned | None,
) -> Learned:
    """What was learned earlier and from this batch together. A refused batch changes nothing."""
    if earlier and earlier.sizes is None:
        raise ValueError(
            "This model was saved by a bayesnotes that kept no counts, so it can predict but not "
            "learn more. Fit it again."
        )
    if asks_for_fitted_weights(model.clue_weights):
        raise ValueError(
            "partial_fit cannot fit clue_weights: that takes rows which the likelihoods were not "
            "counted from, and earlier batches are not kept. Fit the weights on a sample with fit, "
            "and go on with model.set_params(clue_weights=model.clue_weights_)."
        )
    features, training = read_training(X, y, weights, earlier.matched if earlier else Features)
    allowed = earlier.allowed if earlier else None
    if classes is not None:
        allowed = read_classes(classes)
    training = among_all_classes(training, earlier, allowed)
    warn_of_twins("y", training.classes.tolist())
    named = named_classes(model.priors, model.costs) if allowed is None else []
    known = model._whole_classes.union(training.classes.tolist())
    to_come = [label for label in dict.fromkeys(named) if label not in known]

    learned = learn(model, features, training, earlier, more_rows=True, classes_to_come=to_come)
    # What `fit` would refuse. Later batches may cure it, so it is said only on predicting.
    light = training.classes_weighing_under_one
    if earlier:
        light |= earlier.classes_weighing_under_one
    problem = too_little_weight(training.classes, sizes_so_far(training, earlier), light)
    messages: tuple[str, ...] = (problem,) if problem else ()
    if to_come:
        messages += (
            f"priors or costs name the class {listing(to_come)}, which has not come in any batch. "
            + suggestion(to_come[0], training.classes.tolist()),
        )
    return replace(
        learned, allowed=allowed, classes_weighing_under_one=light, warnings_on_predicting=messages
    )
