"""The start page: resuming a crawl, beginning one, and adding files."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.formats.kinds import Kind
from tenfoot.formats.text import MAX_BYTES
from tenfoot.model.fields import about
from tenfoot.store.crawl_file import SQLITE_MARK
from tenfoot.store.naming import LONGEST_NAME
from tenfoot.web.added_files import BestiaryFor, add_file, added_files, games, own_rulesets
from tenfoot.web.crawl_copies import gone_crawls
from tenfoot.web.new_crawl import NewCrawl, begin
from tenfoot.web.openapi.operations import BYTES, described
from tenfoot.web.pages import render
from tenfoot.web.routes import copies, dungeons, rearranging, tables
from tenfoot.web.routes.common import chunks_of, crawl_path, json, message_of, server_of
from tenfoot.web.saved_crawls import Saved, add_crawl, saved_crawls
from tenfoot.web.server_state import ServerState

MAX_CRAWL_BYTES = 200_000_000

_BESTIARY_FOR: dict[str, BestiaryFor] = {"crawl": "crawl", "library": "library"}


class ListedCrawl(Saved, frozen=True, kw_only=True):
    url: str
    """The path of its link."""


class BegunCrawl(Struct):
    name: str
    url: str
    """The path of its link: the solo player's, if it is solo."""


class KeptFile(Struct):
    name: str
    """What to call it when beginning a crawl."""
    kind: Literal[Kind, "crawl"]
    url: str | UnsetType = UNSET
    """The path of a crawl's link."""
    title: str | UnsetType = UNSET
    summary: str | UnsetType = UNSET
    notes: list[str] | UnsetType = UNSET
    """What was mended in it, or is amiss."""
    parts: list[tuple[str, str]] | UnsetType = UNSET
    """The name and the title of each of its tables, or of each way to read a party's armour classes."""
    members: list[str] | UnsetType = UNSET
    """In a party, each one's name and class."""
    replaced: bool | UnsetType = UNSET
    """Whether another file of its name has gone to the bin."""


class PlayersLink(Struct):
    url: str
    """Its path."""


async def page(request: Request) -> Response:
    server = server_of(request)

    def drawn() -> str:
        folder = server.folder
        files = added_files(folder)
        return render(
            "start",
            crawls=[(saved, _link(server, saved)) for saved in saved_crawls(folder, server.crawl_paths())],
            archived=saved_crawls(folder, folder.crawl_paths("archive")),
            binned=saved_crawls(folder, folder.crawl_paths("bin")),
            gone=gone_crawls(folder),
            binned_files={name: _changed(path) for name, path in folder.file_paths("bin").items()},
            dungeons=folder.dungeons.listed(),
            binned_dungeons=folder.dungeons.listed("bin"),
            is_outside=server.is_outside,
            games=games(),
            files=files,
            rulesets=own_rulesets(folder, files),
            longest_name=LONGEST_NAME,
            added=request.query_params.getlist("added"),
            marked_dungeons=request.query_params.getlist("dungeon"),
            opening=MAX_BYTES,
            folder=folder.path,
            limits=(MAX_BYTES // 1_000_000, MAX_CRAWL_BYTES // 1_000_000),
        )

    return HTMLResponse(await run_in_threadpool(drawn))


@described("Begin a crawl.", takes=NewCrawl, gives=BegunCrawl, status=201)
async def begin_crawl(request: Request) -> Response:
    server, choice = server_of(request), await message_of(request, NewCrawl)
    name = await run_in_threadpool(begin, server.folder, choice)
    return json(BegunCrawl(name, crawl_path(server, name, solo=choice.solo)), 201)


@described("List the crawls that are not archived or deleted, the last played first.", gives=list[ListedCrawl])
async def crawls(request: Request) -> Response:
    server = server_of(request)
    found = await run_in_threadpool(saved_crawls, server.folder, server.crawl_paths())
    return json([ListedCrawl(**asdict(saved), url=_link(server, saved)) for saved in found])


@described(
    "Add a dungeon, table, party, ruleset, bestiary or crawl.",
    takes={BYTES: bytes},
    gives=KeptFile,
    status=201,
    query={
        "name": Annotated[str, about("The file's name. An added file that has it already goes to the bin.")],
        "beside": Annotated[bool, about("Whether to keep that one instead, and give this a name with a number.")],
    },
)
async def keep_file(request: Request) -> Response:
    """It is told by its content, and nothing is kept of one that cannot be read. A bestiary goes into the library."""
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
            return json(KeptFile(kept, "crawl", crawl_path(server, kept)), 201)
        meant = _BESTIARY_FOR.get(request.query_params.get("bestiary", ""), "")
        beside = request.query_params.get("beside") == "true"
        added = await run_in_threadpool(
            add_file, server.folder, name, draft.read_bytes(), bestiary_for=meant, beside=beside
        )
        return json(KeptFile(**added._asdict()), 201)


@described("Make a new players' link. The old one stops working.", gives=PlayersLink)
async def players_link(request: Request) -> Response:
    server = server_of(request)
    server.change_players_link()
    return json(PlayersLink(server.players_path))


def _changed(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime).astimezone()


def _link(server: ServerState, saved: Saved) -> str:
    return crawl_path(server, saved.name, solo=saved.solo)


ROUTES = [
    Route("/", page),
    Route("/api/crawls", crawls),
    Route("/api/crawls", begin_crawl, methods=["POST"]),
    Route("/api/files", keep_file, methods=["POST"]),
    Route("/api/players-link", players_link, methods=["POST"]),
    *copies.ROUTES,
    *dungeons.ROUTES,
    *rearranging.ROUTES,
    *tables.SERVER_ROUTES,
]
