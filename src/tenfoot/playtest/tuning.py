"""Finds which value of a setting comes nearest to a wanted figure, and how sure that is."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from math import isfinite
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from tenfoot.crawl import Crawl, DungeonSource, Source
from tenfoot.errors import Refused
from tenfoot.playtest.bot.player import Player
from tenfoot.playtest.delve import Plan
from tenfoot.playtest.metrics import METRICS
from tenfoot.playtest.planning import read_plan
from tenfoot.playtest.report import Report
from tenfoot.playtest.simulation import Progress, run_plan
from tenfoot.playtest.stopping import margin, metric_named, risk_at
from tenfoot.playtest.summary import amount, extent, used_lines, warning_lines
from tenfoot.playtest.tallies import Totals
from tenfoot.rulesets.loading import typed_value
from tenfoot.words import capital, listing

_AIM = re.compile(r"\s*([\w-]+)\s*=\s*([0-9][0-9,_]*\.?[0-9]*|\.[0-9]+)\s*(%?)\s*")


class Aim(NamedTuple):
    metric: str
    wanted: float


class TriedValue(Struct, frozen=True):
    value: Any
    """As a house-rules file would give it: a number, text, true or false, a list or a table."""
    typed: str
    mean: float
    low: float | None
    high: float | None


class Tuning:
    """Each value that was tried, and the best of them."""

    def __init__(self, report: Report, aim: Aim) -> None:
        self.report = report
        self.metric, self.wanted = aim
        self.setting = report.plan.variants[0].setting.partition("=")[0]
        self.values = []
        for variant, result in zip(report.plan.variants, report.results, strict=True):
            typed, figure = variant.setting.partition("=")[2], result.metrics[self.metric]
            self.values.append(TriedValue(typed_value(typed), typed, figure.mean, figure.low, figure.high))
        self.best = min(self.values, key=self._miss)
        self.rivals = [one for one in self.values if one is not self.best and not self._is_ruled_out(one)]
        """The other values that may be as near as the best, for all that these runs can tell."""

    @property
    def sure(self) -> bool:
        return not self.rivals

    @property
    def made_no_difference(self) -> bool:
        return bool(self.rivals) and len({(one.mean, one.low) for one in self.values}) == 1

    @property
    def outside(self) -> Literal["above", "below"] | None:
        """Where the wanted figure lies, if it is beyond noise that no value reaches it."""
        if all(one.high is not None and one.high < self.wanted for one in self.values):
            return "above"
        return "below" if all(one.low is not None and one.low > self.wanted for one in self.values) else None

    def as_dict(self) -> dict[str, Any]:
        names = ("setting", "metric", "wanted", "best", "sure", "rivals", "outside", "values")
        told = {name: getattr(self, name) for name in names} | {"runs": self.report.runs}
        told = {"warnings": self.report.warnings()} | told | {"used": self.report.used()}
        return dict(msgspec.json.decode(msgspec.json.encode(told)))

    def text(self) -> str:
        """The answer in words, and then each value's figure."""
        heading = f"{self.report.title}, under {self.report.plan.variants[0].name}: {extent(self.report)}."
        parts = self.sentences(), warning_lines(self.report), [heading, *self.rows()], used_lines(self.report)
        return "\n\n".join("\n".join(part) for part in parts if part)

    def html(self) -> str:
        """The page of every value's figures, which opens with the answer."""
        from tenfoot.playtest.page import page  # Its templates and maps would hold up the first figures.

        return page(self.report, self.sentences())

    def sentences(self, called: str = "") -> list[str]:
        """`called` is the setting's name in words, for a reader who has no use for its key."""
        title, best = METRICS[self.metric].title.lower(), self.best
        wanted, mean = amount(self.metric, self.wanted), amount(self.metric, best.mean)
        span = "an evening" if self.report.plan.turns and self.report.plan.expeditions == 1 else "a delve"
        gives = f"{title} come to {mean}" if METRICS[self.metric].is_rate else f"the mean of {title} is {mean} {span}"
        choice = f'{best.typed} for "{called}"' if called else f"{self.setting} = {best.typed}"
        if self.made_no_difference:
            name = f'"{capital(called)}"' if called else self.setting
            return [f"{name} made no difference: at every value {gives}, and you want {wanted}."]
        if self.outside:
            further = "more" if self.outside == "above" else "less"
            said = [
                f"No value gives {wanted}, which is {further} than any of them reaches.",
                f"The nearest is {choice}, where {gives}. Try values beyond it, or another setting.",
            ]
        elif best.low is None or best.high is None or best.low <= self.wanted <= best.high:
            said = [f"Use {choice}. There {gives}, which is within noise of the {wanted} that you want."]
        else:
            said = [f"Use {choice}. There {gives}. No value gives just {wanted}, and this one comes nearest."]
        if self.rivals:
            others = listing(one.typed for one in self.rivals)
            return [*said, f"It is not sure: {others} cannot be told apart from it. More runs may part them."]
        return [*said, "It is sure: every other value is further off, beyond noise."]

    def rows(self) -> list[str]:
        width = max(len(one.typed) for one in self.values)
        rows = []
        for one in self.values:
            noise = "" if one.high is None else f" ±{amount(self.metric, _noise(one))}"
            remark = "the nearest" if one is self.best else "may be as near" if one in self.rivals else ""
            rows.append(f"  {one.typed:>{width}}  {amount(self.metric, one.mean) + noise:<14} {remark}".rstrip())
        return rows

    def _miss(self, one: TriedValue) -> float:
        return abs(one.mean - self.wanted)

    def _is_ruled_out(self, one: TriedValue) -> bool:
        """Whether it is further off at its nearest than the best is at its furthest."""
        return self._miss(one) - _noise(one) > self._miss(self.best) + _noise(self.best)


def tune(
    vary: str,
    aim: str,
    *,
    rules: Source | Crawl = "old-school",
    dungeon: DungeonSource = "sample",
    runs: int = 1000,
    seed: int = 0,
    style: str | Player = "careful",
    party: Source | None = None,
    turns: int | None = None,
    level: int | None = None,
    expeditions: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    until_sure: bool = False,
) -> Tuning:
    """Find the value of a setting that gives a figure, as in `tune("encounters.every=1..6", "wanderers=2")`.

    The other arguments are those of `simulate`. `until_sure` stops the runs once one value is surely the nearest.
    """
    wanted = read_aim(aim)
    plan = read_plan(
        rules, dungeon=None if dungeon == "sample" else dungeon, seed=seed, style=style, party=party, sweep=vary,
        turns=turns, level=level, expeditions=expeditions,
    )  # fmt: skip
    return tune_plan(plan, wanted, runs, executor, progress, until_sure=until_sure)


def tune_plan(
    plan: Plan,
    aim: Aim,
    runs: int,
    executor: Executor | None,
    progress: Progress | None = None,
    *,
    until_sure: bool = False,
    watch: Callable[[Tuning], object] | None = None,
) -> Tuning:
    settings = [variant.setting for variant in plan.variants]
    if len(set(settings)) < len(settings):
        raise Refused("Tuning varies one setting. Give one ruleset, one style and one level.", code="not_understood")
    if not settings[1:]:
        raise Refused("Give two values or more to choose between, such as 1..6 or 1d4,1d6.", code="out_of_range")
    report = run_plan(
        plan,
        runs,
        executor,
        progress,
        until_sure=aim.metric if until_sure else None,
        is_sure=lambda totals, _: _one_is_nearest(totals, aim),
        watch=(lambda so_far: watch(Tuning(so_far, aim))) if watch else None,
    )
    return Tuning(report, aim)


def read_aim(typed: str) -> Aim:
    parts = _AIM.fullmatch(typed)
    wanted = float(re.sub("[,_]", "", parts[2])) / (100 if parts[3] else 1) if parts else None
    if not parts or wanted is None or not isfinite(wanted):
        raise Refused("Give the wanted figure as METRIC=NUMBER, such as harm=12 or wipes=5%.", code="not_understood")
    metric = metric_named(parts[1])
    if METRICS[metric].is_rate and wanted > 1:
        raise Refused(f"{metric} is a share of delves. Give it from 0 to 1, or as 0% to 100%.", code="out_of_range")
    if parts[3] and not METRICS[metric].is_rate:
        raise Refused(f"{metric} is a count, and not a share. Leave out the % sign.", code="out_of_range")
    return Aim(metric, wanted)


def _noise(one: TriedValue) -> float:
    if one.low is None or one.high is None:
        return float("inf")
    return max(one.high - one.mean, one.mean - one.low)


def _one_is_nearest(totals: Sequence[Totals], aim: Aim) -> bool:
    """As `Tuning.sure`, but only at the looks and with their wider margins."""
    if (risk := risk_at(totals[0].runs)) is None:
        return False
    tallies = (one.measures[aim.metric].tally for one in totals)
    (miss, noise), *others = sorted((abs(one.mean - aim.wanted), margin(one, risk / len(totals))) for one in tallies)
    return all(other_miss - other_noise > miss + noise for other_miss, other_noise in others)
