"""A playtest's chief figures while it is still running."""

from tenfoot.playtest import answers
from tenfoot.playtest.dungeon_report import DungeonReport
from tenfoot.playtest.findings import Findings, Result
from tenfoot.playtest.metrics import CHIEF_METRICS, METRICS
from tenfoot.playtest.summary import amount
from tenfoot.playtest.tuning import Tuning


def chief_figures(report: Findings) -> list[list[str]]:
    """A row of headings, and then a row for each result."""
    rows = [[one.label, *(_with_margin(one, name) for name in CHIEF_METRICS)] for one in report.results]
    return [["", *(METRICS[name].title for name in CHIEF_METRICS)], *rows]


def tuned_figures(tuning: Tuning) -> list[list[str]]:
    """A row of the values, and then a row of the one metric."""
    figures = (_with_margin(result, tuning.metric) for result in tuning.report.results)
    return [["", *(f"At {one.typed}" for one in tuning.values)], [METRICS[tuning.metric].title, *figures]]


def figures_so_far(report: Findings) -> list[str]:
    rows = chief_figures(report)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return [_heading(report), *table]


def tuning_so_far(tuning: Tuning) -> list[str]:
    return [_heading(tuning.report), f"{METRICS[tuning.metric].title}, at each {tuning.setting}:", *tuning.rows()]


def report_so_far(report: DungeonReport) -> list[str]:
    return [_heading(report.playtest), *report.playtest.warnings()[:1], *(one.headline for one in answers.of(report))]


def _with_margin(result: Result, name: str) -> str:
    """A mean, and how far off it may be."""
    figure = result.metrics[name]
    margin = "" if figure.high is None else f" ±{amount(name, figure.high - figure.mean)}"
    return amount(name, figure.mean) + margin


def _heading(report: Findings) -> str:
    return f"So far, from {report.runs:,} of {report.runs_asked:,} delves. Ctrl-C stops here."
