"""The web table inside the test's own process, so that the test can reach into it and hold its work up."""

import asyncio
from contextlib import asynccontextmanager

import httpx

from tenfoot.web.app import application
from tenfoot.web.folder import Folder
from tenfoot.web.phones import Phones
from tenfoot.web.server_state import ServerState

FOR_EVER = 30
"""Seconds after which a test gives up on something that should not have waited at all."""


class InProcess(httpx.AsyncClient):
    def __init__(self, state):
        app = application(state)
        super().__init__(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
        self.state, self.routes = state, app.routes

    @property
    def referee(self):
        return self.state.referee_path

    @property
    def players(self):
        return self.state.players_path

    async def begin(self, **choices):
        answer = await self.post(self.referee + "api/crawls", json={"seed": 1} | choices)
        assert answer.status_code == 201, answer.text
        return answer.json()["url"]

    async def do(self, screen, line, **rolls):
        answer = await self.post(screen + "api/do", json={"line": line, "rolls": rolls})
        assert answer.status_code == 200, (line, answer.text)
        return answer.json()

    async def add(self, name, content):
        return await self.post(self.referee + "api/files", params={"name": name}, content=content)

    async def seat(self, character):
        return (await self.post(self.players + "api/seats", json={"character": character})).json()["url"]


@asynccontextmanager
async def served(data):
    state = ServerState(Folder(data), Phones(0, asyncio.Protocol))
    try:
        async with InProcess(state) as client:
            yield client
    finally:
        await state.close()
