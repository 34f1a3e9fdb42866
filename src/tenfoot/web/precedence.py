"""Marks whatever is done for a request by the players' link, so that each `Worker` does the referee's tasks first."""

from contextvars import ContextVar

from starlette.types import ASGIApp, Receive, Scope, Send

_for_players = ContextVar("for_players", default=False)


def is_for_players() -> bool:
    return _for_players.get()


class ForPlayers:
    """Middleware, for every route under the players' link."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        before = _for_players.set(True)
        try:
            await self._app(scope, receive, send)
        finally:
            _for_players.reset(before)
