"""Makes a party of a given level, by the rules' own advancement."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, cycle

from tenfoot.dice.sources import Request, Seeded, Throw
from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.monsters import MAX_LEVEL
from tenfoot.model.party import Character
from tenfoot.model.state import PartyState, State
from tenfoot.model.viewer import REFEREE
from tenfoot.playtest.sweep import check_size
from tenfoot.procedures.advancement.levels import bring_to
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.ruleset import Ruleset

Levels = int | str | Iterable[int] | None
"""One level, several, or text such as "1..5" or "1,3,5". None leaves the party as it is."""

_ONE_OR_A_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:(?:\.\.|-)\s*([0-9]{1,9})\s*(?::\s*([1-9][0-9]{0,8})\s*)?)?")
_USAGE = "Give a level as a number, a range or a list, such as 3, 1..5 or 1,3,5."


class _MeanRolls(Seeded):
    """Every roll is its mean, rounded up and down by turns. One unlucky hit die would otherwise be in every delve."""

    def __init__(self) -> None:
        super().__init__(0)
        self._halves = cycle((1, 0))

    def roll(self, request: Request) -> Throw:
        return Throw((sum(request.dice.bounds()) + next(self._halves)) // 2)


def read_levels(levels: Levels) -> Sequence[int | None]:
    if levels is None:
        return [None]
    if isinstance(levels, int):
        levels = [levels]
    elif isinstance(levels, str):
        levels = chain.from_iterable(map(_span, levels.split(",")))
    chosen: dict[int, None] = {}
    for level in levels:
        if not 1 <= level <= MAX_LEVEL:
            raise Refused(f"A level is from 1 to {MAX_LEVEL}.", code="out_of_range")
        chosen[level] = None
    if not chosen:
        raise Refused(f"{_USAGE} Put the lower level first.", code="not_understood")
    check_size(len(chosen))
    return list(chosen)


def _span(typed: str) -> range:
    if not (span := _ONE_OR_A_RANGE.fullmatch(typed)):
        raise Refused(_USAGE, code="not_understood")
    return range(int(span[1]), int(span[2] or span[1]) + 1, int(span[3] or 1))


def party_at(level: int, party: Sequence[Character], rules: Ruleset, name: str) -> tuple[Character, ...]:
    """Hirelings stay as they are. `name` is what to call the rules if they have no levels."""
    if not rules.sheet.has_levels:
        raise Refused(
            f"Characters have no levels under {name}. Leave out the level, or give a stronger or weaker party file.",
            code="not_in_rules",
        )
    members = [one.copy() for one in party]
    for one in members:
        if not one.hireling:
            one.id, state = 1, State(party=PartyState([one]))
            bring_to(Context(state, Atlas(Dungeon()), rules, REFEREE, _MeanRolls()), one, level)
    for one, before in zip(members, party, strict=True):
        one.id = before.id
    return tuple(members)
