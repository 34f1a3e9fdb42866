"""Event streams. Each begins with everything, so a page that has been away needs nothing else to catch up."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tenfoot.errors import TenfootError
from tenfoot.web.open_crawl import Sitting
from tenfoot.web.routes.common import desk_of, screen_of
from tenfoot.web.screen_model import Screen

PULSE_SECONDS = 10
RETRY_MILLISECONDS = 500

Look = Callable[[Sitting, Screen], Awaitable[Mapping[str, Any]]]


def stream(request: Request, event: str, look: Look, *, whole: bool) -> Response:
    """Send what `look` gives whenever it changes: all of it, or just the changed keys.

    Nothing is sent when nothing changed, since even an empty event would tell players of a secret line.
    """
    desk, screen = desk_of(request), screen_of(request)
    watched: Sitting | None = None

    def watch(sitting: Sitting | None) -> None:
        nonlocal watched
        for one, change in ((watched, -1), (sitting, 1)):
            if one:
                one.watchers += change
        watched = sitting

    async def latest() -> Mapping[str, Any] | None:
        desk_of(request)  # The link may have been changed since.
        sitting = desk.shown if screen.seat == "players" else desk.sitting(request.path_params["crawl"])
        try:
            if sitting and sitting is not watched:
                await sitting.catch_up()
            watch(sitting)
            return await look(sitting, screen) if sitting else None
        except TenfootError:
            return None

    async def events() -> AsyncIterator[ServerSentEvent]:
        sent: Mapping[str, Any] = {}
        yield ServerSentEvent("", event="pulse", retry=RETRY_MILLISECONDS)
        try:
            async for now in desk.each_ring(latest):
                if now and (fresh := {key: value for key, value in now.items() if sent.get(key, ()) != value}):
                    yield ServerSentEvent(
                        msgspec.json.encode(now if whole else fresh, enc_hook=str).decode(), event=event
                    )
                    sent = now
        except HTTPException:
            return
        finally:
            watch(None)

    return EventSourceResponse(
        events(), ping=PULSE_SECONDS, ping_message_factory=lambda: ServerSentEvent("", event="pulse")
    )
