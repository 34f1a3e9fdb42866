"""A room's key, which the referee reads before the party enters."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.language.sent import line_of
from tenfoot.model.orders import Go
from tenfoot.playtest.forecast import caption
from tenfoot.views.offers import Offer, remedies_of
from tenfoot.views.offers.dry_run import refusal_of
from tenfoot.views.offers.figures import Rehearser
from tenfoot.views.room_key import room_key
from tenfoot.web.pages import render
from tenfoot.web.routes.common import json, seated
from tenfoot.words import capital


async def key(request: Request) -> Response:
    """It is no line, so nothing is logged and no other screen hears of it."""
    (open_crawl, screen), room = seated(request), request.query_params.get("room", "")

    def read(crawl: Crawl) -> dict[str, str]:
        with locked_game(crawl) as game:
            now = game.situation(screen.viewer)
            found, order = room_key(now, room), Go(room, to_room=True)
            if refusal := refusal_of(now, order):
                go = Offer("move", order, "Go there", why_not=refusal.reason, remedies=remedies_of(now, refusal))
            else:
                go = Rehearser(now).with_figures(Offer("move", order, "Go there"))
            odds = None if go.why_not or found.here else caption(game, line_of(order), screen.viewer)
            return {"title": capital(found.title), "html": str(render("key", key=found, go=go, odds=odds))}

    return json(await open_crawl.work(read))


ROUTES = [Route("/key", key)]
