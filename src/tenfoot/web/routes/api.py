"""The JSON interface of one seat at one crawl. The command line of a page uses it too."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.engine.language.lines import read_line
from tenfoot.web.open_crawl import Forbidden, OpenCrawl
from tenfoot.web.routes.common import json, message_of, number_in, played, seated
from tenfoot.web.routes.streams import stream
from tenfoot.web.screen_model import Screen


class DoRequest(Struct, forbid_unknown_fields=True):
    line: str
    token: str | None = None
    rolls: dict[str, int] = {}


async def do(request: Request) -> Response:
    open_crawl, screen = seated(request)
    doing = await message_of(request, DoRequest)
    if doing.rolls and screen.role != "referee":
        raise Forbidden("Only the referee can fix a roll.", code="referee_only")
    return await played(request, open_crawl, read_line(doing.line), doing.token, doing.rolls)


async def view(request: Request) -> Response:
    return json(await _view(*seated(request)))


async def events(request: Request) -> Response:
    return stream(request, "view", _view, whole=True)


async def log(request: Request) -> Response:
    (open_crawl, screen), last = seated(request), number_in(request, "last")
    return json(await open_crawl.work(lambda crawl: [entry.as_dict() for entry in crawl.log(screen.role, last=last)]))


async def offers(request: Request) -> Response:
    open_crawl, screen = seated(request)
    offered = await open_crawl.look(screen, lambda model: model.offers)
    return json([offer.as_dict() for offer in offered if not offer.why_not])


async def complete(request: Request) -> Response:
    (open_crawl, screen), typed = seated(request), request.query_params.get("typed", "")
    return json(await open_crawl.work(lambda crawl: crawl.complete(typed, screen.role)))


async def _view(open_crawl: OpenCrawl, screen: Screen) -> Mapping[str, Any]:
    return await open_crawl.look(screen, lambda model: model.view.as_dict() | {"token": model.token})


ROUTES = [
    Route("/api/do", do, methods=["POST"]),
    *(Route(f"/api/{answer.__name__}", answer) for answer in (view, events, log, offers, complete)),
]
