"""Lets phones in and shuts them out, while the table is being served.

Each network address gets a listener of its own, beside the loopback's, so the referee's link is never disturbed.
"""

import asyncio
from collections.abc import Callable
from errno import EADDRINUSE

from uvicorn.protocols.http.h11_impl import H11Protocol

from tenfoot.web.network import LOOPBACK, NetworkAddress, listener_at, network_addresses

_LOOK_SECONDS = 3
"""How often the addresses are looked at again, since a laptop may join another network in the evening."""
MOST_CONNECTIONS = 200
"""Past this the oldest is cut off, since on Windows the server can wait on only 512 sockets."""


class Phones:
    def __init__(self, port: int, new_connection: Callable[[], H11Protocol]) -> None:
        self.port = port
        self.addresses: list[NetworkAddress] = []
        """Those that are being listened on, with the likeliest first."""
        self.port_is_taken = False
        """Whether another program has the port, on any of the network addresses."""
        self.arrivals: dict[str, str] = {}
        """For each other device that has got through since phones were let in, the address that it came to."""
        self._new_connection = new_connection
        self._connections: list[H11Protocol] = []
        """They are held strongly, since uvicorn lets go of one that has become a WebSocket."""
        self._listeners: dict[str, asyncio.Server] = {}
        self._following: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()

    @property
    def are_let_in(self) -> bool:
        return self._following is not None

    def link(self, path: str, host: str = "") -> str:
        return f"http://{host or self.best_host()}:{self.port}{path}"

    def best_host(self) -> str:
        """One that a phone has reached, or else the likeliest."""
        hosts = [address.host for address in self.addresses]
        return min(hosts, key=lambda host: host not in self.arrivals.values(), default=LOOPBACK)

    def note_arrival(self, device: str, host: str) -> None:
        """A request from this computer to its own address passes no router and no firewall, so it proves nothing."""
        if host in self._listeners and device not in self._listeners:
            self.arrivals[device] = host

    async def let_in(self) -> None:
        async with self._changing:
            if not self._following:
                await self._listen_on(await asyncio.to_thread(network_addresses))
                self._following = asyncio.create_task(self._follow_addresses())

    async def shut_out(self) -> None:
        """Stop listening, and cut off every phone that is connected."""
        async with self._changing:
            if self._following:
                self._following.cancel()
            self._following = None
            await self._listen_on([])
            self.arrivals.clear()
            for connection in self._connections:
                if connection.transport:
                    connection.transport.abort()

    async def _follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            addresses = await asyncio.to_thread(network_addresses)
            async with self._changing:
                await self._listen_on(addresses)

    async def _listen_on(self, addresses: list[NetworkAddress]) -> None:
        wanted = [address.host for address in addresses]
        for host in self._listeners.keys() - wanted:
            self._listeners.pop(host).close()
        failures = []
        for host in wanted:
            if host not in self._listeners:
                try:
                    listener = listener_at(host, self.port)
                except OSError as error:  # Windows also lists the addresses of adapters that are unplugged.
                    failures.append(error.errno)
                else:
                    self._listeners[host] = await asyncio.get_running_loop().create_server(self._connect, sock=listener)
        self.port_is_taken = EADDRINUSE in failures
        self.addresses = [address for address in addresses if address.host in self._listeners]

    def _connect(self) -> H11Protocol:
        connection = self._new_connection()
        still_open = [one for one in self._connections if not (one.transport and one.transport.is_closing())]
        for oldest in still_open[: 1 - MOST_CONNECTIONS]:
            if oldest.transport:
                oldest.transport.abort()
        self._connections = [*still_open, connection]
        return connection
