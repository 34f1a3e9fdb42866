"""Plays a solo crawl until one of the party dies. Usage: python bot.py LINK [LINES]"""

import json
import sys
from collections import Counter, defaultdict
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

Json = dict[str, Any]

HTTP = build_opener(ProxyHandler({}))  # The table is on this network, so use no proxy.
GROUPS = {"answer", "encounter", "exit", "feature", "move", "outside", "search", "thing", "trap"}


def ask(link: str, path: str, body: Json | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with HTTP.open(Request(f"{link}api/{path}", data, {"content-type": "application/json"})) as answer:
        return json.load(answer)


def follow(link: str, log: list[Json]) -> None:
    """Bring our copy of the log up to date. The referee may have undone some of it."""
    while True:
        try:
            new = ask(link, f"log?after={log[-1]['point'] if log else 'start'}")
            break
        except HTTPError as error:
            if error.code != 409:
                raise
            print("Taken back:", log.pop()["text"])
    for entry in new:
        print(entry["text"])
    log += new


def play(link: str, most_lines: int) -> None:
    log: list[Json] = []
    tried_in: defaultdict[str, Counter[str]] = defaultdict(Counter)
    follow(link, log)
    for _ in range(most_lines):
        view = ask(link, "view")
        groups = GROUPS if view["lit"] else {*GROUPS, "light"}
        lines = [offer["line"] for offer in ask(link, "offers") if offer["likely"] and offer["group"] in groups]
        if not lines or any(entry["type"] == "died" and not entry["foe"] for entry in log):
            return
        # Whatever has been tried least in this room, so that the party looks about and then moves on.
        tried = tried_in[view["room"]]
        line = min(lines, key=tried.__getitem__)
        tried[line] += 1
        try:
            ask(link, "do", {"line": line, "token": view["token"]})
        except HTTPError as error:
            if error.code not in (409, 422):  # Someone else played first, or the line was refused.
                raise
        follow(link, log)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    play(sys.argv[1].rstrip("/") + "/", int(sys.argv[2]) if sys.argv[2:] else 200)
