"""A level drawn for one audience, and whole maps as files."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from weakref import WeakKeyDictionary

from tenfoot.engine.game import Game
from tenfoot.errors import Refused
from tenfoot.maps.chart import Chart
from tenfoot.maps.chart_cache import ChartCache
from tenfoot.maps.document import Panel, document
from tenfoot.maps.ground import draw_ground
from tenfoot.maps.layout import lay_out
from tenfoot.maps.on_picture import draw_on_picture
from tenfoot.maps.overlays import draw_overlays
from tenfoot.maps.picture_frame import PictureFrame
from tenfoot.maps.pieces import draw_pieces
from tenfoot.maps.shapes import Box, Point, outline, spots
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE, Viewer
from tenfoot.words import listing

_CACHES: WeakKeyDictionary[Game, dict[Viewer, ChartCache]] = WeakKeyDictionary()
_EDITIONS: WeakKeyDictionary[Game, dict[tuple[str, int], int]] = WeakKeyDictionary()
"""The sources that a game's pieces have come from, numbered in the order shown."""


@dataclass(frozen=True)
class Drawing:
    ground: str
    """An SVG fragment of all that rarely changes."""
    marks: str
    """An SVG fragment of what changes in play, to go over the ground."""
    box: Box
    """Its left, top, width and height, in units of 10 to a square."""
    focus: Point | None
    """Where to look. With none, at the whole."""
    level: int
    levels: list[tuple[int, str]]
    """The number and name of each level that the audience knows."""
    title: str
    symbols: frozenset[str]
    """Those that it uses, for the key."""
    frame: PictureFrame | None = None
    """How the referee's picture lies in it, if that is what it shows."""


def draw(game: Game, viewer: Viewer, *, level: int | None = None) -> Drawing:
    """One level of a refreshed game. With no level, or one that the audience does not know, it is the party's."""
    chart, title = _chart(game, viewer, level), _title(game.atlas.dungeon, viewer)
    if chart.picture is None:
        return _drawn(chart, title, pieces=draw_pieces(chart.pieces, _EDITIONS.setdefault(game, {})))
    frame = PictureFrame.of(chart.picture)
    marks, focus = draw_on_picture(chart, frame)
    return Drawing(frame.svg, marks, frame.box, focus, chart.level, list(chart.levels), title, frozenset(), frame)


def crawl_svg(game: Game, viewer: Viewer) -> str:
    """Every level that the audience knows, as one file. It stands alone, so it has no picture."""
    charts = [_chart(game, viewer, level) for level, _ in _chart(game, viewer, None).levels]
    title = _title(game.atlas.dungeon, viewer)
    return _document([_drawn(chart, title) for chart in [one for one in charts if one.places] or charts])


def dungeon_svg(dungeon: Dungeon, *, level: int | None = None, heat: Mapping[str, float] | None = None) -> str:
    """The referee's map as a file. `heat` tints rooms, by id, with a value from 0 to 1."""
    cache, levels = ChartCache(Atlas(dungeon), REFEREE), sorted({room.level for room in dungeon.rooms} or {1})
    if level is not None and level not in levels:
        raise Refused(f"There is no level {level}. Choose {listing(map(str, levels), 'or')}.", code="unknown_name")
    charts = (cache.chart(State(), number) for number in (levels if level is None else [level]))
    return _document([_drawn(chart, _title(dungeon), _tints(chart, heat or {})) for chart in charts])


def _chart(game: Game, viewer: Viewer, level: int | None) -> Chart:
    state, atlas, caches = game.state, game.atlas, _CACHES.setdefault(game, {})
    if viewer not in caches or caches[viewer].atlas is not atlas:
        caches[viewer] = ChartCache(atlas, viewer)
    return caches[viewer].chart(state, level, lit=game.rules.light.shows(state, atlas.room(state, state.site.room)))


def _title(dungeon: Dungeon, viewer: Viewer = REFEREE) -> str:
    return (dungeon.title or "The referee's map") if viewer.referee else "The party's map"


def _drawn(chart: Chart, title: str, tints: str = "", pieces: str = "") -> Drawing:
    layout = lay_out(chart.plan)
    ground, box = draw_ground(chart.plan, chart.places, tints, pieces)
    centre = box[0] + box[2] / 2, box[1] + box[3] / 2
    focus = centre if chart.last is None else spots(layout.floors[chart.last]).party
    gates, tokens = set(chain.from_iterable(chart.gates)), list(chain.from_iterable(chart.tokens))
    symbols = {symbol for gate in gates for symbol in gate.symbols} | {token.symbol for token in tokens}
    symbols |= {"party"} if chart.party is not None else set()
    symbols |= {"unfound"} if any(thing.unfound for some in (gates, tokens) for thing in some) else set()
    marks = draw_overlays(chart, layout)
    return Drawing(ground, marks, box, focus, chart.level, list(chart.levels), title, frozenset(symbols))


def _tints(chart: Chart, heat: Mapping[str, float]) -> str:
    floors = lay_out(chart.plan).floors
    return "".join(
        f'<path class="m-heat" fill-opacity="{0.55 * min(value, 1):.2f}" d="{outline(floor, shape.round)}"/>'
        for place, floor, shape in zip(chart.places, floors, chart.plan.shapes, strict=True)
        if (value := heat.get(place.key, 0)) > 0
    )


def _document(drawings: list[Drawing]) -> str:
    first = drawings[0]
    names = dict(first.levels) if len(first.levels) > 1 else {}
    sheets = [Panel(names.get(one.level, ""), one.ground + one.marks, one.box) for one in drawings]
    return document(first.title, sheets, {symbol for one in drawings for symbol in one.symbols})
