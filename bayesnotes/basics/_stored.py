"""Pickles hold a class's name, a format number and its attributes, and no path of a file."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Any, TypeAlias

State: TypeAlias = dict[str, Any]

# Adding or renaming a stored attribute needs a new format. _old_pickles.py says how.
FORMAT = 4
# By format and name of a class: what changes its attributes into those of the next format.
UPGRADES: dict[tuple[int, str], Callable[[State], None]] = {}
# By format and stored name: the class that does that one's work today.
RENAMED: dict[tuple[int, str], str] = {}
CLASSES: dict[str, type] = {}
# Importing these fills CLASSES. The quickest to import come first.
FOLDERS = ("belief", "naive_bayes", "experiments")


class Stored:
    """The base of every class that can end up in a user's pickle."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith("bayesnotes."):
            CLASSES[cls.__name__] = cls

    def __reduce__(self) -> tuple[object, ...]:
        # A user's subclass is found in the usual way.
        ours = CLASSES.get(type(self).__name__) is type(self)
        return _restore, (type(self).__name__ if ours else type(self), FORMAT), self.__getstate__()

    def __getstate__(self) -> State:
        # A cached value is computed again when needed, so it is no part of the format.
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        } | {"_format": FORMAT}

    def __setstate__(self, state: State) -> None:
        state = dict(state)
        for older in range(state.pop("_format", 1), FORMAT):
            for base in reversed(type(self).__mro__):
                # A user's subclass may have the same name as one of ours.
                is_ours = CLASSES.get(base.__name__) is base
                if is_ours and (older, base.__name__) in UPGRADES:
                    UPGRADES[older, base.__name__](state)
        vars(self).update(state)


def stored_class(name: str) -> type:
    """The class of this name. In a new process, its folder has to be imported first."""
    for folder in FOLDERS:
        if name not in CLASSES:
            import_module(f"bayesnotes.{folder}")
    return CLASSES[name]


def _restore(kind: str | type, stored_format: int) -> object:
    if stored_format > FORMAT:
        raise ValueError("This was saved by a newer bayesnotes. Upgrade the package to open it.")
    if isinstance(kind, str):
        kind = stored_class(RENAMED.get((stored_format, kind), kind))
    return object.__new__(kind)


_restore.__module__ = "bayesnotes"
