"""A progress bar that leaves nothing behind."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
QUIET_SECONDS = 2


class _NotebookLine:
    """A file for tqdm that rewrites one display. Text on stderr would stay in the notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._display: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        if line := text.strip():
            self._display = self._display or display({}, raw=True, display_id=True)
            self._display.update({"text/plain": line}, raw=True)

    def clear(self) -> None:
        if self._display:
            self._display.update({}, raw=True)


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Pass the items on, with a bar in a notebook or a terminal once the run turns out long."""
    ipython: Any = sys.modules.get("IPython")
    in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    line = _NotebookLine()
    where = {"file": line, "ncols": 70} if in_notebook else {"disable": None}
    try:
        yield from tqdm(
            items,
            total=total,
            unit="split",
            delay=QUIET_SECONDS,
            mininterval=0.5,
            leave=False,
            **where,
        )
    finally:
        line.clear()
