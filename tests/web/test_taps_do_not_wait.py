"""No player's request and no export makes the referee's tap wait. Work is held up or counted, and never timed."""

import asyncio
import pickle
import sqlite3
import threading
from contextlib import closing

import pytest
from support.in_process import FOR_EVER, served

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.errors import BadFile
from tenfoot.formats import isolation, slow_work
from tenfoot.store import stepwise_copy
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.stepwise_copy import copy_stepwise
from tenfoot.web import added_files, copy_reader, importing, open_crawl, screen_model
from tenfoot.web.playtests import work
from tenfoot.web.routes import dungeons, tables
from tenfoot.web.seats.seating import Seating

QUIET = {"encounter": 6}
TURNS = 150
MOST_EVENTS = 200
"""In place of the server's own limit, so that a crawl of a few turns counts as long."""

PLAYERS_LONG_READS = [
    "api/log", "api/log?last=9999", "api/log?after=start", "recap", "recap?form=markdown&session=0",
    "recap?form=chat", "?earlier=9", "log 9999", "recap 1",
]  # fmt: skip
EXPORTS = ["files/journal", "files/map", "files/dungeon", "solo/files/journal", "api/log"]


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr(open_crawl, "MOST_EVENTS", MOST_EVENTS)
    monkeypatch.setattr(screen_model, "STORY_ENTRIES", 12)
    (tmp_path / "crawls").mkdir()
    path = tmp_path / "crawls" / "long.tenfoot"
    with Crawl.new("classic", dungeon="sample", seed=1, path=path) as crawl, locked_game(crawl, write=True):
        for _ in range(TURNS):
            crawl.do("wait", rolls=QUIET)
    return tmp_path


def ask(server, link, what):
    return server.post(link + "api/do", json={"line": what}) if " " in what else server.get(link + what)


async def shown(server):
    await server.do(referee := server.referee + "c/long/", "note ready")
    return referee


class Gate:
    """Holds up a function each time that it is called, until the test lets it go on."""

    def __init__(self, monkeypatch, owner, name):
        self._reached, self._opened = threading.Event(), threading.Event()
        function = getattr(owner, name)

        def held(*arguments):
            self._reached.set()
            assert self._opened.wait(FOR_EVER), "The tap waited"
            return function(*arguments)

        monkeypatch.setattr(owner, name, held)

    async def reached(self, request):
        while not self._reached.is_set():
            assert not request.done(), f"{request.result().url} was not held up: {request.result().text[:200]}"
            await asyncio.sleep(0.001)
        self._reached.clear()

    def open(self):
        self._opened.set()

    def shut(self):
        self._reached.clear()
        self._opened.clear()


def test_a_tap_is_answered_and_drawn_while_any_long_reading_or_export_is_at_work(data, monkeypatch):
    async def play():
        async with served(data) as server:
            referee = await shown(server)
            seat = await server.seat((await server.get(server.players + "api/seats")).json()[0]["character"])
            asked = [(link, what) for link in (server.players, seat) for what in PLAYERS_LONG_READS]
            gate = Gate(monkeypatch, copy_reader, "copy_stepwise")
            for link, what in [*asked, *((referee, what) for what in EXPORTS)]:
                gate.shut()
                reading = asyncio.create_task(ask(server, link, what))
                await gate.reached(reading)
                await server.do(referee, "roll d6")
                assert (await server.get(referee + "api/view")).status_code == 200
                assert not reading.done(), what
                gate.open()
                assert (await reading).status_code == 200, what

            for what in PLAYERS_LONG_READS:
                await server.do(referee, "note again")  # So that no frame is remembered.
                monkeypatch.setattr(open_crawl, "MOST_EVENTS", MOST_EVENTS)
                from_the_copy = await ask(server, seat, what)
                await server.do(referee, "note again")
                monkeypatch.setattr(open_crawl, "MOST_EVENTS", 1_000_000)
                assert from_the_copy.text == (await ask(server, seat, what)).text, what

            monkeypatch.setattr(open_crawl, "MOST_EVENTS", MOST_EVENTS)
            taken_back = await server.get(server.players + "api/log?after=3-0123456789abcdef")
            assert (taken_back.status_code, taken_back.json()["code"]) == (409, "taken_back")

    asyncio.run(play())


def test_no_route_of_the_players_reads_a_long_log_on_the_crawls_thread(data, monkeypatch):
    read, records = [], CrawlFile.records

    def counting(file, first, last):
        read.extend(found := records(file, first, last))
        return found

    async def without_reading(reader, path, task):
        return copy_reader.ReadFromCopy(b"{}", "")

    async def play():
        async with served(data) as server:
            await shown(server)
            seat = await server.seat((await server.get(server.players + "api/seats")).json()[0]["character"])
            monkeypatch.setattr(CrawlFile, "records", counting)
            monkeypatch.setattr(copy_reader.CopyReader, "read", without_reading)
            paths = [route.path for route in server.routes if route.path.startswith("/p/") and "GET" in route.methods]
            assert len(paths) > 15
            for path in (path for path in paths if not path.endswith(("live", "events"))):  # Streams never end.
                read.clear()
                address = path.replace("/p/{players}/s/{character}/", seat).replace("/p/{players}/", server.players)
                assert (await server.get(address + "?earlier=9&last=9999&session=1")).status_code < 500
                assert len(read) < TURNS, path

    asyncio.run(play())


def test_a_tap_goes_ahead_of_a_flood_of_declarations(data, monkeypatch):
    async def play():
        async with served(data) as server:
            referee = await shown(server)
            seat = await server.seat((await server.get(server.players + "api/seats")).json()[0]["character"])
            worker, order = server.state.shown._worker, []
            keep, do_line = Seating.keep, open_crawl.do_line
            monkeypatch.setattr(Seating, "keep", lambda *given: order.append("declaration") or keep(*given))
            monkeypatch.setattr(open_crawl, "do_line", lambda *given: order.append("tap") or do_line(*given))
            gate = Gate(monkeypatch, Seating, "keep")

            async def with_tasks(number, requests):
                begun = [asyncio.create_task(request) for request in requests]
                while worker._unfinished < number:
                    await asyncio.sleep(0.001)
                return begun

            flood = await with_tasks(
                20, (server.post(seat + "api/declarations", json={"words": "Hum"}) for _ in range(20))
            )
            await gate.reached(flood[0])
            tap = await with_tasks(21, [server.do(referee, "wait", **QUIET)])
            gate.open()
            await asyncio.gather(*flood, *tap)
            assert order == ["declaration", "tap", *["declaration"] * 19]

    asyncio.run(asyncio.wait_for(play(), FOR_EVER))


def test_a_line_is_saved_in_the_middle_of_a_copy_and_the_copy_is_whole(data, monkeypatch):
    path, steps = data / "crawls" / "long.tenfoot", []
    connect = stepwise_copy.connect

    class PlayedBetweenSteps:
        def __init__(self, *where):
            self._db = connect(*where)
            self.close = self._db.close

        def backup(self, target, *, pages, progress):
            def between(*figures):
                is_automatic_copy = threading.current_thread() is not threading.main_thread()
                if len(steps) < lines and not is_automatic_copy:
                    with closing(sqlite3.connect(path, timeout=0)) as other:
                        other.execute("BEGIN EXCLUSIVE")  # It fails at once if the copy has any lock.
                    with Crawl.open(path) as crawl:
                        steps.append(crawl.do("wait", rolls=QUIET))
                progress(*figures)

            self._db.backup(target, pages=pages, progress=between)

    monkeypatch.setattr(stepwise_copy, "connect", PlayedBetweenSteps)
    monkeypatch.setattr(stepwise_copy, "PAGES_A_STEP", 2)
    lines = 2
    copy_stepwise(path, data / "copy")
    with Crawl.open(data / "copy") as copy:
        assert copy.view().turn == TURNS + 2

    lines = 100
    monkeypatch.setattr(stepwise_copy, "WAIT_SECONDS", 0)
    with pytest.raises(BadFile, match="in use for too long to be copied"):
        copy_stepwise(path, data / "never")


BESTIARY = b"Name,AC,HD,Morale\n" + b"".join(b"Grub %d,7,1,8\n" % number for number in range(3))
TABLE = b"d2\n1 1d4 goblins\n2 1d6 giant rats\n"
DUNGEON = b'title = "Pit"\n[[room]]\nid = "1"\n'


def test_a_tap_is_answered_while_any_large_file_is_read_or_written(data, monkeypatch):
    """Every file counts as large here. Only the first really goes to another process, which is slow to start."""
    for module in (slow_work, added_files, importing, dungeons, tables):
        monkeypatch.setattr(module, "LARGE_BYTES", 0)
    ways = iter([isolation.isolated])
    monkeypatch.setattr(isolation, "isolated", lambda *given: next(ways, through_pickle)(*given))
    gate = Gate(monkeypatch, isolation, "isolated")

    async def play():
        async with served(data) as server:
            referee = await shown(server)

            def line(text):
                return server.post(referee + "api/do", json={"line": text, "token": token})

            requests = [
                lambda: server.add("beasts.csv", BESTIARY),
                lambda: line("add bestiary beasts.csv"),
                lambda: server.add("table.txt", TABLE),
                lambda: line("table table.txt"),
                lambda: server.add("house.toml", b'extends = "classic"\nlight.torch = 3'),
                lambda: line("rules house.toml"),
                lambda: server.add("pit.toml", DUNGEON),
                lambda: server.post(server.referee + "api/crawls", json={"dungeon": "pit.toml"}),
                lambda: server.post(server.referee + "dungeons/edit", json={"dungeon": "pit.toml"}),
                lambda: server.get(server.referee + "api/dungeons/pit/file"),
                lambda: server.post(server.referee + "dungeons/role?name=pit.toml", content=DUNGEON),
                lambda: server.post(referee + "tables", content=TABLE),
                lambda: server.get(server.referee + "added/table?name=table.txt"),
                lambda: server.post(server.referee + "tables/correct?number=2&monster=orc", content=TABLE),
                lambda: line("visit pit.toml"),
            ]
            for number, request in enumerate(requests):
                if request is requests[-1]:
                    await server.do(referee, "leave", **QUIET)
                token = (await server.get(referee + "api/view")).json()["token"]
                working = asyncio.create_task(request())
                await gate.reached(working)
                await server.do(referee, "roll d6")
                gate.open()
                assert (await working).is_success, (number, (await working).text)
                gate.shut()

    asyncio.run(play())


def through_pickle(name, function):
    return lambda *arguments: pickle.loads(pickle.dumps(function(*pickle.loads(pickle.dumps(arguments)))))


def test_a_playtest_has_let_go_of_the_crawls_file_before_it_is_planned(data, monkeypatch):
    """All the rest of a playtest is done in another process, with no need of the crawl."""
    path, plan = data / "crawls" / "long.tenfoot", work.house_rules_plan

    def after_a_tap(game, style, turns):
        with closing(sqlite3.connect(path, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        return plan(game, style, turns)

    monkeypatch.setenv("TENFOOT_DATA", str(data))
    monkeypatch.setattr(work, "house_rules_plan", after_a_tap)
    monkeypatch.setattr(work, "_compared", lambda planned, *_: planned)
    assert work.compare_rules(data, path, work.PlaytestRequest(), None).variants
