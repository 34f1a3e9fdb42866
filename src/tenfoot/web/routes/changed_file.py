"""What pages say when a crawl's file has been replaced, moved or spoiled, and the referee's choice of history."""

from contextlib import suppress
from urllib.parse import urlencode

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.errors import BadFile, Refused
from tenfoot.web.open_crawl import OpenCrawl
from tenfoot.web.pages import Frame, render
from tenfoot.web.routes.common import crawl_path, json, message_of, seated, server_of
from tenfoot.web.screen_model import Screen


class ChosenHistory(Struct, forbid_unknown_fields=True):
    other: bool


async def frame_with_notice(open_crawl: OpenCrawl, screen: Screen) -> Frame:
    """While the file cannot be read, there is only the notice. Players get no name, path or reason."""
    frame: Frame = {}
    with suppress(BadFile):
        frame = await open_crawl.frame(screen)
    change = open_crawl.file.change
    if change and screen.by_players_link:
        return frame | {"file": render("changed_file/players", kind=change.kind)}
    copies = f"../../{'' if screen.seat == 'referee' else '../'}copies?{urlencode({'crawl': open_crawl.name})}"
    return frame | {"file": render("changed_file/referee", change=change, copies=copies)}


async def choose_history(request: Request) -> Response:
    """Both crawls stay, whichever is chosen."""
    server, (open_crawl, screen) = server_of(request), seated(request)
    chosen, change = await message_of(request, ChosenHistory), open_crawl.file.change
    other = change.other if change and chosen.other else None
    if chosen.other and not (other and other.path.exists()):
        raise Refused("That crawl is no longer there to be opened. The start page lists them all.", code="stale")
    await open_crawl.dismiss_change()
    if not other:
        return json({})
    name = server.admit(other.path)
    await run_in_threadpool(server.folder.share_seats, open_crawl.name, name)
    return json({"url": crawl_path(server, name, solo=screen.seat == "solo")})


ROUTES = [Route("/chosen-history", choose_history, methods=["POST"])]
