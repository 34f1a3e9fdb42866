"""The start page: resuming a crawl, beginning one, and adding files."""

from typing import Literal

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.formats.text import MAX_BYTES
from tenfoot.store.crawl_file import SQLITE_MARK
from tenfoot.web.added_files import add_file, added_files, games
from tenfoot.web.new_crawl import NewCrawl, begin
from tenfoot.web.pages import render
from tenfoot.web.routes import dungeons, rearranging, tables
from tenfoot.web.routes.common import chunks_of, crawl_path, json, message_of, server_of
from tenfoot.web.saved_crawls import LONGEST_NAME, Saved, add_crawl, saved_crawls
from tenfoot.web.server_state import ServerState

MAX_CRAWL_BYTES = 200_000_000

_BESTIARY_FOR: dict[str, Literal["", "crawl", "library"]] = {"crawl": "crawl", "library": "library"}


async def page(request: Request) -> Response:
    server = server_of(request)

    def drawn() -> str:
        folder = server.folder
        return render(
            "start",
            crawls=[(saved, _link(server, saved)) for saved in saved_crawls(server.crawl_paths())],
            archived=saved_crawls(folder.crawl_paths("archive")),
            binned=saved_crawls(folder.crawl_paths("bin")),
            binned_files=list(folder.file_paths("bin")),
            dungeons=folder.dungeons.listed(),
            binned_dungeons=folder.dungeons.listed("bin"),
            is_outside=server.is_outside,
            games=games(),
            files=added_files(folder),
            longest_name=LONGEST_NAME,
            added=request.query_params.getlist("added"),
            marked_dungeons=request.query_params.getlist("dungeon"),
            opening=MAX_BYTES,
            folder=folder.path,
            limits=(MAX_BYTES // 1_000_000, MAX_CRAWL_BYTES // 1_000_000),
        )

    return HTMLResponse(await run_in_threadpool(drawn))


async def crawls(request: Request) -> Response:
    server = server_of(request)
    if request.method == "POST":
        choice = await message_of(request, NewCrawl)
        name = await run_in_threadpool(begin, server.folder, choice)
        return json({"name": name, "url": crawl_path(server, name, solo=choice.solo)}, 201)
    found = await run_in_threadpool(saved_crawls, server.crawl_paths())
    return json([msgspec.to_builtins(saved) | {"url": _link(server, saved)} for saved in found])


async def files(request: Request) -> Response:
    """Take a file as the body. It is told by its content, and nothing is kept of one that cannot be read."""
    server, name = server_of(request), request.query_params.get("name", "file")[-200:]
    with server.folder.draft() as draft:
        with draft.open("wb") as file:
            opening = b""
            async for chunk in chunks_of(request, MAX_CRAWL_BYTES):
                opening = (opening + chunk)[: len(SQLITE_MARK)]
                if file.write(chunk) and file.tell() > MAX_BYTES and opening != SQLITE_MARK:
                    raise HTTPException(413, f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
        if opening == SQLITE_MARK:
            kept = await run_in_threadpool(add_crawl, server.folder, draft, name)
            return json({"name": kept, "kind": "crawl", "url": crawl_path(server, kept)}, 201)
        meant = _BESTIARY_FOR.get(request.query_params.get("bestiary", ""), "")
        added = await run_in_threadpool(add_file, server.folder, name, draft.read_bytes(), bestiary_for=meant)
        return json(added._asdict(), 201)


async def players_link(request: Request) -> Response:
    server = server_of(request)
    server.change_players_link()
    return json({"url": server.players_path})


def _link(server: ServerState, saved: Saved) -> str:
    return crawl_path(server, saved.name, solo=saved.solo)


ROUTES = [
    Route("/", page),
    Route("/api/crawls", crawls, methods=["GET", "POST"]),
    Route("/api/files", files, methods=["POST"]),
    Route("/api/players-link", players_link, methods=["POST"]),
    *dungeons.ROUTES,
    *rearranging.ROUTES,
    *tables.SERVER_ROUTES,
]
