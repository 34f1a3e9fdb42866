"""The key, which the referee reads before the party enters: a room, a section, or the list of them all.

None is a line, so nothing is logged and no other screen hears of it.
"""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.game import Game
from tenfoot.model.viewer import Viewer
from tenfoot.views.book import contents_of, section_passages
from tenfoot.views.offers.going import ways_to
from tenfoot.views.room_key import key_named, room_key
from tenfoot.web.pages import render
from tenfoot.web.routes.common import json, number_in, seated
from tenfoot.words import capital


async def key(request: Request) -> Response:
    """The room is given by its id, or by its `number` as the referee would say it."""
    room, number = request.query_params.get("room", ""), request.query_params.get("number")

    def read(game: Game, viewer: Viewer) -> tuple[str, str]:
        now = game.situation(viewer)
        found = room_key(now, room) if number is None else key_named(now, number)
        go, *others = ways_to(now, found.room)
        return capital(found.title), render("key", key=found, go=go, others=others)

    return await _answer(request, read)


async def section(request: Request) -> Response:
    nth = number_in(request, "section") or 0

    def read(game: Game, viewer: Viewer) -> tuple[str, str]:
        name, passages = section_passages(game.situation(viewer), nth)
        return name, render("key_section", passages=passages)

    return await _answer(request, read)


async def contents(request: Request) -> Response:
    def read(game: Game, viewer: Viewer) -> tuple[str, str]:
        return "The key", render("key_contents", parts=contents_of(game.situation(viewer)))

    return await _answer(request, read)


async def _answer(request: Request, read: Callable[[Game, Viewer], tuple[str, str]]) -> Response:
    open_crawl, screen = seated(request)

    def locked(crawl: Crawl) -> tuple[str, str]:
        with locked_game(crawl) as game:
            return read(game, screen.viewer)

    title, html = await open_crawl.work(locked)
    return json({"title": title, "html": str(html)})


ROUTES = [Route("/key", key), Route("/key/section", section), Route("/key/contents", contents)]
