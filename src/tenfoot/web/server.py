"""Listens on a port, and serves the web table until it is stopped."""

import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from types import FrameType

import ifaddr
import uvicorn

from tenfoot.crawl import Crawl
from tenfoot.errors import Refused
from tenfoot.formats.data_folder import data_folder
from tenfoot.web.app import application
from tenfoot.web.folder import Folder
from tenfoot.web.routes.common import crawl_path
from tenfoot.web.server_state import ServerState

PORT = 4710
_NEXT_PORTS = 20
"""A restart should come back on the same port, where open pages are waiting, so the choice is not left to chance."""


class _Server(uvicorn.Server):
    """Stops quietly. Every line is already saved, so a request that is cut off then is no fault to report."""

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        logging.getLogger("uvicorn.error").disabled = True
        if not self.should_exit:  # A second Ctrl-C would skip the tidying up, and save only a moment.
            super().handle_exit(sig, frame)


def serve(
    crawl: Path | None, *, port: int | None, lan: bool, data: Path | None, ready: Callable[[str, str], None]
) -> None:
    """`ready` is given the referee's link and the players', once they answer."""
    solo = False
    if crawl:
        with Crawl.open(crawl) as opened:
            solo = opened.view().solo
    folder = Folder(data or data_folder())
    with _listener("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        hosts = [*(_lan_hosts() if lan else ()), "127.0.0.1"]
        state = ServerState(folder, addresses=[f"http://{host}:{listener.getsockname()[1]}" for host in hosts], lan=lan)
        path = state.referee_path
        if crawl:
            state.show(name := state.admit(crawl))
            path = crawl_path(state, name, solo=solo)
        config = uvicorn.Config(
            application(state),
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        server = _Server(config)
        signal.signal(signal.SIGINT, server.handle_exit)  # Uvicorn's own handler covers neither its start nor its end.
        # While a screen is being drawn, every write to a socket would otherwise wait 5 ms for its turn.
        sys.setswitchinterval(0.0005)
        ready(state.addresses[-1] + path, state.addresses[0] + state.players_path)
        server.run([listener])
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _listener(host: str, asked: int | None) -> socket.socket:
    for port in [*range(PORT, PORT + _NEXT_PORTS), 0] if asked is None else [asked]:
        try:
            listener = socket.create_server((host, port))
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            trouble = "is in use by another program" if taken else f"cannot be used ({os.strerror(error.errno or 0)})"
        else:
            # asyncio does this only for sockets of its own making, and without it a small event waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refused(f"Port {port} {trouble}. Choose another, or leave out --port.", code="unavailable")


def _lan_hosts() -> list[str]:
    """This machine's addresses, with those that a home network gives out first."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
