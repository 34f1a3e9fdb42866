"""The odds of a line, under a ruleset or from the present state of a crawl."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as amended
from datetime import datetime
from fractions import Fraction
from math import sqrt
from typing import Any

from msgspec.structs import replace

from tenfoot.crawl import Crawl, DungeonSource, Source, line_for_crawl, locked_game, viewer_of, with_zone
from tenfoot.dice.distribution import OutOfReach
from tenfoot.dice.supposing import OutOfTime
from tenfoot.engine.language.advice import told_to
from tenfoot.engine.language.writing import line_for
from tenfoot.engine.odds.chances import Chances
from tenfoot.engine.odds.enumeration import enumerated
from tenfoot.engine.odds.estimation import QUICK_FIGHT, SampleSize, sampled, sampled_fight
from tenfoot.engine.odds.outcomes import MEANINGS, Focus, focus_of
from tenfoot.engine.odds.position import Position
from tenfoot.engine.odds.setup import GameCopy, orders_of, position_of
from tenfoot.errors import Refused
from tenfoot.model.effects import Temper
from tenfoot.model.events.encounters import EncounterBegan
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import Fight, Order, Talk
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.model.viewer import Viewer
from tenfoot.playtest.assumptions import assumptions
from tenfoot.playtest.time_limit import GiveWay, TimeLimit, carry_on
from tenfoot.views.entries import Role

BUDGET = 20_000
"""The branches to follow before settling for an estimate."""
SAMPLES = 1100
"""Enough for a margin of three points."""
_MOST_WORK = 600_000
"""What an estimate may take even when it is unhurried: a few seconds."""
_SMALL_FIGHT = 3
"""With more in a fight than this, a round has too many branches to follow in a hurry."""
_STRANGERS = MonsterGroup("stranger", Monster(), 3)


@dataclass(frozen=True)
class Odds:
    """The chance of each outcome of a line. Several may happen, so they need not add up to 1."""

    line: str
    rules: str
    outcomes: dict[str, Fraction]
    assumptions: tuple[str, ...]
    samples: int = 0
    """The plays behind an estimate. 0 when the odds are exact."""
    cut_short: bool = False
    """Whether time ran out, so that asking again may give other figures."""
    whole_fight: "Odds | None" = None
    """For one round of a fight, the odds of fighting on to the end."""

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        """An estimated chance is within this of the truth at least 19 times in 20."""
        return 0.0 if self.exact else 0.98 / sqrt(self.samples)

    def as_dict(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "rules": self.rules,
            "outcomes": {name: str(chance) for name, chance in self.outcomes.items()},
            "exact": self.exact,
            "samples": self.samples,
            "margin": self.margin,
            "assumptions": list(self.assumptions),
            "cut_short": self.cut_short,
            "whole_fight": self.whole_fight and self.whole_fight.as_dict(),
        }


def odds(
    line: str,
    *,
    rules: Source = "old-school",
    dungeon: DungeonSource | None = None,
    crawl: Crawl | None = None,
    role: Role = "referee",
    now: datetime | None = None,
    unhurried: bool = False,
) -> Odds:
    """The odds of a line in a crawl, which is left as it was. With no crawl, at the start of one.

    `rules` and `dungeon` are those of that new crawl. Unless they are `unhurried`, odds stop after 0.3 s with the
    estimate so far. If there is none, `Refused` is raised with the code "gave_up".
    """
    if crawl:
        return Enquiry(crawl, line, viewer_of(role), now).odds(unhurried=unhurried)
    enquiry = Enquiry(Crawl.new(rules, dungeon=dungeon, seed=0), line, viewer_of(role), now)
    enquiry.suppose_a_new_crawl("no map" if dungeon is None else "seed 0")
    return enquiry.odds(unhurried=unhurried)


class Enquiry:
    """A line, and a copy of the crawl that it is asked about. Once it is made, it needs the crawl no more."""

    def __init__(self, crawl: Crawl, line: str, viewer: Viewer, now: datetime | None) -> None:
        self._line, self._viewer, self._now = " ".join(line.split()), viewer, with_zone(now)
        self._orders = orders_of(line_for_crawl(crawl, line, viewer))
        self._supposed: list[str] = []
        with locked_game(crawl) as game:
            self._game = GameCopy.of(game)

    def suppose_a_new_crawl(self, where: str) -> None:
        self._supposed.append(f"The crawl has just begun, with {where} and the ready-made party.")
        if not self._game.state.encounter and any(order.when == "encounter" for order in self._orders):
            encounter, words = _encounter_for(self._orders)
            EncounterBegan(encounter).apply(self._game.state)
            self._supposed.append(words)

    def odds(self, give_way: GiveWay = carry_on, *, unhurried: bool = False) -> Odds:
        limit, orders = TimeLimit(give_way, unhurried=unhurried), self._orders
        try:
            position = position_of(self._game, orders, self._viewer, self._now)
            if len(orders) == 1 and isinstance(orders[0], Fight) and _with_sheets(position):
                return self._of_a_fight(position, orders[0], limit, unhurried=unhurried)
            size = SampleSize(SAMPLES, _MOST_WORK)
            return self._reported(position, exact_or_sampled(position, orders, focus_of(orders), BUDGET, size, limit))
        except Refused as refusal:
            raise told_to(self._viewer, refusal) from None
        except OutOfTime:
            raise Refused(
                f'The odds of "{self._line}" gave up, since playing it even once takes too long.',
                code="gave_up",
                typing="Ask for them unhurried.",
            ) from None

    def _of_a_fight(self, position: Position, order: Fight, limit: TimeLimit, *, unhurried: bool) -> Odds:
        size = SampleSize(SAMPLES, _MOST_WORK) if unhurried else QUICK_FIGHT._replace(most=SAMPLES)
        first_round, whole = sampled_fight(position, order, size, limit.for_plays())
        to_the_end = self._reported(position, whole, through_fight=True)
        if order.to_the_end:
            return to_the_end
        fighting = _with_sheets(position) + (position.state.encounter.number if position.state.encounter else 0)
        if unhurried or fighting <= _SMALL_FIGHT:
            try:
                first_round = enumerated(position, [order], focus_of([order]), BUDGET, limit.for_plays())
            except OutOfReach:
                pass
            except OutOfTime:
                first_round = first_round._replace(cut_short=True)
        whole_line = line_for([replace(order, to_the_end=True)])
        return amended(self._reported(position, first_round), whole_fight=amended(to_the_end, line=whole_line))

    def _reported(self, position: Position, found: Chances, *, through_fight: bool = False) -> Odds:
        aims = focus_of(self._orders).aims
        always_listed = (*aims, "encounter", "death") if through_fight else (*aims, "encounter")
        chances = dict.fromkeys(always_listed, Fraction(0)) | found.chances
        outcomes = {name: chances[name] for name in sorted(chances, key=_place_in_report)}
        assumed = (*self._supposed, *assumptions(position, self._orders, aims, found, through_fight=through_fight))
        return Odds(self._line, position.rules.name, outcomes, assumed, found.samples, found.cut_short)


def exact_or_sampled(
    position: Position, orders: Sequence[Order], focus: Focus, budget: int, size: SampleSize, limit: TimeLimit
) -> Chances:
    """It is OutOfTime if there was time for neither."""
    try:
        return enumerated(position, orders, focus, budget, limit.for_exact_odds())
    except OutOfReach:
        late = False
    except OutOfTime:
        late = True
    found = sampled(position, orders, focus, size, limit.for_plays())
    return found._replace(cut_short=True) if late else found


def _with_sheets(position: Position) -> int:
    """How many of the living have sheets here, and not on paper."""
    return sum(map(position.rules.sheet.holds, position.state.party.living()))


def _encounter_for(orders: Sequence[Order]) -> tuple[Encounter, str]:
    temper: Temper = "unsure" if any(isinstance(order, Talk) for order in orders) else "hostile"
    group = replace(_STRANGERS, stance=temper, temper=temper)
    return Encounter(group), f"It has met {group.number} {temper} monsters of level {group.level}. Nobody is surprised."


def _place_in_report(name: str) -> tuple[int, int]:
    return (list(MEANINGS).index(name), 0) if name in MEANINGS else (-1, int(name.removeprefix("total ")))
