"""A map as a file that stands alone: a title, the levels one under another, and a key."""

import re
from collections.abc import Collection, Iterator
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from tenfoot.maps.overlays import party_marker
from tenfoot.maps.rock import patterns
from tenfoot.maps.shapes import Box, number, text
from tenfoot.maps.symbols import SYMBOLS, painted, stamps

_MARGIN, _MIN_WIDTH = 12, 232
_KEY_WIDTH, _KEY_HEIGHT = 58, 15
_PIXELS = 3.5
"""To a unit, when the file is opened at its own size."""
_ON_A_DOOR = ("locked", "stuck", "barred", "spiked")


class Panel(NamedTuple):
    heading: str
    svg: str
    box: Box


def stylesheet() -> str:
    return files("tenfoot.maps").joinpath("map.css").read_text(encoding="utf-8")


def document(title: str, panels: list[Panel], symbols: Collection[str]) -> str:
    inner = max(_MIN_WIDTH, *(panel.box[2] for panel in panels))
    # A large map is seen from further off, so its lettering and key grow with it.
    scale = max(1, inner / 400)
    margin = _MARGIN * scale
    width, y = inner + 2 * margin, margin + 14 * scale
    size = min(11 * scale, 1.7 * inner / max(1, len(title)))
    parts = [_lettering("m-title", title, width / 2, y, size)]
    for heading, svg, (left, top, across, down) in panels:
        if heading:
            y += 12 * scale
            parts.append(_lettering("m-heading", heading, width / 2, y, min(6 * scale, 1.7 * inner / len(heading))))
        move = f"translate({number((width - across) / 2 - left)} {number(y - top)})"
        parts.append(f'<g transform="{move}">{svg.replace(patterns(), "")}</g>')
        y += down
    entries = list(_entries(symbols))
    columns = int(inner / scale // _KEY_WIDTH)
    left = (width - min(columns, len(entries)) * _KEY_WIDTH * scale) / 2
    parts.append(f'<g transform="translate({number(left)} {number(y)}) scale({scale:.2f})">')
    for nth, (svg, words) in enumerate(entries):
        row, column = divmod(nth, columns)
        parts.append(
            f'<g transform="translate({column * _KEY_WIDTH + 8} {row * _KEY_HEIGHT + 8})">'
            f'{svg}<text class="m-key" x="9" y="1.3">{words}</text></g>'
        )
    height = y + ceil(len(entries) / columns) * _KEY_HEIGHT * scale + margin
    frame = f'x="{number(margin / 3)}" y="{number(margin / 3)}" width="{number(width - margin * 2 / 3)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map" role="img" '
        f'viewBox="0 0 {number(width)} {number(height)}" '
        f'width="{round(width * _PIXELS)}" height="{round(height * _PIXELS)}">\n'
        f"<title>{text(title)}</title>\n<style>\n{_portable(stylesheet())}</style>\n<defs>{patterns()}</defs>\n"
        '<rect class="m-paper" width="100%" height="100%"/>'
        f'<rect class="m-frame" {frame} height="{number(height - margin * 2 / 3)}"/>\n'
        + "\n".join(parts)
        + "</g>\n</svg>\n"
    )


def _portable(css: str) -> str:
    """The CSS with each light colour spelled out, for drawing programs that know no custom properties."""
    colours = dict(reversed(re.findall(r"(--m-[a-z]+): (?:var\([a-z-]+, )?([#\w.]+)\)?;", css)))
    return re.sub(r"(?<= )([a-z-]+): var\((--m-[a-z]+)\);", lambda use: f"{use[1]}: {colours[use[2]]}; {use[0]}", css)


def _lettering(kind: str, words: str, x: float, y: float, size: float) -> str:
    return f'<text class="{kind}" x="{number(x)}" y="{number(y)}" font-size="{number(size)}">{text(words)}</text>'


def _entries(used: Collection[str]) -> Iterator[tuple[str, str]]:
    """A picture and its meaning, for each symbol that the map uses."""
    yield '<path class="m-swatch" d="M-5-5h10v10h-10z"/>', "10 feet; north is up"
    if "party" in used:
        yield party_marker((0, 0)), "The party"
    for symbol, (words, _) in SYMBOLS.items():
        if words and (symbol in used or (symbol == "stairs" and "stairs up" in used)):
            shown = ("door", symbol) if symbol in _ON_A_DOOR else (symbol,)
            yield painted(stamps(shown, (0, 10 if symbol == "way out" else 0))), words
    if "unfound" in used:
        yield '<circle class="m-solid m-unfound" r="3"/>', "Not yet found"
