"""No tap waits for odds. Here their clock holds them up for as long as a test likes, so nothing is timed."""

import asyncio
from threading import Event

import httpx
import pytest

from tenfoot.playtest import time_limit
from tenfoot.web.app import application
from tenfoot.web.folder import Folder
from tenfoot.web.odds_worker import OddsWorker
from tenfoot.web.phones import Phones
from tenfoot.web.server_state import ServerState
from tenfoot.web.worker import Worker

FOR_EVER = 30


def answered_after_a_tap(tmp_path, monkeypatch, address, *, before, tap, **choices):
    """The answer to a request for odds that are still being worked out when a tap comes, and is answered."""
    begun, tapped = Event(), Event()

    def clock():
        begun.set()
        assert tapped.wait(FOR_EVER), "The tap waited for the odds"
        return 0

    async def play():
        state = ServerState(Folder(tmp_path / "data"), Phones(0, asyncio.Protocol))
        transport = httpx.ASGITransport(application(state))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as http:
            screen = (await http.post(state.referee_path + "api/crawls", json={"seed": 1} | choices)).json()["url"]
            (await http.post(screen + "api/do", json={"line": before})).raise_for_status()
            monkeypatch.setattr(time_limit, "monotonic", clock)
            asking = asyncio.create_task(http.get(screen + address))
            assert await asyncio.to_thread(begun.wait, FOR_EVER)
            (await http.post(screen + "api/do", json={"line": tap})).raise_for_status()
            assert not asking.done()
            tapped.set()
            answer = await asking
        await state.close()
        return answer.json()

    return asyncio.run(play())


@pytest.mark.parametrize("address", ["chances", "chances?which=others", "key/chances?room=2"])
def test_a_tap_is_answered_while_captions_are_worked_out_and_ends_them(tmp_path, monkeypatch, address):
    answer = answered_after_a_tap(tmp_path, monkeypatch, address, before="note ready", tap="wait", dungeon="sample")
    assert answer == {"interrupted": True}


def test_a_programs_odds_outlive_a_tap_and_are_for_the_crawl_as_it_was(tmp_path, monkeypatch):
    answer = answered_after_a_tap(tmp_path, monkeypatch, "api/odds?line=wait", before="note ready", tap="wait")
    assert answer["outcomes"] == {"encounter": "0"}  # After the tap, the next turn ends in a check.


def test_odds_stand_still_while_the_crawl_has_a_task():
    order, odds_begun = [], Event()

    def tap():
        assert odds_begun.wait(FOR_EVER)
        order.append("tap")

    def odds(give_way):
        odds_begun.set()
        give_way()
        order.append("odds")

    async def both():
        crawls = Worker("crawl")
        its_odds = OddsWorker(crawls, lambda: 0)
        tasks = [crawls.do(tap), crawls.do(lambda: order.append("frame"))]
        await asyncio.gather(*tasks, its_odds.do(odds, until_a_change=False))
        crawls.stop()
        its_odds.stop()

    asyncio.run(both())
    assert order == ["tap", "frame", "odds"]


def test_a_program_can_ask_for_unhurried_odds(server):
    screen = server.begin(rules="classic")
    server.do(screen, "encounter 1 goblin", surprise=6, reaction=4)
    asked = server.http.get(screen + "api/odds", params={"line": "fight on", "unhurried": "true"}).json()
    assert (asked["samples"], asked["cut_short"]) == (1100, False)
    assert server.http.get(screen + "api/odds", params={"line": "wait", "unhurried": "very"}).status_code == 400
