"""Plays the delves behind a dungeon's report: parties of several levels, each returning until it is cleared."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Unpack

from msgspec.structs import replace

from tenfoot.crawl import Crawl, DungeonSource, Source, dungeon_meant, locked_game, name_or_path, pictures_of
from tenfoot.engine.game import Game
from tenfoot.errors import Refused
from tenfoot.formats.imported import ImportedDungeon, Picture
from tenfoot.playtest.connections import connections_of
from tenfoot.playtest.delve import Plan
from tenfoot.playtest.dungeon_report import DungeonReport
from tenfoot.playtest.party_level import party_at
from tenfoot.playtest.planning import MOST_EXPEDITIONS, MOST_TURNS, Contender, PlayOptions, make_plan, plan_of_game
from tenfoot.playtest.report import Report
from tenfoot.playtest.running import Redraws, running_totals
from tenfoot.playtest.simulation import Progress, check_runs
from tenfoot.playtest.stopping import is_beyond_noise
from tenfoot.playtest.suiting import Verdict, lowest_suited, next_level, verdict_on
from tenfoot.playtest.tallies import Totals
from tenfoot.rulesets.loading import load_rules
from tenfoot.rulesets.names import game_title
from tenfoot.store.dungeon_sources import dungeon_with_pictures

RUNS = 200
EVENING = 24
"""The turns that a table plays at one sitting."""
_FIRST_VERDICT = 10
"""The runs after which a level is first judged. They double for as long as the verdict is in doubt."""
_FEWEST_EXPEDITIONS, _ROOMS_FOR_ANOTHER = 8, 8

Level = int | None
"""None is the party as it was given."""


class DungeonPlaytest:
    """Which runs are played follows only from their results, so the report is the same whoever plays them."""

    def __init__(
        self,
        plan: Plan,
        pictures: Sequence[Picture] = (),
        *,
        runs: int = RUNS,
        evening: int = EVENING,
        until_sure: bool = False,
    ) -> None:
        """The plan has one variant. Its figures are reported, unless it is a ready-made party of no chosen level."""
        check_runs(runs)
        if not 1 <= evening <= MOST_TURNS:
            raise Refused(f"Give an evening from 1 to {MOST_TURNS:,} turns.", code="out_of_range")
        (self._given,) = plan.variants
        expeditions = min(_FEWEST_EXPEDITIONS + len(plan.dungeon.rooms) // _ROOMS_FOR_ANOTHER, MOST_EXPEDITIONS)
        self._plans: dict[Level, Plan] = {None: replace(plan, turns=None, expeditions=expeditions)}
        self._totals: dict[Level, Totals] = {}
        self._pictures, self.runs, self._evening, self._until_sure = pictures, runs, evening, until_sure
        self._connections = connections_of(plan.dungeon)
        self._has_levels = self._given.rules.sheet.has_levels
        self._is_chosen = self._given.party_from != "ready-made" or bool(self._given.level) or not self._has_levels
        self._level_found = not self._has_levels

    def run(
        self,
        executor: Executor | None,
        progress: Progress | None = None,
        watch: Callable[[DungeonReport], object] | None = None,
    ) -> DungeonReport:
        """`watch` is shown the report so far: after the first delve, and then a few times a second."""
        redraws = Redraws(0.5)
        with closing(self._batches(executor, at_once=bool(watch))) as batches:
            for _ in batches:
                if watch and redraws.is_due():
                    watch(self.report())
                if progress and progress(self._totals[self._reported].runs, self.runs) is False:
                    break
        return self.report()

    @property
    def has_figures(self) -> bool:
        return bool(self._totals)

    def report(self) -> DungeonReport:
        level = self._reported
        sure_of = "turns" if self._is_sure(level) else None
        playtest = Report(self._plans[level], [self._totals[level]], self.runs, sure_of=sure_of)
        by_level = self._verdicts()
        verdicts = [verdict for _, verdict in sorted(by_level.items())]
        is_overturned = self._has_levels and next_level(by_level) is not None
        return DungeonReport(
            playtest, self._verdict(level), verdicts, self._connections, self._evening, self._pictures,
            level_found=self._level_found and not is_overturned,
        )  # fmt: skip

    @property
    def _reported(self) -> Level:
        """The party whose figures are given."""
        if self._is_chosen:
            return None
        verdicts = self._verdicts()
        return lowest_suited(verdicts) or max(verdicts)

    def _batches(self, executor: Executor | None, *, at_once: bool) -> Generator[None, None, None]:
        if self._is_chosen:
            yield from self._play(None, _FIRST_VERDICT, executor, at_once=at_once)
        while True:
            while self._has_levels and (level := next_level(self._verdicts())):
                self._level_found = False
                yield from self._play(level, _FIRST_VERDICT, executor, at_once=at_once and not self._totals)
                while not self._verdict(level).sure and self._totals[level].runs < self.runs:
                    yield from self._play(level, 2 * self._totals[level].runs, executor)
            self._level_found, reported = True, self._reported
            if self._totals[reported].runs == self.runs or self._is_sure(reported):
                return
            # More runs may yet overturn this level's verdict, and then the search goes on.
            yield from self._play(reported, 2 * self._totals[reported].runs, executor)

    def _play(self, level: Level, runs: int, executor: Executor | None, *, at_once: bool = False) -> Iterator[None]:
        if level is not None and level not in self._plans:
            party = party_at(level, self._given.party, self._given.rules, self._given.name)
            self._plans[level] = replace(self._plans[None], variants=(replace(self._given, party=party, level=level),))
        so_far = [self._totals[level]] if level in self._totals else None
        growing = running_totals(self._plans[level], min(runs, self.runs), executor, so_far, at_once=at_once)
        with closing(growing):
            for (self._totals[level],) in growing:
                yield

    def _is_sure(self, level: Level) -> bool:
        return self._until_sure and self._level_found and is_beyond_noise([self._totals[level]], "turns")

    def _verdict(self, level: Level) -> Verdict:
        plan = self._plans[level]
        return verdict_on(plan, plan.variants[0], self._totals[level])

    def _verdicts(self) -> dict[int, Verdict]:
        return {level: self._verdict(level) for level in self._totals if level is not None}


def report_dungeon(
    dungeon: DungeonSource | Crawl = "sample",
    *,
    rules: Source | None = None,
    party: Source | None = None,
    level: int | None = None,
    style: str = "careful",
    evening: int = EVENING,
    runs: int = RUNS,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
    until_sure: bool = False,
) -> DungeonReport:
    """Say what level a dungeon suits, how long it takes, where it kills, what goes unfound and how it is joined.

    A crawl brings its own dungeon, tables, rules and party. The other arguments are as for `simulate`.
    """
    plan, pictures = plan_and_pictures(dungeon, rules, party=party, level=level, style=style, seed=seed)
    return DungeonPlaytest(plan, pictures, runs=runs, evening=evening, until_sure=until_sure).run(executor, progress)


def plan_and_pictures(
    dungeon: DungeonSource | Crawl, rules: Source | None, *, party: Source | None = None, **options: Unpack[PlayOptions]
) -> tuple[Plan, Sequence[Picture]]:
    if not isinstance(dungeon, Crawl):
        return plan_of_imported(dungeon_with_pictures(dungeon_meant(dungeon)), rules, party, **options)
    with locked_game(dungeon) as game:
        return plan_of_crawl(dungeon, game, rules, party, **options)


def plan_of_imported(
    imported: ImportedDungeon, rules: Source | None, party: Source | None = None, **options: Unpack[PlayOptions]
) -> tuple[Plan, Sequence[Picture]]:
    loaded = load_rules(name_or_path("old-school" if rules is None else rules))
    return make_plan([Contender(game_title(loaded), loaded, party)], imported.dungeon, **options), imported.pictures


def plan_of_crawl(
    crawl: Crawl, game: Game, rules: Source | None, party: Source | None = None, **options: Unpack[PlayOptions]
) -> tuple[Plan, Sequence[Picture]]:
    if not game.atlas.rooms:
        reason = "This crawl has no map, so there is nothing to report on."
        raise Refused(f"{reason} Add its rooms and exits in the editor.", code="needs_map")
    loaded = None if rules is None else load_rules(name_or_path(rules))
    plan = plan_of_game(game, None if loaded is None else {game_title(loaded): loaded}, party=party, **options)
    files = (one.picture.file for one in plan.dungeon.levels if one.picture)
    return plan, list(filter(None, map(pictures_of(crawl).picture, files)))
