"""Which encounter table serves a place."""

from tenfoot.errors import Refused
from tenfoot.model.dungeon import Room
from tenfoot.model.events.notices.encounters import TableNotRolled
from tenfoot.model.events.table import TableChosen
from tenfoot.model.marks import is_overland
from tenfoot.model.orders import UseTable
from tenfoot.model.tables import Linked
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters.road_table import ROAD, STOCK_ROAD_TABLE
from tenfoot.procedures.movement.routes import room_named

STOCK_TABLE = "wandering"


def table_here(ctx: Context) -> Linked | None:
    """The referee's choice for the narrowest place, or else the dungeon's own, or else the rules' fallback."""
    fallback = "stock" if ctx.solo else ctx.rules.meeting.table
    if fallback == "own":
        return None
    found = _table_of_road(ctx) if is_overland(ctx.state) else table_of_room(ctx, ctx.room)
    return found or (stock_table_here(ctx) if fallback == "stock" else None)


def table_of_level(ctx: Context, level: int) -> Linked | None:
    return table_of_room(ctx, Room("", level=level))


def table_of_room(now: Situation, room: Room) -> Linked | None:
    tables, atlas = now.state.site.tables, now.atlas
    for place in (f"room {room.id}", f"level {room.level}", "") if tables else ():
        if place in tables:
            return tables[place]
    if atlas.table:
        return atlas.table
    local = atlas.dungeon.tables.get((room.table or atlas.level(room).table or atlas.dungeon.table).lower())
    return Linked(local, atlas.dungeon.tables) if local else None


def _table_of_road(ctx: Context) -> Linked | None:
    """Between dungeons no table of theirs applies. Round about one, the referee's own for it serves."""
    state = ctx.state
    return state.table.road or (None if state.journey else state.site.tables.get("", ctx.atlas.table))


def stock_table(ctx: Context) -> Linked:
    return Linked(ctx.rules.tables[STOCK_TABLE], ctx.rules.tables)


def stock_table_here(ctx: Context) -> Linked:
    if is_overland(ctx.state):
        return Linked(ctx.rules.tables.get(ROAD, STOCK_ROAD_TABLE), ctx.rules.tables)
    return stock_table(ctx)


def use_table(ctx: Context, order: UseTable) -> None:
    place = _place(ctx, order)
    chosen = ctx.state.table.road if place == ROAD else ctx.state.site.tables.get(place)
    if not (order.table or chosen):
        raise Refused(f"No table has been chosen for {place or 'the whole crawl'}.", code="nothing_there")
    ctx.emit(TableChosen(place, order.table))
    if order.table and ctx.rules.meeting.table == "own" and not ctx.solo:
        ctx.tell_referee(TableNotRolled())


def _place(ctx: Context, order: UseTable) -> str:
    if order.place == "level":
        return f"level {ctx.room.level if order.level is None else order.level}"
    if order.place != "room":
        return order.place
    room = room_named(ctx, order.room) if order.room else ctx.state.site.room
    if room is None:
        raise Refused(f'There is no room "{order.room}".', code="unknown_name")
    return f"room {room}"
