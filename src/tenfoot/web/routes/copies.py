"""The page of a crawl's copies, where one is restored or a damaged crawl is recovered.

Each address takes `crawl`, its name in links, or `gone`, the name of its copies' folder.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.errors import TenfootError
from tenfoot.store import copies_retention
from tenfoot.store.copies import KeptCopy
from tenfoot.web import crawl_copies
from tenfoot.web.crawl_copies import CrawlWithCopies
from tenfoot.web.folder import SUFFIX, explained
from tenfoot.web.pages import render
from tenfoot.web.routes.common import NO_LONGER_THERE, attachment, json, message_of, server_of
from tenfoot.web.saved_crawls import saved_crawls
from tenfoot.web.server_state import ServerState


class CopyChoice(Struct, forbid_unknown_fields=True):
    copy: str


def link_to_copies(server: ServerState, name: str, *, is_damaged: bool) -> str:
    """For a page that cannot show the crawl with this name in links. Empty if that would be of no help."""
    try:
        crawl = _by_name(server, name)
    except HTTPException:
        return ""
    is_of_help = is_damaged or (crawl.is_gone and crawl.copies)
    return f"{server.referee_path}copies?{urlencode({'crawl': name})}" if is_of_help else ""


async def page(request: Request) -> Response:
    server = server_of(request)

    def drawn() -> str:
        crawl = _crawl_meant(request)
        saved = next(iter(saved_crawls(server.folder, {"": crawl.path})), None)
        return render(
            "copies",
            home=server.referee_path,
            crawl=crawl,
            title=saved.display_name if saved else crawl.title,
            trouble=saved.trouble if saved else "",
            copies={_id_of(copy): copy for copy in crawl.copies},
            can_discard="gone" in request.query_params,
            retention=copies_retention,
        )

    return HTMLResponse(await run_in_threadpool(drawn))


async def restore(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, CopyChoice)

    def restored() -> str:
        crawl = _crawl_meant(request)
        if not (copy := next((copy for copy in crawl.copies if _id_of(copy) == asked.copy), None)):
            raise HTTPException(404, NO_LONGER_THERE)
        return crawl_copies.restore_copy(server.folder, crawl, copy)

    async with server.rearranging:
        name = await run_in_threadpool(restored)
        await _share_seats(request, name)
    server.tell_pages()
    return json({"name": name, "notice": "The copy is restored, and ready to play."}, 201)


async def recover(request: Request) -> Response:
    server = server_of(request)
    async with server.rearranging:
        crawl = await run_in_threadpool(_crawl_meant, request)
        done = await run_in_threadpool(crawl_copies.recover_crawl, server.folder, crawl.path)
        is_archived = False
        if done.crawl:
            await _share_seats(request, done.crawl.stem)
            is_archived = await _archive_if_damaged(server, request.query_params.get("crawl", ""), crawl.path)
    report = render("copies_recovered", done=done, is_archived=is_archived, home=server.referee_path)
    return json({"name": done.crawl and done.crawl.stem, "html": str(report)}, 201)


async def discard(request: Request) -> Response:
    """Only of a crawl that is gone."""
    server = server_of(request)

    def destroy() -> None:
        if not (gone := crawl_copies.gone_crawls(server.folder).get(request.query_params.get("gone", ""))):
            raise HTTPException(404, NO_LONGER_THERE)
        with explained(server.folder.path):
            shutil.rmtree(gone.folder)

    async with server.rearranging:
        await run_in_threadpool(destroy)
    return json({"notice": "The copies are gone for good."})


async def recovered_file(request: Request) -> Response:
    files = await run_in_threadpool(crawl_copies.recovered_files, server_of(request).folder)
    if not (path := files.get(request.query_params.get("file", ""))):
        raise HTTPException(404, NO_LONGER_THERE)
    content = await run_in_threadpool(Path.read_bytes, path)
    return Response(content, media_type="application/octet-stream", headers=attachment(path.name))


async def _share_seats(request: Request, new: str) -> None:
    server, original = server_of(request), request.query_params.get("crawl", "")
    if original in server.crawl_paths():
        await run_in_threadpool(server.folder.share_seats, original, new)


async def _archive_if_damaged(server: ServerState, name: str, path: Path) -> bool:
    """Otherwise it would head the start page for good, asking to be recovered."""
    if any(saved.damaged for saved in await run_in_threadpool(saved_crawls, server.folder, {name: path})):
        with suppress(TenfootError):
            await server.put_away(name, "archive")
            return True
    return False


def _crawl_meant(request: Request) -> CrawlWithCopies:
    server, asked = server_of(request), request.query_params
    if "gone" not in asked:
        return _by_name(server, asked.get("crawl", ""))
    if gone := crawl_copies.gone_crawls(server.folder).get(asked["gone"]):
        return crawl_copies.gone_with_copies(server.folder, gone)
    raise HTTPException(404, NO_LONGER_THERE)


def _by_name(server: ServerState, name: str) -> CrawlWithCopies:
    if path := server.crawl_paths().get(name):
        return crawl_copies.with_copies(server.folder, path)
    for gone in crawl_copies.gone_crawls(server.folder).values():
        if gone.original.place == f"{name}{SUFFIX}":
            return crawl_copies.gone_with_copies(server.folder, gone)
    raise HTTPException(404, server.why_absent(name))


def _id_of(copy: KeptCopy) -> str:
    return f"{copy.path.parent.name}/{copy.path.stem}"


ROUTES = [
    Route("/copies", page),
    Route("/copies/restore", restore, methods=["POST"]),
    Route("/copies/recover", recover, methods=["POST"]),
    Route("/copies/discard", discard, methods=["POST"]),
    Route("/copies/recovered", recovered_file),
]
