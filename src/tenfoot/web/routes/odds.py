"""The odds on a screen's buttons, and of any line. The crawl's own thread only makes the copy that they start from."""

from datetime import datetime
from typing import Annotated, Any

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game, viewer_of
from tenfoot.engine.language.lines import Line
from tenfoot.engine.language.sent import line_of
from tenfoot.engine.odds.setup import GameCopy
from tenfoot.model.fields import about
from tenfoot.playtest.forecast import Forecaster
from tenfoot.playtest.odds import Enquiry
from tenfoot.playtest.time_limit import GiveWay
from tenfoot.views.offers.going import ways_to
from tenfoot.views.offers.offer import Offer
from tenfoot.views.room_key import room_key
from tenfoot.web.answers import LineOdds
from tenfoot.web.controls import as_sent
from tenfoot.web.odds_worker import Outdated
from tenfoot.web.openapi.operations import described
from tenfoot.web.routes.common import json, seated


async def chances(request: Request) -> Response:
    """A page asks for the `likely` actions, then for the `others`, and then for its `fights` again from more plays."""
    open_crawl, screen = seated(request)
    which = request.query_params.get("which", "likely")
    token, offers, game = await open_crawl.look(screen, lambda model: (model.token, model.offers, model.game_copy()))

    def line_for(offer: Offer) -> Line:
        return line_of(replace(offer.order, who=screen.who) if screen.who and offer.is_personal else offer.order)

    def captions(give_way: GiveWay) -> dict[str, Any]:
        forecaster = Forecaster(game, screen.viewer, give_way, sharp=which == "fights")
        wanted = [offer for offer in offers if _is_among(which, offer)]
        found = {as_sent(offer.order): forecaster.caption(line_for(offer))._asdict() for offer in wanted}
        more = {"forecast": forecaster.ahead()} if which == "likely" else {}
        return {"token": token, "chances": found, "fights": any(offer.is_fight for offer in offers), **more}

    try:
        return json(await open_crawl.odds(captions, until_a_change=True))
    except Outdated:
        return json({"interrupted": True})


def _is_among(which: str, offer: Offer) -> bool:
    # Any action may kill, as when the referee springs a trap, so each has a caption.
    if offer.why_not or offer.group == "answer":
        return False
    return offer.is_fight if which == "fights" else (which == "likely") == (offer.likely and offer.is_gamble)


async def chances_of_going(request: Request) -> Response:
    """For the button in a room's key that takes the party there."""
    open_crawl, screen = seated(request)

    def copied(crawl: Crawl) -> tuple[Offer, GameCopy]:
        with locked_game(crawl) as game:
            now = game.situation(screen.viewer)
            return ways_to(now, room_key(now, request.query_params.get("room", "")).room)[0], GameCopy.of(game)

    go, game = await open_crawl.work(copied)

    def caption(give_way: GiveWay) -> dict[str, Any]:
        return {as_sent(go.order): Forecaster(game, screen.viewer, give_way).caption(line_of(go.order))._asdict()}

    try:
        return json({"chances": await open_crawl.odds(caption, until_a_change=True)})
    except Outdated:
        return json({"interrupted": True})


@described(
    "Work out the odds of a line.",
    gives=LineOdds,
    query={
        "line": Annotated[str, about("It is not played.")],
        "unhurried": Annotated[bool, about("Whether they may take longer than 0.3 s.")],
    },
)
async def line_odds(request: Request) -> Response:
    (open_crawl, screen), line = seated(request), request.query_params.get("line", "")
    if (unhurried := request.query_params.get("unhurried", "false")) not in ("true", "false"):
        raise HTTPException(400, "Give unhurried as true or false.")
    enquiry = await open_crawl.work(lambda crawl: Enquiry(crawl, line, viewer_of(screen.role), datetime.now()))
    found = await open_crawl.odds(lambda give_way: enquiry.odds(give_way, unhurried=unhurried == "true"))
    return json(found.as_dict())


ROUTES = [Route("/chances", chances), Route("/api/odds", line_odds)]
REFEREES = [Route("/key/chances", chances_of_going)]
