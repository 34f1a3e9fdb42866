"""One level as the editor's map pane needs it: what to show, and where each room and way is on that."""

from collections.abc import Iterator

from msgspec import Struct

from tenfoot.maps.chart import Chart, End
from tenfoot.maps.chart_cache import ChartCache
from tenfoot.maps.floors import cells_of
from tenfoot.maps.ground import draw_ground
from tenfoot.maps.joining import Line
from tenfoot.maps.layout import lay_out
from tenfoot.maps.on_picture import on_a_plate, way_marks
from tenfoot.maps.overlays import door_frames, draw_overlays
from tenfoot.maps.picture_frame import PictureFrame
from tenfoot.maps.shapes import UNIT, Box, Point, loops
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon, Passage
from tenfoot.model.pictures import MapPicture, Pixel
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE
from tenfoot.views.book import listed_name


class WorksheetLevel(Struct):
    number: int
    name: str
    picture: MapPicture | None


class WorksheetRoom(Struct):
    id: str
    heading: str
    level: int
    pin: Pixel | None
    outline: tuple[Pixel, ...]
    drawn: list[Point]
    """Its corners in Tenfoot's own drawing, if that is shown."""


class WorksheetWay(Struct):
    id: str
    start: str
    end: str
    kind: str
    secret: bool
    locked: bool
    line: Line
    at: Point
    symbol: str
    """As SVG about (0, 0). Tenfoot's own drawing has its symbols already."""


class Worksheet(Struct):
    level: int
    levels: list[WorksheetLevel]
    rooms: list[WorksheetRoom]
    """Those of every level, in the key's order."""
    ways: list[WorksheetWay]
    """On a picture, these are in its pixels once it is turned."""
    drawing: str = ""
    box: Box = (0, 0, 100, 100)


def worksheet(dungeon: Dungeon, level: int) -> Worksheet:
    """A level that the dungeon lacks gives its first."""
    atlas, named = Atlas(dungeon), {one.number: one.name for one in dungeon.levels}
    numbers = sorted({*named, *(room.level for room in dungeon.rooms)} or {1})
    level = level if level in numbers else numbers[0]
    levels = [WorksheetLevel(number, named.get(number, ""), dungeon.picture_of(number)) for number in numbers]
    rooms = {
        one.id: WorksheetRoom(one.id, listed_name(one), one.level, one.pin, one.outline, []) for one in dungeon.rooms
    }
    sheet = Worksheet(level, levels, list(rooms.values()), [])
    chart = ChartCache(atlas, REFEREE).chart(State(), level)
    if chart.level != level:
        return sheet  # It has neither a room nor a picture.
    if not chart.picture:
        layout = lay_out(chart.plan)
        ground, sheet.box = draw_ground(chart.plan, chart.places, "", "")
        sheet.drawing = ground + draw_overlays(chart, layout)
        for place, floor in zip(chart.places, layout.floors, strict=True):
            if place.key in rooms:
                rooms[place.key].drawn = [(x * UNIT, y * UNIT) for x, y in max(loops(cells_of(floor)), key=len)]
    for (at, nth), line, point, symbol in _marks_on(chart.picture, chart) if chart.picture else _marks_drawn(chart):
        sheet.ways.append(_way(atlas.passages(State(), chart.places[at].key)[nth], line, point, symbol))
    return sheet


def _marks_on(picture: MapPicture, chart: Chart) -> Iterator[tuple[End, Line, Point, str]]:
    """They are where play has them, so they are worked out in its units."""
    frame = PictureFrame.of(picture)

    def in_pixels(point: Point) -> Point:
        return round(point[0] / frame.scale, 1), round(point[1] / frame.scale, 1)

    for way in way_marks(chart.plan, chart.tracings, frame):
        at, nth = way.ends[0]
        gate = chart.gates[at][nth]
        symbol = on_a_plate(gate.symbols, (0, 0), way.step, gate.unfound, 6 if gate.symbols else 3)
        yield (at, nth), (in_pixels(way.line[0]), in_pixels(way.line[1])), in_pixels(way.at), symbol


def _marks_drawn(chart: Chart) -> Iterator[tuple[End, Line, Point, str]]:
    for at, frames in enumerate(door_frames(chart.plan)):
        yield from (((at, nth), (one.at, one.at), one.at, "") for nth, one in enumerate(frames) if one.drawn)


def _way(way: Passage, line: Line, at: Point, symbol: str) -> WorksheetWay:
    return WorksheetWay(way.id, way.start, way.end, way.kind, way.secret, way.locked, line, at, symbol)
