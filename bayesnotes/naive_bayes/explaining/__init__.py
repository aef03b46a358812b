"""From what was learned to what a reader sees: lines, clues, controls and plots."""

from ._controls import controls_for
from ._explanation import Explanation
from ._plots import plot_densities
from ._reports import name_with_weights, strongest_clues, summarise, two_classes
