"""Event streams. Each begins with everything, so a page that has been away needs nothing else to catch up."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tenfoot.errors import TenfootError
from tenfoot.web.open_crawl import OpenCrawl
from tenfoot.web.routes.common import screen_of, server_of
from tenfoot.web.screen_model import Screen
from tenfoot.web.seats.seating import NoSuchSeat

PULSE_SECONDS = 10
RETRY_MILLISECONDS = 500

Look = Callable[[OpenCrawl, Screen], Awaitable[Mapping[str, Any]]]


def stream(request: Request, event: str, look: Look, *, whole: bool) -> Response:
    """Send what `look` gives whenever it changes: all of it, or just the changed keys.

    A `gone` event says that there is no crawl to look at, as when it has been archived or deleted.
    Nothing is sent when nothing changed, since even an empty event would tell players of a secret line.
    """
    server, screen = server_of(request), screen_of(request)
    watched: OpenCrawl | None = None

    def watch(open_crawl: OpenCrawl | None) -> None:
        nonlocal watched
        for one, change in ((watched, -1), (open_crawl, 1)):
            if one:
                one.watchers += change
        watched = open_crawl

    async def latest() -> Mapping[str, Any] | None:
        server_of(request)  # The link may have been changed since, or the seat freed.
        open_crawl = server.shown if screen.by_players_link else server.open_crawl(request.path_params["crawl"])
        try:
            if open_crawl and open_crawl is not watched:
                await open_crawl.catch_up()
            watch(open_crawl)
            return await look(open_crawl, screen) if open_crawl else None
        except NoSuchSeat:
            raise
        except TenfootError:
            return {}

    async def events() -> AsyncIterator[ServerSentEvent]:
        sent: Mapping[str, Any] = {}
        gone = False
        yield ServerSentEvent("", event="pulse", retry=RETRY_MILLISECONDS)
        try:
            async for now in server.each_ring(latest):
                if now is None and not gone:
                    yield ServerSentEvent("{}", event="gone")
                    sent = {}
                gone = now is None
                if now and (fresh := {key: value for key, value in now.items() if sent.get(key, ()) != value}):
                    yield ServerSentEvent(
                        msgspec.json.encode(now if whole else fresh, enc_hook=str).decode(), event=event
                    )
                    sent = now
        except (HTTPException, NoSuchSeat):
            return
        finally:
            watch(None)

    return EventSourceResponse(
        events(), ping=PULSE_SECONDS, ping_message_factory=lambda: ServerSentEvent("", event="pulse")
    )
