"""The referee's map of every level, with a playtest's findings marked on it."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tenfoot.formats.imported import Picture
from tenfoot.maps.chart import Chart
from tenfoot.maps.chart_cache import ChartCache
from tenfoot.maps.ground import draw_ground
from tenfoot.maps.layout import lay_out
from tenfoot.maps.on_picture import draw_on_picture, floor_on, way_marks
from tenfoot.maps.overlays import door_frames, draw_overlays
from tenfoot.maps.picture_frame import PictureFrame
from tenfoot.maps.rock import patterns
from tenfoot.maps.shapes import Box, Point, middle, number, outline, path, spots, text, through
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE

_PALEST, _DEEPEST = 0.15, 0.55
_BADGE = 5.0
_PLAIN_WIDTH = 320
"""A wider map is seen from further off, so its badges grow with it."""


class MapMarks(NamedTuple):
    deadly: Mapping[str, float]
    missed: Mapping[str, float]
    """These two tint rooms, by id, with a value from 0 to 1."""
    bottlenecks: Mapping[str, Sequence[str]]
    """By its letter, each one's room, or the two that it lies between."""
    loops: Iterable[Sequence[str]]


class MarkedLevel(NamedTuple):
    name: str
    svg: str


class _Sheet(NamedTuple):
    """One level as drawn, and where things are on it."""

    svg: str
    box: Box
    floors: dict[str, str]
    middles: dict[str, Point]
    ways: dict[tuple[str, str], list[Point]]
    """The line from one room to another that it is joined to, without the rooms' own middles."""


class MarkedMap:
    """It is drawn once, and can then be marked again and again."""

    def __init__(self, dungeon: Dungeon, pictures: Iterable[Picture] = ()) -> None:
        cache, kept = ChartCache(Atlas(dungeon), REFEREE), {picture.name: picture for picture in pictures}
        self._sheets: list[tuple[str, _Sheet]] = []
        self._images = []
        for level in sorted({room.level for room in dungeon.rooms}):
            chart = cache.chart(State(), level)
            if chart.picture and chart.picture.file in kept and any(chart.tracings):
                frame = PictureFrame.of(chart.picture)
                self._images.append(frame.image(_as_address(kept[chart.picture.file]), f'id="picture-{level}"'))
                sheet = _over_picture(chart, frame, frame.cropped(f'<use href="#picture-{level}"/>'))
            else:
                sheet = _drawn(chart)
            self._sheets.append((dict(chart.levels)[level], sheet))

    @property
    def definitions(self) -> str:
        """What the levels refer to. It goes once into their page."""
        shared = patterns() + "".join(self._images)
        return f'<svg class="map" width="0" height="0" aria-hidden="true"><defs>{shared}</defs></svg>'

    def levels(self, marks: MapMarks) -> list[MarkedLevel]:
        return [
            MarkedLevel(
                name,
                f'<svg class="map" role="img" aria-label="The map of {text(name)}" '
                f'viewBox="{" ".join(map(number, sheet.box))}">{sheet.svg}{"".join(_marked(sheet, marks))}</svg>',
            )
            for name, sheet in self._sheets
        ]


def _as_address(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"


def _drawn(chart: Chart) -> _Sheet:
    layout, keys, frames = lay_out(chart.plan), [place.key for place in chart.places], door_frames(chart.plan)
    ground, box = draw_ground(chart.plan, chart.places, "", "")
    floors = list(zip(keys, layout.floors, chart.plan.shapes, strict=True))
    ways: dict[tuple[str, str], list[Point]] = {}
    for (near, far), course in layout.courses.items():
        ways[keys[near[0]], keys[far[0]]] = [*map(middle, course)] or [frames[near[0]][near[1]].at]
    return _Sheet(
        ground.replace(patterns(), "") + draw_overlays(chart, layout),
        box,
        {key: outline(floor, shape.round) for key, floor, shape in floors},
        {key: spots(floor).label for key, floor, _ in floors},
        ways,
    )


def _over_picture(chart: Chart, frame: PictureFrame, picture: str) -> _Sheet:
    placed = {place.key: one for place, one in zip(chart.places, chart.tracings, strict=True) if one}
    middles = {key: frame.point(one.middle) for key, one in placed.items()}
    ways: dict[tuple[str, str], list[Point]] = {
        (chart.places[way.ends[0][0]].key, chart.places[way.ends[-1][0]].key): [way.at]
        for way in way_marks(chart.plan, chart.tracings, frame)
    }
    floors = {key: floor_on(one, frame) for key, one in placed.items()}
    return _Sheet(picture + draw_on_picture(chart, frame)[0], frame.box, floors, middles, ways)


def _marked(sheet: _Sheet, marks: MapMarks) -> Iterator[str]:
    for kind, tints in (("m-missed", marks.missed), ("m-deadly", marks.deadly)):
        for room, depth in tints.items():
            if room in sheet.floors:
                opacity = _PALEST + (_DEEPEST - _PALEST) * depth
                yield f'<path class="{kind}" fill-opacity="{opacity:.2f}" d="{sheet.floors[room]}"/>'
    steps = {tuple(sorted(pair)) for loop in marks.loops for pair in zip(loop, (*loop[1:], loop[0]), strict=True)}
    lines = (
        through([sheet.middles[near], *way, sheet.middles[far]])
        for near, far in sorted(steps)
        if (way := _way(sheet, near, far))
    )
    yield path("m-loop", lines)
    size = _BADGE * max(1, sheet.box[2] / _PLAIN_WIDTH)
    for letter, rooms in marks.bottlenecks.items():
        if at := _place_of(sheet, rooms, size):
            x, y = map(number, at)
            yield (
                f'<g class="m-bottleneck"><circle cx="{x}" cy="{y}" r="{number(size)}"/>'
                f'<text x="{x}" y="{y}" font-size="{number(1.3 * size)}">{text(letter)}</text></g>'
            )


def _way(sheet: _Sheet, near: str, far: str) -> list[Point]:
    return sheet.ways.get((near, far)) or sheet.ways.get((far, near), [])[::-1]


def _place_of(sheet: _Sheet, rooms: Sequence[str], size: float) -> Point | None:
    """Halfway along a way. For a room, or for stairs to another level, it is above the room's number."""
    if way := _way(sheet, rooms[0], rooms[-1]):
        return way[len(way) // 2]
    return next(((at[0], at[1] - 6 - size) for room in rooms if (at := sheet.middles.get(room))), None)
