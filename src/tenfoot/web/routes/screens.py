"""The live pages: the referee's, the players', the solo player's and the house rules."""

from functools import partial
from typing import Any

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.engine.language.sent import read_sent
from tenfoot.errors import Refused
from tenfoot.web.library import about
from tenfoot.web.pages import render
from tenfoot.web.routes.changed_file import frame_with_notice
from tenfoot.web.routes.common import STATUSES, crawl_path, json, message_of, played, screen_of, seated, server_of
from tenfoot.web.routes.phones import phones_panel
from tenfoot.web.routes.streams import stream

_TEMPLATES = {"referee": "table", "solo": "table", "rules": "rules"}


class OrdersRequest(Struct, forbid_unknown_fields=True):
    orders: list[Any]
    token: str | None = None


async def page(request: Request) -> Response:
    server = server_of(request)
    if screen_of(request).seat == "players":
        if server.shown:
            await server.shown.catch_up()
        frame = await server.shown.frame(screen_of(request)) if server.shown else None
        return HTMLResponse(render("players", frame=frame, home=server.players_path))
    open_crawl, screen = seated(request)
    await open_crawl.catch_up()
    frame = await open_crawl.frame(screen)
    if screen.seat == "character":
        return HTMLResponse(render("seat", frame=frame, home=server.players_path))
    if screen.seat == "referee":
        server.show(open_crawl.name)
    return HTMLResponse(
        render(
            _TEMPLATES[screen.seat],
            frame=frame,
            referee=screen.role == "referee",
            about=await open_crawl.work(about),
            library=await run_in_threadpool(server.folder.dungeons.listed),
            home=server.referee_path,
            crawl=crawl_path(server, open_crawl.name),
            crawl_name=open_crawl.name,
            phones_panel=partial(phones_panel, request),
        )
    )


async def live(request: Request) -> Response:
    return stream(request, "parts", frame_with_notice, whole=False)


async def orders(request: Request) -> Response:
    """What a button or a form asks for. It is outside the JSON interface, so the orders' shapes are free to change."""
    open_crawl, screen = seated(request)
    sent = await message_of(request, OrdersRequest)
    try:
        return await played(request, open_crawl, read_sent(sent.orders), sent.token)
    except Refused as error:
        refusal = error
    offers = await open_crawl.look(screen, lambda model: model.remedies_for(refusal))
    answer = {"error": refusal.reason, "code": refusal.code, "remedies": str(render("remedies", offers=offers))}
    return json(answer, STATUSES.get(type(refusal), 422))


async def history(request: Request) -> Response:
    open_crawl, screen = seated(request)
    return json(await open_crawl.work(lambda crawl: crawl.history(screen.role)))


ROUTES = [Route("/", page), Route("/live", live), Route("/orders", orders, methods=["POST"])]
PLAYING = [Route("/history", history)]
