"""Works out floors, sides and distances from where rooms lie on a picture."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, dist, floor, pi

from msgspec.structs import replace

from tenfoot.model.dungeon import MAX_SPAN, WALLS, Passage, Rect, Room, Side
from tenfoot.model.geometry import SQUARE_FEET
from tenfoot.model.pictures import MapPicture, Position


def middle_of(room: Room) -> Position | None:
    """Where the room is on its picture, in pixels."""
    if room.pin or not room.outline:
        return room.pin
    xs, ys = zip(*room.outline, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def floor_of(outline: Sequence[Position], picture: MapPicture) -> tuple[Rect, ...]:
    """The squares whose middles are inside the outline. The smallest outline has one."""
    if not outline:
        return ()
    corners = [(x / SQUARE_FEET, y / SQUARE_FEET) for x, y in map(picture.in_feet, outline)]
    xs, ys = zip(*corners, strict=True)
    top = floor(min(ys))
    rects: list[Rect] = []
    for row in range(top, min(ceil(max(ys)), top + MAX_SPAN)):
        for left, width in _spans(corners, row):
            above = next((one for one in rects if (one[0], one[1] + one[3], one[2]) == (left, row, width)), None)
            if above:
                rects[rects.index(above)] = (left, above[1], width, above[3] + 1)
            else:
                rects.append((left, row, width, 1))
    return tuple(rects) or ((floor((min(xs) + max(xs)) / 2), floor((min(ys) + max(ys)) / 2), 1, 1),)


def measured(way: Passage, start: Room, end: Room, picture: MapPicture | None) -> Passage:
    """With the side and the length that the picture gives it, if both its rooms are on that picture."""
    here, there = middle_of(start), middle_of(end)
    if not (picture and here and there) or start.level != end.level:
        return way
    here, there = picture.in_feet(here), picture.in_feet(there)
    feet = SQUARE_FEET * max(1, round(dist(here, there) / SQUARE_FEET)) if picture.feet else way.feet
    side = way.side if way.side in ("up", "down") else _wall_between(start, end) or _wall_towards(here, there)
    return replace(way, side=side, back="", at=None, feet=feet)


def may_adjoin(one: Room, other: Room) -> bool:
    """Whether nothing shows more than a wall between them."""
    if one.level != other.level or not (one.floor and other.floor):
        return one.level == other.level
    (left, top, right, bottom), (west, north, east, south) = _edges(one), _edges(other)
    return max(top - south, west - right, north - bottom, left - east) <= 1


def _spans(corners: Sequence[Position], row: int) -> Iterator[tuple[int, int]]:
    """The left and width of each run of squares in one row."""
    y = row + 0.5
    edges = pairwise((*corners, corners[0]))
    crossings = sorted(x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 <= y) != (y1 <= y))
    for west, east in zip(crossings[::2], crossings[1::2], strict=True):
        left = ceil(west - 0.5)
        # A passage narrower than a square is still a floor.
        yield (left, min(width, MAX_SPAN)) if (width := ceil(east - 0.5) - left) else (floor((west + east) / 2), 1)


def _wall_between(start: Room, end: Room) -> Side:
    """The wall across which two floors face each other, if they do. A long room's middle may lie another way."""
    if not (start.floor and end.floor):
        return ""
    (left, top, right, bottom), (west, north, east, south) = _edges(start), _edges(end)
    gaps: dict[Side, int] = {"north": top - south, "east": west - right, "south": north - bottom, "west": left - east}
    side = max(gaps, key=gaps.__getitem__)
    return side if gaps[side] >= 0 else ""


def _edges(room: Room) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*((x, y, x + w, y + h) for x, y, w, h in room.floor), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _wall_towards(here: Position, there: Position) -> Side:
    quarters = atan2(there[0] - here[0], here[1] - there[1]) / (pi / 2)
    return WALLS[round(quarters) % 4]
