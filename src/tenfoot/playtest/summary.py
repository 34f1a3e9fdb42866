"""A report in words and plain tables."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from tenfoot.playtest.bot.play import ENDINGS
from tenfoot.playtest.findings import Difference, Findings, Result, Statistics
from tenfoot.playtest.metrics import CHIEF_METRICS, METRICS
from tenfoot.rulesets.changes import differences, differences_in_brief
from tenfoot.words import capital, count, listing

_WIDTH = 100
_MOST_CHANGES = 4
_MOST_IN_FULL = 2
"""With more results than this, as in a sweep, one table of their means reads better than a table for each."""


def summary(report: Findings) -> str:
    first, *others = results = report.results
    parts = [[f"{report.title}: {extent(report)}.", *_prose(*rule_changes(report))]]
    if warnings := warning_lines(report):
        parts.append(warnings)
    if len(results) > _MOST_IN_FULL:
        parts += _side_by_side(results)
        parts += [[name_of(result), *_remarks(result)] for result in results]
        parts.append(["Each mean has its 95% margin. For the spread as well, add --report, --csv or --json."])
    else:
        parts += [[*_block(result), *_remarks(result)] for result in results]
        parts += [[*_comparison(first, other)] for other in others]
    if others:
        parts.append(_prose(f"A change is from {first.label}, on the same seeds. * marks one beyond noise."))
    parts.append(used_lines(report))
    for style in dict.fromkeys(variant.style for variant in report.plan.variants):
        parts.append(_prose(f"The figures depend on how the {style.name} party plays. {' '.join(style.assumptions())}"))
    return "\n\n".join(map("\n".join, parts))


def warning_lines(report: Findings) -> list[str]:
    return [f"! {line}" for line in _prose(*report.warnings(), width=_WIDTH - 2)]


def used_lines(report: Findings) -> list[str]:
    return _prose(*(f"{capital(subject)}: {' '.join(said)}" for subject, said in report.used().items()))


def extent(report: Findings) -> str:
    each = " each" if report.results[1:] else ""
    stopped = f", stopped short of {report.runs_asked:,}" if report.runs < report.runs_asked else ""
    if stopped and report.sure_of:
        stopped += f" once the answer on {METRICS[report.sure_of].title.lower()} was settled"
    return f"{_delves(report.runs)}{each} from seed {report.plan.seed}{stopped}"


def rule_changes(report: Findings) -> list[str]:
    """How each other set of rules differs from the first, and what a sweep varies."""
    first, *others = report.plan.variants
    lines = []
    for name, rules in {one.name: one.rules for one in others if one.setting == first.setting}.items():
        if changes := differences_in_brief(first.rules, rules):
            listed, rest = changes[:_MOST_CHANGES], changes[_MOST_CHANGES:]
            # What each procedure now does would bury the figures, where two whole games are compared.
            told = [change.sentence if rest else change.text for change in listed]
            if rest:
                headings = listing(dict.fromkeys(change.setting.heading for change in rest))
                told.append(f"That leaves {count(len(rest), 'more change')}, under {headings}.")
            lines.append(" ".join([f"From {first.name} to {name}.", *told]))
    swept = (one.rules for one in others if one.name == first.name and one.setting != first.setting)
    varied = [change.setting for rules in swept for change in differences(first.rules, rules)]
    if names := dict.fromkeys(f"{setting.phrase}, under {setting.heading}" for setting in varied):
        lines.append(f"The sweep varies {'; '.join(names)}.")
    return lines


def name_of(result: Result) -> str:
    return f"{result.rules}, {f'level {result.level}, ' if result.level else ''}{result.style}"


def amount(name: str, value: float, sign: str = "") -> str:
    """A metric's value, to as many places as are worth reading."""
    if METRICS[name].is_rate:
        return f"{value:{sign}.1%}"
    return f"{value:{sign},.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"


def interval(name: str, figure: Statistics | Difference) -> str:
    if figure.low is None or figure.high is None:
        return "none"
    return f"{amount(name, figure.low)} to {amount(name, figure.high)}"


def torches(result: Result) -> str:
    """How many torches the dungeon takes."""
    needed, short = result.metrics["torches_needed"], result.endings["light"] / result.runs
    if not needed.max:
        return "No light is burned."
    half, most = needed.percentiles["50"], needed.percentiles["95"]
    capped = f" {short:.0%} turned back for want of light, and would have burned more." if short >= 0.005 else ""
    safe = "That is also" if most == half else f"{most} are"
    typical = f"Lit by torches alone, a typical delve burns {count(half, 'torch')}."
    return f"{typical} {safe} enough for 95% of delves.{capped}"


def endings(result: Result) -> str:
    common = sorted(((runs, name) for name, runs in result.endings.items() if runs), reverse=True)
    delves = _delves(result.runs)
    return f"Of {delves}, the party {listing(f'{ENDINGS[name]} in {runs:,}' for runs, name in common)}."


def changes(first: Result, result: Result) -> str:
    """Which metrics moved beyond noise, in a line for each subject, and which of the chief ones did not."""
    moved = {
        name: "rose" if change.mean > 0 else "fell"
        for name, figure in result.metrics.items()
        if (change := figure.difference) and change.beyond_noise
    }
    if not moved:
        return f"Nothing differs from {first.label} beyond noise."
    subjects: dict[str, dict[str, list[str]]] = {}
    for name, way in moved.items():
        if moved.get(METRICS[name].part_of) != way:
            means = f"{amount(name, first.metrics[name].mean)} to {amount(name, result.metrics[name].mean)}"
            ways = subjects.setdefault(METRICS[name].subject, {})
            ways.setdefault(way, []).append(f"{METRICS[name].title.lower()} ({means})")
    lines = [f"These differ from {first.label} beyond noise, which is by more than luck would explain."]
    for subject, ways in subjects.items():
        lines.append(f"{subject}: {'; '.join(f'{listing(titles)} {way}' for way, titles in ways.items())}.")
    if unmoved := [METRICS[name].title.lower() for name in CHIEF_METRICS if name not in moved]:
        lines.append(f"Any difference in {listing(unmoved, 'or')} is within noise.")
    return "\n".join(lines)


def shown(results: Sequence[Result]) -> list[str]:
    """The metrics worth a row. Stuck delves and further expeditions are told of only if there were any."""
    usual = {"stuck": 0, "expeditions": 1}
    return [name for name in METRICS if any(result.metrics[name].max != usual.get(name) for result in results)]


def _delves(runs: int) -> str:
    return "1 delve" if runs == 1 else f"{runs:,} delves"


def _block(result: Result) -> Iterator[str]:
    yield name_of(result)
    rows = [["", "mean", "95% interval", "sd", "5%", "50%", "95%"]]
    for name in shown([result]):
        figure = result.metrics[name]
        spread = [amount(name, figure.sd), *(f"{figure.percentiles[percent]:,}" for percent in ("5", "50", "95"))]
        row = [METRICS[name].title, amount(name, figure.mean), interval(name, figure)]
        rows.append(row + ([""] * len(spread) if METRICS[name].is_rate else spread))
    yield from _aligned(rows)


def _remarks(result: Result) -> list[str]:
    runs = ", ".join(f"{run} ({why})" for why, run in result.worth_reading.items())
    return _prose(torches(result), endings(result), f"Runs worth reading: {runs}.")


def _comparison(first: Result, other: Result) -> Iterator[str]:
    yield f"From {first.label} to {other.label}"
    rows = [["", "from", "to", "change", "95% interval", ""]]
    for name in shown([first, other]):
        figure = other.metrics[name]
        if (change := figure.difference) and (change.mean or change.low):
            means = [amount(name, first.metrics[name].mean), amount(name, figure.mean)]
            changed = [amount(name, change.mean, "+"), interval(name, change), "*" if change.beyond_noise else ""]
            rows.append([METRICS[name].title, *means, *changed])
    yield from _aligned(rows) if rows[1:] else ["  Every run came out the same."]


def _side_by_side(results: Sequence[Result]) -> Iterator[list[str]]:
    """A column for each result, in as many tables as it takes to fit them."""
    names = shown(results)
    titles = ["", *(METRICS[name].title for name in names)]
    columns = [[f"{one.label} ", *(_cell(name, one.metrics[name]) for name in names)] for one in results]
    across = max(1, (_WIDTH - max(map(len, titles))) // (2 + max(len(cell) for cells in columns for cell in cells)))
    for at in range(0, len(columns), across):
        yield list(_aligned([list(row) for row in zip(titles, *columns[at : at + across], strict=True)]))


def _cell(name: str, figure: Statistics) -> str:
    margin = "" if figure.high is None or METRICS[name].is_rate else f" ±{amount(name, figure.high - figure.mean)}"
    return f"{amount(name, figure.mean)}{margin}{'*' if figure.difference and figure.difference.beyond_noise else ' '}"


def _prose(*paragraphs: str, width: int = _WIDTH) -> list[str]:
    return [line for paragraph in paragraphs for line in wrap(paragraph, width, break_on_hyphens=False)]


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for title, *cells in rows:
        right = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join(["", title.ljust(widths[0]), *right]).rstrip()
