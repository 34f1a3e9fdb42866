"""A crawl that nobody is using has no thread and no open file."""

import asyncio
import shutil
import threading
from pathlib import Path

import pytest
from support.in_process import FOR_EVER, served

from tenfoot import Crawl
from tenfoot.web import server_state


def with_crawls(data, number):
    (data / "crawls").mkdir()
    Crawl.new("minimal", party="none", seed=1, path=data / "crawls" / "0.tenfoot").close()
    for name in range(1, number):
        shutil.copy(data / "crawls" / "0.tenfoot", data / "crawls" / f"{name}.tenfoot")


def threads_since(before):
    return [thread for thread in threading.enumerate() if thread.name in ("crawl", "odds") and thread not in before]


def open_files(data):
    return {link.resolve().stem for link in Path("/proc/self/fd").iterdir() if link.resolve().parent == data / "crawls"}


async def until(condition):
    async with asyncio.timeout(FOR_EVER):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="Only Linux lists the open files so")
def test_only_so_many_crawls_stay_open_and_idle_ones_are_closed_until_wanted(tmp_path, monkeypatch):
    with_crawls(tmp_path, 8)
    monkeypatch.setattr(server_state, "MOST_OPEN", 3)
    before = threading.enumerate()

    async def play():
        async with served(tmp_path) as server:
            links = [f"{server.referee}c/{name}/" for name in range(8)]
            for link in links:
                await server.do(link, "wait", encounter=6)
            (await server.get(links[1] + "api/odds?line=wait")).raise_for_status()
            watched = server.state.open_crawl("0")
            watched.watchers += 1
            watch = asyncio.create_task(server.state.keep_watch())
            await until(lambda: len(threads_since(before)) == 4)
            assert open_files(tmp_path) == {"0", "1", "7"}

            monkeypatch.setattr(server_state, "IDLE_SECONDS", 0)
            await until(lambda: len(threads_since(before)) == 1)
            assert open_files(tmp_path) == {"0"}
            watched.watchers -= 1
            await until(lambda: not threads_since(before))
            assert open_files(tmp_path) == set()
            watch.cancel()

    asyncio.run(play())


def test_a_page_goes_on_with_its_token_and_its_seat_however_often_its_crawl_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(server_state, "IDLE_SECONDS", -1)

    async def play():
        async with served(tmp_path) as server:
            token = (await server.do(link := await server.begin(), "note ready"))["token"]
            seat = await server.seat((await server.get(server.players + "api/seats")).json()[0]["character"])
            for _ in range(10):
                await until(lambda: server.state.close_idle() or not server.state.shown.is_open)
                answer = await server.post(link + "api/do", json={"line": "roll d6", "token": token})
                token = answer.raise_for_status().json()["token"]
            assert (await server.get(seat + "api/view")).status_code == 200

    asyncio.run(play())
