"""Works out the shapes of the report's charts. Every position is a percentage, so that a chart fits any page."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from tenfoot.playtest.findings import Statistics

_MOST_BARS = 24


class Bar(NamedTuple):
    low: int
    high: int
    runs: int
    x: float
    width: float
    height: float


class Histogram(NamedTuple):
    bars: list[Bar]
    top: int
    """The value at the right-hand end."""


class Spread(NamedTuple):
    """One result on a scale: where nine runs in ten fall, and the mean with its interval."""

    usual: tuple[float, float]
    interval: tuple[float, float]
    mean: float


def histograms(counts: Sequence[Counter[int]]) -> list[Histogram]:
    """One for each result, on the same scales."""
    most = max(max(one) for one in counts)
    step = next(step for power in count() for step in (10**power * n for n in (1, 2, 5)) if most // step < _MOST_BARS)
    binned = [Counter[int]() for _ in counts]
    for bins, one in zip(binned, counts, strict=True):
        for value, runs in one.items():
            bins[value // step] += runs
    slots, tallest = most // step + 1, max(max(bins.values()) for bins in binned)

    def bar(slot: int, runs: int) -> Bar:
        return Bar(slot * step, (slot + 1) * step - 1, runs, 100 * slot / slots, 100 / slots, 100 * runs / tallest)

    return [Histogram([bar(*pair) for pair in sorted(bins.items())], slots * step - (step == 1)) for bins in binned]


def spans(figures: Sequence[Statistics], *, is_rate: bool) -> list[Spread]:
    """Each on one scale from zero. A rate fills its share of the scale, and its interval is only the pale bar."""
    intervals = [
        (one.mean, one.mean) if one.low is None or one.high is None else (one.low, one.high) for one in figures
    ]
    if is_rate:
        usual, intervals = intervals, [(0, one.mean) for one in figures]
    else:
        usual = [(one.percentiles["5"], one.percentiles["95"]) for one in figures]
    scale = 100 if is_rate else 100 / (max(high for _, high in (*usual, *intervals)) or 1)
    return [
        Spread((scale * least, scale * most), (scale * low, scale * high), scale * one.mean)
        for one, (least, most), (low, high) in zip(figures, usual, intervals, strict=True)
    ]
