"""A proposed restocking: what of it is still due, changing it, and carrying it out."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.events.notices.sites import NothingToRestock
from tenfoot.model.events.places import RoomWritten
from tenfoot.model.events.sites import Restocked, RestockingProposed, RoomRefilled
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.orders import (
    ChangeRefill,
    DeclineRestocking,
    Duration,
    LeaveDoorOpen,
    Restock,
    RestockAndReturn,
    Return,
)
from tenfoot.model.state import Door, Refill, Restocking
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.effects.on_dungeon import move_door_unseen
from tenfoot.procedures.encounters.lairs import left_in
from tenfoot.procedures.movement import outside
from tenfoot.procedures.movement.routes import room_named, room_tapped
from tenfoot.procedures.referee.editing import occupants_called
from tenfoot.procedures.senses import cues, noise


def cleared_rooms(now: Situation) -> list[Room]:
    """Those whose occupants are all gone, whether they were met at home or abroad."""
    state = now.state
    rooms = (now.atlas.room(state, room) for room in now.atlas.room_ids(state))
    return [room for room in rooms if now.atlas.awake(state, room) and _is_vacant(now, room)]


def could_shut(now: Situation, way: Passage) -> bool:
    door = now.state.site.door(way)
    return way.kind == "door" and door.open and not (way.open or door.spiked or door.broken)


def due(now: Situation) -> Restocking:
    """The proposal, without any row that play or an edit has overtaken."""
    state, atlas = now.state, now.atlas
    if (proposed := state.site.restocking) is None:
        return Restocking()
    known = atlas.room_ids(state)
    return Restocking(
        tuple(row for row in proposed.rooms if row.room in known and _is_vacant(now, atlas.room(state, row.room))),
        tuple(row for row in proposed.doors if (way := atlas.passage(state, row.passage)) and could_shut(now, way)),
    )


def accept(ctx: Context, order: Restock) -> None:
    """Nothing changes in the party's own room. Its rows wait until the party has moved on."""
    if not (proposed := due(ctx)):
        ctx.tell_referee(NothingToRestock())
        return
    here = "" if ctx.state.party.outside else ctx.state.site.room
    beside = {way.id for way in ctx.atlas.passages(ctx.state, here)}
    rooms = tuple(row for row in proposed.rooms if row.room != here)
    carry_out(ctx, Restocking(rooms, tuple(row for row in proposed.doors if row.passage not in beside)))


def accept_and_return(ctx: Context, order: RestockAndReturn) -> None:
    if due(ctx):
        accept(ctx, Restock())
    outside.come_back(ctx, Return(Duration()))


def carry_out(ctx: Context, accepted: Restocking) -> None:
    proposed = due(ctx)
    for refill in accepted.rooms:
        _refill(ctx, refill)
    for shutting in accepted.doors:
        if way := ctx.atlas.passage(ctx.state, shutting.passage):
            move_door_unseen(ctx, way, Door())
    rooms = tuple(row for row in proposed.rooms if row not in accepted.rooms)
    ctx.emit(Restocked(accepted, Restocking(rooms, tuple(row for row in proposed.doors if row not in accepted.doors))))


def change_refill(ctx: Context, order: ChangeRefill) -> None:
    proposed = due(ctx)
    room_id = room_tapped(ctx, order.room) if order.by_id else room_named(ctx, order.room)
    if room_id is None:
        raise Refused(f'There is no room "{order.room}".', code="unknown_name")
    room, rows = ctx.atlas.room(ctx.state, room_id), {row.room: row for row in proposed.rooms}
    title = ctx.atlas.title(ctx.state, room)
    if not (order.groups or room_id in rows):
        raise Refused(f"Nothing is proposed for {title}.", code="nothing_there")
    if not _is_vacant(ctx, room):
        raise Refused(f"There are monsters in {title} already.", code="already_so")
    if order.groups:
        rows[room_id] = Refill(room_id, title, tuple(occupants_called(ctx, called) for called in order.groups))
    else:
        del rows[room_id]
    ctx.emit(RestockingProposed(replace(proposed, rooms=tuple(rows.values()))))


def leave_door_open(ctx: Context, order: LeaveDoorOpen) -> None:
    proposed, typed = due(ctx), order.door.casefold()
    names = (typed, " to ".join(reversed(typed.split(" to "))))
    kept = tuple(
        row for row in proposed.doors if typed and row.passage != order.door and row.between.casefold() not in names
    )
    if kept == proposed.doors:
        typing = 'Name it by its rooms, as in "restock without door 3 to 4".'
        raise Refused("The proposal shuts no such door.", code="unknown_name", typing=typing)
    ctx.emit(RestockingProposed(replace(proposed, doors=kept)))


def decline(ctx: Context, order: DeclineRestocking) -> None:
    if due(ctx):
        ctx.emit(RestockingProposed(Restocking()))
    else:
        ctx.tell_referee(NothingToRestock())


def _is_vacant(now: Situation, room: Room) -> bool:
    if room.id in now.state.site.occupants:
        return not now.atlas.occupied(now.state, room)
    return all(left_in(now, room.id, nth) == 0 for nth in now.atlas.awake(now.state, room))


def _refill(ctx: Context, refill: Refill) -> None:
    """Any who still sleep there stay."""
    state, room = ctx.state, ctx.atlas.room(ctx.state, refill.room)
    awake = ctx.atlas.awake(state, room)
    sleepers = [group for nth, group in enumerate(room.groups) if nth not in awake]
    ctx.emit(RoomWritten(room.with_groups(*refill.groups[: MAX_GROUPS - len(sleepers)], *sleepers)))
    heard = (mark.key(state, [room.id]) for mark in (noise.ALERTED, noise.OVERHEARD, cues.STIRRING))
    ctx.emit(RoomRefilled(room.id, len(room.groups), tuple(heard)))
