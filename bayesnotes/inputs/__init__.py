"""What any classifier is given: the table, the training rows, priors and costs."""

from ._copies import equal_rows, number_copies
from ._features import (
    Features,
    as_one_row,
    dense,
    is_word_list,
    require_single_values,
    stored_cells,
)
from ._priors_and_costs import named_classes, read_costs, read_priors
from ._training import (
    TWO_ROWS,
    WEIGHTS_ARE_COUNTS,
    Training,
    read_training,
    read_weights,
    refuse_identifiers,
    require_enough,
    too_little_weight,
)
