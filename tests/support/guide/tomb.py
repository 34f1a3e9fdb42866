"""The example adventure, as the pictures show it."""

from math import cos, radians, sin

from markdown_it import MarkdownIt

from support import ROOT
from support.pictured import edit_over_http, rectangle
from tenfoot import add_dungeon

FOLDER = ROOT / "examples/adventures/beekeepers-tomb"
SQUARES_ACROSS = 27
OUTLINES = {
    "1": rectangle(12, 16, 14, 20),
    "2": rectangle(10, 11, 16, 16),
    "3": rectangle(4, 14, 8, 17),
    "4": rectangle(3, 9, 7, 12),
    "5": [(21 + 3.15 * cos(radians(turn)), 13 + 3.15 * sin(radians(turn))) for turn in range(0, 360, 20)],
    "6": rectangle(19, 17, 24, 20),
    "7": rectangle(4, 3, 6, 8),
    "8": rectangle(10, 5, 16, 9),
    "9": rectangle(11, 1, 15, 4),
    "10": [(19, 7), (19, 6), (19.4, 4.7), (22.1, 3.2), (23.6, 3.6), (24.7, 6.1), (23.9, 7.2), (22.5, 7.8)],
}
WAYS = [
    {"from": "1", "to": "outside", "kind": "stairs", "side": "south"},
    {"from": "1", "to": "2", "kind": "opening"},
    *({"from": "2", "to": room} for room in ("3", "4", "5", "8")),
    {"from": "5", "to": "6"},
    {"from": "4", "to": "7", "secret": True},
    {"from": "8", "to": "9", "locked": True},
    {"from": "8", "to": "10", "kind": "opening"},
]
_PRINTED = """<style>
    @page { margin: 0.85in } body { margin: 0 } svg { width: 100%; height: auto }
    td, th { padding-right: 2em; text-align: left }
</style>"""


def traced_tomb(server, **choices):
    """The address of a new crawl, with every room outlined on the map and every door made."""
    crawl = server.begin(library=add_dungeon(FOLDER, data=server.data), **choices)
    picture = server.http.get(crawl + "edit/state").json()["dungeon"]["level"][0]["picture"]
    square = picture["width"] / SQUARES_ACROSS
    outlines = {room: [(round(x * square), round(y * square)) for x, y in OUTLINES[room]] for room in OUTLINES}
    edit_over_http(
        server,
        crawl,
        {"edit": "picture", "level": 1, "picture": picture | {"feet": 10 * SQUARES_ACROSS}},
        *({"edit": "place", "room": room, "level": 1, "outline": outline} for room, outline in outlines.items()),
        *({"edit": "add", "at": ["passage"], "keys": way} for way in WAYS),
    )
    return crawl


def tomb_as_pdf(browser):
    """A file to choose: the key as a browser prints it, with the map on its last page."""
    key = (FOLDER / "beekeepers-tomb.md").read_text(encoding="utf-8").replace("![The tomb](map.svg)", "")
    map_page = f'<div style="break-before: page">{(FOLDER / "map.svg").read_text(encoding="utf-8")}</div>'
    with browser.new_page() as page:
        page.set_content(_PRINTED + MarkdownIt("js-default").render(key) + map_page)
        return {"name": "beekeepers-tomb.pdf", "mimeType": "application/pdf", "buffer": page.pdf()}


def on_the_page(x, y):
    """Where a point of the map, in squares, is printed: as shares of the page, which is 8.5 by 11 inches."""
    margin, square = 0.85, 6.8 / SQUARES_ACROSS
    return (margin + x * square) / 8.5, (margin + y * square) / 11
