"""Which encounter table serves a place."""

from tenfoot.errors import Refused
from tenfoot.model.events.notices.encounters import TableNotRolled
from tenfoot.model.events.table import TableChosen
from tenfoot.model.orders import UseTable
from tenfoot.model.tables import Linked
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.movement.routes import room_named

STOCK_TABLE = "wandering"


def table_here(ctx: Context) -> Linked | None:
    """The referee's choice for the narrowest place, or else the dungeon's own, or else the rules' fallback."""
    state, atlas, room = ctx.state, ctx.atlas, ctx.room
    fallback = "stock" if state.table.solo else ctx.rules.meeting.table
    if fallback == "own":
        return None
    places = [""] if state.party.outside else [f"room {room.id}", f"level {room.level}", ""]
    if chosen := next((state.site.tables[place] for place in places if place in state.site.tables), atlas.table):
        return chosen
    name = room.table or atlas.level(room).table or atlas.dungeon.table
    if not state.party.outside and (local := atlas.dungeon.tables.get(name.lower())):
        return Linked(local, atlas.dungeon.tables)
    return stock_table(ctx) if fallback == "stock" else None


def stock_table(ctx: Context) -> Linked:
    return Linked(ctx.rules.tables[STOCK_TABLE], ctx.rules.tables)


def use_table(ctx: Context, order: UseTable) -> None:
    place = _place(ctx, order)
    if order.table is None and place not in ctx.state.site.tables:
        raise Refused(f"No table has been chosen for {place or 'the whole crawl'}.", code="nothing_there")
    ctx.emit(TableChosen(place, order.table))
    if order.table and ctx.rules.meeting.table == "own" and not ctx.solo:
        ctx.tell_referee(TableNotRolled())


def _place(ctx: Context, order: UseTable) -> str:
    if order.place == "level":
        return f"level {ctx.room.level if order.level is None else order.level}"
    if not order.place:
        return ""
    room = room_named(ctx, order.room) if order.room else ctx.state.site.room
    if room is None:
        raise Refused(f'There is no room "{order.room}".', code="unknown_name")
    return f"room {room}"
