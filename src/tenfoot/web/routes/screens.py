"""The live pages: the referee's, the players', the solo player's and the house rules."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.playtest.bot.styles import STYLES
from tenfoot.web.library import about
from tenfoot.web.open_crawl import Sitting
from tenfoot.web.pages import render
from tenfoot.web.playtest_job import MOST_RUNS
from tenfoot.web.routes.common import crawl_path, desk_of, json, screen_of, seated
from tenfoot.web.routes.streams import stream

_TEMPLATES = {"referee": "table", "solo": "table", "rules": "rules"}


async def page(request: Request) -> Response:
    desk = desk_of(request)
    if screen_of(request).seat == "players":
        if desk.shown:
            await desk.shown.catch_up()
        frame = await desk.shown.frame(screen_of(request)) if desk.shown else None
        return HTMLResponse(render("players", frame=frame))
    sitting, screen = seated(request)
    await sitting.catch_up()
    frame, link = await sitting.frame(screen), desk.addresses[0] + desk.players_path
    if screen.seat == "referee":
        desk.show(sitting.name)
    return HTMLResponse(
        render(
            _TEMPLATES[screen.seat],
            frame=frame,
            referee=screen.role == "referee",
            about=await sitting.work(about),
            home=desk.referee_path,
            crawl=crawl_path(desk, sitting.name),
            lan=desk.lan,
            styles=STYLES,
            most_runs=MOST_RUNS,
            players_link=link,
            other_links=[address + desk.players_path for address in desk.addresses[1:-1]],
            own_link=desk.addresses[0] + request.url.path,
            qr=_qr,
        )
    )


async def live(request: Request) -> Response:
    return stream(request, "parts", Sitting.frame, whole=False)


async def history(request: Request) -> Response:
    sitting, screen = seated(request)
    return json(await sitting.work(lambda crawl: crawl.history(screen.role)))


def _qr(link: str, whose: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title=f"{whose} link as a QR code"))


ROUTES = [Route("/", page), Route("/live", live)]
PLAYING = [Route("/history", history)]
