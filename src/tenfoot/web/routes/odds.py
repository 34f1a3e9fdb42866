"""The odds on a screen's buttons, and of any line."""

from datetime import datetime
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.language.sent import line_of
from tenfoot.playtest import forecast
from tenfoot.playtest.odds import odds
from tenfoot.views.offers.offer import Offer
from tenfoot.web.controls import as_sent
from tenfoot.web.routes.common import json, seated

_MOST_CAPTIONS = 30


async def chances(request: Request) -> Response:
    """Each caption is a task of its own, so that a tap never waits behind more than one."""
    open_crawl, screen = seated(request)
    viewer = screen.viewer
    token, offers = await open_crawl.look(screen, lambda model: (model.token, model.offers))
    begun, captions = open_crawl.changes, {}

    def caption(offer: Offer | None, crawl: Crawl) -> list[str] | str:
        with locked_game(crawl) as game:
            if offer is None:
                return forecast.forecast(game, viewer)
            return forecast.caption_parts(game, line_of(offer.order), viewer)

    for offer in [None, *[offer for offer in offers if offer.is_gamble][:_MOST_CAPTIONS]]:
        captions[offer and as_sent(offer.order)] = await open_crawl.work(partial(caption, offer))
        if open_crawl.changes != begun:
            return json({})
    return json({"token": token, "forecast": captions.pop(None), "chances": captions})


async def of_line(request: Request) -> Response:
    (open_crawl, screen), line = seated(request), request.query_params.get("line", "")
    found = await open_crawl.work(lambda crawl: odds(line, crawl=crawl, role=screen.role, now=datetime.now()))
    return json(found.as_dict())


ROUTES = [Route("/chances", chances), Route("/api/odds", of_line)]
