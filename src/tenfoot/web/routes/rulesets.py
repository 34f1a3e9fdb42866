"""The rulesets that the user keeps, and what their page shares with a crawl's house rules."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.language.controls import Redo, Undo
from tenfoot.engine.language.sent import read_sent
from tenfoot.errors import Refused
from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.text import MAX_BYTES
from tenfoot.model.orders import ChangeRules
from tenfoot.rulesets.kept import LONGEST_TITLE
from tenfoot.rulesets.names import Setting, setting_at
from tenfoot.rulesets.writing import rules_toml
from tenfoot.web.house_rules.kept import KeptRulesets, NoSuchRuleset, tidy_title
from tenfoot.web.house_rules.new_entry import new_entry
from tenfoot.web.house_rules.page import RulesPage
from tenfoot.web.pages import Frame, render
from tenfoot.web.routes.common import attachment, json, message_of, seated, server_of
from tenfoot.web.routes.downloads import file_stem
from tenfoot.web.routes.screens import OrdersRequest
from tenfoot.web.routes.streams import stream_of


class NewRuleset(Struct, forbid_unknown_fields=True):
    title: str
    source: str
    """The game or the kept ruleset that it extends."""


class RulesetCopy(Struct, forbid_unknown_fields=True):
    name: str


class RulesetTitle(Struct, forbid_unknown_fields=True):
    title: str
    update: bool = False
    """Whether to replace a ruleset that has it already."""


class RulesetRewrite(Struct, forbid_unknown_fields=True):
    text: str
    token: str


async def make(request: Request) -> Response:
    rulesets, asked = server_of(request).rulesets, await message_of(request, NewRuleset)
    return _made(request, await run_in_threadpool(rulesets.make, asked.title, asked.source))


async def copy(request: Request) -> Response:
    rulesets, asked = server_of(request).rulesets, await message_of(request, RulesetCopy)
    return _made(request, await run_in_threadpool(rulesets.copy, asked.name), "The copy is among your rulesets.")


async def keep_crawls(request: Request) -> Response:
    rulesets, asked = server_of(request).rulesets, await message_of(request, RulesetTitle)
    text_with = await seated(request)[0].work(_rules_writer)
    if not (kept := await run_in_threadpool(rulesets.namesake, asked.title)):
        name = await run_in_threadpool(rulesets.add, asked.title, text_with)
        return _made(request, name, "They are among your rulesets, on the start page.")
    if not asked.update:
        offer = "Update it with these rules, and the earlier one goes to the bin. Or choose another name."
        error = f'There is already a ruleset called "{kept.title}". {offer}'
        return json({"error": error, "code": "name_taken"}, 422)
    await run_in_threadpool(rulesets.update, kept, text_with)
    server_of(request).tell_pages()
    return _made(request, kept.name, f"{kept.title} now has these rules. Any earlier ones are in the bin.")


async def download_crawls(request: Request) -> Response:
    """Under the title that the user has given them, if any."""
    open_crawl, title = seated(request)[0], tidy_title(request.query_params.get("title", ""))[:LONGEST_TITLE]
    text = await run_in_threadpool(await open_crawl.work(_rules_writer), title)
    stem = plain_stem(title) or f"{await file_stem(open_crawl)}-rules"
    return Response(text, media_type="text/plain", headers=attachment(f"{stem}.toml"))


def _rules_writer(crawl: Crawl) -> Callable[[str], str]:
    """It writes the crawl's rules as they now stand, under a title, and need not be called on the crawl's thread."""
    with locked_game(crawl) as game:
        return partial(rules_toml, game.rules)


async def page(request: Request) -> Response:
    server, name = server_of(request), request.path_params["ruleset"]
    frame = await run_in_threadpool(_frame, server.rulesets, name)
    dungeons = [one for one in await run_in_threadpool(server.folder.dungeons.listed) if not one.trouble]
    return HTMLResponse(render("ruleset", frame=frame, name=name, dungeons=dungeons, home=server.referee_path))


async def live(request: Request) -> Response:
    rulesets, name = server_of(request).rulesets, request.path_params["ruleset"]
    stamp: object = None

    async def latest() -> Mapping[str, Any] | None:
        nonlocal stamp
        before, stamp = stamp, rulesets.stamp()
        try:
            return {} if stamp == before else await run_in_threadpool(_frame, rulesets, name)
        except NoSuchRuleset:
            return None

    return stream_of(request, "parts", latest, rulesets.watching(), whole=False)


async def orders(request: Request) -> Response:
    """It takes the orders that a crawl's house-rules page sends, so the two have the same controls."""
    rulesets, name = server_of(request).rulesets, request.path_params["ruleset"]
    sent = await message_of(request, OrdersRequest)
    match read_sent(sent.orders).orders:
        case [ChangeRules(source="", setting=setting, value=value)]:
            await run_in_threadpool(rulesets.change, name, sent.token, setting, value)
        case [Undo() | Redo() as order]:
            await run_in_threadpool(rulesets.rewind, name, sent.token, redo=isinstance(order, Redo))
        case _:
            raise Refused("A ruleset takes only a change to one of its settings.", code="not_understood")
    return await _changed(request)


async def rewrite(request: Request) -> Response:
    rulesets, asked = server_of(request).rulesets, await message_of(request, RulesetRewrite, MAX_BYTES)
    await run_in_threadpool(rulesets.rewrite, request.path_params["ruleset"], asked.token, asked.text)
    return await _changed(request)


async def download(request: Request) -> Response:
    title, data = await run_in_threadpool(server_of(request).rulesets.to_take_away, request.path_params["ruleset"])
    return Response(data, media_type="text/plain", headers=attachment(f"{plain_stem(title) or 'rules'}.toml"))


async def entry_form(request: Request) -> Response:
    key, kind = (request.query_params.get(name, "") for name in ("setting", "kind"))

    def in_crawl(crawl: Crawl) -> Setting | None:
        with locked_game(crawl) as game:
            return setting_at(game.rules, key)

    if name := request.path_params.get("ruleset"):
        kept = await run_in_threadpool(server_of(request).rulesets.read, name)
        setting = setting_at(kept.working().rules, key)
    else:
        setting = await seated(request)[0].work(in_crawl)
    form = new_entry(setting, kind)
    return json({"title": form.title, "html": str(render("rules/new_entry", form=form, setting=key))})


def _made(request: Request, name: str, notice: str = "") -> Response:
    url = f"{server_of(request).referee_path}rulesets/{quote(name)}/"
    return json({"name": name, "url": url, "notice": notice}, 201)


async def _changed(request: Request) -> Response:
    server = server_of(request)
    server.tell_pages()
    return json({"token": await run_in_threadpool(server.rulesets.token_of, request.path_params["ruleset"])})


def _frame(rulesets: KeptRulesets, name: str) -> Frame:
    kept = rulesets.read(name)
    undoes, redoes = rulesets.rewinds(kept)
    shown = RulesPage(kept.sound.rules, kept.sound.parent, undoes, redoes) if kept.sound else None
    parts = ("settings", "text")
    frame = {part: render(f"rules/kept_{part}", kept=kept, page=shown, undoes=undoes, redoes=redoes) for part in parts}
    return frame | {"token": Markup(kept.token)}


LIBRARY = [Route("/rulesets/new", make, methods=["POST"]), Route("/rulesets/copy", copy, methods=["POST"])]
KEPT = [
    Route("/", page),
    Route("/live", live),
    Route("/orders", orders, methods=["POST"]),
    Route("/text", rewrite, methods=["POST"]),
    Route("/file", download),
    Route("/new-entry", entry_form),
]
IN_CRAWL = [
    Route("/new-entry", entry_form),
    Route("/keep", keep_crawls, methods=["POST"]),
    Route("/file", download_crawls),
]
