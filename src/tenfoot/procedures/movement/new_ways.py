"""Ways between rooms that only the referee's book has. One is added when the party first takes it."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit, is_container, is_unmapped
from tenfoot.model.dungeon import Passage
from tenfoot.model.measuring import measured
from tenfoot.model.orders import Go, Reveal
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors.exits import add_exit, exit_by_id
from tenfoot.procedures.movement.routes import is_joined_to, known_route


def needs_new_way(ctx: Context, order: Go, room: str) -> bool:
    """Whether going to the room means a way that is not yet entered. It refuses where that is in doubt."""
    state = ctx.state
    if room == state.site.room:
        return False
    if order.new_way:
        _must_allow_new_way(ctx)
        return True
    if ctx.charted:
        return False
    if not (ctx.atlas.dungeon.partial and ctx.referee):
        return not ctx.atlas.passages(state, room)
    if known_route(ctx, room):
        return room not in state.site.visited and _door_just_opened(ctx) is not None
    anyway = Go(room, order.running, to_room=True, new_way=True)
    for way in ctx.atlas.exits(state, state.site.room):
        if not way.known and way.passage.beyond(state.site.room) == room:
            reason = "Only a secret door is known to lead there, and the party has not found it."
            raise Refused(reason, code="no_route", remedies=[Reveal(way.name), anyway])
    if is_joined_to(ctx, room) and not _door_just_opened(ctx):
        raise Refused(
            "The way there lies through rooms that the party has not seen.", code="no_route", remedies=[anyway]
        )
    return True


def add_way_to(ctx: Context, room: str) -> Exit:
    """If a door to nowhere has just been opened, that is the way."""
    here, there = ctx.room, ctx.atlas.room(ctx.state, room)
    door = _door_just_opened(ctx) if ctx.atlas.dungeon.partial else None
    if door:
        way = replace(door.passage, end=room, open=True, locked=False, stuck=None, barred="")
    else:
        way = Passage(here.id, room, kind="opening")
    if there.level != here.level and ctx.atlas.dungeon.partial:
        way = replace(way, kind=way.kind if door else "stairs", side="down" if there.level > here.level else "up")
    elif not way.side:
        way = measured(way, here, there, ctx.atlas.dungeon.picture_of(here.level))
    return add_exit(ctx, way, replaces=door.passage.id if door else "")


def _door_just_opened(ctx: Context) -> Exit | None:
    site = ctx.state.site
    door = exit_by_id(ctx, site.last_door)
    if door is None or is_container(door.name) or not site.door(door.passage).open:
        return None
    return door if is_unmapped(door.passage.end) and door.passage.end not in site.visited else None


def _must_allow_new_way(ctx: Context) -> None:
    if not ctx.referee:
        raise Refused("Only the referee can say that there is another way.", code="referee_only")
    if ctx.charted:
        raise Refused("The map has every way out of this room. Add a door first.", code="on_the_map")
