"""Naming, copying, archiving and deleting crawls, and removing added files, at a real server."""

import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from urllib.parse import urljoin

import pytest
from support.scripted import two_rooms
from support.serving import Server

from tenfoot import Crawl
from tenfoot.web.routes.rearranging import ROUTES

pytestmark = pytest.mark.xdist_group("named crawls")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, since these tests empty the bin and restart it."""
    with Server(tmp_path_factory.mktemp("named") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def name_in(screen):
    return screen.split("/c/")[1].split("/")[0]


def ask(server, address, **message):
    return server.http.post(server.referee + address, json=message)


def move(server, screen, source, to):
    return ask(server, "crawls/move", name=name_in(screen), source=source, to=to)


def empty_bin(server, *screens, files=()):
    ask(server, "bin/empty", crawls=[name_in(screen) for screen in screens], files=files).raise_for_status()


def listed(server):
    return {urljoin(server.referee, one["url"]): one for one in server.http.get(server.referee + "api/crawls").json()}


def file_of(server, screen, folder="crawls"):
    return server.data / folder / f"{name_in(screen)}.tenfoot"


def notes(server, screen):
    log = server.http.get(screen + "api/log").raise_for_status().json()
    return [entry["text"].removeprefix("Note: ") for entry in log if entry["type"] == "note"]


def test_crawls_are_told_apart_with_or_without_a_name(server):
    begun = [server.begin(rules="classic", display_name=name) for name in ("", " ", "  The   Caves ")]
    first, second, named = (listed(server)[screen] for screen in begun)
    assert first["display_name"] != second["display_name"]
    assert second["display_name"].startswith("From the book ")
    wanted = {"display_name": "The Caves", "title": "From the book", "rules": "classic", "game": "Classic B/X"}
    assert wanted.items() <= named.items()
    assert "<title>The Caves" in server.http.get(begun[2]).text


def test_crawls_that_are_begun_at_one_moment_each_get_a_file(server):
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: server.begin(rules="minimal"), range(6)))) == 6


def test_a_name_that_is_too_long_is_refused_and_changes_nothing(server):
    crawl = server.begin(display_name="x" * 80)
    before = listed(server)
    for answer in (
        ask(server, "api/crawls", display_name="y" * 81),
        ask(server, "crawls/rename", name=name_in(crawl), display_name="y" * 81),
    ):
        assert (answer.status_code, "at most 80 characters" in answer.text) == (422, True)
    assert listed(server) == before


def test_renaming_keeps_the_link_the_token_the_log_and_the_time_last_played(server):
    crawl = server.begin(dungeon="sample")
    token, before = server.do(crawl, "note one")["token"], listed(server)[crawl]
    ask(server, "crawls/rename", name=name_in(crawl), display_name="Tuesday").raise_for_status()
    assert listed(server)[crawl] == before | {"display_name": "Tuesday"}
    assert server.post(crawl, "undo", token=token).status_code == 200
    assert (notes(server, crawl), listed(server)[crawl]["display_name"]) == ([], "Tuesday")
    ask(server, "crawls/rename", name=name_in(crawl), display_name="").raise_for_status()
    assert listed(server)[crawl]["display_name"] == "The Long Shift"


def test_the_name_travels_with_the_file(server):
    file = server.http.get(server.begin(display_name="Grüße & <co>") + "files/crawl").content
    again = urljoin(server.referee, server.add("other.tenfoot", file).json()["url"])
    assert listed(server)[again]["display_name"] == "Grüße & <co>"


def test_players_are_never_sent_the_name(server):
    crawl = server.begin(dungeon="sample", display_name="vampire")
    assert "vampire" in server.http.get(crawl).text
    urls = [server.players + tail for tail in ("", "api/view", "api/log", "api/offers")]
    urls += [f"{crawl}files/{kind}?as=player" for kind in ("journal", "map")]
    sent = [f"{answer.headers} {answer.raise_for_status().text}" for answer in map(server.http.get, urls)]
    for tail in ("live", "api/events"):
        with server.http.stream("GET", server.players + tail) as stream:
            sent.append(next(line for line in stream.iter_lines() if line.startswith("data: {")))
    ask(server, "crawls/move", name=name_in(crawl), source="crawls", to="bin").raise_for_status()
    sent += [server.http.get(url).text for url in urls[:4]]
    assert "vampire" not in " ".join(sent)


def test_a_copy_has_the_play_so_far_and_goes_its_own_way(server):
    crawl = server.begin(display_name="Barrow")
    server.do(crawl, "note both")
    first = f"{server.referee}c/{ask(server, 'crawls/copy', name=name_in(crawl)).json()['name']}/"
    second = f"{server.referee}c/{ask(server, 'crawls/copy', name=name_in(first)).json()['name']}/"
    server.do(first, "note only the copy")
    assert [(listed(server)[one]["display_name"], notes(server, one)) for one in (crawl, first, second)] == [
        ("Barrow", ["both"]),
        ("Barrow (copy)", ["both", "only the copy"]),
        ("Barrow (copy 2)", ["both"]),
    ]


@pytest.mark.parametrize(("place", "words"), [("archive", "has been archived"), ("bin", "has been deleted")])
def test_a_crawl_that_is_open_and_shown_is_put_away_and_comes_back_at_its_old_link(server, place, words):
    crawl = server.begin()
    server.do(crawl, "note kept")
    before = server.view(crawl)
    move(server, crawl, "crawls", place).raise_for_status()
    assert crawl not in listed(server)
    assert (
        server.post(crawl, "note lost").status_code == server.http.get(server.players + "api/view").status_code == 404
    )
    again = move(server, crawl, "crawls", place)
    assert (again.status_code, words in again.json()["error"]) == (404, True)
    move(server, crawl, place, "crawls").raise_for_status()
    assert (server.view(crawl), notes(server, crawl)) == (before, ["kept"])
    assert move(server, crawl, place, "crawls").status_code == 404


def test_copying_and_deleting_in_mid_play_lose_no_line_that_was_taken(server):
    crawl, under_way = server.begin(rules="minimal"), Event()

    def write(who):
        taken = []
        while (answer := server.post(crawl, f"note {who}{len(taken)}")).is_success:
            taken.append(f"{who}{len(taken)}")
            under_way.set()
        assert answer.status_code in (404, 422), answer.text
        return taken

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, who) for who in "abc"]
        assert under_way.wait(15)
        copied, moved = ask(server, "crawls/copy", name=name_in(crawl)), move(server, crawl, "crawls", "bin")
        if not moved.is_success:
            server.kill()  # The writers would otherwise never stop.
        taken = [note for writer in writers for note in writer.result()]
    assert list(server.data.rglob("*-journal")) == []
    move(server, crawl, "bin", "crawls").raise_for_status()
    kept, in_copy = notes(server, crawl), notes(server, f"{server.referee}c/{copied.json()['name']}/")
    assert sorted(kept) == sorted(taken)
    assert [] != in_copy == kept[: len(in_copy)]


def test_emptying_the_bin_destroys_only_what_was_shown(server):
    shown, since, archived = (server.begin() for _ in range(3))
    for crawl, place in ((shown, "archive"), (since, "bin"), (archived, "archive")):
        move(server, crawl, "crawls", place).raise_for_status()
    move(server, shown, "archive", "bin").raise_for_status()
    empty_bin(server, shown, archived)
    assert list(server.data.rglob(file_of(server, shown).name)) == []
    assert "deleted for good" in ask(server, "crawls/copy", name=name_in(shown)).text
    assert move(server, since, "bin", "crawls").is_success
    assert move(server, archived, "archive", "crawls").is_success


def test_no_later_crawl_is_reached_by_an_old_link_even_after_a_restart(server):
    old = server.begin()
    server.do(old, "note old")
    move(server, old, "crawls", "bin").raise_for_status()
    assert server.begin() != old
    empty_bin(server, old)
    server.do(server.begin(), "note the players are now shown another")
    server.kill()
    server.start()
    assert server.begin() != old
    Crawl.new("minimal", path=file_of(server, old)).close()
    assert server.post(old, "note astray").status_code == 404
    assert server.view(old.removesuffix("/") + "~2/")["rules"] == "minimal"


def test_a_file_put_in_a_deleted_crawls_place_is_not_shown_to_players_nor_written_over(server):
    old = server.begin(rules="classic")
    server.do(old, "note old")
    move(server, old, "crawls", "bin").raise_for_status()
    Crawl.new("minimal", path=file_of(server, old)).close()
    assert server.http.get(server.players + "api/view").status_code == 404
    restored = f"{server.referee}c/{move(server, old, 'bin', 'crawls').json()['name']}/"
    assert notes(server, restored) == ["old"]
    assert server.view(old.removesuffix("/") + "~2/")["rules"] == "minimal"


def test_a_new_crawl_does_not_take_the_place_of_one_removed_by_hand_nor_of_a_stray_side_file(server, tmp_path):
    old = server.begin(rules="minimal")
    shutil.move(file_of(server, old), tmp_path / "old")
    assert server.begin() != old
    (server.data / "crawls/stray.tenfoot-journal").write_text("left behind")
    assert server.add("stray.tenfoot", (tmp_path / "old").read_bytes()).json()["name"] == "stray-2"


@pytest.mark.parametrize("fault", ["cut", "text", "newer"])
def test_a_crawl_that_cannot_be_opened_can_be_deleted_and_is_untouched(server, fault):
    crawl = server.begin()
    path = file_of(server, crawl)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {99 if fault == 'newer' else 2}")
    whole = path.read_bytes()
    path.write_bytes(spoilt := {"cut": whole[:5000], "text": b"a shopping list", "newer": whole}[fault])
    assert listed(server)[crawl]["trouble"]
    assert ask(server, "crawls/copy", name=name_in(crawl)).status_code == 422
    move(server, crawl, "crawls", "bin").raise_for_status()
    assert (crawl in listed(server), file_of(server, crawl, "bin/crawls").read_bytes()) == (False, spoilt)
    assert "It cannot be opened" in server.http.get(server.referee).text


def test_a_crawl_from_outside_the_data_folder_is_named_and_copied_but_never_moved(tmp_path):
    Crawl.new("classic", path=(path := tmp_path / "night.tenfoot")).close()
    with Server(tmp_path / "data", path) as server:
        crawl, server.referee = server.referee, server.referee.partition("c/~")[0]
        for place in ("archive", "bin"):
            assert "stays where it is" in move(server, crawl, "crawls", place).json()["error"]
        assert "crawls/move" not in server.http.get(server.referee).text
        ask(server, "crawls/rename", name=name_in(crawl), display_name="Night").raise_for_status()
        ask(server, "crawls/copy", name=name_in(crawl)).raise_for_status()
        assert {one["display_name"] for one in listed(server).values()} == {"Night", "Night (copy)"}
        server.do(crawl, "note still here")
    assert path.exists()


@pytest.mark.trial
def test_crawls_go_on_when_the_files_that_they_began_from_are_removed(server):
    texts = {
        "table": ("halls.txt", "Bats\nRats\n"),
        "rules": ("mine.toml", 'extends = "classic"\ntables.wandering = "halls.txt"'),
        "dungeon": ("keep.toml", two_rooms()),
        "party": ("band.csv", "name,class,hp\nWat,fighter,8"),
    }
    names = {kind: server.add(*file).json()["name"] for kind, file in texts.items()}
    crawl = server.begin(**names)

    ask(server, "added/move", name="halls.txt", to="bin").raise_for_status()
    assert "halls.txt: there is no such file" in server.http.get(server.referee).text
    ask(server, "added/move", name="halls.txt", to="files").raise_for_status()
    assert "no such file" not in server.http.get(server.referee).text

    for name in names.values():
        ask(server, "added/move", name=name, to="bin").raise_for_status()
    assert ask(server, "api/crawls", dungeon="keep.toml").status_code == 422
    empty_bin(server, files=list(names.values()))
    assert [path for name in names.values() for path in server.data.rglob(name)] == []
    server.kill()
    server.start()
    rolled = server.do(crawl, "set light.torch 9", "undo", "redo", "roll wandering")
    assert re.search("(?i)[br]ats", str(rolled["entries"]))
    assert [one["name"] for one in server.view(crawl)["characters"]] == ["Wat"]
    assert all(server.http.get(f"{crawl}files/{kind}").is_success for kind in ("rules", "dungeon", "party"))


def test_two_removed_files_of_one_name_are_both_kept(server):
    for text in ("Bats\nRats\n", "Cats\nGnats\n"):
        ask(server, "added/move", name=server.add("twice.txt", text).json()["name"], to="bin").raise_for_status()
    assert {path.read_text() for path in server.data.glob("bin/files/twice*")} == {"Bats\nRats\n", "Cats\nGnats\n"}


def test_only_the_referees_link_changes_anything_and_only_what_is_listed(server):
    crawl, binned = server.begin(), server.begin()
    move(server, binned, "crawls", "bin").raise_for_status()
    messages = {
        "/crawls/rename": {"name": name_in(crawl), "display_name": "Mine"},
        "/crawls/copy": {"name": name_in(crawl)},
        "/crawls/move": {"name": name_in(crawl), "source": "crawls", "to": "bin"},
        "/added/move": {"name": server.add("moths.txt", "Moths\nMice\n").json()["name"], "to": "bin"},
        "/bin/empty": {"crawls": [name_in(binned)], "files": []},
    }
    assert set(messages) == {route.path for route in ROUTES}
    before = sorted(server.data.rglob("*")), listed(server)
    for path, message in messages.items():
        for link in (server.players, server.players.replace("/p/", "/r/")):
            assert server.http.post(link + path[1:], json=message).status_code == 404
    assert ask(server, "added/move", name="../links.json", to="bin").status_code == 404
    assert (
        ask(server, "crawls/move", name=f"../../crawls/{name_in(crawl)}", source="bin", to="archive").status_code == 404
    )
    empty_bin(server, files=["../../links.json"])
    assert (sorted(server.data.rglob("*")), listed(server)) == before
    assert all(ask(server, path[1:], **message).is_success for path, message in messages.items())
