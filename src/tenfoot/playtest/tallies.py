"""Running totals in whole numbers. They add up the same in any grouping, and do not grow with the runs."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct, field

from tenfoot.playtest.metrics import METRICS, Score

_Z = 1.959964
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)
"""Student's t at 97.5% for 1 to 9 degrees of freedom, where the series below is poor."""
_EXACT_BELOW = 1000


class Interval(NamedTuple):
    low: float
    high: float


class Tally(Struct, gc=False):
    """Some whole numbers, summed."""

    runs: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.runs += 1
        self.total += value
        self.squares += value * value

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.runs + other.runs, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float:
        return self.total / self.runs

    @property
    def sd(self) -> float:
        runs = self.runs
        return sqrt((runs * self.squares - self.total**2) / (runs * (runs - 1))) if runs > 1 else 0.0

    def interval(self) -> Interval | None:
        """Student's 95% interval for the mean. One run gives none."""
        if self.runs < 2:
            return None
        margin = _t(self.runs - 1) * self.sd / sqrt(self.runs)
        return Interval(self.mean - margin, self.mean + margin)

    def rate_interval(self) -> Interval:
        """Wilson's 95% interval for a share, which does not shrink to nothing when no run scores."""
        runs, hits, z2 = self.runs, self.total, _Z * _Z
        middle = (hits + z2 / 2) / (runs + z2)
        margin = _Z * sqrt(hits * (runs - hits) / runs + z2 / 4) / (runs + z2)
        return Interval(middle - margin if hits else 0.0, middle + margin if hits < runs else 1.0)


class Measure(Struct):
    """One metric over some runs."""

    tally: Tally = field(default_factory=Tally)
    change: Tally = field(default_factory=Tally)
    """Its difference, run by run, from the first variant's."""
    counts: Counter[int] = field(default_factory=Counter)
    """How often each value came, to three significant figures."""
    first_run: dict[int, int] = {}
    """The first run to give each of those values."""

    def add(self, run: int, value: int, baseline: int) -> None:
        self.tally.add(value)
        self.change.add(value - baseline)
        rounded = value if value < _EXACT_BELOW else round(value, 3 - len(str(value)))
        self.counts[rounded] = self.counts.get(rounded, 0) + 1
        self.first_run.setdefault(rounded, run)

    def __add__(self, later: "Measure") -> "Measure":
        first_run = later.first_run | self.first_run
        return Measure(self.tally + later.tally, self.change + later.change, self.counts + later.counts, first_run)

    def percentile(self, percent: int) -> int:
        """The least value that this share of the runs did not exceed."""
        seen = 0
        for value in sorted(self.counts):
            seen += self.counts[value]
            if 100 * seen >= percent * self.tally.runs:
                return value
        raise AssertionError("A report has at least one run")


class Totals(Struct):
    """One variant over some runs, which are added in order."""

    measures: dict[str, Measure] = field(default_factory=lambda: {name: Measure() for name in METRICS})
    marks: Counter[tuple[str, ...]] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.measures["turns"].tally.runs

    def add(self, run: int, score: Score, baseline: Score) -> None:
        for name, measure in self.measures.items():
            measure.add(run, score.figures[name], baseline.figures[name])
        self.marks.update(score.marks)

    def __add__(self, later: "Totals") -> "Totals":
        measures = {name: measure + later.measures[name] for name, measure in self.measures.items()}
        return Totals(measures, self.marks + later.marks)


def students_t(freedom: int, risk: float) -> float:
    """The t that is passed, one way or the other, with this chance. It needs 10 degrees of freedom or more."""
    return _t_from_z(freedom, NormalDist().inv_cdf(1 - risk / 2))


def _t(freedom: int) -> float:
    return _T_FOR_FEW[freedom - 1] if freedom <= len(_T_FOR_FEW) else _t_from_z(freedom, _Z)


def _t_from_z(freedom: int, z: float) -> float:
    """The Cornish-Fisher series, which at 95% is good to 0.001."""
    terms = ((z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
