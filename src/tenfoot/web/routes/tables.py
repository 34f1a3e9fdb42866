"""Shows how a table was read, and takes the referee's corrections, before it is used."""

from collections.abc import Callable
from pathlib import PurePath
from typing import TypeVar

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.formats.slow_work import LARGE_BYTES, apart_if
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

T = TypeVar("T")


async def read(request: Request) -> Response:
    """Draw every table of the file that is the body."""
    (open_crawl, _), name = seated(request), _name_in(request)
    data = await _body(request)
    uses = await open_crawl.work(_uses)
    return json({"html": await _apart_if_large(request, _all_drawn, name, data, uses)})


async def read_added(request: Request) -> Response:
    """Draw one table of a file that was added on the start page."""
    data = await run_in_threadpool(_added, request)
    return json({"html": await _apart_if_large(request, _one_drawn, _name_in(request), data, _nth_in(request))})


async def correct(request: Request) -> Response:
    """Correct one row. The answer has the table as a file of its own, which the page sends or keeps from then on."""
    server_of(request)
    data, query = await _body(request) or await run_in_threadpool(_added, request), request.query_params
    met = list(zip(query.getlist("number"), query.getlist("monster"), strict=False))
    change = _nth_in(request), number_in(request, "row") or 0, met
    return json(await _apart_if_large(request, _corrected, _name_in(request), data, *change))


async def _apart_if_large(request: Request, work: Callable[..., T], name: str, data: bytes, *more: object) -> T:
    files = server_of(request).folder.files
    return await run_in_threadpool(
        lambda: apart_if(len(data) > LARGE_BYTES, name, work, name, data, *more, within=files)
    )


def _all_drawn(name: str, data: bytes, uses: dict[Order, str]) -> str:
    notes: list[str] = []
    with encoding_notices(notes.append):
        readings = parse_table_file(name, data)
    notes += left_out(readings[0])
    if len(readings) > _MOST_SHOWN:
        notes.append(f"Only the first {_MOST_SHOWN} tables are shown.")
    return _drawn(readings[:_MOST_SHOWN], notes, uses)


def _one_drawn(name: str, data: bytes, nth: int) -> str:
    return _drawn([_chosen(name, data, nth)], [], {})


def _corrected(name: str, data: bytes, nth: int, row: int, met: list[tuple[str, str]]) -> dict[str, str]:
    new_name = f"{PurePath(name).stem.removesuffix('-corrected')}-corrected.toml"
    text = table_file(corrected(_chosen(name, data, nth), row, met))
    # The row is drawn from the new file, so that the page shows what will be used.
    return {"name": new_name, "text": text, "html": str(_read_as(parse_tables(new_name, text)[0].table.rows[row]))}


def _nth_in(request: Request) -> int:
    return number_in(request, "nth") or 1


def _name_in(request: Request) -> str:
    return request.query_params.get("name", "pasted.txt")[-200:]


async def _body(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request, MAX_BYTES)])


def _added(request: Request) -> bytes:
    """The added file that a request names."""
    if (path := server_of(request).folder.file_paths().get(name := _name_in(request))) is None:
        raise HTTPException(404, f"There is no added file called {name}. Add it again.")
    return read_bytes(path)


def _chosen(name: str, data: bytes, nth: int) -> Reading:
    with encoding_notices(lambda _: None):  # They were told when the file was first read.
        return choose(name, parse_table_file(name, data), str(nth))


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
