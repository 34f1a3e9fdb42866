"""The JSON interface of one seat at one crawl. The command line of a page uses it too."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import line_for_crawl
from tenfoot.engine.language.lines import read_line
from tenfoot.errors import Refused
from tenfoot.model.fields import about
from tenfoot.views.offers.offer import OfferedLine
from tenfoot.web.answers import LineAnswer, LogEntry, ViewWithToken
from tenfoot.web.open_crawl import Forbidden, OpenCrawl
from tenfoot.web.openapi.operations import described
from tenfoot.web.readings import log_json
from tenfoot.web.routes.common import encoded_json, json, message_of, number_in, played, seated
from tenfoot.web.routes.streams import stream
from tenfoot.web.screen_model import Screen


class DoRequest(Struct, forbid_unknown_fields=True):
    line: str
    """As it would be typed."""
    token: str | None = None
    """That of the view that was acted on. If the crawl has changed since, the line is refused."""
    rolls: dict[str, int] = {}
    """The total of every roll for each purpose. Only the referee can fix one."""


@described("Carry out a line.", takes=DoRequest, gives=LineAnswer, errors=[409])
async def do(request: Request) -> Response:
    open_crawl, screen = seated(request)
    doing = await message_of(request, DoRequest)
    if doing.rolls and screen.role != "referee":
        raise Forbidden("Only the referee can fix a roll.", code="referee_only")
    try:
        line = read_line(doing.line)
    except Refused:  # It may begin with a word of the game's own, which only the crawl knows.
        line = await open_crawl.work(lambda crawl: line_for_crawl(crawl, doing.line, screen.viewer))
    return await played(request, open_crawl, line, doing.token, doing.rolls)


@described("See how things stand.", gives=ViewWithToken)
async def view(request: Request) -> Response:
    return json(await _view(*seated(request)))


@described("Watch how things stand.", gives={"text/event-stream": str})
async def events(request: Request) -> Response:
    """Server-sent events. A `view` has the JSON of `api/view`, at once and after each change.

    A `pulse` comes every 10 s, and `gone` when there is no crawl to look at.
    """
    return stream(request, "view", _view, whole=True)


@described(
    "Read the log.",
    gives=list[LogEntry],
    query={
        "last": Annotated[int, Meta(ge=0), about("Give only the last so many entries.")],
        "after": Annotated[str, about("`start`, or an entry's `point`. Give only later entries, each with its point.")],
    },
    errors=[409],
)
async def log(request: Request) -> Response:
    """A 409 says that the entry at `after` has been taken back. Forget it, and ask again from the entry before."""
    (open_crawl, screen), last, after = seated(request), number_in(request, "last"), request.query_params.get("after")
    viewer = await open_crawl.viewer_at(screen)
    return encoded_json(await open_crawl.read(partial(log_json, viewer=viewer, last=last, after=after)))


@described("List what can be done now. An action that cannot work is left out.", gives=list[OfferedLine])
async def offers(request: Request) -> Response:
    open_crawl, screen = seated(request)
    offered = await open_crawl.look(screen, lambda model: model.offers)
    return json([offer.as_dict() for offer in offered if not offer.why_not])


@described("Complete a line.", gives=list[str], query={"typed": Annotated[str, about("How the line begins.")]})
async def complete(request: Request) -> Response:
    (open_crawl, screen), typed = seated(request), request.query_params.get("typed", "")
    return json(await open_crawl.work(lambda crawl: crawl.complete(typed, screen.role)))


async def _view(open_crawl: OpenCrawl, screen: Screen) -> Mapping[str, Any]:
    return await open_crawl.look(screen, lambda model: model.view.as_dict() | {"token": model.token})


ROUTES = [
    Route("/api/do", do, methods=["POST"]),
    *(Route(f"/api/{answer.__name__}", answer) for answer in (view, events, log, offers, complete)),
]
