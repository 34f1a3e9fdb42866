"""Ways between rooms that only the referee's book has. One is added when the party first takes it."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit, is_container, is_unmapped
from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.events.places import PassageWritten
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


def door_said_to_lead_to(ctx: Context, order: Go, room: str) -> Exit | None:
    """With no map, the door last tried may lead to a room that the party knows. Only the book says whether it does."""
    site = ctx.state.site
    if ctx.charted or ctx.atlas.dungeon.partial or not (ctx.referee and order.to_room) or room == site.room:
        return None
    door = exit_by_id(ctx, site.last_door)
    if door is None or is_container(door.name) or not _is_bare(ctx, door.passage.end, door.passage):
        return None
    held = site.door(door.passage)
    if door.passage.end in site.visited or (not held.open and (held.locked or held.stuck or held.barred)):
        return None
    asked, there = ctx.asked, ctx.atlas.title(ctx.state, ctx.atlas.room(ctx.state, room))
    leads_there = ctx.ask(f"Does {door.title} lead straight to {there}?")
    ctx.asked = asked  # This question only settles the route, so it is no reason to stop on the way.
    if not leads_there:
        return None
    ctx.emit(PassageWritten(replace(door.passage, end=room), instead_of=door.passage.end))
    return exit_by_id(ctx, door.passage.id)


def join_way_in_to(ctx: Context, room: str) -> Exit | None:
    """The new room that the party stands in is really this known one. Gives the way that it came by, if that moved."""
    site = ctx.state.site
    here, way = site.room, exit_by_id(ctx, site.came_by)
    if way is None or way.passage.end != here or room in (here, way.passage.start):
        return None
    if not _is_bare(ctx, here, way.passage):
        return None
    known = (old for old in ctx.atlas.passages(ctx.state, room) if old.beyond(room) == way.passage.start)
    old = next((old for old in known if old.id in site.walked and old.id in site.passages), None)
    if old and not (way.passage.shuts or way.passage.side or way.passage.name):  # Nothing says that it is another way.
        ctx.emit(PassageWritten(old, replaces=way.passage.id, instead_of=here))
        return replace(way, passage=old)
    ctx.emit(PassageWritten(replace(way.passage, end=room), instead_of=here))
    return way


def _is_bare(ctx: Context, room: str, way_in: Passage) -> bool:
    """Whether the room was made up for this passage, and nothing would be lost with it."""
    site = ctx.state.site
    if not is_unmapped(room) or room in site.called or site.occupants.get(room) or site.ways.get(room) != [way_in.id]:
        return False
    written = site.rooms.get(room)
    return written is None or written == Room(room, level=written.level)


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
