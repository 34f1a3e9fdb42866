"""All that one audience knows of one level. Nothing else reaches a map, so what is not here cannot leak."""

from typing import NamedTuple

from tenfoot.model.dungeon import Cell, Rect, Side
from tenfoot.model.pictures import MapPicture, Pixel, Position

End = tuple[int, int]
"""A doorway, as the index of its place and its index there."""


class Doorway(NamedTuple):
    """A passage as seen from one room."""

    side: Side
    at: Cell | None = None
    stretch: int = 0
    wide: bool = False


class Shape(NamedTuple):
    floor: tuple[Rect, ...]
    """Empty for a room that the layout must place."""
    size: tuple[int, int]
    round: bool
    doorways: tuple[Doorway, ...]
    traced_at: Cell | None = None
    """The square of its middle, if it has a place on a picture."""
    corners: tuple[Position, ...] = ()
    """Those of its piece of a picture, clockwise. Its walls follow them, and not its floor."""


class FloorPlan(NamedTuple):
    """The shapes and links that decide where things stand. Earlier shapes and links take precedence over later ones."""

    shapes: tuple[Shape, ...]
    links: tuple[tuple[End, End], ...]
    """The doorways that are known to meet."""
    partial: bool = False
    """Whether ways are missing from it, so that rooms with none are best set out in rows."""


class RoomLabel(NamedTuple):
    key: str
    """What `go` takes."""
    label: str
    letter: str
    """The players' letter, where the label is the referee's number."""
    name: str
    title: str
    corridor: bool
    explored: bool
    columns: tuple[Cell, ...]
    water: tuple[Cell, ...]
    captions: tuple[tuple[int, str], ...]
    """Where some of its doorways lead, by their index."""


class Gate(NamedTuple):
    """What stands in a doorway."""

    symbols: tuple[str, ...]
    unfound: bool
    title: str
    """Empty unless the party has been on this side of it."""
    exit: str
    """Its name, if it is an exit of the party's room."""


class Token(NamedTuple):
    symbol: str
    title: str
    unfound: bool = False
    square: int = 0
    """Which square of the floor holds it, counting from 1. 0 is anywhere."""
    doorway: int | None = None


class Tracing(NamedTuple):
    """Where a room is on the referee's picture."""

    middle: Position
    outline: tuple[Pixel, ...]


class Piece(NamedTuple):
    """Where a room's part of a picture goes on the players' map."""

    label: str
    corners: tuple[Position, ...]
    source: tuple[str, int]
    """The file that it is cut from, and its turn. Players are never sent these."""


class Chart(NamedTuple):
    level: int
    levels: tuple[tuple[int, str], ...]
    plan: FloorPlan
    places: tuple[RoomLabel, ...]
    gates: tuple[tuple[Gate, ...], ...]
    tokens: tuple[tuple[Token, ...], ...]
    """These three go with the plan's shapes, one for one."""
    party: int | None
    """The place that the party is in, if it is on this chart."""
    last: int | None
    """The place to look at: the party's, or the last that it is known to have been in."""
    picture: MapPicture | None
    tracings: tuple[Tracing | None, ...]
    """One for each shape. Only the referee has a picture or any tracing."""
    pieces: tuple[Piece, ...]
