"""The editor, for a dungeon of the library and for a crawl in play. It is outside the JSON interface."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.model.edits import Edit
from tenfoot.web.editor.editable import CrawlEditable, Editable, LibraryEditable
from tenfoot.web.pages import render
from tenfoot.web.routes.common import json, library_dungeon, message_of, seated, server_of
from tenfoot.web.routes.pictures import picture_response

MAX_EDIT_BYTES = 20_000_000
"""Enough for the longest entry that a file may hold."""
MAX_EDITS = 2000


class HistoryRequest(Struct, forbid_unknown_fields=True):
    revision: str


class EditsRequest(HistoryRequest):
    edits: Annotated[list[Edit], Meta(min_length=1, max_length=MAX_EDITS)]


def editable_of(request: Request) -> Editable:
    if "dungeon" in request.path_params:
        return LibraryEditable(library_dungeon(request, request.path_params["dungeon"]))
    return CrawlEditable(seated(request)[0], server_of(request).folder.dungeons)


async def page(request: Request) -> Response:
    now = await editable_of(request).state()
    pane = "map" if request.query_params.get("pane") == "map" else "part"
    return HTMLResponse(render("editor/page", state=now, pane=pane, room=request.query_params.get("room", "")))


async def state(request: Request) -> Response:
    return json((await editable_of(request).state())._asdict())


async def edits(request: Request) -> Response:
    editable, sent = editable_of(request), await message_of(request, EditsRequest, MAX_EDIT_BYTES)
    return await _done(editable, await editable.apply(sent.edits, sent.revision))


async def undo(request: Request) -> Response:
    editable, sent = editable_of(request), await message_of(request, HistoryRequest)
    return await _done(editable, await editable.undo(sent.revision))


async def redo(request: Request) -> Response:
    editable, sent = editable_of(request), await message_of(request, HistoryRequest)
    return await _done(editable, await editable.redo(sent.revision))


async def picture(request: Request) -> Response:
    return picture_response(await editable_of(request).picture(request.path_params["name"]))


async def _done(editable: Editable, summary: str) -> Response:
    return json({"summary": summary, "revision": (await editable.state()).revision})


ROUTES = [
    Route("/", page),
    Route("/state", state),
    Route("/edits", edits, methods=["POST"]),
    Route("/undo", undo, methods=["POST"]),
    Route("/redo", redo, methods=["POST"]),
    Route("/pictures/{name}", picture),
]
