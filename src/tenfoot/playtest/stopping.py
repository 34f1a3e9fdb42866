"""Says when a figure is beyond noise, so that a playtest can stop early.

Looking again and again at an ordinary 95% interval would sooner or later find a change that is not there. So the
looks are few and fixed, and they share one chance in twenty of a false alarm between them.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import log, sqrt

from tenfoot.errors import Refused
from tenfoot.playtest.metrics import METRICS
from tenfoot.playtest.tallies import Measure, Tally, Totals, students_t
from tenfoot.words import listing

FALSE_ALARMS = 0.05
FIRST_LOOK = 40
CLOSE_SHARE, CLOSE_AMOUNT = 0.05, 0.02
"""A figure is known closely enough when it is within this share of its mean, or this amount if that is more."""


def looks() -> Iterator[int]:
    """The numbers of runs after which the figures are looked at: 40, 80, 160 and so on."""
    return (FIRST_LOOK * 2**doublings for doublings in count())


def risk_at(runs: int) -> float | None:
    """The share of the false alarms that falls to this look: a half, a sixth, a twelfth. None between looks."""
    number, look = next((number, look) for number, look in enumerate(looks(), start=1) if look >= runs)
    return FALSE_ALARMS / (number * (number + 1)) if look == runs else None


def margin(tally: Tally, risk: float) -> float:
    """How far the mean may be from the truth, but for this risk.

    Student's margin is widened for whatever is too rare to have come up yet, so runs that are all alike prove little.
    """
    unseen = max(1, tally.sd) * log(2 / risk) / tally.runs
    return students_t(tally.runs - 1, risk) * tally.sd / sqrt(tally.runs) + unseen


def close_enough(mean: float) -> float:
    return max(CLOSE_SHARE * abs(mean), CLOSE_AMOUNT)


def is_beyond_noise(totals: Sequence[Totals], metric: str) -> bool:
    return is_sure([one.measures[metric] for one in totals])


def is_sure(measures: Sequence[Measure]) -> bool:
    """Whether one variant's mean is known closely, or each other variant's change is either real or too small."""
    first, *others = measures
    if (risk := risk_at(first.tally.runs)) is None:
        return False
    close = close_enough(first.tally.mean)
    if not others:
        return margin(first.tally, risk) <= close
    changes = [(abs(other.change.mean), margin(other.change, risk / len(others))) for other in others]
    return all(change > noise or change + noise <= close for change, noise in changes)


def metric_named(name: str) -> str:
    if name not in METRICS:
        raise Refused(f"There is no metric called {name[:60]}. Choose {listing(METRICS, 'or')}.", code="unknown_name")
    return name
