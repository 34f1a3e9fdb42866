"""Adding rooms, doors, traps, treasure and monsters during play."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import room_title
from tenfoot.model.dungeon import OUTSIDE, Occupants, Passage, Room, Trap
from tenfoot.model.events.notices.exploring import RoomNowCalled
from tenfoot.model.events.places import Addition, PassageWritten, RoomNamed, RoomWritten
from tenfoot.model.monsters import MAX_GROUPS, Monster
from tenfoot.model.orders import (
    AddDoor,
    AddOccupants,
    AddRoom,
    AddTrap,
    AddTreasure,
    CalledGroup,
    Duration,
    NameRoom,
    Return,
    SetRoom,
)
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors.exits import add_exit, described, exit_named, labelled, must_shut
from tenfoot.procedures.encounters import occupants
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.calling import as_group
from tenfoot.procedures.movement.routes import room_named
from tenfoot.procedures.party import treasure
from tenfoot.procedures.traps.disarming import stock_named
from tenfoot.words import find, listing


def name_room(ctx: Context, order: NameRoom) -> None:
    """Either the number or the name may be left as it was."""
    site, number = ctx.state.site, order.number
    if ctx.state.party.outside or ctx.charted:
        raise Refused("Only a room that is off the map can be named, and the party must be in it.", code="on_the_map")
    if number and room_named(ctx, number) not in (None, site.room):
        raise Refused(
            f"There is a room {number} already. Is the party back in it?",
            code="name_taken",
            typing=f'If so, say "set room {number} instead".',
            remedies=[SetRoom(number, instead=True)],
        )
    old_number, old_name = site.called.get(site.room, ("", ""))
    ctx.emit(RoomNamed(site.room, number or old_number, order.name or old_name))
    ctx.tell_referee(RoomNowCalled(ctx.atlas.title(ctx.state, ctx.room)))


def add_room(ctx: Context, order: AddRoom) -> None:
    _must_be_inside(ctx)
    taken = {room.lower() for room in ctx.atlas.room_ids(ctx.state)}
    taken |= {number.lower() for number, _ in ctx.state.site.called.values() if number}
    number = order.number or next(str(n) for n in range(1, len(taken) + 2) if str(n) not in taken)
    if number.lower() in taken:
        raise Refused(f"There is a room {number} already. Choose another number.", code="name_taken")
    room = Room(number, order.name, level=ctx.room.level)
    ctx.emit(RoomWritten(room, added=Addition("room", room_title(room))))
    if order.side:
        way = Passage(ctx.state.site.room, number, order.side, kind="opening")
        add_exit(ctx, way, Addition("opening", order.side, number))


def add_door(ctx: Context, order: AddDoor) -> None:
    _must_be_inside(ctx)
    end = OUTSIDE if order.to.lower() == OUTSIDE else room_named(ctx, order.to) if order.to else ""
    if end is None or end == ctx.state.site.room:
        raise Refused(
            f'There is no other room "{order.to}". Add it first.',
            code="unknown_name",
            typing=f'Say "add room {order.to}".',
        )
    facts, name = described(ctx, order.door)
    passage = Passage(ctx.state.site.room, end, secret=order.secret, **facts, **labelled(name))
    add_exit(ctx, passage, Addition("door", f"{order.door} secret".strip() if order.secret else order.door))


def add_trap(ctx: Context, order: AddTrap) -> None:
    _must_be_inside(ctx)
    kind, room = stock_named(ctx, order.stock), ctx.room
    trap = Trap(order.name or kind, effect=ctx.rules.traps.stock[kind])
    if order.on is None:
        if any(trap.name.casefold() in (other.name.casefold(), other.id.casefold()) for other in room.traps):
            raise Refused(
                f"This room has had a trap called {trap.name}. Give this one another name.",
                code="name_taken",
                typing=f'Say "add trap {kind} as NAME".',
            )
        ctx.emit(RoomWritten(replace(room, traps=(*room.traps, trap)), added=Addition("trap", trap.name)))
        return
    guarded = order.on.words
    added = Addition("trap", trap.name, guarded)
    if item := find(guarded, {item.name: item for item in ctx.atlas.items(ctx.state, room).values()}):
        _must_be_untrapped(item.trap, guarded)
        items = tuple(replace(other, trap=trap) if other is item else other for other in room.items)
        ctx.emit(RoomWritten(replace(room, items=items), added=added))
    elif way := exit_named(ctx, guarded, secret_too=True):
        _must_be_untrapped(must_shut(way).passage.trap, guarded)
        ctx.emit(PassageWritten(replace(way.passage, trap=trap), added=added))
    else:
        treasure.place(ctx, replace(order.on.item, trap=trap), added)


def add_treasure(ctx: Context, order: AddTreasure) -> None:
    _must_be_inside(ctx)
    words = f"{order.treasure.words} hidden" if order.hidden else order.treasure.words
    treasure.place(ctx, replace(order.treasure.item, hidden=order.hidden), Addition("treasure", words))


def add_occupants(ctx: Context, order: AddOccupants) -> None:
    _must_be_inside(ctx)
    room_id = room_named(ctx, order.room)
    if room_id is None:
        raise Refused(
            f'There is no room "{order.room}".',
            code="unknown_name",
            typing=f'Say "add room {order.room}" first. For monsters here, say "encounter".',
            remedies=[AddRoom(order.room)] if order.room[:1].isdigit() else [],
        )
    room = ctx.atlas.room(ctx.state, room_id)
    if len(room.groups) + len(order.groups) > MAX_GROUPS:
        raise Refused(f"A room holds at most {MAX_GROUPS} groups.", code="out_of_range")
    words = listing(f"{called.number} {called.monster}" for called in order.groups)
    filled = room.with_groups(*room.groups, *(occupants_called(ctx, called) for called in order.groups))
    ctx.emit(RoomWritten(filled, added=Addition("monsters", words, order.room)))
    occupants.count_in(ctx, filled, range(len(room.groups), len(filled.groups)))


def occupants_called(ctx: Context, called: CalledGroup) -> Occupants:
    group = as_group(ctx, called)
    stats = replace(group.stats or Monster(), level=called.level) if called.level else group.stats
    name = look_up(ctx, group.monster).id or group.monster
    return Occupants(name, group.number, group.leader, group.faction, stats=stats)


def _must_be_inside(ctx: Context) -> None:
    if ctx.state.party.outside:
        raise Refused(
            "Things are added where the party stands, and it is outside.", code="outside", remedies=[Return(Duration())]
        )


def _must_be_untrapped(trap: Trap | None, name: str) -> None:
    if trap:
        raise Refused(f"The {name} has had a trap already, and can have only one.", code="already_so")
