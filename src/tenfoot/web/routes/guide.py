"""The guide. It stands under each screen's own address, so that its way back needs no button of the browser's."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.web.guide import CONTENTS, FOLDER, FOR_PLAYERS, GuidePage, guide_pages, page_after
from tenfoot.web.pages import render
from tenfoot.web.routes.common import server_of
from tenfoot.web.served_files import served_file


def page(request: Request) -> Response:
    pages = _pages_for(request)
    name = request.path_params.get("page", CONTENTS if CONTENTS in pages else FOR_PLAYERS)
    if name not in pages:
        raise HTTPException(404, "The guide has no such page.")
    contents = CONTENTS if CONTENTS in pages and name != CONTENTS else None
    return HTMLResponse(render("guide", page=pages[name], pages=pages, contents=contents, after=page_after(name)))


def picture(request: Request) -> Response:
    path = f"pictures/{request.path_params['name']}"
    if not any(path in page.pictures for page in _pages_for(request).values()):
        raise HTTPException(404, "The guide has no such picture.")
    return served_file(FOLDER / path)


def _pages_for(request: Request) -> dict[str, GuidePage]:
    """Players get only their own page, since the others picture the secrets of an adventure that they may play."""
    server_of(request)
    return {FOR_PLAYERS: guide_pages()[FOR_PLAYERS]} if "players" in request.path_params else guide_pages()


ROUTES = [Route("/guide/", page), Route("/guide/{page}", page), Route("/guide/pictures/{name}", picture)]
