"""Saying of a room, door, trap, thing or lair, during play, whatever a dungeon file could."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import SetTrap
from tenfoot.model.dungeon import Describable, Item, Occupants, Passage, Room, Trap
from tenfoot.model.events.places import Addition, PassageWritten, RoomWritten
from tenfoot.model.orders import Describe, Rewrite
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors.exits import exit_named, no_such_exit
from tenfoot.procedures.encounters.occupants import is_of
from tenfoot.procedures.movement.routes import room_named
from tenfoot.procedures.traps.disarming import by_full_name
from tenfoot.words import require, singular

T = TypeVar("T")


def part_meant(ctx: Context, order: Describe) -> Describable:
    match order.part:
        case "room":
            return _room(ctx, order)
        case "monsters":
            room, nth = _group(ctx, order)
            return room.groups[nth]
        case "door":
            return _passage(ctx, order)
        case "thing":
            return _item(ctx, order)
        case "trap":
            trap = _trap(ctx, order).trap
            # A stock trap's harm is copied, so that a change to one part of it keeps the rest.
            return replace(trap, stock="", effect=ctx.rules.traps.effect(trap)) if trap.stock else trap


def rewrite(ctx: Context, order: Rewrite) -> None:
    asked, revised = order.asked, order.revised
    told = Addition("detail", asked.key, asked.part, asked.value)
    match revised:
        case Room():
            if revised.id in ctx.atlas.rooms and asked.key.lower() in ("level", "size", "kind"):
                raise Refused(f"The map gives this room's {asked.key}.", code="on_the_map")
            ctx.emit(RoomWritten(revised, added=told))
        case Occupants():
            _rewrite_group(ctx, *_group(ctx, asked), revised, told)
        case Passage():
            ctx.emit(PassageWritten(revised, added=told))
        case Item():
            ctx.emit(RoomWritten(_with_item(ctx.room, _item(ctx, asked), revised), added=told))
        case Trap():
            _rewrite_trap(ctx, _trap(ctx, asked), revised, told)


def _rewrite_group(ctx: Context, room: Room, nth: int, group: Occupants, told: Addition) -> None:
    ctx.emit(RoomWritten(room.with_groups(*room.groups[:nth], group, *room.groups[nth + 1 :]), added=told))


def _rewrite_trap(ctx: Context, old: SetTrap, trap: Trap, told: Addition) -> None:
    room = ctx.room
    if item := ctx.atlas.items(ctx.state, room).get(old.guards):
        ctx.emit(RoomWritten(_with_item(room, item, replace(item, trap=trap)), added=told))
    elif passage := ctx.atlas.passage(ctx.state, old.guards):
        ctx.emit(PassageWritten(replace(passage, trap=trap), added=told))
    else:
        traps = tuple(trap if one is old.trap else one for one in room.traps)
        ctx.emit(RoomWritten(replace(room, traps=traps), added=told))


def _with_item(room: Room, old: Item, new: Item) -> Room:
    return replace(room, items=tuple(new if one is old else one for one in room.items))


def _room(ctx: Context, order: Describe) -> Room:
    room = room_named(ctx, order.target) if order.target else ctx.state.site.room
    if room is None:
        raise Refused(f'There is no room "{order.target}".', code="unknown_name")
    return ctx.atlas.room(ctx.state, room)


def _group(ctx: Context, order: Describe) -> tuple[Room, int]:
    """A room and the place of one of its groups, from "7", "werewolf" or "werewolf in 7". By default, its first."""
    monster, _, where = order.target.rpartition(" in ")
    if not monster and any(is_of(group, where) for group in ctx.room.groups if where):
        monster, where = where, ""
    room = _room(ctx, replace(order, target=where))
    if not room.groups:
        raise Refused("That room has no monsters. Add some first.", code="nothing_there")
    places = {group.monster: (nth,) for nth, group in reversed(list(enumerate(room.groups)))}
    return room, require(singular(monster), places, "monster")[0] if monster else 0


def _passage(ctx: Context, order: Describe) -> Passage:
    way = exit_named(ctx, order.target or "door", secret_too=True)
    if way is None:
        raise no_such_exit(ctx, order.target or "door")
    return way.passage


def _item(ctx: Context, order: Describe) -> Item:
    return _the_one(order, {item.name: item for item in ctx.atlas.items(ctx.state, ctx.room).values()})


def _trap(ctx: Context, order: Describe) -> SetTrap:
    gone = ctx.state.site.gone
    live = [
        one for one, _ in ctx.atlas.traps_ever(ctx.state, ctx.room) if one.id not in gone and one.guards not in gone
    ]
    return _the_one(order, by_full_name(ctx.atlas, ctx.state, live))


def _the_one(order: Describe, named: Mapping[str, T]) -> T:
    if not named:
        raise Refused(f"This room has no {order.part}. Add one first.", code="nothing_there")
    return (
        next(iter(named.values())) if len(named) == 1 and not order.target else require(order.target, named, order.part)
    )
