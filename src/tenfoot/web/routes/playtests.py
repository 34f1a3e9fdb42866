"""Runs a simulation beside a crawl's house rules or a kept ruleset, in other processes, so that play goes on."""

from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.web.guard import DOCUMENT_POLICY
from tenfoot.web.pages import render
from tenfoot.web.playtests.jobs import PlaytestJob
from tenfoot.web.playtests.kept import SavedReport, SavedReports
from tenfoot.web.playtests.work import PlaytestRequest, compare_kept, compare_rules
from tenfoot.web.routes.common import attachment, json, library_dungeon, message_of, seated, server_of
from tenfoot.web.routes.downloads import file_stem
from tenfoot.web.routes.home_screen import with_way_back
from tenfoot.web.served_files import served_file


async def status(request: Request) -> Response:
    reports = await _reports(request)
    playtests = server_of(request).playtests
    job = playtests.latest(reports)
    await run_in_threadpool(playtests.process.get_ready)  # The page asks this as it opens, ahead of any tap.
    running = bool(job and job.running)  # It is asked first, so that a job that has ended is never without its report.
    saved = await run_in_threadpool(reports.newest_first)
    return json({"running": running, "html": str(render("playtests", job=job, running=running, reports=saved))})


async def start(request: Request) -> Response:
    reports, asked = await _reports(request), await message_of(request, PlaytestRequest)
    job_for = _ruleset_job if "ruleset" in request.path_params else _crawl_job
    server_of(request).playtests.start(await job_for(request, asked, reports))
    return await status(request)


async def _ruleset_job(request: Request, asked: PlaytestRequest, reports: SavedReports) -> PlaytestJob:
    server = server_of(request)
    kept = await run_in_threadpool(server.rulesets.read, request.path_params["ruleset"])
    dungeon = library_dungeon(request, asked.library).path if asked.library else None
    work = partial(compare_kept, server.folder.path, kept.name, kept.working().text, dungeon, asked)
    return PlaytestJob(work, reports, (kept.name, kept.token, asked))


async def _crawl_job(request: Request, asked: PlaytestRequest, reports: SavedReports) -> PlaytestJob:
    server, (open_crawl, _) = server_of(request), seated(request)

    def last_record(crawl: Crawl) -> int:
        with locked_game(crawl) as game:
            return game.journal.head

    task = (open_crawl.name, await open_crawl.work(last_record), asked)
    work = partial(compare_rules, server.folder.path, open_crawl.path, asked)
    return PlaytestJob(work, reports, task)


async def stop(request: Request) -> Response:
    if job := server_of(request).playtests.latest(await _reports(request)):
        job.stop()
    return await status(request)


async def report(request: Request) -> Response:
    reports, saved = await _named_report(request)
    headers = {"content-security-policy": DOCUMENT_POLICY}
    if "save" in request.query_params:
        ruleset = request.path_params.get("ruleset")
        stem = Path(ruleset).stem if ruleset else await file_stem(seated(request)[0])
        headers |= attachment(f"{stem}-playtest-{saved.made:%Y-%m-%d-%H%M}.html")
        return served_file(reports.page(saved), headers)
    page = await run_in_threadpool(reports.page(saved).read_text, encoding="utf-8")
    return HTMLResponse(with_way_back(page), headers=headers)


async def remove(request: Request) -> Response:
    reports, saved = await _named_report(request)
    await run_in_threadpool(reports.remove, saved)
    return await status(request)


async def _reports(request: Request) -> SavedReports:
    folder = server_of(request).folder
    if name := request.path_params.get("ruleset"):
        if name not in folder.file_paths():
            raise HTTPException(404, "There is no such ruleset.")
        return SavedReports.of_ruleset(folder, name)
    open_crawl, _ = seated(request)

    def of_crawl(crawl: Crawl) -> SavedReports:
        with locked_game(crawl) as game:
            return SavedReports.of_house_rules(folder, open_crawl.name, game.setup.seed)

    return await open_crawl.work(of_crawl)


async def _named_report(request: Request) -> tuple[SavedReports, SavedReport]:
    """The report that the address names, or with no name the newest."""
    reports, name = await _reports(request), request.query_params.get("name")
    if saved := await run_in_threadpool(reports.named, name):
        return reports, saved
    raise HTTPException(404, "That report has been removed." if name else "No playtest has finished here yet.")


ROUTES = [
    Route("/playtest", status),
    Route("/playtest", start, methods=["POST"]),
    Route("/playtest/stop", stop, methods=["POST"]),
    Route("/playtest/report", report),
    Route("/playtest/remove", remove, methods=["POST"]),
]
