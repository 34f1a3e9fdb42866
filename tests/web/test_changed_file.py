"""Every open page says at once that a crawl's file has been replaced or has gone, and the referee chooses."""

import json
import os
import shutil
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from support.seats import seat_link
from support.serving import Server

from tenfoot import Crawl
from tenfoot.web.open_crawl import SEEING_SECONDS


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Apart from the other, whose start page would list the crawls that are kept."""
    with Server(tmp_path_factory.mktemp("changed") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def gone_its_own_way(server, screen, tmp_path):
    """Gives the served file, and a copy with a higher revision and another history."""
    path = server.data / "crawls" / f"{screen.split('/')[-2]}.tenfoot"
    with Crawl.open(copy := shutil.copy(path, tmp_path / "copy")) as crawl:
        for _ in range(3):
            crawl.do("note played elsewhere")
    server.do(screen, "note played here")
    return path, copy


def notices(lines):
    for line in lines:
        if line.startswith("data: {") and "file" in (parts := json.loads(line.removeprefix("data: "))):
            yield parts["file"].strip()


@pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be moved")
def test_every_open_page_is_told_with_no_tap_and_players_get_no_name_or_path(server, tmp_path):
    screen = server.begin(dungeon="sample")
    path, copy = gone_its_own_way(server, screen, tmp_path)
    seat = seat_link(server, server.view(screen)["characters"][0]["name"])
    with ExitStack() as stack:
        pages = [
            notices(stack.enter_context(server.http.stream("GET", page + "live")).iter_lines())
            for page in (screen, screen + "solo/", screen + "rules/", server.players, seat)
        ]
        assert [next(page) for page in pages] == [""] * 5

        path.unlink()
        told = [next(page) for page in pages]
        assert all("moved or deleted" in notice and "as played here" in notice for notice in told[:3])
        assert all("cannot be reached" in notice for notice in told[3:])

        shutil.move(copy, path)
        told += [next(page) for page in pages]
        assert all("has been replaced" in notice for notice in told[5:])
        for secret in (path.stem, str(server.data), "as played here", "button"):
            assert secret not in "".join(told[3:5] + told[8:])

        assert server.http.post(server.players + "chosen-history", json={"other": True}).status_code == 404
        other = server.http.post(screen + "chosen-history", json={"other": True}).json()["url"]
        assert [next(page) for page in pages] == [""] * 5
    server.do(urljoin(screen, other), "wait")
    assert "played here" in server.http.get(urljoin(screen, other) + "api/log").text
    assert server.view(seat)["turn"] == 1


def test_the_referee_opens_the_history_that_was_written_over_or_goes_on_with_the_new_one(server, visit, tmp_path):
    screen = server.begin()
    path, copy = gone_its_own_way(server, screen, tmp_path)
    older, page = shutil.copy(path, tmp_path / "older"), visit(screen)
    expect(page.locator(".story")).to_contain_text("played here")

    shutil.copyfile(copy, path)
    page.get_by_role("button", name="Go on with this one").click()
    expect(page.locator("#changed-file section")).to_have_count(0)
    expect(page.locator(".story")).to_contain_text("played elsewhere")

    shutil.copyfile(older, path)
    page.get_by_role("button", name="Open the one that was kept").click()
    expect(page.locator("h1")).to_contain_text("as played here until")
    expect(page.locator(".story")).to_contain_text("played elsewhere")


def test_seats_are_at_the_kept_crawl_by_any_way_to_it_and_a_later_tap_is_not_refused(server, visit, tmp_path):
    screen = server.begin()
    path, copy = gone_its_own_way(server, screen, tmp_path)
    seat, page = seat_link(server, "Ada"), visit(screen)
    before = set(path.parent.glob("*.tenfoot"))
    shutil.copyfile(copy, path)
    expect(page.locator(".story")).to_contain_text("played elsewhere")
    page.wait_for_timeout(1000 * (SEEING_SECONDS + 0.5))
    server.do(screen, "wait")

    (kept,) = set(path.parent.glob("*.tenfoot")) - before
    assert server.view(seat)["turn"] == 1
    server.do(urljoin(screen, f"../{kept.stem}/"), "wait 2", encounter=6)
    assert server.view(seat)["turn"] == 2
