"""What every mechanic of searching can do."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.model.orders import Examine, Inspect, Search
from tenfoot.procedures.core.checks import ALWAYS, Check
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving
from tenfoot.procedures.core.settings import Mechanic
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors import opening
from tenfoot.procedures.referee import solo


class WayToSearch(NamedTuple):
    order: Search
    title: str
    check: Check


class Searching(Mechanic, frozen=True):
    @abstractmethod
    def search(self, ctx: Context, order: Search) -> Search | None:
        """Search for a turn, and give what is left of the order."""

    def of_room(self) -> Iterable[WayToSearch]:
        """The ways to search a room."""
        return [WayToSearch(Search(), "Look closely", ALWAYS)]

    def thorough(self) -> tuple[Search, ...]:
        """The searches that between them look for everything. One that names a wall is wanted for each wall."""
        return tuple(way.order for way in self.of_room())

    def searches_things_apart(self) -> bool:
        """Whether a chest or a door has a search of its own, which no search of the room includes."""
        return False

    def spoiled_by_haste(self) -> bool:
        """Whether a party that has come in at speed must slow down before it can find a door."""
        return False

    def of_things(self) -> tuple[Check, bool]:
        """The roll to search a chest or a door, and whether it takes a turn."""
        return ALWAYS, True

    def of_walls(self) -> tuple[Check, bool]:
        """The roll to search a wall, and whether it covers only 10 feet."""
        return ALWAYS, False

    def examine(self, ctx: Context, order: Examine) -> Search | None:
        """Looking at a lock is free, and so is a curio in solo play. Anything else is a search."""
        if solo.study(ctx, order.target):
            return None
        if "lock" not in order.target.lower().split():
            return self.search(ctx, order)
        opening.inspect(ctx, Inspect(order.target))
        return None

    def when_pursued(self) -> str:
        """What pursuit does to a search, if anything."""
        return ""

    def leads(self, now: Situation) -> list[str]:
        """What the party has noticed here, and not yet looked into."""
        return []

    def notice(self, ctx: Context, *, arriving: bool, hurried: bool = False) -> bool:
        """What the party sees without searching. Says whether it should stop and think."""
        return False


def on_arriving(ctx: Context, moment: Arriving) -> None:
    ctx.rules.search.notice(ctx, arriving=True, hurried=moment.rushing)
