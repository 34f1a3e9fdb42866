"""The data folder in tests/store/format-2/ must be served whole by every release."""

import shutil

import pytest
from store.format_2 import CRAWLS, DATA
from support.pictures_made import opened
from support.serving import Server

from tenfoot import Crawl
from tenfoot.crawl import pictures_of
from tenfoot.store.dungeon_library import DungeonLibrary
from tenfoot.web.folder import Folder

ADAS_KEY = "q1zwt5M74u-wOSF5xEIsRg"
REPORT, PLAYTEST = "2026-12-31-075601-703773", "2026-12-31-075551-631477"
TAN = (210, 180, 140)

pytestmark = pytest.mark.xdist_group("stored data folder")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    with Server(shutil.copytree(DATA, tmp_path_factory.mktemp("stored") / "data")) as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def get(server, address):
    return server.http.get(address).raise_for_status()


def test_its_links_still_work_and_a_retired_name_is_not_given_again(stored):
    assert stored.referee.endswith("/r/stored-referee-key/")
    assert stored.players.endswith("/p/stored-players-key/")
    assert stored.view(stored.players)["turn"] == stored.view(stored.referee + "c/seated/")["turn"] == 2
    with Folder(stored.data).fresh_crawl("First night") as (_, path):
        assert path.stem == "first-night-2"


def test_every_crawl_is_listed_and_one_by_the_name_that_it_was_given(stored):
    page = get(stored, stored.referee).text
    assert [name for name in CRAWLS if f"c/{name}/" not in page] == []
    assert "Thursday Night" in page


def test_a_player_keeps_their_seat_their_declaration_and_their_whisper(stored):
    crawl, seat = stored.referee + "c/seated/", f"{stored.players}s/{ADAS_KEY}/"
    seats = get(stored, crawl + "api/seating").json()
    assert [one["character"] for one in seats if one["taken"]] == ["Ada"]
    assert [one["character"] for one in seats if one["locked"]] == ["Bran"]
    assert [one["label"] for one in get(stored, seat + "api/declarations").json()] == ["I count the bells"]
    assert "the rope is wet" in get(stored, seat + "api/log").text
    assert "the rope is wet" not in get(stored, stored.players + "api/log").text


def test_its_reports_can_be_read_and_downloaded(stored):
    assert REPORT in get(stored, stored.referee + "reports/").text
    for address in (f"reports/{REPORT}", f"reports/{REPORT}/file"):
        assert "It suits a party of level 6." in get(stored, stored.referee + address).text
    playtests = stored.referee + "rulesets/long-torches.toml/playtest"
    assert PLAYTEST in get(stored, playtests).json()["html"]
    assert "Long Torches" in get(stored, playtests + "/report").text


def test_its_ruleset_dungeon_and_bestiary_begin_a_new_crawl(stored):
    crawl = Crawl.new("Long Torches", dungeon="the-bell-tower", data=stored.data, seed=1)
    crawl.do("encounter 2 cellar wights")
    (group,) = crawl.view().as_dict()["encounter"]["groups"]
    assert (group["level"], group["speed"], group["number"]) == (3, 90, 2)
    assert crawl._game.rules.light.uses["torch"] == 5


def test_a_library_dungeon_has_its_edits_and_shares_its_picture_with_a_crawl(stored):
    library = DungeonLibrary(stored.data)
    file = library.file("the-bell-tower")
    assert ([room.id for room in file.dungeon.rooms], len(file.dungeon.passages)) == (["t1", "t2"], 2)
    with Crawl.open(stored.data / "crawls/seated.tenfoot") as crawl:
        assert library.origin_of(crawl._game.journal).id == file.id
        for store in (file, pictures_of(crawl)):
            assert opened(store.picture(file.dungeon.picture_of(1).file)).getpixel((0, 0)) == TAN
    file.undo()
    assert len(file.dungeon.passages) == 1
    file.redo()
