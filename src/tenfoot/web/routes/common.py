"""What every route needs: whose request it is, and what it carries."""

from collections.abc import AsyncIterator, Mapping
from secrets import compare_digest
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tenfoot.engine.language.controls import Query
from tenfoot.engine.language.lines import Line
from tenfoot.errors import TakenBack
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.views.gist import gist_of
from tenfoot.web.house_rules.kept import NoSuchRuleset
from tenfoot.web.open_crawl import Forbidden, LineResult, OpenCrawl, Stale
from tenfoot.web.screen_model import Screen, Seat
from tenfoot.web.seats.seating import NoSuchSeat
from tenfoot.web.server_state import ServerState

MAX_MESSAGE_BYTES = 20_000

T = TypeVar("T")

NO_LONGER_THERE = "That is no longer there. Reload the page to see where things stand."
STATUSES: dict[type[Exception], int] = {Forbidden: 403, NoSuchSeat: 404, NoSuchRuleset: 404, Stale: 409, TakenBack: 409}
"""For a user's error that is not a plain 422."""

_SEATS: dict[str, Seat] = {"": "referee", "solo": "solo", "rules": "rules"}


def server_of(request: Request) -> ServerState:
    """The server's state, for a request whose link holds the right key for its address."""
    server: ServerState = request.app.state.server
    given, links = request.path_params, server.folder.links
    key, right = (given["players"], links.players) if "players" in given else (given["referee"], links.referee)
    if not compare_digest(key.encode(errors="replace"), right.encode()):
        raise HTTPException(404)
    if "character" in given and not (server.shown and server.shown.seating.knows(given["character"])):
        raise NoSuchSeat
    return server


def screen_of(request: Request) -> Screen:
    given = request.path_params
    seat = (
        "character" if "character" in given else "players" if "players" in given else _SEATS.get(given.get("seat", ""))
    )
    if seat is None:
        raise HTTPException(404)
    who = "" if "players" in given else request.query_params.get("who", "")
    return Screen(
        seat, number_in(request, "level"), number_in(request, "earlier") or 0, who, given.get("character", "")
    )


def seated(request: Request) -> tuple[OpenCrawl, Screen]:
    server, screen = server_of(request), screen_of(request)
    open_crawl = server.shown if screen.by_players_link else server.open_crawl(request.path_params["crawl"])
    if open_crawl is None:
        why = "No crawl is open." if screen.by_players_link else server.why_absent(request.path_params["crawl"])
        raise HTTPException(404, why)
    return open_crawl, screen


async def played(
    request: Request, open_crawl: OpenCrawl, line: Line, token: str | None, rolls: Mapping[str, int] | None = None
) -> Response:
    """The answer to a line, typed or sent, once it has been played from the request's seat."""
    if isinstance(line.orders[0], Query):
        encoded = await open_crawl.ask(line, screen_of(request))
        _show_if_referees(request, open_crawl)
        return encoded_json(encoded)
    said = await open_crawl.say(line, screen_of(request), token, rolls)
    answer = answer_to_line(request, open_crawl, said)
    return json(answer | {"gist": gist_of(said.entries)} if line.sent else answer)


def answer_to_line(request: Request, open_crawl: OpenCrawl, said: LineResult) -> dict[str, Any]:
    _show_if_referees(request, open_crawl)
    return {"entries": [entry.as_dict() for entry in said.entries], "token": said.token, "notice": said.notice}


def _show_if_referees(request: Request, open_crawl: OpenCrawl) -> None:
    """A line of the referee's also puts its crawl on the players' screens."""
    if screen_of(request).seat == "referee":
        server_of(request).show(open_crawl.name)


def library_dungeon(request: Request, name: str) -> DungeonFile:
    """The library's dungeon with this name in links."""
    library = server_of(request).folder.dungeons
    if file := library.file(name):
        return file
    binned = "This dungeon has been deleted. Restore it from the bin, on the start page."
    raise HTTPException(404, binned if name in library.paths("bin") else "The library has no such dungeon.")


def crawl_path(server: ServerState, name: str, *, solo: bool = False) -> str:
    return f"{server.referee_path}c/{quote(name)}/{'solo/' if solo else ''}"


def number_in(request: Request, name: str) -> int | None:
    typed = request.query_params.get(name)
    if typed is not None and not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise HTTPException(400, f"Give {name} as a whole number.")
    return None if typed is None else int(typed)


async def chunks_of(request: Request, most: int) -> AsyncIterator[bytes]:
    """The body, refused as soon as it is known to be too large."""
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    too_large = HTTPException(413, f"That is larger than the limit of {size}.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        if (most := most - len(chunk)) < 0:
            raise too_large
        yield chunk


async def message_of(request: Request, shape: type[T], most: int = MAX_MESSAGE_BYTES) -> T:
    body = b"".join([chunk async for chunk in chunks_of(request, most)])
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"The body is not the JSON that this address takes: {error}.") from None


def json(data: Any, status: int = 200) -> Response:
    return encoded_json(msgspec.json.encode(data), status)


def encoded_json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name)}"}
