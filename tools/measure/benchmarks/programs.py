"""Whole programs, each in a new Python, timed by the clock on the wall."""

import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil

from .timing import Rows, best_seconds

FIRST_WORKSHEET = """
import bayesnotes as bn
rain = bn.BayesTable(
    {"Rainy day": 0.235, "Dry day": 0.765},
    {
        "Rainy day": {"Umbrella": 0.30, "No umbrella": 0.70},
        "Dry day": {"Umbrella": 0.05, "No umbrella": 0.95},
    },
)
sheet = rain.show("worksheet", given="Umbrella")
repr(sheet), sheet._repr_html_()
"""
WINE_STUDY = "import bayesnotes as bn; bn.wine_study(n_jobs=2)"


def first_worksheet() -> Rows:
    commands = ([sys.executable, "-c", code] for code in (FIRST_WORKSHEET, "import pandas"))
    jobs = [partial(subprocess.run, command, check=True) for command in commands]
    seconds, peer_seconds = best_seconds(*jobs, clock=time.perf_counter)
    figures = {"seconds": seconds, "times as long": seconds / peer_seconds}
    yield "import and first worksheet", {"peer": "import pandas", **figures}


def study() -> Rows:
    """One run's time, and the peak resident memory of all its processes."""
    start, peak = time.perf_counter(), 0
    run = psutil.Popen([sys.executable, "-c", WINE_STUDY])
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in [run, *run.children(recursive=True)]))
        time.sleep(0.2)
    if run.returncode:
        raise RuntimeError("The wine study failed.")
    yield "the full grid", {"seconds": time.perf_counter() - start, "MB": peak / 1e6}
