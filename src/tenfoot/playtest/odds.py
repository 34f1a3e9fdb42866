"""The odds of a line, under a ruleset or from the present state of a crawl."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from math import sqrt
from typing import Any

from msgspec.structs import replace

from tenfoot.crawl import Crawl, DungeonSource, Source, line_for_crawl, locked_game, viewer_of, with_zone
from tenfoot.dice.distribution import OutOfReach
from tenfoot.engine.language.advice import told_to
from tenfoot.engine.odds.branch import Position
from tenfoot.engine.odds.enumeration import Chances, enumerated, sampled
from tenfoot.engine.odds.outcomes import MEANINGS, focus_of
from tenfoot.engine.odds.setup import orders_of, position_of
from tenfoot.errors import Refused
from tenfoot.model.effects import Temper
from tenfoot.model.events.encounters import EncounterBegan
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import Flee, Go, Order, Talk, Use
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.views.entries import Role
from tenfoot.words import count

BUDGET = 20_000
"""The branches to follow before settling for an estimate, and then the most to spend on that."""
SAMPLES = 1100
"""Enough for a margin of three points."""
_QUESTIONS_SHOWN = 2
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
        }


def odds(
    line: str,
    *,
    rules: Source = "old-school",
    dungeon: DungeonSource | None = None,
    crawl: Crawl | None = None,
    role: Role = "referee",
    now: datetime | None = None,
) -> Odds:
    """The odds of a line in a crawl, which is left as it was. With no crawl, at the start of one.

    `rules` and `dungeon` are those of that new crawl.
    """
    played, viewer = crawl or Crawl.new(rules, dungeon=dungeon, seed=0), viewer_of(role)
    orders = orders_of(line_for_crawl(played, line, viewer))
    focus, supposed = focus_of(orders), []
    try:
        with locked_game(played) as game:
            if crawl is None:
                where = "no map" if dungeon is None else "seed 0"
                supposed.append(f"The crawl has just begun, with {where} and the ready-made party.")
                if not game.state.encounter and any(order.when == "encounter" for order in orders):
                    encounter, words = _encounter_for(orders)
                    EncounterBegan(encounter).apply(game.state)
                    supposed.append(words)
            position = position_of(game, orders, viewer, with_zone(now))
            try:
                found = enumerated(position, orders, focus, BUDGET)
            except OutOfReach:
                found = sampled(position, orders, focus, BUDGET, SAMPLES)
    except Refused as refusal:
        raise told_to(viewer, refusal) from None
    chances = dict.fromkeys((*focus.aims, "encounter"), Fraction(0)) | found.chances
    outcomes = {name: chances[name] for name in sorted(chances, key=_place_in_report)}
    assumptions = (*supposed, *_assumptions(position, orders, focus.aims, found))
    return Odds(" ".join(line.split()), position.rules.name, outcomes, assumptions, found.samples)


def _encounter_for(orders: Sequence[Order]) -> tuple[Encounter, str]:
    temper: Temper = "unsure" if any(isinstance(order, Talk) for order in orders) else "hostile"
    group = replace(_STRANGERS, stance=temper, temper=temper)
    return Encounter(group), f"It has met {group.number} {temper} monsters of level {group.level}. Nobody is surprised."


def _place_in_report(name: str) -> tuple[int, int]:
    return (list(MEANINGS).index(name), 0) if name in MEANINGS else (-1, int(name.removeprefix("total ")))


def _assumptions(position: Position, orders: Sequence[Order], aims: Sequence[str], found: Chances) -> Iterator[str]:
    rules, state = position.rules, position.state
    if not position.viewer.referee:
        unsure = "" if rules.encounters.in_the_open else ", and is at any point between two checks"
        yield f"Only what players know counts. The party is not hunted{unsure}."
        yield "An untried door is as the line takes it, a known trap is ordinary, and nothing else lies in wait."
        if isinstance(orders[0], Use):
            yield "Players do not know what a feature does, so its effects are left out."
        if isinstance(orders[0], Go):
            yield "A way that the party has not walked takes a turn, and all ground is safe."
        if rules.light.veiled:
            yield "The lights that are burning last."
    if {"found", "heard"} & set(aims) and not (position.viewer.referee and position.atlas.charted(state.site.room)):
        yield "Where the party first looks or listens, there is something to find or hear."
    if not all(map(rules.sheet.holds, state.party.living())):
        yield "Harm to those whose sheets are on paper is not counted."
    if isinstance(orders[0], Flee) and "caught" in found.chances:
        yield "The round of blows that follows being caught is not counted."
    yield "The line stops where it would in play, as at an encounter, a sign or a question."
    asked = " ".join(f'"{question}"' for question in found.questions[:_QUESTIONS_SHOWN])
    yield f"Every question is answered yes, as in {asked}" if asked else "Any question would be answered yes."
    ending = ", and the session does not end" if state.table.session_ends else ""
    yield f"A turn takes {count(rules.turn.minutes, 'real minute')}{ending}."
