"""Tenfoot's own dungeon format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.formats.document import Document, Mistake, Place, tidy_key
from tenfoot.formats.effect_check import effect_mistakes
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.tables import SHORTHANDS, table_mistakes, with_table_files
from tenfoot.model.dungeon import IN_PLAY, MAX_SPAN, OUTSIDE, Dungeon, Feature, Item, Occupants, Passage, Room, Trap
from tenfoot.words import did_you_mean

_MAX_COMPARED = 1000


def parse_dungeon(name: str, text: str) -> Dungeon:
    return dungeon_of(Document(name, text), Path(name).parent)


def dungeon_of(document: Document, folder: Path) -> Dungeon:
    """`folder` has any table files that it names."""
    _read_table_files(document, folder)
    checker = Checker(SHORTHANDS)
    cleaned = checker.clean(shape_of(Dungeon), document.data)
    document.refuse(checker.mistakes)
    dungeon = msgspec.convert(cleaned, Dungeon)
    document.refuse(dungeon_mistakes(dungeon))
    return completed(dungeon)


def completed(dungeon: Dungeon) -> Dungeon:
    """Fill in what an author may leave out: the first room, and an id for each passage."""
    used = Counter(passage.id for passage in dungeon.passages)
    passages = []
    for passage in dungeon.passages:
        label = f"{passage.start}:{passage.side}:{passage.end}"
        used[label] += 1
        passages.append(replace(passage, id=passage.id or (label if used[label] == 1 else f"{label}#{used[label]}")))
    outer = (way for way in passages if OUTSIDE in (way.start, way.end))
    ways_in = [way.beyond(OUTSIDE) for way in outer if not (way.secret or way.one_way)]
    start = dungeon.start or next(iter(ways_in), dungeon.rooms[0].id)
    return replace(dungeon, passages=tuple(passages), start=start)


def _read_table_files(document: Document, folder: Path) -> None:
    """Read in each file that stands for a table, under [tables] or as the `table` of the dungeon, a level or a room."""
    tables, mistakes = document.take("tables", {}), list[Mistake]()
    written: dict[Place, Place] = {}
    if isinstance(tables, dict):
        known = {name.strip().lower() for name in tables}
        for place, name in _written_tables(document.data):
            if name.lower() not in known and re.search(r"\.\w+($|#)", name):
                known.add(name.lower())
                tables[name], written["tables", name] = name, place
        tables = with_table_files(tables, folder, mistakes)
    document.refuse(Mistake(written.get(place, place), message) for place, message in mistakes)
    document.data["tables"] = tables


def _written_tables(data: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if not isinstance(data, dict):
        return
    for key, value in data.items():
        if tidy_key(key) == "table" and isinstance(value, str):
            yield (*place, "table"), value.strip()
        elif tidy_key(key) in ("level", "room") and not place:
            for at, inner in enumerate(value if isinstance(value, list) else [value]):
                yield from _written_tables(inner, (tidy_key(key), at))


def dungeon_mistakes(dungeon: Dungeon) -> Iterator[Mistake]:
    """What no one key shows: ids that clash, names of what is not there, and settings that do not go together."""
    if not dungeon.rooms:
        yield Mistake((), 'there are no rooms. Add one, with [[room]] and id = "1".')
    rooms: dict[str, None] = {}
    for at, room in enumerate(dungeon.rooms):
        if room.id in rooms or room.id.lower() in ("", OUTSIDE) or room.id.startswith(IN_PLAY):
            yield Mistake(("room", at, "id"), f'"{room.id}" is taken. Give the room an id of its own.')
        rooms[room.id] = None
        yield from _room_mistakes(room, ("room", at))
    labels = Counter(passage.id for passage in dungeon.passages)
    for at, passage in enumerate(dungeon.passages):
        if (passage.id and labels[passage.id] > 1) or passage.id.startswith(IN_PLAY):
            yield Mistake(("passage", at, "id"), f'"{passage.id}" is taken. Give it another, or none.')
        yield from _passage_mistakes(passage, ("passage", at))
    for place, room_id in _rooms_named(dungeon):
        if room_id not in rooms:
            hint = did_you_mean(room_id, islice(rooms, _MAX_COMPARED)) or " Add it."
            yield Mistake(place, f'there is no room "{room_id}".{hint}')
    for place, name in _tables_named(dungeon):
        if name and name.lower() not in dungeon.tables:
            hint = did_you_mean(name, dungeon.tables) or f" Add it as [tables.{name}]."
            yield Mistake(place, f'there is no table "{name}".{hint}')
    yield from table_mistakes(dungeon.tables, ("tables",))
    yield from effect_mistakes(dungeon)


def _room_mistakes(room: Room, place: Place) -> Iterator[Mistake]:
    if sum(width * height for _, _, width, height in room.floor) > MAX_SPAN**2:
        yield Mistake((*place, "floor"), f"it is larger than {MAX_SPAN**2:,} squares. Split the room.")
    lists: dict[str, Sequence[Item | Trap | Feature]] = {
        "item": room.items,
        "trap": room.traps,
        "feature": room.features,
    }
    for key, things in lists.items():
        names = Counter(thing.name.casefold() for thing in things)
        ids = Counter((thing.id or thing.name).casefold() for thing in things)
        for at, thing in enumerate(things):
            if not thing.name or names[thing.name.casefold()] > 1:
                yield Mistake((*place, key, at, "name"), f"each {key} in a room needs a name of its own.")
            elif thing.id and ids[thing.id.casefold()] > 1:
                yield Mistake((*place, key, at, "id"), f'"{thing.id}" is taken in this room. Give it another, or none.')
    for at, trap in enumerate(room.traps):
        yield from _trap_mistakes(trap, (*place, "trap", at))
    for at, item in enumerate(room.items):
        yield from _trap_mistakes(item.trap, (*place, "item", at, "trap"))
    for at, group in enumerate(room.groups):
        alone = isinstance(room.occupants, Occupants)
        yield from _group_mistakes(group, (*place, "occupants") if alone else (*place, "occupants", at))


def _group_mistakes(group: Occupants, place: Place) -> Iterator[Mistake]:
    if group.noise_wakes and not (group.asleep or group.hidden):
        yield Mistake((*place, "noise_wakes"), "they are awake already. Add asleep = true, or leave this out.")
    if group.hp and len(group.hp) > (most := max(parse(group.number or "1").bounds()[1], 1)):
        problem = f"there are hit points for {len(group.hp)}, and at most {most} in the group."
        yield Mistake((*place, "hp"), f"{problem} Raise its number, or list fewer.")


def _passage_mistakes(passage: Passage, place: Place) -> Iterator[Mistake]:
    if passage.start == passage.end:
        yield Mistake((*place, "to"), "it leads back into the same room. Put a corridor between.")
    if passage.barred and passage.barred not in (passage.start, passage.end):
        yield Mistake((*place, "barred"), f'name the side that it lifts from: "{passage.start}" or "{passage.end}".')
    if not passage.shuts and (passage.locked or passage.stuck or passage.barred or passage.trap):
        yield Mistake((*place, "kind"), "only a door or portcullis can be locked, stuck, barred or trapped.")
    if passage.effects and passage.on == "open" and not passage.shuts:
        yield Mistake((*place, "on"), 'there is nothing here to open. Write on = "pass", or make its kind door.')
    if passage.one_way and passage.start == OUTSIDE:
        mend = "Make it an ordinary way in, and put the one-way passage after the first room."
        yield Mistake((*place, "one_way"), f"a party can always leave where it came in. {mend}")
    if passage.one_way and passage.barred == passage.end:
        mend = f'Write barred = "{passage.start}", or leave out one_way.'
        yield Mistake((*place, "barred"), f"a one-way passage cannot be handled from its far end. {mend}")
    yield from _trap_mistakes(passage.trap, (*place, "trap"))


def _trap_mistakes(trap: Trap | None, place: Place) -> Iterator[Mistake]:
    if trap and ((trap.stock and trap.effect) or not (trap.stock or trap.effect or trap.effects)):
        yield Mistake(place, 'a trap needs either a stock, such as "darts", or an effect of its own.')


def _rooms_named(dungeon: Dungeon) -> Iterator[tuple[Place, str]]:
    if dungeon.start:
        yield ("start",), dungeon.start
    for at, passage in enumerate(dungeon.passages):
        ends = (("from", passage.start), ("to", passage.end))
        yield from ((("passage", at, key), room) for key, room in ends if room != OUTSIDE)
    for name, table in dungeon.tables.items():
        yield from ((("tables", name, "rows", at), row.lair) for at, row in enumerate(table.rows) if row.lair)


def _tables_named(dungeon: Dungeon) -> Iterator[tuple[Place, str]]:
    yield ("table",), dungeon.table
    yield from ((("level", at, "table"), level.table) for at, level in enumerate(dungeon.levels))
    yield from ((("room", at, "table"), room.table) for at, room in enumerate(dungeon.rooms))
