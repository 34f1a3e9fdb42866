"""Turns away requests that another site has put a browser up to, and tells browsers what a page may do."""

import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenfoot.web.network import LOOPBACK
from tenfoot.web.phones import Phones

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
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


def is_from_this_computer(scope: Scope) -> bool:
    """Whether a request came by the loopback, which stays open when phones are shut out."""
    return bool(scope["server"][0] == LOOPBACK)


class Guard:
    def __init__(self, app: ASGIApp, *, phones: Phones) -> None:
        self._app = app
        self._phones = phones
        machine = socket.gethostname().lower()
        self._network_names = {machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(scope) if scope["type"] == "http" else ""
        if not objection and scope.get("client"):
            self._phones.note_arrival(scope["client"][0], scope["server"][0])
        await (PlainTextResponse(objection, 403) if objection else self._app)(scope, receive, send_guarded)

    def _objection(self, scope: Scope) -> str:
        if not (self._phones.are_let_in or is_from_this_computer(scope)):  # It connected just as they were shut out.
            return "The referee has shut phones out."
        headers = Headers(scope=scope)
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
            return ip_address(name).is_loopback or self._phones.are_let_in
        except ValueError:
            return name == "localhost" or (self._phones.are_let_in and name in self._network_names)
