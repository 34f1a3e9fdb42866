"""Draws what changes in play: doors, things in rooms, the party, and the places to tap round it."""

from collections.abc import Iterator

from tenfoot.maps.chart import Chart, End, Token
from tenfoot.maps.layout import Floor, Layout, bounds_of, cells_of, wall_of
from tenfoot.maps.shapes import UNIT, Point, ahead, line, middle, number, outline, spots, text
from tenfoot.maps.symbols import Stamps
from tenfoot.model.dungeon import WALLS, Cell
from tenfoot.model.geometry import STEPS
from tenfoot.words import capital

_TOKEN_WIDTH = 7.6


def draw_marks(chart: Chart, layout: Layout) -> str:
    stamps = Stamps()
    doors, exits = _doors(chart, layout, stamps)
    things = "".join(_things(chart, layout, stamps))
    if chart.party is None:
        return stamps.svg() + things + doors
    floor, is_round = layout.floors[chart.party], chart.plan.shapes[chart.party].round
    # What comes later is on top, so the exits win over the walls that they are in.
    return "".join(
        [
            f'<path class="m-here" d="{outline(floor, is_round)}"/>',
            stamps.svg(),
            party_marker(spots(floor).party),
            things,
            doors,
            *_walls(floor),
            exits,
        ]
    )


def party_marker(at: Point) -> str:
    x, y = map(number, at)
    return "".join(
        f'<circle class="{kind}" cx="{x}" cy="{y}" r="{radius}"/>'
        for kind, radius in (("m-glow", 5.4), ("m-party", 3.4), ("m-eye", 1.1))
    )


def _doors(chart: Chart, layout: Layout, stamps: Stamps) -> tuple[str, str]:
    """Stamp each door once, and give the areas to tap for those elsewhere and for the party's exits."""
    links: dict[End, tuple[End, End]] = {end: link for link in layout.courses for end in link}
    stamped: set[Cell] = set()
    doors: dict[Cell, str] = {}
    exits = []
    for end, symbols, unfound, title, name in chart.gates:
        link = links.get(end)
        course = layout.courses[link] if link else None
        mouth = layout.mouths[link[0] if link else end]
        at = x, y = ahead(mouth, -UNIT // 2 if course == [] else 0)
        if at not in stamped and (not link or end == link[0]):
            stamped.add(at)
            stamps.add(symbols, f"M{x} {y}", mouth.step, unfound=unfound)
        if name:
            own = layout.mouths[end]
            points = [*map(middle, course)] if course else [at] if link else [ahead(own, 0), ahead(own, 6)]
            data = line(points) if len(points) > 1 else f"M{x} {y}h0"
            exits.append(_hit("m-exit", "exit", name, data, title))
        elif title and symbols and at not in doors:
            doors[at] = _hit("m-door", "room", chart.places[end[0]].key, f"M{x} {y}h0", title)
    return "".join(doors.values()), "".join(exits)


def _things(chart: Chart, layout: Layout, stamps: Stamps) -> Iterator[str]:
    stamped: set[Point] = set()
    for place, tokens in chart.tokens:
        moves = []
        for token, at in _arranged(tokens, place, layout):
            if at not in stamped or token.doorway is None:
                stamped.add(at)
                moves.append(f"M{number(at[0])} {number(at[1])}")
                stamps.add((token.symbol,), moves[-1], unfound=token.unfound)
        title = "; ".join(token.title for token in tokens)
        yield _hit("m-door", "room", chart.places[place].key, "h0".join([*moves, ""]), capital(title)) * bool(moves)


def _arranged(tokens: tuple[Token, ...], place: int, layout: Layout) -> Iterator[tuple[Token, Point]]:
    floor = layout.floors[place]
    where, loose = spots(floor), []
    for token in tokens:
        if token.doorway is not None:
            mouth = layout.mouths[place, token.doorway]
            x, y = middle(mouth.cell)
            yield token, (x - 8 * abs(mouth.step[1]), y - 8 * abs(mouth.step[0]))
        elif token.square and (at := middle(_square(floor, token.square))) != where.label:
            yield token, at
        else:
            loose.append(token)
    for nth, token in enumerate(loose):
        if where.tokens:
            lap, spot = divmod(nth, len(where.tokens))
            yield token, (where.tokens[spot][0] + 2 * lap, where.tokens[spot][1] + 2 * lap)
        else:
            pitch = min(_TOKEN_WIDTH, (where.width - 2) / len(loose))
            yield token, (where.label[0] + pitch * (nth - (len(loose) - 1) / 2), where.label[1] + 11)


def _square(floor: Floor, nth: int) -> Cell:
    cells = sorted(cells_of(floor), key=lambda cell: cell[::-1])
    return cells[min(nth, len(cells)) - 1]


def _walls(floor: Floor) -> Iterator[str]:
    # In a corridor the areas keep to the rock, or they would leave no floor to tap.
    inset = 2 if min(bounds_of(floor)[2:]) > 1 else 1
    for side in WALLS:
        dx, dy = STEPS[side]
        reach = UNIT - inset
        strips = tuple((x, y, 1, 1) for x, y in wall_of(floor, side))
        yield (
            f'<path class="m-hit m-side" data-wall="{side}" transform="translate({dx * reach} {dy * reach})" '
            f'd="{outline(strips)}"><title>The {side} wall</title></path>'
        )


def _hit(kind: str, attribute: str, value: str, data: str, title: str) -> str:
    return f'<path class="m-hit {kind}" data-{attribute}="{text(value)}" d="{data}"><title>{text(title)}</title></path>'
