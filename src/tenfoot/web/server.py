"""Listens on a port, and serves the web table until it is stopped."""

import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.wsproto_impl import WSProtocol

from tenfoot.crawl import Crawl
from tenfoot.errors import Refused
from tenfoot.formats.data_folder import data_folder
from tenfoot.web.app import application
from tenfoot.web.first_server import earlier_servers_port
from tenfoot.web.folder import Folder
from tenfoot.web.network import LOOPBACK, listener_at
from tenfoot.web.phones import Phones
from tenfoot.web.routes.common import crawl_path
from tenfoot.web.server_state import ServerState

PORT = 4710
_NEXT_PORTS = 20
"""A restart should come back on the same port, where open pages are waiting, so the choice is not left to chance."""

Ready = Callable[[str, str], None]
"""It is given the referee's link and the players', once they answer."""


class _Server(uvicorn.Server):
    def __init__(self, folder: Folder, port: int, *, lan: bool, ready: Ready) -> None:
        self.table = ServerState(folder, Phones(port, self._new_connection))
        self.first_path = self.table.referee_path
        self._lan, self._ready = lan, ready
        super().__init__(
            uvicorn.Config(
                application(self.table),
                # Windows' usual loop stops listening for good if a phone hangs up while it is being accepted.
                loop="asyncio:SelectorEventLoop",
                http=H11Protocol,
                ws=WSProtocol,
                ws_max_size=1000,  # Pages only listen.
                ws_per_message_deflate=False,
                log_level="warning",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        phones = self.table.phones
        if self._lan:
            await phones.let_in()
        self._ready(phones.link(self.first_path, LOOPBACK), phones.link(self.table.players_path))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.table.phones.shut_out()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stop quietly. Every line is already saved, so a request that is cut off now is no fault to report."""
        logging.getLogger("uvicorn.error").disabled = True
        if not self.should_exit:  # A second Ctrl-C would skip the tidying up, and save only a moment.
            super().handle_exit(sig, frame)

    def _new_connection(self) -> H11Protocol:
        """As uvicorn makes for the listeners that it starts with. It has no way to add one later."""
        return H11Protocol(self.config, self.server_state, self.lifespan.state)


def serve(
    crawl: Path | None, *, port: int | None, lan: bool, data: Path | None, ready: Ready, running: Ready | None = None
) -> None:
    """With `running`, a server that already has this data folder is left to it, and `running` is given its links."""
    solo = False
    if crawl:
        with Crawl.open(crawl) as opened:
            solo = opened.view().solo
    folder = Folder(data or data_folder())
    with _listener(LOOPBACK, port) as listener, earlier_servers_port(folder, listener.getsockname()[1]) as earlier:
        if earlier and running:
            address = f"http://{LOOPBACK}:{earlier}"
            running(address + folder.links.referee_path, address + folder.links.players_path)
            return
        server = _Server(folder, listener.getsockname()[1], lan=lan, ready=ready)
        if crawl:
            server.table.show(name := server.table.admit(crawl))
            server.first_path = crawl_path(server.table, name, solo=solo)
        signal.signal(signal.SIGINT, server.handle_exit)  # Uvicorn's own handler covers neither its start nor its end.
        # While a screen is being drawn, every write to a socket would otherwise wait 5 ms for its turn.
        sys.setswitchinterval(0.0005)
        server.run([listener])
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _listener(host: str, asked: int | None) -> socket.socket:
    for port in [*range(PORT, PORT + _NEXT_PORTS), 0] if asked is None else [asked]:
        try:
            return listener_at(host, port)
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            trouble = "is in use by another program" if taken else f"cannot be used ({os.strerror(error.errno or 0)})"
    raise Refused(f"Port {port} {trouble}. Choose another, or leave out --port.", code="unavailable")
