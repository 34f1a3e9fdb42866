"""Setting out, leaving the dungeon, and coming back."""

from collections.abc import Iterable

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.clock import PartyLeft, PartyReturned
from tenfoot.model.events.notices.exploring import HowToReturn, WalkSkipped
from tenfoot.model.events.notices.party import SuppliesOffered
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.party import BeganOnPaper
from tenfoot.model.orders import Douse, Duration, Go, Leave, Return, SetSolo
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import ComingOut, GoingIn, GoneIn, TimePassedOutside
from tenfoot.procedures.doors.exits import add_passage
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.arrival import enter, follow_moves, pass_through
from tenfoot.procedures.movement.routes import room_named, room_tapped
from tenfoot.procedures.party import belongings
from tenfoot.procedures.referee.solo import set_solo
from tenfoot.procedures.time import clock, light
from tenfoot.procedures.town import days, haul, kits


def set_out(ctx: Context, party: Iterable[Character], *, solo: bool) -> None:
    """Begin a crawl."""
    if solo:
        set_solo(ctx, SetSolo(True))
    for character in party:
        belongings.join(ctx, character)
    if not any(one.figures or one.gear for one in ctx.state.party.members):
        ctx.emit(BeganOnPaper())
    introduce(ctx)
    go_in(ctx, ctx.atlas.start)
    if not ctx.state.party.anyone_alive():
        clock.end_in_a_wipe(ctx)


def introduce(ctx: Context) -> None:
    """The party has come to a dungeon for the first time."""
    if hook := ctx.atlas.dungeon.hook:
        ctx.read_out(Said(hook))
    if ctx.atlas.dungeon.story:
        ctx.tell_referee(Said(ctx.atlas.dungeon.story))


def leave(ctx: Context, order: Leave) -> None:
    if not ctx.referee:
        raise Refused("The party has to walk.", code="referee_only", remedies=[Go("out")])
    if ctx.state.site.room != ctx.atlas.start and not _ways_outside(ctx, ctx.state.site.room):
        ctx.tell_referee(WalkSkipped())
    step_outside(ctx)


def walk_outside(ctx: Context, way: Exit | None) -> None:
    """Go out, unless going through the way out kills the party or sends it somewhere else."""
    if way:
        pass_through(ctx, way)
    if ctx.state.party.anyone_alive() and not ctx.moving_to:
        step_outside(ctx)


def step_outside(ctx: Context) -> None:
    running.shake_off(ctx)
    ctx.emit(PartyLeft())
    haul.count(ctx)
    for flame in list(ctx.state.party.lights):
        if flame.lit and not flame.magical:
            light.douse(ctx, Douse(flame.name))
    ctx.happen(ComingOut())
    ctx.hint(HowToReturn(), "return")


def come_back(ctx: Context, order: Return) -> None:
    state, minutes = ctx.state, order.span.in_minutes(ctx.rules.turn.minutes)
    way_in = _way_in(ctx, order.room) if order.room else None
    days.pass_time(ctx, minutes)
    ctx.emit(PartyReturned(minutes, first=not state.site.visited))
    ctx.happen(TimePassedOutside(minutes))
    ctx.mark(kits.RETURNED, to=state.turn + 1)
    if short := kits.wants(ctx, state.party.living()):
        ctx.tell_referee(SuppliesOffered(tuple((want.who.name, want.gear, want.number) for want in short)))
    if way_in and way_in != ctx.atlas.start and not _ways_outside(ctx, way_in):
        add_passage(ctx, Passage(way_in, OUTSIDE, kind="opening"))
    last = state.site.room
    go_in(ctx, way_in or (last if any(not way.one_way for way in _ways_outside(ctx, last)) else ctx.atlas.start))


def _way_in(ctx: Context, typed: str) -> str:
    """Where the book has more than is entered, any room may have a way in."""
    if not ctx.referee:
        raise Refused("Only the referee can choose another way in.", code="referee_only")
    if (room := room_tapped(ctx, typed) or room_named(ctx, typed)) is None:
        raise Refused(f'There is no room "{typed}".', code="unknown_name")
    has_one = room == ctx.atlas.start or any(not way.one_way for way in _ways_outside(ctx, room))
    if ctx.atlas.charted(room) and not has_one:
        raise Refused("That room has no way in from outside.", code="no_route", remedies=[Return(Duration())])
    return room


def _ways_outside(ctx: Context, room: str) -> list[Passage]:
    return [way for way in ctx.atlas.passages(ctx.state, room) if OUTSIDE in (way.start, way.end)]


def go_in(ctx: Context, room: str) -> None:
    ctx.happen(GoingIn())
    light.set_out(ctx)
    exits = ctx.atlas.known_exits(ctx.state, room)
    enter(ctx, room, next((way for way in exits if way.passage.beyond(room) == OUTSIDE), None))
    if ctx.state.party.anyone_alive():
        ctx.happen(GoneIn())
    follow_moves(ctx)
