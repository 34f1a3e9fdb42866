"""Event streams. Each begins with everything, so a page that has been away needs nothing else to catch up."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tenfoot.errors import BadFile, TenfootError
from tenfoot.web.open_crawl import OpenCrawl
from tenfoot.web.routes.common import screen_of, server_of
from tenfoot.web.screen_model import Screen
from tenfoot.web.seats.seating import NoSuchSeat

PULSE_SECONDS = 10
RETRY_MILLISECONDS = 500

Latest = Callable[[], Awaitable[Mapping[str, Any] | None]]
Look = Callable[[OpenCrawl, Screen], Awaitable[Mapping[str, Any]]]


def stream(request: Request, event: str, look: Look, *, whole: bool) -> Response:
    """What `look` gives of the request's crawl."""
    server, screen = server_of(request), screen_of(request)
    watched: OpenCrawl | None = None

    def watch(open_crawl: OpenCrawl | None) -> None:
        nonlocal watched
        for one, change in ((watched, -1), (open_crawl, 1)):
            if one:
                one.watchers += change
        watched = open_crawl

    async def latest() -> Mapping[str, Any] | None:
        open_crawl = server.shown if screen.by_players_link else server.open_crawl(request.path_params["crawl"])
        try:
            if open_crawl and open_crawl is not watched:
                with suppress(BadFile):  # It is watched all the same, to see its file come back.
                    await open_crawl.catch_up()
            watch(open_crawl)
            return await look(open_crawl, screen) if open_crawl else None
        except NoSuchSeat:
            raise
        except TenfootError:
            return {}

    @contextmanager
    def watching() -> Iterator[None]:
        try:
            yield
        finally:
            watch(None)

    return stream_of(request, event, latest, watching(), whole=whole)


def stream_of(
    request: Request, event: str, latest: Latest, watching: AbstractContextManager[None], *, whole: bool
) -> Response:
    """Send what `latest` gives whenever it changes: all of it, or just the changed keys.

    A `gone` event says that it gave None, as for a crawl that has been archived or deleted.
    Nothing is sent when nothing changed, since even an empty event would tell players of a secret line.
    """
    server = server_of(request)

    async def if_still_allowed() -> Mapping[str, Any] | None:
        server_of(request)  # The link may have been changed since, or the seat freed.
        return await latest()

    async def events() -> AsyncIterator[ServerSentEvent]:
        sent: Mapping[str, Any] = {}
        gone = False
        yield ServerSentEvent("", event="pulse", retry=RETRY_MILLISECONDS)
        with watching, suppress(HTTPException, NoSuchSeat):
            async for now in server.at_each_change(if_still_allowed):
                if now is None and not gone:
                    yield ServerSentEvent("{}", event="gone")
                    sent = {}
                gone = now is None
                if now and (fresh := {key: value for key, value in now.items() if sent.get(key, ()) != value}):
                    yield ServerSentEvent(
                        msgspec.json.encode(now if whole else fresh, enc_hook=str).decode(), event=event
                    )
                    sent = now

    return EventSourceResponse(
        events(), ping=PULSE_SECONDS, ping_message_factory=lambda: ServerSentEvent("", event="pulse")
    )
