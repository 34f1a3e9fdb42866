"""Stops the table from the start page, for whoever began it with a double-click and has no terminal."""

import signal

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.web.routes.common import json, server_of


async def stop(request: Request) -> Response:
    server_of(request)
    answer = json({})
    answer.background = BackgroundTask(_as_by_ctrl_c)
    return answer


async def _as_by_ctrl_c() -> None:
    signal.raise_signal(signal.SIGINT)


ROUTES = [Route("/stop", stop, methods=["POST"])]
