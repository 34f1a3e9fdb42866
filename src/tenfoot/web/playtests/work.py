"""What the playtests' process does. All of it is done there, for even a thread of the server's would slow the taps."""

import os
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.game import Game
from tenfoot.formats.dungeons import import_dungeon
from tenfoot.formats.text import confined_to
from tenfoot.playtest import answers, summary
from tenfoot.playtest.cautions import actions_left_out
from tenfoot.playtest.delve import Plan
from tenfoot.playtest.dungeon_page import DungeonPage, answers_part
from tenfoot.playtest.dungeon_playtest import EVENING, DungeonPlaytest, plan_of_crawl, plan_of_imported
from tenfoot.playtest.dungeon_report import DungeonReport
from tenfoot.playtest.page import compile_templates
from tenfoot.playtest.planning import MOST_TURNS, Contender, make_plan, plan_of_game, rules_name
from tenfoot.playtest.report import Report
from tenfoot.playtest.running import cores, executor_for
from tenfoot.playtest.simulation import run_plan
from tenfoot.playtest.so_far import chief_figures, tuned_figures
from tenfoot.playtest.stopping import metric_named
from tenfoot.playtest.tuning import Aim, Tuning, tune_plan
from tenfoot.rulesets.names import game_title, setting_at
from tenfoot.rulesets.revising import RulesText
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.web.work_process import lower_priority
from tenfoot.words import count, listing

MOST_RUNS = 20_000
_MOST_VALUES = 10
"""A wider range is tried in steps."""


class AimRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """For the value of a setting, between two numbers, that brings a metric nearest to what is wanted."""

    metric: str
    wanted: Annotated[float, Meta(ge=0)]
    setting: str
    low: int
    high: int

    @property
    def sweep(self) -> str:
        low, high = sorted((self.low, self.high))
        return f"{self.setting}={low}..{high}:{(high - low) // _MOST_VALUES + 1}"


class PlaytestRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """For a crawl's house rules against those that it began with, or a kept ruleset against what it extends."""

    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 500
    style: str = "careful"
    until_sure: str | None = None
    library: str = ""
    """For a kept ruleset, one of the library's dungeons in place of the sample."""
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)] | None = None
    """An evening's length, after which each delve stops."""
    aim: AimRequest | None = None
    """With one, the present rules are tried at each value, and not against any others."""


class ReportRequest(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """For a dungeon's report. It names a crawl, or one of the library's dungeons, or else a `dungeon`."""

    crawl: str = ""
    library: str = ""
    dungeon: str = "sample"
    """The sample, or an added file."""
    rules: str = ""
    evening: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = EVENING
    until_sure: bool = False


class FiguresSoFar(NamedTuple):
    done: int = 0
    runs: int = 0
    table: list[list[str]] = []
    """The chief figures of a playtest of house rules."""
    pictures: str | None = None
    """This part of a report's page is sent once."""
    answers: str = ""


class FinishedPlaytest(NamedTuple):
    page: str
    """For a dungeon's report, only the body, since the web table shows that within a page of its own."""
    title: str
    style: str
    extent: str
    findings: str
    house_rules: str = ""
    setting: str = ""
    value: str = ""


Work = Callable[[Connection], FinishedPlaytest]
"""It sends its figures so far down the connection, and stops when anything comes back."""


def get_ready() -> None:
    """Being asked for this starts the process and has it import all the above, before anyone is waiting."""
    compile_templates()
    plan_of_imported(import_dungeon("sample"), None)  # The first plan imports the readers of rules and parties.


def compare_rules(data: Path, path: Path, asked: PlaytestRequest, server: Connection) -> FinishedPlaytest:
    _use_data_folder(data)
    with Crawl.open(path) as crawl:
        game = _game_of(crawl)
        if asked.aim:
            plan = plan_of_game(game, style=asked.style, turns=asked.turns, sweep=asked.aim.sweep)
        else:
            plan = house_rules_plan(game, asked.style, asked.turns)
    return _tuned(plan, asked.aim, asked.runs, server) if asked.aim else _compared(plan, asked, server)


def compare_kept(
    data: Path, name: str, text: str, dungeon: Path | None, asked: PlaytestRequest, server: Connection
) -> FinishedPlaytest:
    """`name` and `text` are those of the ruleset's file, and `dungeon` is a library dungeon's."""
    _use_data_folder(data)
    with confined_to(data / "files"):
        kept = RulesText(data / "files" / name, text)
        first, second = game_title(kept.parent), game_title(kept.rules)
        sides = [Contender(first, kept.parent), Contender(second if second != first else name, kept.rules)]
        imported = DungeonFile(dungeon).with_pictures() if dungeon else import_dungeon("sample")
        sweep = asked.aim.sweep if asked.aim else None
        sides = sides[1:] if sweep else sides
        plan = make_plan(sides, imported.dungeon, style=asked.style, turns=asked.turns, sweep=sweep)
    return _tuned(plan, asked.aim, asked.runs, server) if asked.aim else _compared(plan, asked, server)


def _compared(plan: Plan, asked: PlaytestRequest, server: Connection) -> FinishedPlaytest:
    def show(report: Report) -> None:
        server.send(FiguresSoFar(report.runs, asked.runs, chief_figures(report)))
        lower_priority()  # Only now, so that the first figures are not held up.

    with executor_for(asked.runs * len(plan.variants), _spare_cores()) as pool:
        report = run_plan(plan, asked.runs, pool, lambda *_: not server.poll(), until_sure=asked.until_sure, watch=show)
    first, *others = report.results
    lines = [summary.changes(first, other) for other in others] or [summary.torches(first), summary.endings(first)]
    findings, changes = "\n".join([*_preamble(report), *lines]), " ".join(summary.rule_changes(report))
    return FinishedPlaytest(report.html(), report.title, first.style, summary.extent(report), findings, changes)


def _tuned(plan: Plan, aim: AimRequest, runs: int, server: Connection) -> FinishedPlaytest:
    def show(tuning: Tuning) -> None:
        server.send(FiguresSoFar(tuning.report.runs, runs, tuned_figures(tuning)))
        lower_priority()

    wanted = Aim(metric_named(aim.metric), aim.wanted)
    with executor_for(runs * len(plan.variants), _spare_cores()) as pool:
        tuning = tune_plan(plan, wanted, runs, pool, lambda *_: not server.poll(), until_sure=True, watch=show)
    report = tuning.report
    means = listing(f"{one.typed} gives {summary.amount(tuning.metric, one.mean)}" for one in tuning.values)
    setting = setting_at(plan.variants[0].rules, tuning.setting)
    answer = tuning.sentences(setting.phrase if setting else "")
    findings = "\n".join([*_preamble(report), *answer, f"Of those tried, {means}."])
    words = report.title, report.results[0].style, summary.extent(report), findings
    finished = FinishedPlaytest(tuning.html(), *words, " ".join(summary.rule_changes(report)))
    if tuning.made_no_difference:
        return finished
    return finished._replace(setting=tuning.setting, value=tuning.best.typed)


def _preamble(report: Report) -> list[str]:
    """What must be read before the figures. The report itself has every warning."""
    turns = report.plan.turns
    evening = [f"Each figure is for one evening of {count(turns, 'turn')}."] if turns else []
    return list(dict.fromkeys([*evening, *report.warnings()[:1], *actions_left_out(report.plan)]))


def house_rules_plan(game: Game, style: str, turns: int | None = None) -> Plan:
    rulesets = {game_title(game.setup.rules): game.setup.rules, rules_name(game): game.rules}
    return plan_of_game(game, rulesets, style=style, turns=turns)


def report_on(data: Path, path: Path | None, asked: ReportRequest, server: Connection) -> FinishedPlaytest:
    """`path` is the crawl's file, or the library dungeon's."""
    _use_data_folder(data)
    with confined_to(data / "files"):
        if path and asked.crawl:
            with Crawl.open(path) as crawl:
                plan, pictures = plan_of_crawl(crawl, _game_of(crawl), asked.rules or None)
        else:
            imported = DungeonFile(path).with_pictures() if path else import_dungeon(asked.dungeon)
            plan, pictures = plan_of_imported(imported, asked.rules or None)
    playtest = DungeonPlaytest(plan, pictures, evening=asked.evening, until_sure=asked.until_sure)
    page: DungeonPage | None = None

    def show(report: DungeonReport) -> None:
        nonlocal page
        done, runs, drawn = report.playtest.runs, report.playtest.runs_asked, None
        if page is None:  # A large map takes a while to draw, and the words need not wait for it.
            server.send(FiguresSoFar(done, runs, answers=answers_part(report)))
            page = DungeonPage(plan.dungeon, pictures)
            drawn = page.pictures
        server.send(FiguresSoFar(done, runs, pictures=drawn, answers=page.answers(report)))
        lower_priority()

    with executor_for(playtest.runs, _spare_cores()) as pool:
        report = playtest.run(pool, lambda *_: not server.poll(), show)
    assert page, "The first delve is always shown"
    title, headlines = report.playtest.title, [one.headline for one in answers.of(report)]
    findings = " ".join([*report.playtest.warnings()[:1], *headlines[:2]])
    return FinishedPlaytest(page.body(report), title, report.result.style, answers.basis(report), findings)


def _use_data_folder(data: Path) -> None:
    """So that the bestiaries are the server's, wherever it keeps them."""
    os.environ["TENFOOT_DATA"] = str(data)


def _game_of(crawl: Crawl) -> Game:
    """As it now stands. The file is not held any longer, since the table could not save a line meanwhile."""
    with locked_game(crawl) as game:
        return game


def _spare_cores() -> int:
    """One core is left for the table."""
    return max(1, cores() - 1)
