"""A crawl's pictures: whole for the referee, and in pieces for the players."""

import asyncio
from hashlib import blake2b

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game, pictures_of
from tenfoot.formats.imported import Picture
from tenfoot.maps.pieces import Cut, players_cut
from tenfoot.web.routes.common import seated, server_of


def picture_response(picture: Picture | None) -> Response:
    """A picture's name is a digest of it, so a browser may keep it for good."""
    if picture is None:
        raise HTTPException(404, "This dungeon has no such picture.")
    kept = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(picture.data, media_type=picture.media_type, headers=kept)


async def whole(request: Request) -> Response:
    (open_crawl, _), name = seated(request), request.path_params["name"]
    return picture_response(await open_crawl.work(lambda crawl: pictures_of(crawl).picture(name)))


async def piece(request: Request) -> Response:
    """A browser must ask again each time that it shows one, so an undo takes it back."""
    open_crawl, _ = seated(request)

    def allowed(crawl: Crawl) -> Cut | None:
        with locked_game(crawl) as game:
            return players_cut(game, request.path_params["name"])

    def source(name: str) -> asyncio.Future[Picture | None]:
        return open_crawl.work(lambda crawl: pictures_of(crawl).picture(name))

    cut = await open_crawl.work(allowed)
    png = await server_of(request).cutter.png(open_crawl.path, cut, source) if cut else None
    if png is None:
        raise HTTPException(404)
    headers = {"cache-control": "private, no-cache", "etag": f'"{blake2b(png, digest_size=12).hexdigest()}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(png, media_type="image/png", headers=headers)


ROUTES = [Route("/pieces/{name}", piece)]
REFEREES = [Route("/pictures/{name}", whole)]
