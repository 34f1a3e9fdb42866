"""Runs a simulation beside the house rules, in other processes, so that play goes on."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.web.guard import DOCUMENT_POLICY
from tenfoot.web.pages import render
from tenfoot.web.playtest_job import MOST_RUNS, PlaytestJob
from tenfoot.web.playtest_reports import SavedReport, SavedReports
from tenfoot.web.routes.common import attachment, json, message_of, seated, server_of
from tenfoot.web.routes.downloads import file_stem


class PlaytestRequest(Struct, forbid_unknown_fields=True):
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 500
    style: str = "careful"


async def status(request: Request) -> Response:
    reports, job = await _reports(request), _job(request)
    running = bool(job and job.running)  # It is asked first, so that a job that has ended is never without its report.
    saved = await run_in_threadpool(reports.newest_first)
    return json({"running": running, "html": str(render("playtests", job=job, running=running, reports=saved))})


async def start(request: Request) -> Response:
    server, (open_crawl, _) = server_of(request), seated(request)
    asked, reports = await message_of(request, PlaytestRequest), await _reports(request)

    def planned(crawl: Crawl) -> PlaytestJob:
        with locked_game(crawl) as game:
            return PlaytestJob(open_crawl.name, game, asked.runs, asked.style, reports)

    job = await open_crawl.work(planned)
    earlier = server.playtest
    if not (earlier and earlier.is_doing(job)):
        server.playtest = job
        job.start()
        if earlier:
            earlier.stop()
    return await status(request)


async def stop(request: Request) -> Response:
    if job := _job(request):
        job.stop()
    return await status(request)


async def report(request: Request) -> Response:
    reports, saved = await _named_report(request)
    headers = {"content-security-policy": DOCUMENT_POLICY}
    if "save" in request.query_params:
        stem = await file_stem(seated(request)[0])
        headers |= attachment(f"{stem}-playtest-{saved.made:%Y-%m-%d-%H%M}.html")
    return FileResponse(reports.page(saved), headers=headers)


async def remove(request: Request) -> Response:
    reports, saved = await _named_report(request)
    await run_in_threadpool(reports.remove, saved)
    return await status(request)


def _job(request: Request) -> PlaytestJob | None:
    job = server_of(request).playtest
    return job if job and job.crawl == seated(request)[0].name else None


async def _reports(request: Request) -> SavedReports:
    folder, (open_crawl, _) = server_of(request).folder, seated(request)

    def of_crawl(crawl: Crawl) -> SavedReports:
        with locked_game(crawl) as game:
            return SavedReports(folder, open_crawl.name, game.setup.seed)

    return await open_crawl.work(of_crawl)


async def _named_report(request: Request) -> tuple[SavedReports, SavedReport]:
    """The report that the address names, or with no name the newest."""
    reports, name = await _reports(request), request.query_params.get("name")
    for saved in await run_in_threadpool(reports.newest_first):
        if name in (None, saved.name):
            return reports, saved
    raise HTTPException(404, "That report has been removed." if name else "No playtest of this crawl has finished yet.")


ROUTES = [
    Route("/playtest", status),
    Route("/playtest", start, methods=["POST"]),
    Route("/playtest/stop", stop, methods=["POST"]),
    Route("/playtest/report", report),
    Route("/playtest/remove", remove, methods=["POST"]),
]
