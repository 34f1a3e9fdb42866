"""The editor, for a dungeon of the library and for a crawl in play. It is outside the JSON interface."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.formats.text import MAX_BYTES
from tenfoot.model.edits import Edit
from tenfoot.web.added_files import AddedFile, added_files, games
from tenfoot.web.editor.drawing import MAX_EDITS, ChosenPart, EditorQuery, drawn
from tenfoot.web.editor.editable import CrawlEditable, Editable, LibraryEditable
from tenfoot.web.editor.pasted import PastedText, edits_for
from tenfoot.web.folder import Folder
from tenfoot.web.pages import render
from tenfoot.web.routes.common import json, library_dungeon, message_of, seated, server_of
from tenfoot.web.routes.pictures import picture_response

MAX_EDIT_BYTES = 20_000_000
"""Enough for the longest entry that a file may hold."""


class HistoryRequest(Struct, forbid_unknown_fields=True):
    revision: str


class EditsRequest(HistoryRequest):
    edits: Annotated[list[Edit], Meta(min_length=1, max_length=MAX_EDITS)]


def editable_of(request: Request) -> Editable:
    if "dungeon" in request.path_params:
        return LibraryEditable(library_dungeon(request, request.path_params["dungeon"]))
    return CrawlEditable(seated(request)[0], server_of(request).folder.dungeons)


async def page(request: Request) -> Response:
    server, asked = server_of(request), request.query_params
    drawing = await run_in_threadpool(drawn, await editable_of(request).state(), EditorQuery(_chosen_in(request)))
    name = request.path_params.get("dungeon")
    return HTMLResponse(
        render(
            "editor/page",
            drawing=drawing,
            pane="map" if asked.get("pane") == "map" else "part",
            home=server.referee_path,
            library_name=name,
            reported={"library": name} if name else {"crawl": request.path_params["crawl"]},
            games=await run_in_threadpool(lambda: games() + _added_games(server.folder)) if name else [],
        )
    )


async def view(request: Request) -> Response:
    editable, query = editable_of(request), await message_of(request, EditorQuery, MAX_EDIT_BYTES)
    drawing = await run_in_threadpool(drawn, await editable.state(), query)
    return json(drawing._asdict() | {"key": drawing.key and str(drawing.key), "part": str(drawing.part)})


async def state(request: Request) -> Response:
    dungeon, revision, can_undo, can_redo, _ = await editable_of(request).state()
    return json({"dungeon": dungeon, "revision": revision, "can_undo": can_undo, "can_redo": can_redo})


async def pasted(request: Request) -> Response:
    """The edits that some text comes to. Nothing is changed until they are sent."""
    editable, sent = editable_of(request), await message_of(request, PastedText, MAX_BYTES)
    return json((await run_in_threadpool(edits_for, (await editable.state()).dungeon, sent))._asdict())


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


def _chosen_in(request: Request) -> ChosenPart:
    asked = request.query_params
    match asked.get("part"):
        case "dungeon" | "tables" | "monsters" | "new" as kind:
            return ChosenPart(kind)
    return ChosenPart("section", asked["section"]) if "section" in asked else ChosenPart("room", asked.get("room", ""))


def _added_games(folder: Folder) -> list[AddedFile]:
    return [file for file in added_files(folder) if file.kind == "rules"]


async def _done(editable: Editable, summary: str) -> Response:
    return json({"summary": summary, "revision": (await editable.state()).revision})


ROUTES = [
    Route("/", page),
    Route("/view", view, methods=["POST"]),
    Route("/state", state),
    Route("/pasted", pasted, methods=["POST"]),
    Route("/edits", edits, methods=["POST"]),
    Route("/undo", undo, methods=["POST"]),
    Route("/redo", redo, methods=["POST"]),
    Route("/pictures/{name}", picture),
]
