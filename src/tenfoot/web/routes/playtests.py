"""Runs a simulation beside the house rules, in other processes, so that play goes on."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tenfoot.crawl import Crawl, held
from tenfoot.web.guard import DOCUMENT_POLICY
from tenfoot.web.playtest_job import MOST_RUNS, Trial
from tenfoot.web.routes.common import desk_of, json, message_of, seated


class Asked(Struct, forbid_unknown_fields=True):
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 500
    style: str = "careful"


async def playtest(request: Request) -> Response:
    desk, (sitting, _) = desk_of(request), seated(request)
    if request.method == "POST":
        asked = await message_of(request, Asked)

        def planned(crawl: Crawl) -> Trial:
            with held(crawl) as game:
                return Trial(sitting.name, game, asked.runs, asked.style)

        earlier, desk.trial = desk.trial, await sitting.work(planned)
        desk.trial.start()
        if earlier:
            earlier.stop()
    trial = _trial(request)
    return json(trial.status() if trial else {})


async def stop(request: Request) -> Response:
    if trial := _trial(request):
        trial.stop()
    return json({})


async def report(request: Request) -> Response:
    trial = _trial(request)
    if not (trial and trial.report):
        raise HTTPException(404, "No playtest of this crawl has finished yet.")
    page = await run_in_threadpool(trial.report.html)
    return HTMLResponse(page, headers={"content-security-policy": DOCUMENT_POLICY})


def _trial(request: Request) -> Trial | None:
    trial = desk_of(request).trial
    return trial if trial and trial.crawl == seated(request)[0].name else None


ROUTES = [
    Route("/playtest", playtest, methods=["GET", "POST"]),
    Route("/playtest/stop", stop, methods=["POST"]),
    Route("/playtest/report", report),
]
