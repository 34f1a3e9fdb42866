"""The JSON interface, files in and out, and the `serve` command."""

import json
import re
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest
from click.testing import CliRunner
from support import ROOT, SHARED, needs_shared
from support.cyrillic import CYRILLIC
from support.serving import Server

from tenfoot import Crawl
from tenfoot.cli.main import main
from tenfoot.web import server as listening


def test_lines_views_and_logs_are_those_of_the_library(server):
    crawl, twin = server.begin(rules="classic", dungeon="sample"), Crawl.new("classic", dungeon="sample", seed=1)
    for line in ("search", "go north", "note hm"):
        assert server.do(crawl, line, search=1)["entries"] == [e.as_dict() for e in twin.do(line, rolls={"search": 1})]
    for screen, role in ((crawl, "referee"), (server.players, "player")):
        view = server.view(screen)
        assert view == twin.view(role).as_dict() | {"token": view["token"]}
        log = server.http.get(screen + "api/log", params={"last": 5}).json()
        assert log == [entry.as_dict() for entry in twin.log(role, last=5)]
    assert server.http.get(crawl + "api/complete", params={"typed": "go so"}).json() == ["go south"]
    assert {"line": "rest", "cost": "1 turn"}.items() <= server.http.get(crawl + "api/offers").json()[1].items()
    assert server.http.get(crawl + "api/odds", params={"line": "check"}).json()["exact"]


@pytest.mark.parametrize("kind", CYRILLIC)
def test_an_added_file_says_which_encoding_was_guessed(server, kind):
    added = server.add(f"cyrillic-{kind}.txt", CYRILLIC[kind].encode("cp1251")).json()
    assert added["kind"] == kind
    assert sum("read as Windows-1252" in note for note in added["notes"]) == 1
    assert "read as Windows-1252" in server.http.get(server.referee, params={"added": added["name"]}).text
    assert "read as" not in str(server.add(f"unicode-{kind}.txt", CYRILLIC[kind].encode()).json()["notes"])


def test_a_tables_preview_says_which_encoding_was_guessed(server):
    address = server.begin() + "tables"
    guessed, sure = (server.http.post(address, content=CYRILLIC["table"].encode(code)) for code in ("cp1251", "utf-8"))
    assert "read as Windows-1252" in guessed.json()["html"]
    assert "Windows-1252" not in sure.json()["html"]


def test_the_event_stream_gives_the_view_at_once_and_after_each_change(server):
    crawl = server.begin()
    with server.http.stream("GET", crawl + "api/events") as stream:
        views = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: {"))
        assert next(views)["turn"] == 0
        server.do(crawl, "wait")
        assert next(views)["turn"] == 1


def test_of_many_lines_given_with_one_token_only_one_is_done(server):
    crawl = server.begin()
    token = server.view(crawl)["token"]
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: server.post(crawl, "wait", token=token).status_code, range(6))
    assert sorted(answers) == [200, 409, 409, 409, 409, 409]
    server.do(crawl, "undo")
    assert server.post(crawl, "wait", token=token).status_code == 409


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{"line": "dance"}', 422, "no command"),
        (b'{"line": 3}', 400, "line"),
        (b'{"line": "\\ud800"}', 400, "JSON"),
        (b"\xff{", 400, "JSON"),
        (b'{"line": "wait", "rolls": {"fun": 1}}', 422, "No roll is for"),
        (b" " * 20_001, 413, "20 kB"),
    ],
    ids=range(6),
)
def test_a_bad_request_is_explained(server, body, status, words):
    answer = server.http.post(server.begin() + "api/do", content=body)
    assert (answer.status_code, words in answer.json()["error"]) == (status, True)


def test_a_downloaded_crawl_can_be_added_again_and_goes_on(server):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "go north", "note kept")
    file = server.http.get(crawl + "files/crawl").content
    again = urljoin(server.referee, server.add("../Night.tenfoot", file).json()["url"])
    assert again.endswith("/c/night/")
    assert server.view(again) == server.view(crawl)
    before = sorted(server.data.rglob("*"))
    assert "cut.tenfoot: the crawl file is damaged" in server.add("cut.tenfoot", file[:5000]).json()["error"]
    assert sorted(server.data.rglob("*")) == before


def test_what_is_taken_away_can_begin_another_crawl(server):
    crawl = server.begin(rules="classic", dungeon="generated", rooms=5)
    server.do(crawl, "harm Ada 2", "set light.torch 9", "set encounters.from brighter-worlds")
    kept = {}
    for kind, download in (("rules", "rules"), ("dungeon", "dungeon"), ("party", "party"), ("party", "party-csv")):
        added = server.add(download, server.http.get(f"{crawl}files/{download}").content).json()
        assert added["kind"] == kind
        kept[kind] = added["name"]
        if len(kept) == 3:
            first, second = server.view(crawl), server.view(server.begin(**kept))
            assert second["place"] == first["place"]
            assert second["characters"][1]["hp"] == first["characters"][1]["hp"]
            assert second["lights"][0]["turns"] == 9
    assert tomllib.loads(server.http.get(crawl + "files/rules").text)["extends"] == "classic"


def test_the_players_journal_and_map_have_no_secrets(server):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "note the idol is a fake")
    for download, secret in (("journal", "idol is a fake"), ("map", "Counting House")):
        assert secret in server.http.get(f"{crawl}files/{download}").text
        assert secret not in server.http.get(f"{crawl}files/{download}?as=player").text
        assert secret not in server.http.get(f"{crawl}solo/files/{download}").text
    assert server.http.get(crawl + "files/crawl?as=player").status_code == 404
    assert "old-school" in server.http.get(crawl + "files/sheet").text


def test_a_broken_file_gets_its_own_readers_complaint_and_is_not_kept(server):
    error = server.add("My Keep.toml", b'[[room]]\nid = "1"\ncolour = 3\n').json()["error"]
    assert error.startswith("My Keep.toml, line 3")
    assert not list(server.data.glob("files/my-keep*"))


@needs_shared
@pytest.mark.parametrize("name", ["watabou/v125-tomb.json", "donjon/adnd-shrine.json"])
def test_a_dropped_map_is_played_solo_with_something_in_it(server, name):
    added = server.add(name, (SHARED / "samples" / name).read_bytes()).json()
    solo = server.begin(dungeon=added["name"], solo=True)
    assert server.view(solo)["solo"]
    dungeon = tomllib.loads(server.http.get(solo.removesuffix("solo/") + "files/dungeon").text)
    assert any("occupants" in room for room in dungeon["room"])


def test_serve_opens_the_crawl_that_is_named_and_lan_gives_a_code(tmp_path):
    Crawl.new("classic", path=tmp_path / "My Night.tenfoot").close()
    with Server(tmp_path / "data", tmp_path / "My Night.tenfoot", "--lan") as server:
        players = urljoin(server.referee, "/p/" + server.players.partition("/p/")[2])
        assert server.view(server.referee)["rules"] == server.view(players)["rules"] == "classic"
        page = server.http.get(server.referee).text
        assert "QR code</title>" in page
        assert server.players in page
        assert server.http.get(players, headers={"host": "192.168.1.9:4710"}).status_code == 200
        assert server.http.get(players, headers={"host": "rebound.example"}).status_code == 403


def test_a_port_that_is_taken_is_passed_over_unless_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--no-open", "--port", str(port), "--data", str(tmp_path)])
        assert (result.exit_code, f"Port {port} is in use" in result.stderr) == (1, True)
        monkeypatch.setattr(listening, "PORT", port)
        with listening._listener("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port


def test_the_manuals_bot_plays_a_turn(server):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/http.md").read_text(encoding="utf-8"), re.DOTALL)
    exec(code, defined := {})
    assert "turn" in [entry["type"] for entry in defined["first_turn"](server.referee)]
