"""What can be taken away from a crawl."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game, pictures_of
from tenfoot.errors import Refused
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeon_zip import dungeon_zip, fits_in_toml
from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.prep.handouts import journal_markdown, map_svg, turn_sheet
from tenfoot.prep.parties import party_text
from tenfoot.prep.played_dungeon import has_dungeon, played_dungeon
from tenfoot.rulesets.writing import rules_toml
from tenfoot.store.pictures import pictures_named
from tenfoot.store.stepwise_copy import copy_stepwise
from tenfoot.views.entries import Role
from tenfoot.web.downloads_offered import SECRET
from tenfoot.web.folder import SUFFIX
from tenfoot.web.guard import DOCUMENT_POLICY
from tenfoot.web.library import about
from tenfoot.web.open_crawl import OpenCrawl
from tenfoot.web.openapi.operations import BYTES, described
from tenfoot.web.routes.common import attachment, number_in, seated, server_of
from tenfoot.web.routes.home_screen import with_way_back


class Download(NamedTuple):
    ending: str
    media_type: str
    write: Callable[[Crawl, Role], str]
    is_slow: bool = False
    """Whether it may take long even though it reads little of the log."""


def _party(form: Literal["toml", "csv"], crawl: Crawl, role: Role) -> str:
    with locked_game(crawl) as game:
        return party_text(game, form)


def _rules(crawl: Crawl, role: Role) -> str:
    with locked_game(crawl) as game:
        return rules_toml(game.rules)


_DOWNLOADS = {
    "journal": Download("journal.md", "text/markdown", journal_markdown),
    "map": Download("map.svg", "image/svg+xml", map_svg, is_slow=True),
    "party": Download("party.toml", "text/plain", partial(_party, "toml")),
    "party-csv": Download("party.csv", "text/csv", partial(_party, "csv")),
    "rules": Download("rules.toml", "text/plain", _rules),
}

_KIND = Meta(
    description="Only the referee can have the `dungeon` or the `rules`.",
    extra_json_schema={"enum": [*_DOWNLOADS, "dungeon"]},
)
_AS = Meta(description="Leave out secrets.", extra_json_schema={"enum": ["player"]})
_SESSION = Meta(description="For the `journal`, only this session.", ge=1)


async def file_stem(open_crawl: OpenCrawl) -> str:
    """How the names of the referee's downloads begin."""
    return plain_stem((await open_crawl.work(about)).title) or "crawl"


@described(
    "Download a handout, the party, the dungeon or the rules.",
    gives={kind.media_type: str for kind in _DOWNLOADS.values()} | {"application/zip": bytes},
    path={"kind": Annotated[str, _KIND]},
    query={"as": Annotated[str, _AS], "session": Annotated[int, _SESSION]},
)
async def download(request: Request) -> Response:
    """The `dungeon` is TOML, or a zip if it has pictures or would pass 5 MB."""
    open_crawl, screen = seated(request)
    role: Role = "player" if request.query_params.get("as") == "player" else screen.role
    asked = request.path_params["kind"]
    if asked not in (*_DOWNLOADS, "dungeon") or (asked in SECRET and role != "referee"):
        raise HTTPException(404)
    if asked == "dungeon":
        return await _dungeon(open_crawl)
    kind = _DOWNLOADS[asked]
    if asked == "journal" and (number := number_in(request, "session")) is not None:
        kind = Download(f"session-{number}.md", kind.media_type, partial(journal_markdown, session=number))
    text = await (open_crawl.read_copy if kind.is_slow else open_crawl.read)(partial(_written, kind, role))
    # The referee's name for a crawl may give something away.
    stem = await file_stem(open_crawl) if role == "referee" else f"{open_crawl.name.lstrip('~')}-players"
    return Response(text, media_type=kind.media_type, headers=attachment(f"{stem}-{kind.ending}"))


async def _dungeon(open_crawl: OpenCrawl) -> Response:
    (ending, media_type, data), stem = await open_crawl.read_copy(_dungeon_file), await file_stem(open_crawl)
    return Response(data, media_type=media_type, headers=attachment(f"{stem}-{ending}"))


def _dungeon_file(crawl: Crawl) -> tuple[str, str, bytes]:
    """As TOML, or as a zip if it has pictures or is too long to be read back otherwise."""
    imported = _with_pictures(crawl)
    if not imported.pictures and fits_in_toml(text := dungeon_toml(imported.dungeon)):
        return "dungeon.toml", "text/plain", text.encode()
    return "dungeon.zip", "application/zip", dungeon_zip(imported)


def _written(kind: Download, role: Role, crawl: Crawl) -> str:
    return kind.write(crawl, role)


def _with_pictures(crawl: Crawl) -> ImportedDungeon:
    with locked_game(crawl) as game:
        if not has_dungeon(game.atlas, game.state):
            raise Refused("This crawl has no map, and no room has been named or added to.", code="needs_map")
        played = played_dungeon(game.atlas, game.state)
        return ImportedDungeon(played, pictures_named(pictures_of(crawl), played.picture_files))


@described("Get a turn sheet to print.", gives={"text/html": str})
async def sheet(request: Request) -> Response:
    open_crawl, _ = seated(request)
    page = with_way_back(await open_crawl.work(turn_sheet))
    return HTMLResponse(page, headers={"content-security-policy": DOCUMENT_POLICY})


@described("Download the crawl's file, which holds every secret.", gives={BYTES: bytes})
async def crawl_file(request: Request) -> Response:
    open_crawl, _ = seated(request)
    if request.query_params.get("as") == "player":
        raise HTTPException(404, "A crawl's file holds every secret, so there is no players' copy.")

    name = await file_stem(open_crawl) + SUFFIX
    with ExitStack() as stack:
        draft = stack.enter_context(server_of(request).folder.draft())
        await run_in_threadpool(copy_stepwise, open_crawl.path, draft)
        tidy = BackgroundTask(stack.pop_all().close)
    return FileResponse(draft, media_type=BYTES, headers=attachment(name), background=tidy)


ROUTES = [Route("/files/crawl", crawl_file), Route("/files/sheet", sheet), Route("/files/{kind}", download)]
