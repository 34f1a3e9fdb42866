"""What the start page does to the crawls and files that it lists. Each answer has a `notice` for the page to show."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.store.copies import Copies
from tenfoot.store.moving import destroy
from tenfoot.web import added_files, saved_crawls
from tenfoot.web.folder import CrawlPlace, FilePlace, Folder, explained
from tenfoot.web.routes.common import NO_LONGER_THERE, json, message_of, server_of
from tenfoot.web.server_state import ServerState
from tenfoot.words import listing

_MAX_BIN_BYTES = 2_000_000
_CRAWL_MOVED: dict[CrawlPlace, str] = {
    "crawls": "The crawl is back.",
    "archive": "The crawl is in the archive, at the foot of this page.",
    "bin": "The crawl is in the bin, at the foot of this page.",
}


class CopyRequest(Struct, forbid_unknown_fields=True):
    name: str


class RenameRequest(Struct, forbid_unknown_fields=True):
    name: str
    display_name: str


class CrawlMove(Struct, forbid_unknown_fields=True):
    name: str
    source: CrawlPlace
    to: CrawlPlace


class FileMove(Struct, forbid_unknown_fields=True):
    name: str
    to: FilePlace


class BinContents(Struct, forbid_unknown_fields=True):
    """What the user was shown when they confirmed. Whatever has been deleted since stays in the bin."""

    crawls: set[str]
    files: set[str]
    dungeons: set[str] = set()


async def rename_crawl(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, RenameRequest)
    async with server.rearranging:
        await run_in_threadpool(saved_crawls.rename_crawl, _playable(server, asked.name), asked.display_name)
    return json({"name": asked.name, "notice": "The crawl is renamed."})


async def copy_crawl(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, CopyRequest)

    def copy() -> str:
        taken = {saved.display_name for saved in saved_crawls.saved_crawls(server.folder, server.crawl_paths())}
        return saved_crawls.copy_crawl(server.folder, _playable(server, asked.name), taken)

    async with server.rearranging:
        return json({"name": await run_in_threadpool(copy), "notice": "The copy is ready to play."}, 201)


async def move_crawl(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, CrawlMove)
    if asked.source == asked.to:
        raise HTTPException(400, "Name another place to move it to.")
    name = asked.name
    async with server.rearranging:
        if asked.source == "crawls":
            _playable(server, name)
            await server.put_away(name, asked.to)
        else:
            path = _still_in(server.folder.crawl_paths(asked.source), name)
            name = await run_in_threadpool(saved_crawls.move_crawl, server.folder, name, path, asked.to)
            server.tell_pages()
    return json({"name": name, "notice": _CRAWL_MOVED[asked.to]})


async def move_file(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, FileMove)
    async with server.rearranging:
        path = _still_in(server.folder.file_paths("files" if asked.to == "bin" else "bin"), asked.name)
        before = await run_in_threadpool(added_files.added_files, server.folder)
        name = await run_in_threadpool(added_files.move_file, server.folder, path, asked.to)
        after = await run_in_threadpool(added_files.added_files, server.folder)
    broken = {file.name for file in after if not file.kind}
    notice = f"{name} is {'in the bin' if asked.to == 'bin' else 'back'}."
    if needed_by := [file.title for file in before if file.kind and file.name in broken]:
        notice += f" Until it is restored, {listing(needed_by)} cannot be used."
    return json({"name": name, "notice": notice})


async def empty_bin(request: Request) -> Response:
    server, shown = server_of(request), await message_of(request, BinContents, _MAX_BIN_BYTES)
    async with server.rearranging:
        await run_in_threadpool(_destroy, server.folder, shown)
    return json({"notice": "What was in the bin is gone for good."})


def _destroy(folder: Folder, shown: BinContents) -> None:
    crawls = {name: path for name, path in folder.crawl_paths("bin").items() if name in shown.crawls}
    files = [path for name, path in folder.file_paths("bin").items() if name in shown.files]
    dungeons = [path for name, path in folder.dungeons.paths("bin").items() if name in shown.dungeons]
    folder.retire(crawls)
    with explained(folder.path):
        for path in (*crawls.values(), *dungeons):
            destroy(path)
        for path in crawls.values():
            Copies(folder.path).discard(path)
        for path in files:
            path.unlink()


def _playable(server: ServerState, name: str) -> Path:
    if not (path := server.crawl_paths().get(name)):
        raise HTTPException(404, server.why_absent(name))
    return path


def _still_in(paths: Mapping[str, Path], name: str) -> Path:
    if name not in paths:
        raise HTTPException(404, NO_LONGER_THERE)
    return paths[name]


ROUTES = [
    Route("/crawls/rename", rename_crawl, methods=["POST"]),
    Route("/crawls/copy", copy_crawl, methods=["POST"]),
    Route("/crawls/move", move_crawl, methods=["POST"]),
    Route("/added/move", move_file, methods=["POST"]),
    Route("/bin/empty", empty_bin, methods=["POST"]),
]
