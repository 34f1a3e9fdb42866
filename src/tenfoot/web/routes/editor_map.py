"""What the editor's map pane asks for: a level to draw, and pictures made from files and from pages of a PDF."""

import asyncio
from collections.abc import Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.formats.file_names import plain_file_name
from tenfoot.formats.imported import Picture, SourcePdf
from tenfoot.formats.pictures import MAX_PICTURE_BYTES, is_pdf, picture_format, read_picture
from tenfoot.formats.text import encoding_notices
from tenfoot.maps.worksheet import worksheet
from tenfoot.web.open_pdf import OpenPdf, name_of
from tenfoot.web.routes.common import chunks_of, json, number_in, server_of
from tenfoot.web.routes.editor import editable_of
from tenfoot.web.routes.pictures import picture_response
from tenfoot.web.routes.uploads import with_progress


async def level(request: Request) -> Response:
    """With no level, it is that of the room which is named."""
    dungeon, room = (await editable_of(request).state()).dungeon, request.query_params.get("room")
    number = number_in(request, "level") or next((one.level for one in dungeon.rooms if one.id == room), 1)
    return json(await run_in_threadpool(worksheet, dungeon, number))


async def add_file(request: Request) -> Response:
    """A picture is kept with the dungeon. A PDF waits for one of its pages to be chosen."""
    server_of(request)
    name = plain_file_name(request.query_params.get("name", "picture"))
    data = b"".join([chunk async for chunk in chunks_of(request, MAX_PICTURE_BYTES)])
    if is_pdf(data) and not picture_format(data):
        return await _opened(request, SourcePdf(name, data))
    return await _kept(request, lambda: read_picture(name, data))


async def own_pdf(request: Request) -> Response:
    pdf = await editable_of(request).book()
    return await _opened(request, pdf) if pdf else json({"name": "none", "pages": 0})


async def pdf_page(request: Request) -> Response:
    """GET gives its preview, and POST keeps it with the dungeon."""
    pdf, number = server_of(request).pdf, number_in(request, "page") or 0
    if not (pdf and pdf.name == request.path_params["name"] and 1 <= number <= pdf.pages):
        raise HTTPException(404, "That page is no longer open. Choose its PDF again.")
    if request.method == "POST":
        return await _kept(request, lambda: pdf.page(number))
    return picture_response(await run_in_threadpool(pdf.preview, number))


async def _opened(request: Request, source: SourcePdf) -> Response:
    server = server_of(request)

    def work() -> dict[str, Any]:
        pdf = server.pdf
        if not (pdf and pdf.name == name_of(source)):
            server.pdf = pdf = OpenPdf(source)
        return {"name": pdf.name, "pages": pdf.pages}

    return await with_progress(request, work, 200)


async def _kept(request: Request, read: Callable[[], Picture]) -> Response:
    editable, loop = editable_of(request), asyncio.get_running_loop()

    def work() -> dict[str, Any]:
        notices: list[str] = []
        with encoding_notices(notices.append):
            picture = read()
        asyncio.run_coroutine_threadsafe(editable.add_picture(picture), loop).result()
        return {"name": picture.name, "width": picture.width, "height": picture.height, "notices": notices}

    return await with_progress(request, work, 201)


ROUTES = [
    Route("/map", level),
    Route("/pictures", add_file, methods=["POST"]),
    Route("/pdfs", own_pdf, methods=["POST"]),
    Route("/pdfs/{name}", pdf_page, methods=["GET", "POST"]),
]
