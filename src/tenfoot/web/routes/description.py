"""The OpenAPI description of whatever a link can reach."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.web.openapi.document import openapi_document
from tenfoot.web.openapi.operations import described
from tenfoot.web.routes.common import json, seated, server_of

_PATH = "/api/openapi.json"


@described("Describe what this link can reach, in OpenAPI 3.1.", gives=dict[str, Any])
async def openapi(request: Request) -> Response:
    server = server_of(request)
    if "crawl" in request.path_params:
        seated(request)
    link = request.scope["route"].path.removesuffix(_PATH)
    parts = {name: quote(part) for name, part in request.path_params.items()}
    address = str(request.base_url).rstrip("/") + link.format_map(parts)
    async with server.describing:
        document = await run_in_threadpool(_document, request.app, link)
    return json(document | {"servers": [{"url": address}]})


@lru_cache(maxsize=16)
def _document(app: Starlette, link: str) -> dict[str, Any]:
    """It is slow to make, and any player may ask for it."""
    return openapi_document(app.routes, "", link)


ROUTES = [Route(_PATH, openapi)]
