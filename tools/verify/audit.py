"""Falsify each number in turn, and ask the real checks whether they notice.

The notebook has run once by then, and every falsified copy is compared with that run.
"""

import copy
import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, cast

import pytest
from nbval.plugin import IPyNbCell

from ..publish import has_tag
from . import bindings, figures
from .bindings import Values
from .in_kernel import CANNOT_FAIL
from .literals import Literal, find_results, is_cited
from .outputs import COMPARED, TIME
from .prose import Passage
from .words import Words

DIGITS = re.compile(r"\d+(?:\.\d+)?")
MARKUP = re.compile(r"<(script|style)>.*?</\1>|<[^>]*>|&#?\w+;", re.DOTALL)
# What was falsified, and whether the checks caught it.
Trials = Iterable[tuple[str, bool]]


def _last_digit_changed(number: str) -> list[str]:
    """The number with its last digit raised by one, and by two for use at a rounding tie."""
    last = max(match.end() for match in DIGITS.finditer(number)) - 1 if DIGITS.search(number) else 0
    return [number[:last] + str((int(number[last]) + n) % 10) + number[last + 1 :] for n in (1, 2)]


def _false_numbers(literal: Literal) -> list[str]:
    if isinstance(literal, Words):
        return [literal.printing(literal.value + n) for n in (1, 2)]
    return _last_digit_changed(literal.text)


def passages(page: list[Passage], values: list[Values]) -> Trials:
    """The number's copy in its binding is changed too, so only the computed value can tell.

    Citations and stated numbers have no computed value, so they are not counted as caught.
    """
    for passage, own_values in zip(page, values, strict=True):
        text = passage.text
        bound = list(bindings.pairs(text, own_values, []))
        pairs = {one.match.start(): (binding, value) for one, binding, value in bound}
        exempt = bindings.stated(text, [])
        for literal in [*find_results(text), *(one for one, *_ in bound if isinstance(one, Words))]:
            start, end = literal.match.span()
            binding, value = pairs.get(start, (None, literal.value))
            if not binding and (is_cited(literal, text) or any(map(literal.lies_in, exempt))):
                continue
            near, further = _false_numbers(literal)
            at_tie = 0 < literal.unit <= abs(value - literal.value) * 2.000001
            false = further if at_tie else near
            changed = text
            if binding:
                label = binding.label.replace(literal.text, false)
                changed = text[: binding.position] + label
                changed += text[binding.position + len(binding.label) :]
            changed = changed[:start] + false + changed[end:]
            yield f"{passage.where}: {literal.text}", bool(bindings.problems(changed, own_values))


def claims(page: list[Passage], values: list[Values]) -> Trials:
    """The kernel has disturbed the values that each claim reads, and says which never failed."""
    for passage, own_values in zip(page, values, strict=True):
        for binding, value in zip(bindings.read_bindings(passage.text), own_values, strict=True):
            if binding.kind == "claim":
                yield binding.label, value != CANNOT_FAIL


def outputs(item: IPyNbCell) -> Trials:
    """Every number that a reader can see, in each form of each output, except measured times."""
    stored = copy.deepcopy(item.cell.outputs)
    for output in stored:
        holder = output.get("data", output)
        for key in set(holder) & {"text", "evalue", *COMPARED} - {"image/png"}:
            text = holder[key]
            seen = MARKUP.sub(bindings.blank, text) if key == "text/html" else text
            if has_tag(item.cell, "measured"):
                seen = TIME.sub(bindings.blank, seen)
            for number in DIGITS.finditer(seen):
                false = _last_digit_changed(number[0])[0]
                holder[key] = text[: number.start()] + false + text[number.end() :]
                yield number[0], not item.compare_outputs(item.test_outputs, stored)
            holder[key] = text


def drawings(pairs: list[tuple[Any, Any]]) -> Trials:
    """In each series of a figure, the largest value is moved by a thousandth."""
    for stored, computed in pairs:
        for name, series in stored.items():
            finite = [i for i, v in enumerate(series) if type(v) is not str and math.isfinite(v)]
            if finite:
                i = max(finite, key=lambda i: abs(series[i]))
                false = [*series[:i], series[i] * 1.001 or 0.001, *series[i + 1 :]]
                yield name, bool(figures.difference({**stored, name: false}, computed))


def count(item: pytest.Item, kind: str, trials: Trials) -> list[str]:
    """Returns what was missed. Reports carry the counts, so that they arrive from other workers."""
    trials = list(trials)
    missed = [name for name, caught in trials if not caught]
    item.user_properties.append(("audit", (kind, len(trials) - len(missed), len(trials))))
    return missed


def record(item: pytest.Item, kind: str, trials: Trials) -> None:
    if missed := count(item, kind, trials):
        pytest.fail(f"{item.nodeid}: these false {kind} went unnoticed: {missed}", pytrace=False)


class Summary:
    def __init__(self) -> None:
        self.caught: Counter[str] = Counter()
        self.tried: Counter[str] = Counter()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for name, counts in report.user_properties if report.when == "call" else []:
            if name == "audit":
                kind, caught, tried = cast(tuple[str, int, int], counts)
                self.caught[kind] += caught
                self.tried[kind] += tried

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("audit")
        for kind, tried in sorted(self.tried.items()):
            terminalreporter.line(f"Caught {self.caught[kind]} of {tried} falsified {kind}.")
