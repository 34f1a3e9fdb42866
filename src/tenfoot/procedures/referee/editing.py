"""Adding rooms, doors, traps, treasure and monsters during play."""

import re

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.atlas import room_title
from tenfoot.model.dungeon import OUTSIDE, Occupants, Passage, Room, Trap
from tenfoot.model.events.places import PassageWritten, RoomNamed, RoomWritten
from tenfoot.model.orders import Build, NameRoom
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors.exits import SIDES, add_exit, described, exit_named, labelled, must_shut
from tenfoot.procedures.movement.routes import room_named
from tenfoot.procedures.party import treasure
from tenfoot.procedures.traps.disarming import stock_named
from tenfoot.words import find, singular


def build(ctx: Context, order: Build) -> None:
    if ctx.state.party.outside:
        raise Refused('Things are added where the party stands. Say "return" first.')
    {"room": _room, "door": _door, "trap": _trap, "treasure": _treasure, "monster": _monster}[order.what](
        ctx, order.words
    )


def name_room(ctx: Context, order: NameRoom) -> None:
    """Read "12 Guard room": a number and a name, either of which may be left as it was."""
    state = ctx.state
    if state.party.outside or ctx.charted:
        raise Refused("Only a room that is off the map can be named, and the party must be in it.")
    first, _, rest = order.words.partition(" ")
    number, name = (first.rstrip(",.:"), rest) if re.match(r"[A-Za-z]?[0-9]", first) else ("", order.words)
    if number and room_named(ctx, number) not in (None, state.site.room):
        raise Refused(f'There is a room {number} already. If the party is back in it, say "set room {number}".')
    old_number, old_name = state.site.called.get(state.site.room, ("", ""))
    ctx.emit(RoomNamed(state.site.room, number or old_number, name or old_name))
    ctx.tell_referee(f"This is now {ctx.atlas.title(state, ctx.room)}.")


def _room(ctx: Context, words: str) -> None:
    """Read "7 north Guard room": a number, a side and a name, each of which may be left out."""
    parts = words.split()
    taken = {room.lower() for room in ctx.atlas.room_ids(ctx.state)}
    taken |= {number.lower() for number, _ in ctx.state.site.called.values() if number}
    free = next(str(n) for n in range(1, len(taken) + 2) if str(n) not in taken)
    number = parts.pop(0) if parts and parts[0][0].isdigit() else free
    sides = [part for part in (parts[:1] + parts[-1:]) if part.lower() in SIDES][:1]
    name = " ".join(part for part in parts if part not in sides)
    if number.lower() in taken:
        raise Refused(f"There is a room {number} already. Choose another number.")
    room = Room(number, name, level=ctx.room.level)
    ctx.emit(RoomWritten(room, room_title(room)))
    if sides:
        side = SIDES[sides[0].lower()]
        add_exit(ctx, Passage(ctx.state.site.room, number, side, kind="opening"), f"an opening {side} to room {number}")


def _door(ctx: Context, words: str) -> None:
    """Read "north locked secret to 7"."""
    words, _, beyond = f" {words}".partition(" to ")
    end = OUTSIDE if beyond.lower() == OUTSIDE else room_named(ctx, beyond) if beyond else ""
    if end is None or end == ctx.state.site.room:
        raise Refused(f'There is no other room "{beyond}". Add it first, with "add room {beyond}".')
    secret = "secret" in words.lower().split()
    facts, name = described(ctx, re.sub(r"(?i)\bsecret\b", "", words))
    passage = Passage(ctx.state.site.room, end, secret=secret, **facts, **labelled(name))
    add_exit(ctx, passage, f"a door{f' ({words.strip()})' if words.strip() else ''}")


def _trap(ctx: Context, words: str) -> None:
    """Read "blade as altar on chest": a stock trap, a name for it, and what it is set on."""
    words, _, guarded = words.partition(" on ")
    typed, _, name = words.partition(" as ")
    kind = stock_named(ctx, typed)
    trap, room = Trap(name.strip() or kind, effect=ctx.rules.traps.stock[kind]), ctx.room
    summary = f"a trap ({trap.name}){f' on {guarded}' if guarded else ''}"
    if not guarded:
        if any(other.name.casefold() == trap.name.casefold() for other in room.traps):
            raise Refused(f'This room has had a trap called {trap.name}. Name this one: "add trap {kind} as NAME".')
        ctx.emit(RoomWritten(replace(room, traps=(*room.traps, trap)), summary))
    elif item := find(guarded, {item.name: item for item in ctx.atlas.items(ctx.state, room).values()}):
        _must_be_untrapped(item.trap, guarded)
        items = tuple(replace(other, trap=trap) if other is item else other for other in room.items)
        ctx.emit(RoomWritten(replace(room, items=items), summary))
    elif way := exit_named(ctx, guarded, secret_too=True):
        _must_be_untrapped(must_shut(way).passage.trap, guarded)
        ctx.emit(PassageWritten(replace(way.passage, trap=trap), summary))
    else:
        treasure.place(ctx, replace(treasure.item_from(guarded), trap=trap), summary)


def _must_be_untrapped(trap: Trap | None, name: str) -> None:
    if trap:
        raise Refused(f"The {name} has had a trap already, and can have only one.")


def _treasure(ctx: Context, words: str) -> None:
    name = re.sub(r"(?i)^hidden\s+|\s+hidden$", "", words)
    if not name:
        raise Refused('Say what it is, as in "add treasure 300 coins hidden".')
    treasure.place(ctx, replace(treasure.item_from(name), hidden=name != words), f"treasure ({words})")


def _monster(ctx: Context, words: str) -> None:
    parts = re.fullmatch(r"(?i)(?:([0-9]*d?[0-9]+(?:[+-][0-9]+)?)\s+)?(.+?)\s+in\s+(.+)", words)
    room_id = room_named(ctx, parts[3]) if parts else None
    if not parts or room_id is None:
        raise Refused('Name a room that exists, as in "add monster 2d4 goblins in 7". For here, say "encounter".')
    room = ctx.atlas.room(ctx.state, room_id)
    if room.occupants:
        raise Refused(f"Room {room.id} has had occupants already.")
    occupants = Occupants(singular(parts[2]), parse(parts[1] or "1").text)
    ctx.emit(RoomWritten(replace(room, occupants=occupants), words))
