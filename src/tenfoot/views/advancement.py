"""What each character has gained since the party last went in, for the town screen."""

from msgspec import Struct

from tenfoot.knowledge.facts import plain
from tenfoot.model.party import Character
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.advancement.awards import earners
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.wording.advancement import rises_in_words


class LevelsRow(Struct, frozen=True):
    name: str
    level: int
    xp: int
    gained: int
    capped: bool
    level_from: int
    """The experience at which their present level began."""
    next_level_at: int | None
    rose: bool
    rises: list[str]


class LevelsView(Struct, frozen=True):
    for_treasure: int
    for_monsters: int
    rows: list[LevelsRow]


class TicksRow(Struct, frozen=True):
    name: str
    ticks: dict[str, bool]
    """Each ticked skill, and whether it will be tried."""
    unticked: list[str]
    rises: list[str]


def levels_of(now: Situation) -> LevelsView | None:
    """None where nobody's experience is kept here."""
    earnings, rows = now.state.party.earnings, [_levels_row(now, one) for one in earners(now)]
    return LevelsView(earnings.for_treasure, earnings.for_monsters, rows) if rows else None


def ticks_of(now: Situation) -> list[TicksRow]:
    """A row for everyone who could earn a tick."""
    rules, rows = now.rules, []
    if not rules.experience.gives_ticks(rules.sheet):
        return []
    for one in now.state.party.living():
        if one.skills and rules.sheet.holds(one):
            unticked = [skill for skill in one.skills if skill not in one.ticks]
            rows.append(TicksRow(one.name, ticks.to_be_tried(rules, one), unticked, _rises(now, one)))
    return rows


def _levels_row(now: Situation, one: Character) -> LevelsRow:
    rule, earned = now.rules.experience, now.state.party.earnings.of(one.id)
    return LevelsRow(
        name=one.name,
        level=one.level,
        xp=rule.xp_of(one),
        gained=earned.xp,
        capped=earned.capped,
        level_from=rule.needed(one, one.level) or 0,
        next_level_at=rule.needed(one, one.level + 1),
        rose=bool(earned.rises),
        rises=_rises(now, one),
    )


def _rises(now: Situation, one: Character) -> list[str]:
    return rises_in_words(plain(now.state.party.earnings.of(one.id).rises))
