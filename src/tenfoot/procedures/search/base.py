"""What every mechanic of searching can do."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tenfoot.model.dungeon import Feature
from tenfoot.model.events.notices.exploring import TellOffered, TooDark, TrapStillSet
from tenfoot.model.events.notices.party import LuckyFind
from tenfoot.model.events.places import Found, Searched
from tenfoot.model.orders import Examine, Inspect, Search
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import ALWAYS, Check
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving, Doing
from tenfoot.procedures.core.settings import Mechanic
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import SIDES, exit_named
from tenfoot.procedures.effects import handling
from tenfoot.procedures.referee import solo
from tenfoot.procedures.search.hidden import find_nothing, hidden_here
from tenfoot.words import sentence

S = TypeVar("S", bound=Search)
_RESULTS = (Found, LuckyFind, TooDark, TrapStillSet)
"""The events after which a search has no need to say that it found nothing."""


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

    def of_things(self) -> Check:
        """The roll to search a chest or a door."""
        return ALWAYS

    def of_walls(self) -> tuple[Check, bool]:
        """The roll to search a wall, and whether it covers only 10 feet."""
        return ALWAYS, False

    def examine(self, ctx: Context, order: Examine) -> Search | None:
        """Looking at a lock or a feature is free, and so is a curio in solo play. Anything else is a search."""
        one = handling.in_sight(ctx, order.target)
        if one and (isinstance(one.thing, Feature) or solo.study(ctx, order.target)):
            handling.examine(ctx, one, choose(ctx, order.who), told=not isinstance(one.thing, Feature))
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
        # Nobody sees a tell unasked here, so the referee is given each to read out.
        if arriving and ctx.describes:
            for thing in hidden_here(ctx):
                if thing.tell and not ctx.solo:
                    ctx.hint(TellOffered(sentence(thing.tell), thing.kind, thing.name), "tell", thing.id, of_site=True)
        return False


def on_arriving(ctx: Context, moment: Arriving) -> None:
    ctx.rules.search.notice(ctx, arriving=True, hurried=moment.rushing)


def search(ctx: Context, order: Search) -> Search | None:
    return _with_effects(ctx, order, ctx.rules.search.search)


def examine(ctx: Context, order: Examine) -> Search | None:
    return _with_effects(ctx, order, ctx.rules.search.examine)


def _with_effects(ctx: Context, order: S, carry_out: Callable[[Context, S], Search | None]) -> Search | None:
    busy = ctx.busy
    left = _with_things_effects(ctx, order, carry_out) if order.target else carry_out(ctx, order)
    if ctx.rules.triggers and ctx.busy != busy:
        ctx.happen(Doing("search", ctx.state.by_id(ctx.busy[-1]) or ctx.state.party.stand_in))
    return left


def _with_things_effects(ctx: Context, order: S, carry_out: Callable[[Context, S], Search | None]) -> Search | None:
    """A thing that is searched has its effects, however the search's own roll fell."""
    one = handling.in_sight(ctx, order.target)
    if one is None:
        return carry_out(ctx, _towards_a_side(ctx, order))
    before, ctx.searching_thing = len(ctx.events), True
    left = carry_out(ctx, _towards_a_side(ctx, order))
    ctx.searching_thing = False
    if searched := next((event for event in ctx.events[before:] if isinstance(event, Searched)), None):
        handling.search(ctx, one, ctx.state.someone(searched.who))
        if ctx.charted and not any(isinstance(event, _RESULTS) for event in ctx.events[before:]):
            find_nothing(ctx)
    return left


def _towards_a_side(ctx: Context, order: S) -> S:
    """A side where the party knows of no exit, as in "search down", is searched for a secret one."""
    side = SIDES.get(order.target.lower())
    if side and order.aim in ("", "secrets") and not exit_named(ctx, side):
        return replace(order, target="", aim="secrets", wall=side)
    return order
