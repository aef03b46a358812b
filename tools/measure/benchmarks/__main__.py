"""Run the benchmarks, and write the figures that the appendix on speed shows."""

import argparse
import json
import os
import platform
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from threadpoolctl import threadpool_limits

from . import batches, intervals, kernels, models, programs, rates, reading, sureness

FIGURES = Path(__file__).parents[3] / "book" / "appendix" / "speed.json"
# Each part's name, the table of the appendix that it fills, and its benchmark.
PARTS = {
    "import": ("import", programs.first_worksheet),
    "classifiers": ("speed", models.classifiers),
    "texts": ("speed", models.texts),
    "kernels": ("speed", kernels.kernel_speed),
    "searches": ("speed", models.searches),
    "updates": ("speed", rates.long_update),
    "grid": ("speed", rates.fine_grid),
    "rates": ("speed", rates.exact_rates),
    "reading": ("speed", reading.reading),
    "contest": ("contest", sureness.contest),
    "clue-weights": ("clue weights", sureness.cost),
    "intervals": ("intervals", intervals.coverage),
    "study": ("study", programs.study),
    "growth": ("growth", models.growth),
    "kernel-growth": ("growth", kernels.kernel_growth),
    "kernel-errors": ("errors", kernels.kernel_errors),
    "memory": ("memory", models.memory),
    "reading-memory": ("memory", reading.memory),
    "large-file": ("large file", batches.large_file),
    "batches": ("text batches", batches.text_batches),
    "hashed": ("hashed batches", batches.hashed_batches),
}


def machine() -> str:
    return (
        f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, "
        f"Python {platform.python_version()}, numpy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}"
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default, all. The others keep their figures")
    chosen = parser.parse_args(arguments).parts
    if unknown := [name for name in chosen if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from: {' '.join(PARTS)}")
    figures: dict[str, Any] = {"machine": machine()}
    if chosen:
        figures = json.loads(FIGURES.read_text("utf-8"))
    with threadpool_limits(1):
        for part in chosen or PARTS:
            table, benchmark = PARTS[part]
            for name, row in benchmark():
                row = {k: v if isinstance(v, str) else float(f"{v:.3g}") for k, v in row.items()}
                figures.setdefault(table, {})[name] = row
                print(name, row, flush=True)
    if figures["machine"] == machine():
        FIGURES.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    else:
        print(f"Not stored, because the other figures come from {figures['machine']}.")


if __name__ == "__main__":
    main()
