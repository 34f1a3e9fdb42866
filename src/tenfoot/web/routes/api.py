"""The JSON interface of one seat at one crawl. The pages use it too."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.web.open_crawl import Sitting
from tenfoot.web.routes.common import desk_of, json, message_of, number_in, seated
from tenfoot.web.routes.streams import stream
from tenfoot.web.screen_model import Screen


class Doing(Struct, forbid_unknown_fields=True):
    line: str
    token: str | None = None
    rolls: dict[str, int] = {}


async def do(request: Request) -> Response:
    sitting, screen = seated(request)
    doing = await message_of(request, Doing)
    if doing.rolls and screen.role != "referee":
        raise HTTPException(403, "Only the referee can fix a roll.")
    said = await sitting.say(doing.line, screen, doing.token, doing.rolls)
    if screen.seat == "referee":
        desk_of(request).show(sitting.name)
    return json({"entries": [entry.as_dict() for entry in said.entries], "token": said.token, "notice": said.notice})


async def view(request: Request) -> Response:
    return json(await _view(*seated(request)))


async def events(request: Request) -> Response:
    return stream(request, "view", _view, whole=True)


async def log(request: Request) -> Response:
    (sitting, screen), last = seated(request), number_in(request, "last")
    return json(await sitting.work(lambda crawl: [entry.as_dict() for entry in crawl.log(screen.role, last=last)]))


async def offers(request: Request) -> Response:
    sitting, screen = seated(request)
    return json(await sitting.look(screen, lambda board: board.offers))


async def complete(request: Request) -> Response:
    (sitting, screen), typed = seated(request), request.query_params.get("typed", "")
    return json(await sitting.work(lambda crawl: crawl.complete(typed, screen.role)))


async def _view(sitting: Sitting, screen: Screen) -> Mapping[str, Any]:
    return await sitting.look(screen, lambda board: board.view.as_dict() | {"token": board.token})


ROUTES = [
    Route("/api/do", do, methods=["POST"]),
    *(Route(f"/api/{answer.__name__}", answer) for answer in (view, events, log, offers, complete)),
]
