"""The guide is in reach of every screen, is whole with no internet, and names controls as they are labelled."""

import re
from urllib.parse import urljoin

import pytest
from support import ROOT
from support.guide import controls_named_in
from support.guide.reader import Reader
from support.guide.tasks import TASKS
from support.serving import Server

from tenfoot.web.guide import CONTENTS, FOLDER, FOR_PLAYERS, guide_pages

PAGES = sorted(guide_pages())
PICTURES = {f"pictures/{path.name}" for path in (FOLDER / "pictures").iterdir()}
PUT_TOGETHER = {"Light torch", "Lock"}
"""These labels are made of parts, so only the trial can find them."""


def reached_from(server, screen):
    """The files of the guide that a screen's link leads to. Whatever else they name must be served too."""
    (link,) = re.findall(r'href="(guide/)"', server.http.get(screen).text)
    guide = screen + link
    reached, waiting = set(), {guide}
    while waiting:
        address = waiting.pop()
        assert address.startswith(urljoin(screen, "/")), "It leads away from the table"
        answer = server.http.get(address).raise_for_status()
        reached.add(address)
        if address.startswith(guide) and "html" in answer.headers["content-type"]:
            named = re.findall(r'(?:href|src)="([^"#]+)', answer.text)
            waiting |= {urljoin(address, name) for name in named} - reached
    assert screen in reached, "There is no way back"
    return {address.removeprefix(guide) for address in reached if address.startswith(guide)} - {""}


@pytest.mark.parametrize("choices", [None, {}, {"dungeon": "sample", "solo": True}], ids=["start", "referee", "solo"])
def test_every_page_and_picture_is_reached_from_the_screen_and_no_link_is_dead(server, choices):
    screen = server.referee if choices is None else server.begin(**choices)
    assert reached_from(server, screen) == {*PAGES, *PICTURES}


def test_players_get_only_their_own_page_and_its_picture(server):
    server.do(server.begin(), "wait")
    assert reached_from(server, server.players) == {"pictures/seat.webp"}
    assert "<h1>For players</h1>" in server.http.get(server.players + "guide/").text
    for name in {*PAGES, *PICTURES} - {FOR_PLAYERS, "pictures/seat.webp"}:
        assert server.http.get(f"{server.players}guide/{name}").status_code == 404, name


@pytest.mark.parametrize("name", ["nowhere.md", "pictures/nothing.webp", "pictures/%2e%2e", "%2e%2e%2fcrawl.py"])
def test_nothing_else_is_served_as_the_guide(server, name):
    assert server.http.get(f"{server.referee}guide/{name}").status_code == 404


def test_the_contents_list_every_page_by_its_title_and_each_has_its_task():
    listed = re.findall(r"(?m)^- \[(.+)\]\((.+)\)$", (FOLDER / CONTENTS).read_text(encoding="utf-8"))
    assert {name: title for title, name in listed} == {name: guide_pages()[name].title for name in TASKS}
    assert {*TASKS, CONTENTS} == set(PAGES)


def test_every_picture_is_described_and_small():
    described = re.findall(r'<img src="([^"]+)" alt="[^"]{20,}"', "".join(one.html for one in guide_pages().values()))
    assert set(described) == PICTURES
    assert [name for name in PICTURES if (FOLDER / name).stat().st_size > 60_000] == []


def test_every_control_that_it_names_is_a_label_in_the_source():
    """This notices a renamed control at once. The trial below looks for each on the screen."""
    kinds = (".html", ".js", ".py")
    files = (path for path in (ROOT / "src/tenfoot").rglob("*") if path.suffix in kinds)
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    labels = {label.strip(" .…") for label in re.split(r'["<>{}(]', re.sub(r"</?span[^>]*>", "", source) + source)}
    assert {name for page in PAGES for name in controls_named_in(page)} - labels == PUT_TOGETHER


@pytest.mark.trial
@pytest.mark.parametrize("page", TASKS)
def test_whoever_follows_a_page_sees_every_control_that_it_names(page, browser, tmp_path):
    with Server(tmp_path / "data") as server, Reader(server, browser) as reader:
        TASKS[page](reader)
    assert controls_named_in(page) - reader.labels == set()
    assert reader.pictures.keys() == guide_pages()[page].pictures
