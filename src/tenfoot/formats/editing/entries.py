"""Edits that begin from a book's words: splitting them, marking them to read aloud, and accepting what they suggest."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.editing import members, rooms
from tenfoot.formats.editing.checking import checked
from tenfoot.model.atlas import is_container
from tenfoot.model.dungeon import Dungeon, Item, KeySection, Passage, Room, Trap, TrapPlace
from tenfoot.model.edits import AcceptSuggestion, MarkAloud, SplitEntry
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.trap_places import thing_meant, ways_meant
from tenfoot.words import plural

T = TypeVar("T")


def split(dungeon: Dungeon, edit: SplitEntry) -> tuple[Dungeon, str]:
    old = members.member_at(dungeon, edit.at)
    if not isinstance(old, Room | KeySection):
        raise members.missing()
    words = old.note if isinstance(old, Room) else old.text
    first, second = words[: edit.start].strip(), words[edit.start :].strip()
    if not second:
        raise Refused("There are no words after that place. Choose where the new room begins.", code="not_understood")
    new = checked(Room, {"id": edit.id, "heading": edit.heading, "note": second})
    if isinstance(old, Room):
        kept, new = _parted(replace(old, note=first), replace(new, level=old.level, section=old.section))
        dungeon = rooms.with_new_room(rooms.with_room(dungeon, kept), new, after=old.id)
    else:
        dungeon = _with_first_room(members.replaced(dungeon, edit.at, replace(old, text=first)), old, new)
    return dungeon, f"split room {new.id} from {members.title_of(old, '')}"


def mark_aloud(dungeon: Dungeon, edit: MarkAloud) -> tuple[Dungeon, str]:
    """The note stays whole. The words are copied to the room's text, in the note's order."""
    room, words = rooms.room_of(dungeon, edit.room), edit.words.strip()
    if not words or words not in (room.note if edit.aloud else room.text):
        raise Refused(f"Room {room.id} no longer has those words.", code="unknown_name")
    passages = [one.strip() for one in room.text.replace(words, "").split("\n\n")]
    if edit.aloud:
        passages = sorted([*passages, words], key=room.note.find)
    text = checked(Room, {"id": room.id, "text": "\n\n".join(filter(None, passages))}).text
    done = f"{'marked' if edit.aloud else 'unmarked'} words of room {room.id} to read aloud"
    return rooms.with_room(dungeon, replace(room, text=text)), done


def accept(dungeon: Dungeon, edit: AcceptSuggestion) -> tuple[Dungeon, str]:
    room = rooms.room_of(dungeon, edit.room)
    if edit.nth >= len(room.suggestions):
        raise members.missing()
    one = room.suggestions[edit.nth]
    if one.occupants and len(room.groups) >= MAX_GROUPS:
        raise Refused(f"A room holds at most {MAX_GROUPS} groups. Remove some first.", code="out_of_range")
    place = None if edit.in_room else edit.on or one.on
    room = replace(
        room.with_groups(*room.groups, *filter(None, [one.occupants])),
        traps=rooms.with_things(room.traps, filter(None, [None if place else one.trap])),
        items=rooms.with_things(room.items, filter(None, [one.item])),
        suggestions=room.suggestions[: edit.nth] + room.suggestions[edit.nth + 1 :],
    )
    dungeon = rooms.with_room(dungeon, room)
    if one.trap and place:
        dungeon = (_with_trapped_thing if place.thing else _with_trapped_door)(dungeon, room, one.trap, place)
    return _with_way(dungeon, room, one.passage) if one.passage else dungeon, f"accepted a suggestion in room {room.id}"


def _with_trapped_thing(dungeon: Dungeon, room: Room, trap: Trap, place: TrapPlace) -> Dungeon:
    if there := thing_meant(room, place):
        items = tuple(replace(item, trap=trap) if item is there else item for item in room.items)
    else:
        new = checked(Item, {"name": place.thing, "hidden": place.hidden, "fixed": is_container(place.thing)})
        items = rooms.with_things(room.items, [replace(new, trap=trap)])
    return rooms.with_room(dungeon, replace(room, items=items))


def _with_trapped_door(dungeon: Dungeon, room: Room, trap: Trap, place: TrapPlace) -> Dungeon:
    """An opening becomes a door, and a door that was only suggested is accepted too."""
    ways = ways_meant(dungeon, room, place)
    if ways[1:]:
        raise Refused(f"Room {room.id} has several doors. Choose which one is trapped.", code="ambiguous")
    way = ways[0] if ways else Passage(room.id, place.room, place.side, secret=place.secret)
    trapped = replace(way, trap=trap, kind=way.kind if way.shuts else "door")
    if way in dungeon.passages:
        return members.replaced(dungeon, ("passage", way.id), trapped)
    start = rooms.room_of(dungeon, way.start)
    start = replace(start, suggestions=tuple(one for one in start.suggestions if one.passage != way))
    return _with_way(rooms.with_room(dungeon, start), start, trapped)


def _with_way(dungeon: Dungeon, room: Room, way: Passage) -> Dungeon:
    """A way with no far end leads to a new stretch of corridor. One that is there already is not doubled."""
    if not way.end:
        number = rooms.free_name(f"{room.id}-beyond", (one.id for one in dungeon.rooms), "-")
        heading = f"Beyond the {'secret ' if way.secret else ''}{way.kind} in {room.id}"
        beyond = Room(number, kind="corridor", level=room.level, size=(10, 10), heading=heading, section=room.section)
        return rooms.with_new_way(rooms.with_new_room(dungeon, beyond, after=room.id), replace(way, end=number))
    ends = {way.start, way.end}
    alike = (one for one in dungeon.passages if {one.start, one.end} == ends and one.secret == way.secret)
    if (there := next(alike, None)) is None:
        return rooms.with_new_way(dungeon, way)
    said = replace(there, kind=way.kind, locked=way.locked) if there.kind == "opening" else there
    return members.replaced(dungeon, ("passage", there.id), said)


def _parted(old: Room, new: Room) -> tuple[Room, Room]:
    """Whatever was read out of the words that go, and only out of those, goes with them."""
    stays, goes = old.note.casefold(), new.note.casefold()

    def parted(parts: Sequence[T], names: Sequence[Sequence[str]]) -> tuple[tuple[T, ...], tuple[T, ...]]:
        moves = [any(name in goes for name in each) and not any(name in stays for name in each) for each in names]
        pairs = list(zip(parts, moves, strict=True))
        return tuple(part for part, moved in pairs if not moved), tuple(part for part, moved in pairs if moved)

    aloud = old.text.split("\n\n") if old.text else []
    texts = parted(aloud, [[words.casefold()] for words in aloud])
    groups = parted(old.groups, [_ways_to_say(group.monster) for group in old.groups])
    items = parted(old.items, [[*_ways_to_say(item.name), item.lore.casefold() or item.name] for item in old.items])
    traps = parted(old.traps, [_ways_to_say(trap.name) for trap in old.traps])
    suggestions = parted(old.suggestions, [[one.words.casefold()] for one in old.suggestions])

    def half(room: Room, nth: int) -> Room:
        led = (one.passage and replace(one.passage, start=room.id) for one in suggestions[nth])
        return replace(
            room.with_groups(*groups[nth]),
            text="\n\n".join(texts[nth]),
            items=items[nth],
            traps=traps[nth],
            suggestions=tuple(replace(one, passage=way) for one, way in zip(suggestions[nth], led, strict=True)),
        )

    return half(old, 0), half(new, 1)


def _ways_to_say(name: str) -> list[str]:
    return [name.casefold(), plural(name).casefold()]


def _with_first_room(dungeon: Dungeon, section: KeySection, new: Room) -> Dungeon:
    """A section's words come before its rooms, so the new one goes before those, and those of any later section."""
    names = [one.name for one in dungeon.sections]
    onward = set(names[names.index(section.name) :])
    at = next((at for at, room in enumerate(dungeon.rooms) if room.section in onward), len(dungeon.rooms))
    near = dungeon.rooms[min(at, len(dungeon.rooms) - 1)]
    new = replace(new, level=near.level, section=section.name)
    rooms.must_be_free(dungeon, new.id)
    return replace(dungeon, rooms=(*dungeon.rooms[:at], new, *dungeon.rooms[at:]))
