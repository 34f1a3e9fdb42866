"""Carries a page's event stream over a WebSocket.

A browser gives all its tabs six connections to one host, and a stream keeps one for good. WebSockets are not counted.
"""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class StreamsOverSockets:
    """Passes a socket on as a GET of its address, so that one guard and one route serve both ways of listening."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        await receive()  # The handshake.
        socket = _Socket(receive, send)
        if scope["path"].endswith("/live"):
            await self._app({**scope, "type": "http", "scheme": "http", "method": "GET"}, socket.receive, socket.send)
        await socket.close()


class _Socket:
    """A WebSocket, as a route sees a request. Each event is one message, and any answer but a stream is a refusal."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._closed = False

    async def receive(self) -> Message:
        while (await self._receive())["type"] != "websocket.disconnect":
            pass  # A page has nothing to say here.
        self._closed = True
        return {"type": "http.disconnect"}

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            is_stream = Headers(raw=message["headers"]).get("content-type", "").startswith("text/event-stream")
            await (self._pass_on({"type": "websocket.accept"}) if is_stream else self.close())
        elif message.get("body"):
            await self._pass_on({"type": "websocket.send", "text": message["body"].decode()})

    async def close(self) -> None:
        await self._pass_on({"type": "websocket.close"})
        self._closed = True

    async def _pass_on(self, message: Message) -> None:
        try:
            if not self._closed:
                await self._send(message)
        except OSError:  # The page has just gone.
            self._closed = True
