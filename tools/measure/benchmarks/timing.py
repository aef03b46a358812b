"""Measuring the time and the memory that a job takes."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any

Job = Callable[[], object]
# What a benchmark gives: the name and the figures of each row of a table.
Rows = Iterator[tuple[str, dict[str, Any]]]


def best_seconds(
    *jobs: Job, rounds: int = 5, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each job's best time. The jobs take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, record in zip(jobs, times, strict=True):
            start = clock()
            job()
            record.append(clock() - start)
    return [min(record) for record in times]


def race(peer: str, ours: Job, theirs: Job, *, rounds: int = 5) -> dict[str, Any]:
    seconds, peer_seconds = best_seconds(ours, theirs, rounds=rounds)
    return {"peer": peer, "seconds": seconds, "times as fast": peer_seconds / seconds}


def peak_megabytes(job: Job) -> float:
    """The most that the job has allocated at one time, as Python and numpy report it."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
