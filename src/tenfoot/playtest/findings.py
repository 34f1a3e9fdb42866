"""What a simulation found, as data."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from tenfoot.model.atlas import room_title
from tenfoot.playtest.barriers import Unseen, unseen_in
from tenfoot.playtest.bot.driver import THE_REFEREE
from tenfoot.playtest.bot.play import ENDINGS
from tenfoot.playtest.bot.styles import EVERY_STYLE
from tenfoot.playtest.cautions import cautions
from tenfoot.playtest.delve import Plan, Variant
from tenfoot.playtest.metrics import METRICS, secrets_of
from tenfoot.playtest.tallies import Measure, Totals
from tenfoot.playtest.used import what_was_used

PERCENTILES = (5, 25, 50, 75, 90, 95)


class Difference(Struct, frozen=True):
    """The mean of the run-by-run differences from the first result, with its 95% interval."""

    mean: float
    low: float | None
    high: float | None
    beyond_noise: bool


class Statistics(Struct, frozen=True):
    mean: float
    low: float | None
    high: float | None
    sd: float
    min: int
    max: int
    percentiles: dict[str, int]
    difference: Difference | None


class RoomResult(Struct, frozen=True):
    id: str
    title: str
    visited: float
    harm: float
    deaths: float


class SecretResult(Struct, frozen=True):
    name: str
    rooms: tuple[str, ...]
    found: float


class Result(Struct, frozen=True):
    rules: str
    style: str
    label: str
    """What tells it from the report's other results."""
    party: list[str]
    runs: int
    metrics: dict[str, Statistics]
    endings: dict[str, int]
    rooms: list[RoomResult]
    secrets: list[SecretResult]
    worth_reading: dict[str, int]
    unseen: Unseen
    level: int | None = None
    """What the party was brought to, if it was not as written."""


class Findings:
    def __init__(self, plan: Plan, totals: Sequence[Totals], runs_asked: int, *, sure_of: str | None = None) -> None:
        self.plan, self.totals = plan, totals
        self.runs, self.runs_asked = totals[0].runs, runs_asked
        self.sure_of = sure_of
        """The metric that came to be beyond noise, if the runs were stopped for that."""
        self.results = [_result(plan, *pair) for pair in zip(plan.variants, totals, strict=True)]

    @property
    def title(self) -> str:
        return self.plan.dungeon.title or "An untitled dungeon"

    def warnings(self) -> list[str]:
        """What must be read before any figure. It is empty if nothing of note went unseen or unplayed."""
        endings = {one.label: {name: runs / one.runs for name, runs in one.endings.items()} for one in self.results}
        return cautions(self.plan, {result.label: result.unseen for result in self.results}, endings)

    def used(self) -> dict[str, list[str]]:
        return what_was_used(self.plan)

    def assumptions(self) -> dict[str, list[str]]:
        styles = {one.style.name: list(one.style.assumptions()) for one in self.plan.variants}
        return styles | {"every party": list(EVERY_STYLE), "the referee": list(THE_REFEREE)}

    def as_dict(self) -> dict[str, Any]:
        heading: dict[str, Any] = {"warnings": self.warnings(), "dungeon": self.title, "used": self.used()}
        heading |= {"seed": self.plan.seed, "runs": self.runs, "runs_asked": self.runs_asked}
        heading |= {"turns": self.plan.turns, "expeditions": self.plan.expeditions}
        results = msgspec.json.decode(msgspec.json.encode(self.results))
        return heading | {"sure_of": self.sure_of, "results": results, "assumptions": self.assumptions()}


def _result(plan: Plan, variant: Variant, totals: Totals) -> Result:
    runs, marks, compared = totals.runs, totals.marks, variant is not plan.variants[0]
    return Result(
        rules=variant.title,
        style=variant.style.name,
        label=_label(plan, variant),
        party=[one.name for one in variant.party],
        runs=runs,
        metrics={name: _figure(name, measure, compared) for name, measure in totals.measures.items()},
        endings={ending: marks["ending", ending] for ending in ENDINGS},
        rooms=[
            RoomResult(
                room.id, room_title(room), *(marks[kind, room.id] / runs for kind in ("visited", "harm", "deaths"))
            )
            for room in plan.dungeon.rooms
        ],
        secrets=[SecretResult(one.name, one.rooms, marks["found", one.id] / runs) for one in secrets_of(plan.dungeon)],
        worth_reading=_worth_reading(totals),
        unseen=unseen_in(plan.dungeon, marks, runs, plan.cut_off, timed=bool(plan.turns) and plan.expeditions == 1),
        level=variant.level,
    )


def _label(plan: Plan, variant: Variant) -> str:
    """Only the parts that not every variant shares."""
    parts = zip(*((one.name, one.setting, one.level, one.style.name) for one in plan.variants), strict=True)
    rules, setting, level, style = (len(set(part)) > 1 for part in parts)
    words = " ".join(part for part, differs in ((variant.name, rules), (variant.setting, setting)) if differs)
    rest = (f"level {variant.level}" if level else "", variant.style.name if style else "")
    return ", ".join(filter(None, (words, *rest))) or variant.title


def _figure(name: str, measure: Measure, compared: bool) -> Statistics:
    tally = measure.tally
    interval = tally.rate_interval() if METRICS[name].is_rate else tally.interval()
    low, high = (max(0.0, interval.low), interval.high) if interval else (None, None)
    percentiles = {str(percent): measure.percentile(percent) for percent in PERCENTILES}
    difference = _difference(measure) if compared else None
    return Statistics(
        tally.mean, low, high, tally.sd, min(measure.counts), max(measure.counts), percentiles, difference
    )


def _difference(measure: Measure) -> Difference:
    interval = measure.change.interval()
    if interval is None:
        return Difference(measure.change.mean, None, None, False)
    return Difference(measure.change.mean, *interval, not interval.low <= 0 <= interval.high)


def _worth_reading(totals: Totals) -> dict[str, int]:
    turns = totals.measures["turns"]
    runs = {"typical": turns.first_run[turns.percentile(50)]}
    for title, name in (("longest", "turns"), ("richest", "treasure"), ("deadliest", "deaths"), ("stuck", "stuck")):
        measure = totals.measures[name]
        if most := max(measure.counts):
            runs[title] = measure.first_run[most]
    return runs
