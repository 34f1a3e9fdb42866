"""What can be taken away from a crawl."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.game import Game
from tenfoot.errors import Refused
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.prep.handouts import journal_markdown, map_svg, turn_sheet
from tenfoot.prep.parties import party_text
from tenfoot.rulesets.writing import rules_toml
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.views.entries import Role
from tenfoot.web.folder import SUFFIX
from tenfoot.web.guard import DOCUMENT_POLICY
from tenfoot.web.routes.common import attachment, seated, server_of

_BYTES = "application/octet-stream"


class Download(NamedTuple):
    ending: str
    media_type: str
    write: Callable[[Crawl, Role], str]
    secret: bool = False


def _of_game(write: Callable[[Game], str]) -> Callable[[Crawl, Role], str]:
    def written(crawl: Crawl, role: Role) -> str:
        with locked_game(crawl) as game:
            return write(game)

    return written


def _dungeon(game: Game) -> str:
    if not game.setup.dungeon.rooms:
        raise Refused("This crawl has no dungeon file to edit.", code="needs_map")
    return dungeon_toml(game.setup.dungeon)


_DOWNLOADS = {
    "journal": Download("journal.md", "text/markdown", journal_markdown),
    "map": Download("map.svg", "image/svg+xml", map_svg),
    "party": Download("party.toml", "text/plain", _of_game(lambda game: party_text(game, "toml"))),
    "party-csv": Download("party.csv", "text/csv", _of_game(lambda game: party_text(game, "csv"))),
    "dungeon": Download("dungeon.toml", "text/plain", _of_game(_dungeon), secret=True),
    "rules": Download("rules.toml", "text/plain", _of_game(lambda game: rules_toml(game.rules)), secret=True),
}


async def download(request: Request) -> Response:
    open_crawl, screen = seated(request)
    role: Role = "player" if request.query_params.get("as") == "player" else screen.role
    kind = _DOWNLOADS.get(request.path_params["kind"])
    if kind is None or (kind.secret and role != "referee"):
        raise HTTPException(404)
    text = await open_crawl.work(lambda crawl: kind.write(crawl, role))
    name = f"{open_crawl.name.lstrip('~')}-{'players-' if role == 'player' else ''}{kind.ending}"
    return Response(text, media_type=kind.media_type, headers=attachment(name))


async def sheet(request: Request) -> Response:
    open_crawl, _ = seated(request)
    return HTMLResponse(await open_crawl.work(turn_sheet), headers={"content-security-policy": DOCUMENT_POLICY})


async def crawl_file(request: Request) -> Response:
    open_crawl, _ = seated(request)
    if request.query_params.get("as") == "player":
        raise HTTPException(404, "A crawl's file holds every secret, so there is no players' copy.")

    def copy(crawl: Crawl) -> None:
        with locked_game(crawl) as game:
            file = game.journal
        assert isinstance(file, CrawlFile)
        file.copy_to(draft)

    with ExitStack() as stack:
        draft = stack.enter_context(server_of(request).folder.draft())
        await open_crawl.work(copy)
        tidy = BackgroundTask(stack.pop_all().close)
    return FileResponse(
        draft, media_type=_BYTES, headers=attachment(open_crawl.name.lstrip("~") + SUFFIX), background=tidy
    )


ROUTES = [Route("/files/crawl", crawl_file), Route("/files/sheet", sheet), Route("/files/{kind}", download)]
