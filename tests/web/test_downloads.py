"""The dungeon that is downloaded holds what was added in play, and only what can be downloaded is offered."""

import pytest
from msgspec.structs import replace
from support import BUILT_IN
from support.players import random_play

from tenfoot import Crawl, check_dungeon
from tenfoot.crawl import locked_game
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.state import FIRST_SITE
from tenfoot.prep.played_dungeon import played_dungeon
from tenfoot.web.downloads_offered import downloads_offered

KINDS = ("crawl", "journal", "map", "sheet", "rules", "party", "party-csv", "dungeon")


def downloaded(server, crawl, tmp_path, faults=()):
    path = tmp_path / "downloaded.toml"
    path.write_bytes(server.http.get(crawl + "files/dungeon").raise_for_status().content)
    assert [flaw.kind for flaw in check_dungeon(path) if flaw.severity == "fault"] == list(faults)
    return read_dungeon(path)


def test_a_dungeon_to_which_nothing_was_added_is_as_it_was_written(server, tmp_path):
    assert downloaded(server, server.begin(dungeon="sample"), tmp_path) == read_dungeon("sample")


def test_the_dungeon_has_all_that_was_added_in_play(server, tmp_path):
    crawl = server.begin(dungeon="sample")
    server.do(
        crawl, "add room 90 up", "add monster 2d4 goblins in 90", "add door down locked", "add trap blade on down",
        "add trap pit", "add treasure silver idol", "add treasure silver idol hidden",
    )  # fmt: skip
    dungeon, written = downloaded(server, crawl, tmp_path), read_dungeon("sample")
    rooms = {room.id: room for room in dungeon.rooms}
    assert len(rooms) == len(written.rooms) + 2
    assert (rooms["90"].occupants.monster, rooms["90"].occupants.number) == ("goblin", "2d4")
    here = rooms[dungeon.start]
    assert here.traps[-1].name == "pit"
    assert [(item.name, item.hidden) for item in here.items[-2:]] == [("silver idol", False), ("silver idol 2", True)]
    up, down = dungeon.passages[len(written.passages) :]
    assert (up.side, up.end) == ("up", "90")
    assert (down.side, down.locked, down.trap.name) == ("down", True, "blade")
    assert rooms[down.end].note == "The party never came here."


def test_a_crawl_from_a_book_gives_its_rooms_by_the_books_numbers(server, tmp_path):
    crawl = server.begin()
    server.do(crawl, "set encounters.chance 0", "go north", "name 7 Guardroom", "add trap pit", "add door east barred")
    dungeon = downloaded(server, crawl, tmp_path, faults=["barred"])  # Nothing else leads behind that door.
    guardroom = next(room for room in dungeon.rooms if room.name == "Guardroom")
    assert (guardroom.id, guardroom.traps[0].name) == ("7", "pit")
    north, east, out = dungeon.passages
    assert (north.start, north.end, out.start, out.end) == (dungeon.start, guardroom.id, dungeon.start, "outside")
    assert east.barred == east.end


@pytest.mark.parametrize("dungeon", ["sample", None])
@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_dungeon_reads_back_the_same_after_any_play(rules, dungeon):
    crawl = Crawl.new(rules, dungeon=dungeon, seed=3)
    for line in ("add door down barred", "add treasure 20 coins"):
        crawl.do(line)
    list(random_play(crawl, seed=BUILT_IN.index(rules), length=250))
    with locked_game(crawl) as game:
        for site in game.state.sites or [FIRST_SITE]:  # The play may have led to other dungeons.
            there = replace(game.state, site=game._stored.state_of(game.state, site))
            played = played_dungeon(game._stored.atlas_of(game.state, site), there)
            assert len(played.passages) >= len(there.site.passages)
            assert there.site.passages or site != FIRST_SITE
            assert parse_dungeon("played.toml", dungeon_toml(played)) == played


@pytest.mark.parametrize(
    ("begun", "lines", "lacking"),
    [
        ({"dungeon": "sample"}, [], set()),
        ({}, [], {"dungeon"}),
        ({"party": "none"}, ["add trap pit"], {"party", "party-csv"}),
        ({"party": "none"}, ["add character Al"], {"dungeon", "party", "party-csv"}),
    ],
)
def test_only_what_there_is_to_download_is_offered(begun, lines, lacking, server):
    served, crawl = server.begin(**begun), Crawl.new(**begun)
    for line in lines:
        server.do(served, line)
        crawl.do(line)
    with locked_game(crawl) as game:
        offered = {role: downloads_offered(game, role) for role in ("referee", "player")}
    assert set(KINDS) - offered["referee"] == lacking
    assert offered["referee"] - offered["player"] == {"rules", "dungeon"} - lacking
    assert {server.http.get(f"{served}files/{kind}").status_code for kind in offered["referee"]} == {200}


def test_a_lair_and_a_level_that_were_told_from_a_book_are_in_the_dungeon(server, tmp_path):
    crawl = server.begin()
    server.do(crawl, "set encounters.chance 0", "go down", "encounter 3 orcs in lair")
    (lair,) = (room for room in downloaded(server, crawl, tmp_path).rooms if room.lair)
    assert (lair.level, lair.occupants.monster, lair.occupants.number) == (2, "orc", "3")
