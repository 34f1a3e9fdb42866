"""Runs a simulation beside the house rules, in other processes, so that play goes on."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, locked_game
from tenfoot.web.guard import DOCUMENT_POLICY
from tenfoot.web.playtest_job import MOST_RUNS, PlaytestJob
from tenfoot.web.routes.common import json, message_of, seated, server_of


class PlaytestRequest(Struct, forbid_unknown_fields=True):
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 500
    style: str = "careful"


async def playtest(request: Request) -> Response:
    server, (open_crawl, _) = server_of(request), seated(request)
    if request.method == "POST":
        asked = await message_of(request, PlaytestRequest)

        def planned(crawl: Crawl) -> PlaytestJob:
            with locked_game(crawl) as game:
                return PlaytestJob(open_crawl.name, game, asked.runs, asked.style)

        earlier, server.playtest = server.playtest, await open_crawl.work(planned)
        server.playtest.start()
        if earlier:
            earlier.stop()
    job = _job(request)
    return json(job.status() if job else {})


async def stop(request: Request) -> Response:
    if job := _job(request):
        job.stop()
    return json({})


async def report(request: Request) -> Response:
    job = _job(request)
    if not (job and job.report):
        raise HTTPException(404, "No playtest of this crawl has finished yet.")
    page = await run_in_threadpool(job.report.html)
    return HTMLResponse(page, headers={"content-security-policy": DOCUMENT_POLICY})


def _job(request: Request) -> PlaytestJob | None:
    job = server_of(request).playtest
    return job if job and job.crawl == seated(request)[0].name else None


ROUTES = [
    Route("/playtest", playtest, methods=["GET", "POST"]),
    Route("/playtest/stop", stop, methods=["POST"]),
    Route("/playtest/report", report),
]
