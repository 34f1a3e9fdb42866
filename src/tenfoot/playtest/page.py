"""A report as one HTML page."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from tenfoot.maps import dungeon_svg
from tenfoot.model.dungeon import Dungeon
from tenfoot.playtest import charts, summary
from tenfoot.playtest.bot.play import ENDINGS
from tenfoot.playtest.findings import Findings, Result, RoomResult, SecretResult
from tenfoot.playtest.metrics import METRICS
from tenfoot.views.templating import templates_of

_HEADLINES = ("turns", "torches_needed", "encounters", "harm", "deaths", "wipes", "secrets", "treasure")
_SPREADS = ("turns", "torches_needed", "harm", "treasure")
_MOST_DETAILED = 3
"""With more results than this, only the first and the last get histograms and maps."""
_LISTED = 8


class RoomsOfResult(NamedTuple):
    """Where one result's parties get hurt, and what they miss."""

    result: Result
    harm_map: Markup
    missed_map: Markup
    worst: list[RoomResult]
    rarest: list[SecretResult]
    unseen: list[RoomResult]


def page(report: Findings, answer: Sequence[str] = ()) -> str:
    results = report.results
    detailed = range(len(results)) if len(results) <= _MOST_DETAILED else (0, len(results) - 1)
    hottest = max(room.harm for at in detailed for room in results[at].rooms)
    spreads = {
        name: charts.histograms([report.totals[at].measures[name].counts for at in detailed]) for name in _SPREADS
    }
    scales = {
        name: charts.spans([result.metrics[name] for result in results], is_rate=METRICS[name].is_rate)
        for name in _HEADLINES
    }
    return render(
        "report.html",
        report=report,
        answer=answer,
        results=results,
        css=Markup(report_css()),
        causes=[name for name in METRICS if name.startswith("harm_")],
        scales=scales,
        spreads=spreads,
        findings=[_findings(report.plan.dungeon, results[at], hottest) for at in detailed],
        hottest=hottest,
    )


def _findings(dungeon: Dungeon, result: Result, hottest: float) -> RoomsOfResult:
    harm = {room.id: room.harm / hottest for room in result.rooms if room.harm}
    missed = {room.id: 1 - room.visited for room in result.rooms}
    for secret in result.secrets:
        for room_id in secret.rooms:
            missed[room_id] = max(missed[room_id], 1 - secret.found)
    return RoomsOfResult(
        result,
        _map(dungeon, harm),
        _map(dungeon, missed),
        sorted((room for room in result.rooms if room.harm or room.deaths), key=lambda room: -room.harm)[:_LISTED],
        sorted(result.secrets, key=lambda secret: secret.found)[:_LISTED],
        sorted((room for room in result.rooms if room.visited < 1), key=lambda room: room.visited)[:_LISTED],
    )


def _map(dungeon: Dungeon, heat: Mapping[str, float]) -> Markup:
    return Markup(dungeon_svg(dungeon, heat=heat))  # The map escapes its own lettering.


def render(template: str, **context: Any) -> str:
    return _templates().get_template(template).render(context)


def compile_templates() -> None:
    """Ahead of the first page that needs them."""
    for name in _templates().list_templates(["html"]):
        _templates().get_template(name)


def report_css() -> str:
    return files("tenfoot.playtest").joinpath("templates/report.css").read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    templates = templates_of("tenfoot.playtest")
    templates.filters["pc"] = lambda number: f"{number:.2f}%"
    templates.filters["share"] = lambda number: f"{number:.{1 if 0 < number < 0.01 or 0.99 < number < 1 else 0}%}"
    templates.globals.update(words=summary, metrics=METRICS, endings=ENDINGS)
    return templates
