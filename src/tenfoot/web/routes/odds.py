"""The odds on a screen's buttons, and of any line."""

from datetime import datetime
from functools import partial
from typing import Annotated

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.language.sent import line_of
from tenfoot.model.fields import about
from tenfoot.playtest import forecast
from tenfoot.playtest.odds import odds
from tenfoot.views.offers.offer import Offer
from tenfoot.web.answers import LineOdds
from tenfoot.web.controls import as_sent
from tenfoot.web.openapi.operations import described
from tenfoot.web.routes.common import json, seated


async def chances(request: Request) -> Response:
    """For the likely actions, or for the others. Each is a task of its own, so a tap never waits behind two."""
    open_crawl, screen = seated(request)
    likely = request.query_params.get("which", "likely") == "likely"
    token, offers = await open_crawl.look(screen, lambda model: (model.token, model.offers))
    begun, captions = open_crawl.changes, {}

    def caption(offer: Offer, crawl: Crawl) -> dict[str, object]:
        order = replace(offer.order, who=screen.who) if screen.who and offer.is_personal else offer.order
        with locked_game(crawl) as game:
            return forecast.caption(game, line_of(order), screen.viewer)._asdict()

    def ahead(crawl: Crawl) -> str:
        with locked_game(crawl) as game:
            return forecast.forecast(game, screen.viewer)

    # Any action may kill, as when the referee springs a trap, so each has a caption.
    for offer in offers:
        if offer.why_not or offer.group == "answer" or likely != (offer.likely and offer.is_gamble):
            continue
        captions[as_sent(offer.order)] = await open_crawl.work(partial(caption, offer))
        if open_crawl.changes != begun:
            return json({"interrupted": True})
    more = {"forecast": await open_crawl.work(ahead)} if likely else {}
    return json({"token": token, "chances": captions, **more})


@described("Work out the odds of a line.", gives=LineOdds, query={"line": Annotated[str, about("It is not played.")]})
async def line_odds(request: Request) -> Response:
    (open_crawl, screen), line = seated(request), request.query_params.get("line", "")
    found = await open_crawl.work(lambda crawl: odds(line, crawl=crawl, role=screen.role, now=datetime.now()))
    return json(found.as_dict())


ROUTES = [Route("/chances", chances), Route("/api/odds", line_odds)]
