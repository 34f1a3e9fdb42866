"""The web table as an ASGI application: who can reach what, and how a failure is told."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from tenfoot import maps, playtest
from tenfoot.errors import BadFile, Refused, TenfootError
from tenfoot.formats.text import reason
from tenfoot.store.drafts import ABANDONED_SECONDS, clear_drafts_under
from tenfoot.store.errors import DamagedFile
from tenfoot.web.guard import Guard
from tenfoot.web.pages import render
from tenfoot.web.precedence import ForPlayers
from tenfoot.web.routes import (
    api,
    changed_file,
    declarations,
    description,
    downloads,
    editor,
    editor_map,
    guide,
    home_screen,
    keys,
    odds,
    phones,
    pictures,
    playtests,
    prices,
    recaps,
    reports,
    rulesets,
    screens,
    seats,
    start,
    stopping,
    tables,
)
from tenfoot.web.routes.common import STATUSES, json, server_of
from tenfoot.web.routes.copies import link_to_copies
from tenfoot.web.seats.seating import NoSuchSeat
from tenfoot.web.served_files import ServedFolder, served_file
from tenfoot.web.server_state import ServerState
from tenfoot.web.sockets import StreamsOverSockets

_PLAYERS_LINK = "/p/{players}"
_UNKNOWN = "This link leads nowhere. The referee's is printed where Tenfoot was started, and shows the players' one."


def application(server: ServerState) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watch = asyncio.create_task(server.keep_watch())
        clearing = asyncio.create_task(_keep_clear_of_drafts(server.folder.path))
        yield
        watch.cancel()
        clearing.cancel()
        await server.close()

    app = Starlette(
        routes=_routes(),
        middleware=[Middleware(StreamsOverSockets), Middleware(Guard, phones=server.phones)],
        exception_handlers=dict.fromkeys((HTTPException, TenfootError, OSError, ClientDisconnect), _explain),
        lifespan=lifespan,
    )
    app.state.server = server
    return app


async def _keep_clear_of_drafts(folder: Path) -> None:
    while True:
        await run_in_threadpool(clear_drafts_under, folder)
        await asyncio.sleep(ABANDONED_SECONDS)


def _routes() -> list[BaseRoute]:
    """The players' link reaches only the routes listed under it."""
    anyone = [*screens.ROUTES, *api.ROUTES, *description.ROUTES, *pictures.ROUTES, *recaps.ROUTES, *guide.ROUTES]
    playing = [*anyone, *screens.PLAYING, *odds.ROUTES, *downloads.ROUTES, *phones.ROUTES, *changed_file.ROUTES]
    editing = [*editor.ROUTES, *editor_map.ROUTES]
    crawl = "/r/{referee}/c/{crawl}"
    return [
        Route("/static/map.css", served_file(Path(maps.__file__).with_name("map.css"))),
        Route("/static/report.css", served_file(Path(playtest.__file__).with_name("templates") / "report.css")),
        Mount("/static", ServedFolder(packages=[("tenfoot.web", "static")])),
        *_under(_PLAYERS_LINK, [*anyone, *seats.PLAYERS, *home_screen.ROUTES]),
        *_under(_PLAYERS_LINK + "/s/{character}", [*anyone, *seats.SEATED, *declarations.SEATED, *home_screen.ROUTES]),
        *_under("/r/{referee}", [*start.ROUTES, *reports.ROUTES, *rulesets.LIBRARY, *description.ROUTES]),
        *_under("/r/{referee}", [*guide.ROUTES, *home_screen.ROUTES, *stopping.ROUTES]),
        *_under(crawl, [*playing, *tables.ROUTES, *prices.ROUTES, *keys.ROUTES, *odds.REFEREES]),
        *_under(crawl, [*pictures.REFEREES, *seats.REFEREES, *declarations.REFEREES]),
        *_under("/r/{referee}/d/{dungeon}", editing),
        *_under(crawl + "/edit", editing),
        *_under(crawl + "/rules", [*rulesets.IN_CRAWL, *playtests.ROUTES]),
        *_under("/r/{referee}/rulesets/{ruleset}", [*rulesets.KEPT, *playtests.ROUTES]),
        *_under(crawl + "/{seat}", playing),
    ]


def _under(prefix: str, routes: list[Route]) -> list[Route]:
    middleware = [Middleware(ForPlayers)] if prefix.startswith(_PLAYERS_LINK) else []
    return [
        Route(prefix + route.path, route.endpoint, methods=route.methods, middleware=middleware) for route in routes
    ]


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, _UNKNOWN if error.detail == "Not Found" else error.detail
    elif isinstance(error, BadFile | OSError) and "players" in request.path_params:
        status, message = 503, "The crawl cannot be read or saved just now. The referee's screen says why."
    elif isinstance(error, OSError):
        advice = "Check that Tenfoot's data folder is there, and that you may read it and write to it."
        status, message = 422, f"{error.filename or 'A file'}: it cannot be read or written ({reason(error)}). {advice}"
    else:
        status, message = STATUSES.get(type(error), 422), str(error)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(_trouble_page(request, error, message), status)
    if isinstance(error, Refused):
        return json({"error": message, "code": error.code}, status)
    return json({"error": message}, status)


def _trouble_page(request: Request, error: Exception, message: str) -> str:
    home, damaged, copies = _way_home(request), isinstance(error, DamagedFile), ""
    if home and "crawl" in request.path_params:
        with suppress(OSError):
            copies = link_to_copies(server_of(request), request.path_params["crawl"], is_damaged=damaged)
    unseated = isinstance(error, NoSuchSeat)
    return render("trouble", message=message, home=home, copies=copies, damaged=damaged, unseated=unseated)


def _way_home(request: Request) -> str:
    """The start page, for a request to a crawl or a ruleset that holds the referee's key."""
    with suppress(HTTPException):
        if request.path_params.keys() & {"crawl", "ruleset"}:
            return server_of(request).referee_path
    return ""
