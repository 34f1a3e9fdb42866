"""The panel that lets phones in, gives their link and helps when they cannot connect."""

import sys
from functools import lru_cache
from typing import Literal

import segno
from markupsafe import Markup
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.errors import Refused
from tenfoot.web.guard import is_from_this_computer
from tenfoot.web.pages import render
from tenfoot.web.routes.common import json, message_of, server_of

Whose = Literal["players", "own"]
"""A panel gives the players' link, or that of the page which it is on."""


class PhonesWanted(Struct, forbid_unknown_fields=True):
    let_in: bool


def phones_panel(request: Request, whose: Whose, chosen_host: str = "") -> Markup:
    server = server_of(request)
    phones = server.phones
    host = chosen_host if chosen_host in (address.host for address in phones.addresses) else phones.best_host()
    path = server.players_path if whose == "players" else request.scope["raw_path"].decode().removesuffix("phones")
    return render(
        "phones",
        phones=phones,
        whose=whose,
        host=host,
        link=phones.link(path, host),
        qr=_qr,
        system=sys.platform,
        program="Tenfoot" if getattr(sys, "frozen", False) else "Python",
        at_computer=is_from_this_computer(request.scope),
    )


async def panel(request: Request) -> Response:
    asked = request.query_params
    whose: Whose = "own" if asked.get("whose") == "own" else "players"
    return json({"html": str(phones_panel(request, whose, asked.get("host", "")))})


async def change(request: Request) -> Response:
    phones, wanted = server_of(request).phones, await message_of(request, PhonesWanted)
    if wanted.let_in:
        await phones.let_in()
    elif is_from_this_computer(request.scope):
        await phones.shut_out()
    else:
        raise Refused(
            "That would shut this screen out too. Do it on the computer that runs Tenfoot.", code="unavailable"
        )
    return json({})


@lru_cache(maxsize=8)
def _qr(link: str, title: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title=title))


ROUTES = [Route("/phones", panel), Route("/phones", change, methods=["POST"])]
