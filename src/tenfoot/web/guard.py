"""Turns away requests that another site has put a browser up to, and tells browsers what a page may do."""

import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
REPORT_POLICY = POLICY.replace("img-src 'self'", "img-src 'self' data:")
"""For the page of a dungeon's report, whose pictures are inside it."""
DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
"""For a handout or a report, which carries its own styles and runs nothing."""

_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, *, lan: bool) -> None:
        self._app = app
        self._lan = lan
        machine = socket.gethostname().lower()
        self._names = {"localhost", *((machine, f"{machine.partition('.')[0]}.local") if lan else ())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(Headers(scope=scope)) if scope["type"] == "http" else ""
        await (PlainTextResponse(objection, 403) if objection else self._app)(scope, receive, send_guarded)

    def _objection(self, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not self._answers_to(name):
            return "Tenfoot does not answer to that host name. Use the link that it printed."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Tenfoot does not take requests from other sites' pages."
        return ""

    def _answers_to(self, name: str) -> bool:
        # Another site can point a name of its own at this machine, but cannot be served from its address.
        try:
            return ip_address(name).is_loopback or self._lan
        except ValueError:
            return name in self._names
