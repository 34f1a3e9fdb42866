"""A session's recap, and its journal to copy. A page asks for them once it is drawn, so that no tap waits."""

from datetime import datetime
from functools import partial

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.game import Game
from tenfoot.model.viewer import PLAYERS, Viewer
from tenfoot.views.handouts.chat import chat_for
from tenfoot.views.handouts.journal import journal_for
from tenfoot.views.recap.spans import SessionSpan, session_meant, spans_of
from tenfoot.views.recap.whole import recap_of
from tenfoot.web.pages import render
from tenfoot.web.routes.common import encoded_json, number_in, seated

ALL = 0


async def recap(request: Request) -> Response:
    """It is outside the JSON interface. `session` 0 is all of them, which a recap cannot be."""
    open_crawl, screen = seated(request)
    viewer = PLAYERS if request.query_params.get("as") == "player" else await open_crawl.viewer_at(screen)
    number, form = number_in(request, "session"), request.query_params.get("form", "recap")
    if form not in ("recap", "markdown", "chat"):
        raise HTTPException(400, "Give form as recap, markdown or chat.")
    return encoded_json(await open_crawl.read(partial(_drawn, viewer=viewer, number=number, form=form)))


def _drawn(crawl: Crawl, viewer: Viewer, number: int | None, form: str) -> bytes:
    with locked_game(crawl) as game:
        spans = spans_of(game, datetime.now().astimezone())
        one = None if number == ALL and form != "recap" else session_meant(spans, number or None)
        choices = render("recap/choices", spans=spans, chosen=one.number if one else ALL, with_all=form != "recap")
        return msgspec.json.encode({"body": _body(game, viewer, form, spans, one), "sessions": str(choices)})


def _body(game: Game, viewer: Viewer, form: str, spans: list[SessionSpan], one: SessionSpan | None) -> str:
    if form == "recap" and one:
        return str(render("recap/body", recap=recap_of(game, viewer, one)))
    texts = chat_for(game, viewer, spans, one) if form == "chat" else [journal_for(game, viewer, spans, one)]
    return str(render("recap/copies", texts=texts))


ROUTES = [Route("/recap", recap)]
