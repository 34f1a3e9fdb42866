"""Uses all that depends on how Tenfoot was installed: its files, its libraries and its worker processes."""

import json
import re
import shutil
import time
from urllib.parse import urljoin

from support import GAMES, ROOT
from support.seats import seat_link
from support.workbooks import xlsx
from tenfoot.cli.main import main

ABBEY = ROOT / "tests/formats/adventures/written/salt-abbey/salt-abbey.pdf"
PACKAGE = ROOT / "src/tenfoot"
NIGHT = "Grüße #1 100%.tenfoot"
"""It has what a code page, a shell or an SQLite address might each misread."""


def use_the_commands(tenfoot):
    shutil.copy(ABBEY, tenfoot.folder / "abbey.pdf")
    assert "0.1.0" in tenfoot.run("--version")
    listed = re.findall(r"(?m)^  ([a-z]+)  ", tenfoot.run("--help"))
    assert listed == main.list_commands(None)
    assert "Salt" in tenfoot.run("dungeon", "show", "abbey.pdf")
    tenfoot.run("new", NIGHT, "--rules", "classic", "--dungeon", "sample", "--seed", 1)
    assert "Дверь ☠" in tenfoot.run("do", NIGHT, "note Дверь ☠", "wait", "--roll", "encounter=6")
    tenfoot.run("play", NIGHT, typed="wait\nundo\n")
    assert json.loads(tenfoot.run("show", NIGHT, "--json"))["turn"] == 1
    assert "Turn" in tenfoot.run("show", NIGHT)
    tenfoot.run("export", "journal", NIGHT, "journal.md")
    assert "Дверь ☠" in (tenfoot.folder / "journal.md").read_text(encoding="utf-8")
    assert "%" in tenfoot.run("odds", "wait 2", "--crawl", NIGHT)
    tenfoot.run("dungeon", "generate", "dug.toml", "--seed", 1, "--rooms", 8)
    every_game = [word for game in GAMES for word in ("--rules", game)]
    played = tenfoot.run("simulate", *every_game, "--dungeon", "dug.toml", "--runs", 4, "--jobs", 2)
    assert [game for game in GAMES if game not in played] == []
    assert "Traceback" not in tenfoot.run("show", "absent.tenfoot", fails=True)


def use_the_compiled_readers(tenfoot):
    """Those for workbooks and SVG pictures."""
    (tenfoot.folder / "halls.xlsx").write_bytes(xlsx(Halls=[["d2", "result"], [1, "Bats"], [2, "Rats"]]))
    assert "Rats" in tenfoot.run("table", "show", "halls.xlsx")
    tomb = shutil.copytree(ROOT / "examples/adventures/beekeepers-tomb", tenfoot.folder / "tomb")
    tenfoot.run("dungeon", "add", "tomb/beekeepers-tomb.md", "--map", tomb / "map.svg")
    assert "Beekeeper" in tenfoot.run("dungeon", "list")


def play_an_evening(server):
    """From a PDF to the bin, with a restart on the way. It leaves the server stopped."""
    _fetch_the_packages_files(server)
    added = _post(server, server.referee + "api/dungeons", params={"name": "abbey.pdf"}, content=ABBEY.read_bytes())
    crawl = server.begin(library=added["name"], rules="classic")
    server.do(crawl, "end encounter", "wait", "wait", "undo", "tell Дверь ☠", encounter=6)
    for page in (crawl, crawl + "edit/", crawl + "rules/", crawl + "files/sheet", server.players):
        assert "</html>" in _get(server, page).text, page
    with server.http.stream("GET", seat_link(server, "Ada") + "api/events") as stream:
        assert any(line.startswith("data: {") for line in stream.iter_lines())
    assert "Дверь ☠" in _get(server, server.players + "api/log").text
    assert _get(server, crawl + "files/crawl").content.startswith(b"SQLite")
    _get(server, crawl + "chances")
    _run_a_playtest(server)
    turn = server.view(crawl)["turn"]
    server.kill()
    server.start()
    assert server.view(crawl)["turn"] == turn > 0
    _delete_for_good(server, crawl.split("/")[-2])
    server.stop()


def _fetch_the_packages_files(server):
    assert "Stop Tenfoot" in _get(server, server.referee).text
    assert _get(server, server.referee + "api/openapi.json").json()["info"]["version"]
    for path in (PACKAGE / "web/static").rglob("*.js"):
        answer = _get(server, urljoin(server.referee, f"/{path.relative_to(PACKAGE / 'web').as_posix()}"))
        assert "javascript" in answer.headers["content-type"], path
    guide = [path.relative_to(PACKAGE) for path in (PACKAGE / "guide").rglob("*") if path.is_file()]
    assert guide
    for path in guide:
        _get(server, server.referee + path.as_posix())


def _run_a_playtest(server):
    started = _post(server, server.referee + "reports/start", json={"dungeon": "sample"})
    report = f"{server.referee}reports/{started['name']}"
    deadline = time.monotonic() + 600
    while (news := _get(server, report + "/so-far").json())["running"]:
        assert time.monotonic() < deadline
        if news["done"] > 20:  # The first few are played before the workers are ready.
            _post(server, report + "/stop")
        time.sleep(0.2)
    assert "kept" in news, news
    assert "The Long Shift" in _get(server, report + "/file").text


def _delete_for_good(server, name):
    """It is open, and Windows moves and deletes no file that is."""
    _post(server, server.referee + "crawls/copy", json={"name": name})
    _post(server, server.referee + "crawls/move", json={"name": name, "source": "crawls", "to": "bin"})
    _post(server, server.referee + "bin/empty", json={"crawls": [name], "files": []})
    (copy,) = _get(server, server.referee + "api/crawls").json()
    assert copy["name"] != name
    assert list((server.data / "bin/crawls").iterdir()) == []


def _get(server, url):
    answer = server.http.get(url)
    assert answer.is_success, (url, answer.text, server.errors)
    return answer


def _post(server, url, **body):
    answer = server.http.post(url, **body)
    assert answer.is_success, (url, answer.text, server.errors)
    return answer.json()
