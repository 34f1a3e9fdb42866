"""Gives levels their pictures, and puts rooms on them."""

from collections.abc import Collection
from itertools import takewhile

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.editing import rooms
from tenfoot.formats.editing.checking import checked, keys_of
from tenfoot.model.dungeon import MAX_SPAN, Dungeon, Level, Passage, Room
from tenfoot.model.edits import PlaceRoom, SetPicture
from tenfoot.model.geometry import SQUARE_FEET
from tenfoot.model.measuring import floor_of, measured, middle_of
from tenfoot.model.pictures import MapPicture, Pixel
from tenfoot.words import count

_MOST_FEET = 20_000


def place(dungeon: Dungeon, edit: PlaceRoom) -> tuple[Dungeon, str]:
    old = rooms.room_of(dungeon, edit.room)
    spot = checked(Room, {"id": old.id, "level": edit.level, "pin": edit.pin, "outline": edit.outline})
    if not (spot.pin or spot.outline):
        return rooms.with_room(dungeon, rooms.moved_off_its_picture(old, old)), f"took room {old.id} off the picture"
    picture = dungeon.picture_of(edit.level)
    if picture is None:
        raise Refused(f"Level {edit.level} has no picture. Choose one first.", code="not_understood")
    if spot.outline and len(set(spot.outline)) < 3:
        raise Refused("An outline needs at least three corners.", code="not_understood")
    if any(x > picture.width or y > picture.height for x, y in (*spot.outline, spot.pin or (0, 0))):
        raise Refused("That lies off the picture.", code="out_of_range")
    new = replace(rooms.moved_off_its_picture(old, old), level=spot.level, pin=spot.pin, outline=spot.outline)
    done = f"{'outlined' if spot.outline else 'pinned'} room {old.id}"
    if dungeon.partial and new.level != old.level:
        following = _following(dungeon, old, new.level)
        dungeon = _on_level(dungeon, {old.id, *following}, new.level)
        if following:
            done += f", and moved the {count(len(following), 'room')} after it to level {new.level}"
    return _measured_again(rooms.with_room(dungeon, new), picture, {new.id}), done


def set_picture(dungeon: Dungeon, edit: SetPicture) -> tuple[Dungeon, str]:
    """With no picture, its rooms keep the floors that were traced from it."""
    level = next((one for one in dungeon.levels if one.number == edit.level), Level(edit.level))
    old, level = level.picture, checked(Level, keys_of(replace(level, picture=edit.picture)))
    dungeon, new = rooms.with_level(dungeon, level), level.picture
    if new and not (new.width and new.height and (not new.crop or all(new.crop[2:]))):
        raise Refused("That leaves nothing of the picture to show.", code="not_understood")
    if new and max(new.width, new.height) * new.feet_per_pixel > _MOST_FEET:
        problem = f"At that scale the picture is more than {_MOST_FEET:,} feet across."
        raise Refused(f"{problem} Measure it again.", code="out_of_range")
    placed = {room.id for room in dungeon.rooms if room.level == level.number and (room.pin or room.outline)}
    moved = tuple(_carried_over(room, old, new) if room.id in placed else room for room in dungeon.rooms)
    dungeon = replace(dungeon, rooms=moved)
    if new and not (old and _frame(old) == _frame(new)):
        dungeon = _measured_again(dungeon, new, placed)
    return dungeon, f"{'changed' if new else 'removed'} the picture of level {level.number}"


def _following(dungeon: Dungeon, first: Room, level: int) -> list[str]:
    """A key that names no levels still goes through them in turn, so a level's first room brings those after it."""
    if any(room.level == level for room in dungeon.rooms):
        return []
    later = dungeon.rooms[dungeon.rooms.index(first) + 1 :]
    return [one.id for one in takewhile(lambda one: one.level == first.level and not middle_of(one), later)]


def _on_level(dungeon: Dungeon, ids: Collection[str], level: int) -> Dungeon:
    """A way that was walked is taken for stairs only because its rooms' levels differ, so it changes with them."""
    before = {room.id: room.level for room in dungeon.rooms}
    after = before | dict.fromkeys(ids, level)

    def refitted(way: Passage) -> Passage:
        if way.start not in before or way.end not in before:
            return way
        was_level, descent = before[way.start] == before[way.end], after[way.end] - after[way.start]
        if was_level and descent and way.kind == "opening":
            return replace(way, kind="stairs", side="down" if descent > 0 else "up", back="", at=None)
        if not (was_level or descent) and way.side in ("up", "down"):
            return replace(way, kind="opening" if way.kind == "stairs" else way.kind, side="", back="")
        return way

    moved = tuple(replace(room, level=level) if room.id in ids else room for room in dungeon.rooms)
    return replace(dungeon, rooms=moved, passages=tuple(map(refitted, dungeon.passages)))


def _frame(picture: MapPicture) -> tuple[int, ...]:
    return picture.width, picture.height, picture.turn, picture.feet


def _carried_over(room: Room, old: MapPicture | None, new: MapPicture | None) -> Room:
    if not (old and new):
        return room if new else replace(room, pin=None, outline=())

    def stretched(pixel: Pixel) -> Pixel:
        return round(pixel[0] * new.width / (old.width or 1)), round(pixel[1] * new.height / (old.height or 1))

    return replace(room, pin=room.pin and stretched(room.pin), outline=tuple(map(stretched, room.outline)))


def _measured_again(dungeon: Dungeon, picture: MapPicture, ids: Collection[str]) -> Dungeon:
    by_id = {room.id: _with_floor(room, picture) if room.id in ids and room.outline else room for room in dungeon.rooms}
    ways = (
        measured(way, by_id[way.start], by_id[way.end], picture)
        if (way.start in ids or way.end in ids) and way.start in by_id and way.end in by_id
        else way
        for way in dungeon.passages
    )
    return replace(dungeon, rooms=tuple(by_id.values()), passages=tuple(ways))


def _with_floor(room: Room, picture: MapPicture) -> Room:
    most = MAX_SPAN * SQUARE_FEET
    if any(max(axis) - min(axis) > most for axis in zip(*map(picture.in_feet, room.outline), strict=True)):
        raise Refused(f"Room {room.id} would be more than {most:,} feet across. Check the scale.", code="out_of_range")
    return replace(room, floor=floor_of(room.outline, picture), columns=(), water=())
