"""The reports on dungeons: asking for one, watching it sharpen, and those that are kept."""

from functools import partial
from pathlib import Path
from urllib.parse import quote

import msgspec
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.formats.file_names import plain_stem
from tenfoot.playtest.dungeon_page import whole_page
from tenfoot.playtest.planning import MOST_TURNS
from tenfoot.web.added_files import added_files, games
from tenfoot.web.guard import DOCUMENT_POLICY, REPORT_POLICY
from tenfoot.web.pages import render
from tenfoot.web.playtests.jobs import PlaytestJob
from tenfoot.web.playtests.kept import SavedReport, SavedReports
from tenfoot.web.playtests.work import ReportRequest, report_on
from tenfoot.web.routes.common import attachment, json, library_dungeon, message_of, number_in, server_of

_GONE = "That report has been removed, or Tenfoot was stopped before it was finished."


async def listed(request: Request) -> Response:
    server = server_of(request)

    def drawn() -> str:
        server.playtests.process.get_ready()
        files = added_files(server.folder)
        return render(
            "reports/list",
            reports=_reports(request).newest_first(),
            dungeons=[kept for kept in server.folder.dungeons.listed() if not kept.trouble],
            files=[file for file in files if file.kind == "dungeon"],
            games=games() + [file for file in files if file.kind == "rules"],
        )

    return HTMLResponse(await run_in_threadpool(drawn))


async def ready(request: Request) -> Response:
    """A page says that it is showing a way to ask for a report."""
    await run_in_threadpool(server_of(request).playtests.process.get_ready)
    return json({})


async def rulesets(request: Request) -> Response:
    """Those that a report can be run again under. Loading them would hold up its first figures, so it asks later."""
    folder = server_of(request).folder
    found = await run_in_threadpool(lambda: games() + added_files(folder))
    return json([{"name": one.name, "title": one.title} for one in found if one.kind == "rules"])


async def new(request: Request) -> Response:
    """The page asks for the report itself, so that merely fetching a link plays nothing."""
    await run_in_threadpool(server_of(request).playtests.process.get_ready)
    try:
        asked = msgspec.convert(dict(request.query_params), ReportRequest, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"This link does not ask for a report rightly: {error}.") from None
    return await _page(request, asked, name="")


async def start(request: Request) -> Response:
    server, asked = server_of(request), await message_of(request, ReportRequest)
    work = partial(report_on, server.folder.path, _file_of(request, asked), asked)
    return json({"name": server.playtests.start(PlaytestJob(work, _reports(request), asked, asked)).name}, 201)


async def page(request: Request) -> Response:
    job = _job(request)
    if job and (job.running or job.trouble):
        return await _page(request, job.asked, job.name)
    saved = await _saved(request)
    return await _page(request, saved.asked, saved.name, saved)


async def so_far(request: Request) -> Response:
    """What has changed since the page's `seen` updates."""
    job = _job(request)
    if job and job.running:
        updates, figures, seen = job.updates, job.so_far, number_in(request, "seen") or 0
        news = {"answers": figures.answers} if updates > seen else {}
        if job.pictures and "drawn" not in request.query_params:
            news["pictures"] = job.pictures
        return json({"running": True, "updates": updates, "done": figures.done, "runs": figures.runs, **news})
    if job and job.trouble:
        editor = _editor_of(job.asked) if job.needs_map else ""
        return json({"running": False, "answers": str(render("reports/trouble", trouble=job.trouble, editor=editor))})
    return json({"running": False, "kept": await _body(request, await _saved(request))})


async def stop(request: Request) -> Response:
    if job := _job(request):
        job.stop()
    return json({})


async def file(request: Request) -> Response:
    saved = await _saved(request)
    name = f"{plain_stem(saved.title) or 'dungeon'}-report-{saved.made:%Y-%m-%d-%H%M}.html"
    headers = {"content-security-policy": DOCUMENT_POLICY, **attachment(name)}
    return HTMLResponse(await run_in_threadpool(whole_page, saved.title, await _body(request, saved)), headers=headers)


async def remove(request: Request) -> Response:
    await run_in_threadpool(_reports(request).remove, await _saved(request))
    return json({})


async def _page(request: Request, asked: ReportRequest | None, name: str, saved: SavedReport | None = None) -> Response:
    asked = asked or ReportRequest()
    drawn = render(
        "reports/page",
        name=name,
        saved=saved,
        body=Markup(await _body(request, saved)) if saved else None,
        asked=asked,
        message=msgspec.json.encode(asked).decode(),
        editor=_editor_of(asked),
        most_turns=MOST_TURNS,
    )
    return HTMLResponse(drawn, headers={"content-security-policy": REPORT_POLICY})


def _file_of(request: Request, asked: ReportRequest) -> Path | None:
    server = server_of(request)
    if not asked.crawl:
        return library_dungeon(request, asked.library).path if asked.library else None
    if path := server.crawl_paths().get(asked.crawl):
        return path
    raise HTTPException(404, server.why_absent(asked.crawl))


def _editor_of(asked: ReportRequest | None) -> str:
    """From a report's page. The sample and an added file have none."""
    if asked and asked.crawl:
        return f"../c/{quote(asked.crawl, safe='')}/edit/"
    return f"../d/{quote(asked.library, safe='')}/" if asked and asked.library else ""


def _reports(request: Request) -> SavedReports:
    return SavedReports.of_dungeons(server_of(request).folder)


def _job(request: Request) -> PlaytestJob | None:
    return server_of(request).playtests.latest(_reports(request), request.path_params["name"])


async def _saved(request: Request) -> SavedReport:
    if saved := await run_in_threadpool(_reports(request).named, request.path_params["name"]):
        return saved
    raise HTTPException(404, _GONE)


async def _body(request: Request, saved: SavedReport) -> str:
    page = await run_in_threadpool(_reports(request).page(saved).read_bytes)
    return page.decode(errors="replace")


ROUTES = [
    Route("/reports/", listed),
    Route("/reports/ready", ready, methods=["POST"]),
    Route("/reports/start", start, methods=["POST"]),
    Route("/reports/rulesets", rulesets),
    Route("/reports/new", new),
    Route("/reports/{name}", page),
    Route("/reports/{name}/so-far", so_far),
    Route("/reports/{name}/stop", stop, methods=["POST"]),
    Route("/reports/{name}/file", file),
    Route("/reports/{name}/remove", remove, methods=["POST"]),
]
