"""Bayes tables and naive Bayes that show their working. __init__.pyi lists the public names."""

import lazy_loader as _lazy_loader

from ._old_pickles import accept_old_addresses as _accept_old_addresses
from .basics import _grid_index, _restore  # noqa: F401 (pickles call them by this address)

# The wheel, the start page and the students' notebooks all take it from here.
__version__ = "0.4.1"

_accept_old_addresses()

# A folder is imported when one of its names is first used. So a Bayes table, which needs only
# pandas, does not wait for SciPy, scikit-learn and matplotlib.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
