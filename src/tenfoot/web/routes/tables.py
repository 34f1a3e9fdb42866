"""Shows how a pasted table was read, before it is used."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.formats.tables import parse_tables
from tenfoot.formats.text import MAX_BYTES, as_text, encoding_notices
from tenfoot.model.orders import ChangeRules, Order, UseTable
from tenfoot.views.phrasing import percent
from tenfoot.views.tables import left_out, rolls_of, words_of
from tenfoot.web.pages import render
from tenfoot.web.routes.common import chunks_of, json, seated
from tenfoot.web.settings_form import setting_path

_MOST_SHOWN = 100


async def read(request: Request) -> Response:
    (open_crawl, _), name = seated(request), request.query_params.get("name", "pasted.txt")[-200:]
    data = b"".join([chunk async for chunk in chunks_of(request, MAX_BYTES)])
    uses = await open_crawl.work(_uses)

    def drawn() -> str:
        notes: list[str] = []
        with encoding_notices(notes.append):
            readings = parse_tables(name, as_text(name, data))
        notes += left_out(readings[0])
        if len(readings) > _MOST_SHOWN:
            notes.append(f"Only the first {_MOST_SHOWN} tables are shown.")
        words = {"percent": percent, "rolls_of": rolls_of, "words_of": words_of}
        return render("readings", readings=readings[:_MOST_SHOWN], notes=notes, uses=uses, **words)

    return json({"html": str(await run_in_threadpool(drawn))})


def _uses(crawl: Crawl) -> dict[Order, str]:
    """Each order that could put a table to use. The page adds the file, once that has been kept."""
    with locked_game(crawl) as game:
        uses: dict[Order, str] = {UseTable(""): "Encounters anywhere"}
        if game.atlas.charted(game.state.site.room):
            level = game.atlas.room(game.state, game.state.site.room).level
            uses[UseTable("", "level")] = f"Encounters on level {level}"
            uses[UseTable("", "room")] = "Encounters in this room"
        for name in sorted({name for _, part in game.rules.procedures() for name in part.tables_called()}):
            uses[ChangeRules(setting=setting_path("tables", name))] = f"In place of the rules’ {name} table"
        return uses


ROUTES = [Route("/tables", read, methods=["POST"])]
