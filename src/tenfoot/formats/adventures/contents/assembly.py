"""Makes a dungeon of a key."""

from tenfoot.formats.adventures.key import AdventureKey, RoomEntry, text_of
from tenfoot.model.dungeon import Dungeon, KeySection, Level, Room


def dungeon_from(key: AdventureKey) -> Dungeon:
    """Every word stays the referee's: nothing that players are shown is taken from the book's sentences."""
    rooms = tuple(_room(entry) for entry in key.rooms)
    return Dungeon(
        title=key.title,
        start=rooms[0].id if rooms else "",
        levels=_levels(key),
        rooms=rooms,
        sections=tuple(KeySection(section.name, text_of(section.paragraphs)) for section in key.sections),
        partial=True,
    )


def _room(entry: RoomEntry) -> Room:
    return Room(
        entry.id, level=entry.level, note=text_of(entry.paragraphs), heading=entry.heading, section=entry.section
    )


def _levels(key: AdventureKey) -> tuple[Level, ...]:
    names = dict(key.levels)
    return tuple(Level(number, names.get(number, "")) for number in sorted({room.level for room in key.rooms}))
