"""The map's symbols. Each is drawn about (0, 0), and one in a doorway for a passage that leads up the page."""

import re
from collections.abc import Iterable
from functools import cache

from tenfoot.maps.shapes import Point, number, path
from tenfoot.model.dungeon import Cell

NORTH = (0, -1)
LAYERS = ("post", "leaf", "faint", "line", "solid", "treasure", "danger", "eye")
"""The classes that symbols are painted in, from the bottom up."""
_POINTING = ("stairs", "stairs up", "way out", "one way", "one way in")

Stamp = tuple[str, str]
"""A class and some path data."""


def _box(left: float, top: float, right: float, bottom: float) -> str:
    return f"M{left} {top}L{right} {top}L{right} {bottom}L{left} {bottom}Z"


def _dot(x: float, y: float, radius: float) -> str:
    return f"M{x - radius} {y}A{radius} {x + radius} {y}A{radius} {x - radius} {y}Z"


def _treads(*widths: float) -> str:
    return "".join(f"M{-width} {4 - 2 * nth}L{width} {4 - 2 * nth}" for nth, width in enumerate(widths))


_POSTS = _box(-5, -1.1, -2.6, 1.1) + _box(2.6, -1.1, 5, 1.1)
_S = "M1.7 -1.9C1 -3.2 -1.8 -3.1 -1.8 -1.4C-1.8 0.2 1.8 -0.2 1.8 1.4C1.8 3.1 -1 3.2 -1.8 1.9"
_SKULL = "M-3 -0.6C-3 -4.2 3 -4.2 3 -0.6C3 0.8 2.4 1.3 1.7 1.6L1.7 3.2L-1.7 3.2L-1.7 1.6C-2.4 1.3 -3 0.8 -3 -0.6Z"
_TEETH = _box(-0.8, 2, -0.4, 3.2) + _box(0.4, 2, 0.8, 3.2)

# Each has its words for the key, and its shape in each layer. A layer marked ^ stays upright.
SYMBOLS: dict[str, tuple[str, dict[str, str]]] = {
    "door": ("Door", {"leaf": _box(-3.4, -1.9, 3.4, 1.9)}),
    "open": ("Open door", {"leaf": _box(-3.2, -3.6, -1.2, 3.2), "faint": "M-1.2 -3.6C1.4 -3.2 3.4 -0.4 3.4 2.6"}),
    "locked": ("Locked", {"^solid": _dot(0, -0.4, 0.9) + "M0 -0.6L0.8 1.3L-0.8 1.3Z"}),
    "stuck": ("Stuck", {"line": "M-3.4 -1.9L3.4 1.9M3.4 -1.9L-3.4 1.9"}),
    "barred": ("Barred", {"solid": _box(-6.4, 2.5, 6.4, 3.7) + _box(-6.4, -3.7, 6.4, -2.5)}),
    "spiked": ("Spiked", {"danger": "M0.6 4.9L2 0.2L3.4 4.9Z"}),
    "broken": ("Broken door", {"post": _POSTS, "line": "M-2.4 0L-0.8 -2M2.4 0L0.9 2.1M0.6 -2.6L1.6 -3.6M-1 2L-1.8 3"}),
    "portcullis": ("Portcullis", {"solid": "".join(_dot(x, 0, 0.8) for x in (-2.1, 0, 2.1))}),
    "raised": ("Raised portcullis", {"post": _POSTS, "solid": "".join(_dot(x, 0, 0.3) for x in (-1.3, 0, 1.3))}),
    "archway": ("Archway", {"post": _box(-5, -1.7, -2.1, 1.7) + _box(2.1, -1.7, 5, 1.7)}),
    "secret": ("Secret door", {"solid": _box(-4, -0.6, -2.6, 0.6) + _box(2.6, -0.6, 4, 0.6), "^line": _S}),
    "secret aside": ("", {"^line": "M6.9 -6C6.5 -6.8 4.9 -6.7 4.9 -5.7C4.9 -4.7 7 -5 7 -4C7 -3 5.3 -2.9 4.9 -3.7"}),
    "stairs": ("Stairs, narrow end down", {"line": _treads(4, 3.3, 2.6, 1.9, 1.2)}),
    "stairs up": ("", {"line": _treads(1.2, 1.9, 2.6, 3.3, 4)}),
    "steps": ("Steps", {"line": _treads(4.8, 4.8, 4.8, 4.8, 4.8)}),
    "way out": ("Way out", {"solid": "M0 -13.5L3.2 -9.5L1 -9.5L1 -6.5L-1 -6.5L-1 -9.5L-3.2 -9.5Z"}),
    "one way": ("One way only", {"danger": "M0 -3.8L3.2 0.2L1 0.2L1 3.8L-1 3.8L-1 0.2L-3.2 0.2Z"}),
    "one way in": ("", {"danger": "M0 3.8L3.2 -0.2L1 -0.2L1 -3.8L-1 -3.8L-1 -0.2L-3.2 -0.2Z"}),
    "trap": ("Trap", {"danger": "M0 -3.4L3.6 2.9L-3.6 2.9Z", "eye": _box(-0.4, -1.3, 0.4, 0.9) + _dot(0, 1.8, 0.5)}),
    "monster": (
        "Monsters",
        {"danger": _SKULL, "eye": _dot(-1.2, -0.5, 0.8) + _dot(1.2, -0.5, 0.8) + _TEETH},
    ),
    "treasure": (
        "Things to take",
        {"treasure": "M-1.8 -2.6L1.8 -2.6L3.3 -0.7L0 3.1L-3.3 -0.7Z", "eye": _box(-2.3, -0.9, 2.3, -0.5)},
    ),
}  # fmt: skip


def stamps(symbols: tuple[str, ...], at: Point, step: Cell = NORTH, *, unfound: bool = False) -> list[Stamp]:
    move, tint = f"M{number(at[0])} {number(at[1])}", " m-unfound" if unfound else ""
    return [(f"m-{layer}{tint}", move + data) for symbol in symbols for layer, data in _turned(symbol, step)]


def painted(stamped: Iterable[Stamp]) -> str:
    """Any number of symbols, as one path for each layer."""
    paths: dict[str, list[str]] = {f"m-{layer}{tint}": [] for layer in LAYERS for tint in ("", " m-unfound")}
    for kind, data in stamped:
        paths[kind].append(data)
    return "".join(path(kind, data) for kind, data in paths.items())


@cache
def _turned(symbol: str, step: Cell) -> list[tuple[str, str]]:
    if symbol not in _POINTING:
        step = abs(step[0]), -abs(step[1])  # A door looks the same from either side.
    layers = SYMBOLS[symbol][1].items()
    return [(layer.lstrip("^"), _relative(data, NORTH if layer[0] == "^" else step)) for layer, data in layers]


def _relative(data: str, step: Cell) -> str:
    """Path data turned to face that way, and made relative so that one move puts it anywhere."""
    dx, dy = step
    pieces, pen, start = [], (0.0, 0.0), (0.0, 0.0)
    for command, written in re.findall(r"([A-Z])([^A-Z]*)", data):
        figures = [float(figure) for figure in written.split()]
        arc = "{0} {0} 0 0 1 ".format(number(figures.pop(0))) if command == "A" else ""
        points = [(-dy * x - dx * y, dx * x - dy * y) for x, y in zip(figures[::2], figures[1::2], strict=True)]
        pieces.append(command.lower() + arc + " ".join(f"{number(x - pen[0])} {number(y - pen[1])}" for x, y in points))
        pen = points[-1] if points else start
        start = pen if command == "M" else start
    return "".join(pieces).replace(" -", "-")
