"""The library of dungeons: importing, listing, copying, moving and downloading them."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.kinds import role_of_file
from tenfoot.formats.slow_work import LARGE_BYTES, apart_if
from tenfoot.formats.source_forms import form_of
from tenfoot.formats.text import MAX_BYTES
from tenfoot.model.fields import about
from tenfoot.store.drafts import draft_in
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.store.dungeon_library import DungeonPlace
from tenfoot.store.dungeon_summary import DungeonSummary, summary_of
from tenfoot.web import importing
from tenfoot.web.folder import explained
from tenfoot.web.openapi.operations import BYTES, described
from tenfoot.web.routes.common import (
    NO_LONGER_THERE,
    attachment,
    chunks_of,
    json,
    library_dungeon,
    message_of,
    server_of,
)
from tenfoot.web.routes.uploads import PROGRESS, receive, with_progress
from tenfoot.web.server_state import ServerState

_DUNGEON = {"name": Annotated[str, about("The dungeon's `name` in the library.")]}
_FILE = {"name": Annotated[str, about("The name of the file that is the body.")]}


class ListedDungeon(DungeonSummary, frozen=True, kw_only=True):
    url: str
    """The path of its editor."""


class DungeonCopy(Struct, forbid_unknown_fields=True):
    name: str


class DungeonMove(Struct, forbid_unknown_fields=True):
    name: str
    to: DungeonPlace


class PagesToRead(Struct, forbid_unknown_fields=True):
    pages: str = ""
    """Such as 83-87. Empty is all."""


def editor_path(server: ServerState, name: str) -> str:
    return f"{server.referee_path}d/{quote(name)}/"


@described(
    "Add an adventure, a dungeon or a picture to the library.",
    takes={BYTES: bytes},
    gives=ListedDungeon,
    status=201,
    streams=PROGRESS,
    query=_FILE | {"pages": Annotated[str, about("Those of a PDF to read, such as 83-87.")]},
)
async def add_dungeon(request: Request) -> Response:
    """To send an adventure with its maps, leave out `name`.

    The body is then a line such as `{"files": [{"name": "crypt.pdf", "size": 52234}]}`, followed by those files' bytes.
    For a folder, add `"folder": "Crypt"`, and give each file's path within it as its name.
    """
    server = server_of(request)
    return await _with_files(request, lambda received: importing.import_files(server.folder, received), 201)


@described("List the library's dungeons.", gives=list[ListedDungeon])
async def dungeons(request: Request) -> Response:
    server = server_of(request)
    return json([_described(server, summary) for summary in await run_in_threadpool(server.folder.dungeons.listed)])


@described(
    "Add a picture to a dungeon, as a level's map.",
    takes={BYTES: bytes},
    gives=ListedDungeon,
    streams=PROGRESS,
    path=_DUNGEON,
    query=_FILE,
)
async def add_maps(request: Request) -> Response:
    file = library_dungeon(request, request.path_params["name"])
    return await _with_files(request, lambda received: importing.add_maps(file, received), 200)


@described("Read a dungeon's PDF again.", takes=PagesToRead, gives=ListedDungeon, streams=PROGRESS, path=_DUNGEON)
async def read_pages(request: Request) -> Response:
    server, file = server_of(request), library_dungeon(request, request.path_params["name"])
    asked = await message_of(request, PagesToRead)

    def work() -> dict[str, Any]:
        importing.read_pages(file, asked.pages)
        return _described(server, summary_of(file.path))

    return await with_progress(request, work, 200)


@described("Download a dungeon with its pictures.", gives={"application/zip": bytes}, path=_DUNGEON)
async def dungeon_file(request: Request) -> Response:
    file = library_dungeon(request, request.path_params["name"])
    title, data = await run_in_threadpool(importing.exported, server_of(request).folder, file)
    name = f"{plain_stem(title) or 'dungeon'}.zip"
    return Response(data, media_type="application/zip", headers=attachment(name))


async def role(request: Request) -> Response:
    """What the start page should do with a dropped file, of which the body is the beginning."""
    folder, name = server_of(request).folder, request.query_params.get("name", "file")
    opening = b"".join([chunk async for chunk in chunks_of(request, MAX_BYTES)])
    is_slow = len(opening) > LARGE_BYTES and form_of(opening) == "text"
    found = await run_in_threadpool(apart_if, is_slow, name, role_of_file, name, opening, within=folder.files)
    return json({"role": found})


async def edit(request: Request) -> Response:
    server, choice = server_of(request), await message_of(request, importing.DungeonToEdit)
    file = await run_in_threadpool(importing.copy_to_edit, server.folder, choice)
    return json({"name": file.name, "url": editor_path(server, file.name)}, 201)


async def copy(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, DungeonCopy)
    async with server.rearranging:
        made = await run_in_threadpool(importing.copy_dungeon, server.folder, library_dungeon(request, asked.name))
    return json({"dungeon": made.name, "notice": "The copy is in your library."}, 201)


async def move(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, DungeonMove)
    library = server.folder.dungeons
    async with server.rearranging:
        if not (path := library.paths("dungeons" if asked.to == "bin" else "bin").get(asked.name)):
            raise HTTPException(404, NO_LONGER_THERE)
        with explained(server.folder.path):
            name = await run_in_threadpool(library.move, path, asked.to)
    notice = "The dungeon is in the bin, at the foot of this page." if asked.to == "bin" else "The dungeon is back."
    return json({"dungeon": name, "notice": notice})


async def _with_files(request: Request, keep: Callable[[importing.Received], DungeonFile], status: int) -> Response:
    server = server_of(request)
    with ExitStack() as stack:
        with explained(server.folder.path):
            draft = stack.enter_context(draft_in(server.folder.path))
            draft.mkdir(mode=0o700)
            received = await receive(request, draft)
        tidying = stack.pop_all()

    def work() -> dict[str, Any]:
        with tidying:
            return _described(server, summary_of(keep(received).path))

    return await with_progress(request, work, status)


def _described(server: ServerState, summary: DungeonSummary) -> dict[str, Any]:
    return {**msgspec.to_builtins(summary), "url": editor_path(server, summary.name)}


ROUTES = [
    Route("/api/dungeons", dungeons),
    Route("/api/dungeons", add_dungeon, methods=["POST"]),
    Route("/api/dungeons/{name}/maps", add_maps, methods=["POST"]),
    Route("/api/dungeons/{name}/pages", read_pages, methods=["POST"]),
    Route("/api/dungeons/{name}/file", dungeon_file),
    Route("/dungeons/role", role, methods=["POST"]),
    Route("/dungeons/edit", edit, methods=["POST"]),
    Route("/dungeons/copy", copy, methods=["POST"]),
    Route("/dungeons/move", move, methods=["POST"]),
]
