"""The README's picture: the example adventure, imported, traced on its map and a few rooms in.

Usage: python scripts/readme_picture.py
"""

import sys
import tempfile
from math import cos, radians, sin
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support import ROOT
from support.pictured import QUIET, edit_over_http, rectangle
from support.serving import Server, chromium

from tenfoot import add_dungeon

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


def trace(server: Server, crawl: str) -> None:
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


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "data")) as server, chromium() as browser:
        crawl = server.begin(library=add_dungeon(ROOT / "examples/adventures/beekeepers-tomb", data=server.data))
        trace(server, crawl)
        server.do(crawl, "pace careful", "go 2", "wait", "go 5", "end encounter peace", "go 6", **QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 720}, color_scheme="dark")
        page.goto(crawl)
        page.get_by_role("button", name="Show the whole map").click()
        page.wait_for_timeout(1500)
        page.screenshot(path=ROOT / "docs/referee.png")


if __name__ == "__main__":
    main()
