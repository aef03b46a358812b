"""From a table to what was learned: kinds, batches and clue weights."""

from ._clue_weights import asks_for_fitted_weights, choose_and_weigh, fit_weights
from ._kinds import Kind, kinds_of
from ._learned import Learned
from ._learning import learn, learn_more
from ._plain_or_fast import log_likelihood_at_widths
