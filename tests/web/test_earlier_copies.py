"""Restoring copies and recovering damaged crawls, at a real server."""

import html
import re

import pytest
from support.seats import seat_link
from support.serving import Server

from tenfoot import Crawl
from tenfoot.store.copies import Copies
from tenfoot.web.folder import Folder

pytestmark = pytest.mark.xdist_group("earlier copies")
AS_A_PAGE = {"accept": "text/html"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, since these tests damage crawls and empty the bin."""
    with Server(tmp_path_factory.mktemp("copies") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def copied(server, name):
    """The link and the file of a crawl that has one note, and a copy from before it."""
    link = server.begin(rules="classic", party="none", display_name=name)
    path = server.data / "crawls" / f"{link.split('/')[-2]}.tenfoot"
    Copies(server.data).keep(path)
    server.do(link, "note first", "note after")
    return link, path


def post(server, task, query, **message):
    return server.http.post(f"{server.referee}copies/{task}", params=query, json=message)


def copies_on(server, query):
    return re.findall(r'data-restore="([^"]+)"', server.http.get(f"{server.referee}copies", params=query).text)


def names(server):
    return {one["name"]: one["display_name"] for one in server.http.get(server.referee + "api/crawls").json()}


def has_note(server, name):
    return "first" in server.http.get(f"{server.referee}c/{name}/api/log").text


def test_a_restored_copy_is_a_second_crawl_and_the_first_stays(server):
    _, path = copied(server, "Tuesdays")
    query = {"crawl": path.stem}
    restored = post(server, "restore", query, copy=copies_on(server, query)[0]).json()["name"]
    assert re.fullmatch(r"Tuesdays \(turn 0, \d+ \w+\)", names(server)[restored])
    assert (has_note(server, restored), has_note(server, path.stem)) == (False, True)
    assert post(server, "restore", query, copy="../../crawls/" + path.stem).status_code == 404
    assert post(server, "discard", query).status_code == 404
    assert server.http.get(f"{server.players}copies", params=query).status_code == 404


def test_a_crawl_whose_file_has_gone_is_restored_in_its_place(server):
    link = server.begin(rules="classic", party="none", display_name="Mislaid")
    Copies(server.data).keep(path := server.data / "crawls" / f"{link.split('/')[-2]}.tenfoot")
    path.unlink()
    assert "Restore a copy" in server.http.get(link, headers=AS_A_PAGE).text
    query = {"gone": re.search(r'copies\?gone=([^"]+)', server.http.get(server.referee).text)[1]}
    assert post(server, "restore", query, copy=copies_on(server, query)[0]).json()["name"] == path.stem
    assert (names(server)[path.stem], server.view(link)["turn"]) == ("Mislaid", 0)
    assert "Missing crawls" not in server.http.get(server.referee).text
    path.unlink()
    post(server, "discard", query).raise_for_status()
    assert not Copies(server.data).of(path)


def test_copies_outlast_the_bin_until_it_is_emptied(server):
    _, path = copied(server, "Binned")
    server.http.post(server.referee + "crawls/move", json={"name": path.stem, "source": "crawls", "to": "bin"})
    assert Copies(server.data).of(path)
    server.http.post(server.referee + "bin/empty", json={"crawls": [path.stem], "files": []})
    assert not Copies(server.data).of(path)


def test_a_new_crawl_is_not_given_the_name_of_a_missing_one_that_has_copies(tmp_path):
    """It would hide them from the start page, and they would go when it was deleted for good."""
    with Folder(tmp_path).fresh_crawl("Tomb") as (_, missing):
        Crawl.new("minimal", path=missing).close()
    Copies(tmp_path).keep(missing)
    missing.unlink()
    with Folder(tmp_path).fresh_crawl("Tomb") as (_, new):
        assert new != missing


def test_a_failed_copy_is_told_to_the_referee_and_play_goes_on(server):
    link = server.begin(rules="classic", party="none")
    (folder := server.data / "copies").mkdir(exist_ok=True)
    aside = folder.rename(server.data / "aside")
    folder.write_text("A file is in the way.")
    try:
        notices = (server.do(link, "note on")["notice"] for _ in range(200))
        assert "no copy of the crawl could be kept" in next(filter(None, notices))
        assert not server.do(link, "note on")["notice"]
    finally:
        folder.unlink()
        aside.rename(folder)


def test_a_damaged_crawl_is_recovered_by_its_buttons(server, visit):
    link, path = copied(server, "Spoiled")
    damaged = path.with_stem("spoiled-file")
    damaged.write_bytes(bytes(100) + path.read_bytes()[100:].replace(b"note first", b"?" * 10))
    trouble = html.unescape(server.http.get(link.replace(path.stem, damaged.stem), headers=AS_A_PAGE).text)
    assert "Recover it…" in trouble
    assert "tenfoot " not in trouble.replace(".tenfoot", "")
    page = visit(server.referee)
    page.get_by_role("link", name="Recover spoiled-file").click()
    page.get_by_role("button", name="Recover").click()
    page.get_by_text("1 line could not be read").wait_for()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the text").click()
    assert "note after" in download.value.path().read_text()
    page.get_by_role("link", name="Go to the recovered crawl").click()
    page.get_by_role("link", name="Spoiled (recovered)").click()
    page.wait_for_url("**/c/spoiled-file-recovered/")


def test_a_damaged_crawl_keeps_its_name_and_once_recovered_gives_up_its_place_and_its_seats(server):
    link = server.begin(dungeon="sample", display_name="Barrow")
    server.do(link, "note shown to the players")
    name, seat = link.split("/")[-2], seat_link(server, "Ada")
    for source, to in (("crawls", "archive"), ("archive", "crawls")):  # So that the server lets the file go.
        server.http.post(server.referee + "crawls/move", json={"name": name, "source": source, "to": to})
    path = server.data / "crawls" / f"{name}.tenfoot"
    Copies(server.data).keep(path)
    path.write_bytes(damaged := path.read_bytes()[:5000])
    assert "<b>Barrow</b>" in server.http.get(server.referee).text

    recovered = post(server, "recover", {"crawl": name}).json()["name"]
    assert (path.exists(), (server.data / "archive" / path.name).read_bytes()) == (False, damaged)
    assert "If it was recovered" in server.http.get(link).text
    server.do(link.replace(name, recovered), "wait", encounter=6)
    assert server.view(seat)["turn"] == 1
