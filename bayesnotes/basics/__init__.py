"""What every other folder uses: types, labels, numbers, warnings and pickling."""

from ._classes import encode_labels, in_order, measurement_error, read_labels, read_true_labels
from ._labels import (
    _grid_index,
    by_label,
    find_label,
    hypothesis_index,
    is_number,
    label_index,
    listing,
    quote,
    require_known,
    require_same,
    same_number,
    suggestion,
)
from ._numbers import Logged, Number, exact_fraction, grid_over, log_of, whole_number
from ._parts import parts_of
from ._rows import in_order_of, number_groups, require_same_order
from ._stored import RENAMED, UPGRADES, State, Stored, _restore, stored_class
from ._types import Column, Data, Estimator, Label, Labelled, Matrix, Probability, Settings
from ._warn import (
    OWN_WARNINGS,
    IdentifierWarning,
    RuledOutWarning,
    UnseenCategoryWarning,
    ZeroVarianceWarning,
    warn,
)
