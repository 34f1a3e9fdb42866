"""Shows how a table was read, and takes the referee's corrections, before it is used."""

from pathlib import PurePath

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.formats.tables import Reading, choose, parse_table_file, parse_tables
from tenfoot.formats.tables.corrections import corrected, table_file
from tenfoot.formats.text import MAX_BYTES, encoding_notices, read_bytes
from tenfoot.model.orders import ChangeRules, Order, UseTable
from tenfoot.model.tables import Row
from tenfoot.rulesets.names import key_of
from tenfoot.views.phrasing import percent
from tenfoot.views.tables import figures_line, further_rolls, group_words, left_out, rolls_of, words_of
from tenfoot.web.pages import render
from tenfoot.web.routes.common import chunks_of, json, number_in, seated, server_of

_MOST_SHOWN = 100


async def read(request: Request) -> Response:
    """Draw every table of the file that is the body."""
    (open_crawl, _), name = seated(request), _name_in(request)
    data = await _body(request)
    uses = await open_crawl.work(_uses)

    def drawn() -> str:
        notes: list[str] = []
        with encoding_notices(notes.append):
            readings = parse_table_file(name, data)
        notes += left_out(readings[0])
        if len(readings) > _MOST_SHOWN:
            notes.append(f"Only the first {_MOST_SHOWN} tables are shown.")
        return _drawn(readings[:_MOST_SHOWN], notes, uses)

    return json({"html": await run_in_threadpool(drawn)})


async def read_added(request: Request) -> Response:
    """Draw one table of a file that was added on the start page."""
    server_of(request)
    return json({"html": await run_in_threadpool(lambda: _drawn([_chosen(request, b"")], [], {}))})


async def correct(request: Request) -> Response:
    """Correct one row. The answer has the table as a file of its own, which the page sends or keeps from then on."""
    server_of(request)
    data, at, query = await _body(request), number_in(request, "row") or 0, request.query_params
    met = list(zip(query.getlist("number"), query.getlist("monster"), strict=False))

    def answer() -> dict[str, str]:
        name = f"{PurePath(_name_in(request)).stem.removesuffix('-corrected')}-corrected.toml"
        text = table_file(corrected(_chosen(request, data), at, met))
        # The row is drawn from the new file, so that the page shows what will be used.
        return {"name": name, "text": text, "html": str(_read_as(parse_tables(name, text)[0].table.rows[at]))}

    return json(await run_in_threadpool(answer))


def _name_in(request: Request) -> str:
    return request.query_params.get("name", "pasted.txt")[-200:]


async def _body(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request, MAX_BYTES)])


def _chosen(request: Request, data: bytes) -> Reading:
    """The table that a request means, in the file that it brings, or else in the added file that it names."""
    name = _name_in(request)
    if not data:
        path = server_of(request).folder.file_paths().get(name)
        if path is None:
            raise HTTPException(404, f"There is no added file called {name}. Add it again.")
        data = read_bytes(path)
    with encoding_notices(lambda _: None):  # They were told when the file was first read.
        return choose(name, parse_table_file(name, data), str(number_in(request, "nth") or 1))


def _drawn(readings: list[Reading], notes: list[str], uses: dict[Order, str]) -> str:
    words = {"percent": percent, "rolls_of": rolls_of, "words_of": words_of, "read_as": _read_as}
    return str(render("readings", readings=readings, notes=notes, uses=uses, **words))


def _read_as(row: Row) -> Markup:
    besides = further_rolls(row)
    if not (row.groups or besides):
        besides = ["nobody: a happening" if row.event else "words, with no monster"]
    return render(
        "read_as",
        rolls=rolls_of(row),
        met=[(group.number, group.monster) for group in row.groups],
        groups=[(group_words(group, "×"), figures_line(group.stats)) for group in row.groups],
        besides=besides,
    )


def _uses(crawl: Crawl) -> dict[Order, str]:
    """Each order that could put a table to use. The page adds the file, once that has been kept."""
    with locked_game(crawl) as game:
        uses: dict[Order, str] = {UseTable(""): "Encounters anywhere"}
        if game.atlas.charted(game.state.site.room):
            level = game.atlas.room(game.state, game.state.site.room).level
            uses[UseTable("", "level")] = f"Encounters on level {level}"
            uses[UseTable("", "room")] = "Encounters in this room"
        uses[UseTable("", "road")] = "Encounters on the road"
        for name in sorted(game.rules.all_tables_called()):
            uses[ChangeRules(setting=key_of(("tables", name)))] = f"In place of the rules’ {name} table"
        return uses


ROUTES = [Route("/tables", read, methods=["POST"])]
SERVER_ROUTES = [Route("/added/table", read_added), Route("/tables/correct", correct, methods=["POST"])]
"""Those that need no crawl."""
