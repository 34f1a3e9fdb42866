"""The library's dungeons, and the pictures in them and in crawls."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from support.pictures_made import picture, png

import tenfoot
from tenfoot import BadFile, Crawl, Refused
from tenfoot.cli.main import main
from tenfoot.crawl import pictures_of
from tenfoot.formats.imported import ImportedDungeon, SourcePdf
from tenfoot.formats.level_maps import with_maps
from tenfoot.model.dungeon import Dungeon, Passage, Room
from tenfoot.store import dungeon_file
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.dungeon_file import DungeonFile, ImportNotes
from tenfoot.store.dungeon_library import DungeonLibrary

RED, BLUE, BOOK = picture("red"), picture("blue"), SourcePdf("well.pdf", b"%PDF-1.7")
WAYS = (Passage("1", "2", id="a"), Passage("1", "outside", id="b"))
WELL = with_maps(
    ImportedDungeon(Dungeon("The Well", start="1", rooms=(Room("1"), Room("2")), passages=WAYS), book=BOOK),
    [("map.png", RED)],
)


@pytest.fixture
def library(tmp_path):
    return DungeonLibrary(tmp_path)


@pytest.fixture
def file(library):
    return library.add(WELL, ImportNotes("well.pdf"))


def with_room(dungeon, room):
    return replace(dungeon, rooms=(*dungeon.rooms, Room(str(room))))


def damage(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_every_change_is_kept_and_can_be_undone_and_redone_by_another_program(file, monkeypatch):
    monkeypatch.setattr(dungeon_file, "_CHANGES_PER_VERSION", 3)
    versions = [WELL.dungeon, replace(WELL.dungeon, passages=WAYS[::-1])]
    for room in (3, 4, 5):
        versions.append(with_room(versions[-1], room))
    for number, version in enumerate(versions):
        file.change(version, f"change {number}")
    other = DungeonFile(file.path)
    assert (other.revision, other.can_redo, other.dungeon) == (4, False, versions[4])
    assert [(other.undo(), file.dungeon) for _ in range(4)] == [(f"change {n + 1}", versions[n]) for n in (3, 2, 1, 0)]
    with pytest.raises(Refused, match="nothing to undo"):
        file.undo()
    assert (file.redo(), other.dungeon) == ("change 1", versions[1])
    for room in (8, 9):
        other.change(with_room(other.dungeon, room), "another way")
    assert ([room.id for room in file.dungeon.rooms], file.can_redo) == (["1", "2", "8", "9"], False)
    assert (file.book(), file.picture(RED.name), file.picture(BLUE.name)) == (BOOK, RED, None)


def test_changes_from_several_threads_and_connections_are_all_kept(file):
    def add(room):
        mine = file if room % 2 else DungeonFile(file.path)
        with mine.transaction(write=True):
            mine.change(with_room(mine.dungeon, room), "added a room")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(3, 11)))
    assert sorted(int(room.id) for room in file.dungeon.rooms) == list(range(1, 11))


def test_a_transaction_that_fails_changes_nothing(file):
    def fail():
        with file.transaction(write=True):
            file.change(with_room(file.dungeon, 3), "added a room")
            file.redo()

    with pytest.raises(Refused):
        fail()
    assert (file.dungeon, file.revision) == (WELL.dungeon, 0)


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("UPDATE versions SET crc = 1", "the dungeon file is damaged"),
        ("UPDATE position SET head = 5", "changes are missing"),
        ("PRAGMA user_version = 2", "from a newer Tenfoot"),
        ("PRAGMA application_id = 1", "not a Tenfoot dungeon"),
    ],
)
def test_a_bad_file_is_listed_with_its_trouble_and_can_be_deleted(library, file, statement, said):
    damage(file.path, statement)
    assert said in library.listed()[0].trouble
    assert (library.move(file.path, "bin"), library.listed()) == ("the-well", [])


def test_a_crawl_has_its_own_pictures_and_knows_its_book_only_while_the_library_has_it(tmp_path, library, file):
    Crawl.new(dungeon="The Well", path=tmp_path / "night", data=tmp_path).close()
    with closing(CrawlFile(tmp_path / "night")) as crawl:
        assert library.book_of(crawl) == BOOK
        library.move(file.path, "bin")
        assert (library.add(WELL, ImportNotes()).name, library.book_of(crawl)) == ("the-well-2", None)
        crawl.add_picture(BLUE)
        crawl.copy_to(tmp_path / "copy")
    with Crawl.open(tmp_path / "copy") as copy:
        assert [pictures_of(copy).picture(one.name) for one in (RED, BLUE)] == [RED, BLUE]


def test_a_crawl_in_memory_or_of_format_1_takes_pictures(tmp_path):
    old = shutil.copyfile(min(Path(__file__).with_name("format-1").glob("*.tenfoot")), tmp_path / "old")
    for crawl, has in ((Crawl.new(dungeon=WELL), RED), (Crawl.open(old), None)):
        with crawl:
            assert pictures_of(crawl).picture(RED.name) == has
            pictures_of(crawl).add_picture(BLUE)
            assert pictures_of(crawl).picture(BLUE.name) == BLUE


def test_a_damaged_picture_is_refused_and_play_goes_on(tmp_path):
    Crawl.new(dungeon=WELL, path=tmp_path / "night").close()
    damage(tmp_path / "night", "UPDATE pictures SET body = x'00'")
    with Crawl.open(tmp_path / "night") as crawl:
        with pytest.raises(BadFile, match="damaged"):
            pictures_of(crawl).picture(RED.name)
        assert crawl.do("roll d6")


def test_a_library_file_of_format_1_opens(tmp_path):
    """This file was made by the first release with a library. Never make it again."""
    file = DungeonFile(shutil.copyfile(Path(__file__).with_name("the-well.dungeon"), tmp_path / "kept.dungeon"))
    dungeon = file.dungeon
    assert (dungeon.title, [room.id for room in dungeon.rooms], dungeon.passages) == ("The Well", ["1", "2", "3"], WAYS)
    assert (file.book(), file.notes()) == (BOOK, ImportNotes("well.pdf", "2-3", 4, ("Page 3 has no text.",)))
    assert file.picture(dungeon.picture_of(1).file)[2:] == (40, 20, "image/png")
    assert (file.redo(), len(file.dungeon.rooms)) == ("added room 4", 4)
    assert (file.undo(), file.undo(), len(file.dungeon.rooms)) == ("added room 4", "added room 3", 2)


def test_a_dungeon_that_is_added_goes_by_its_name_unless_a_file_has_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENFOOT_DATA", str(tmp_path / "data"))
    Path("well.toml").write_text('title = "The Well"\n[[room]]\nid = "1"')
    Path("map.png").write_bytes(png())

    def run(line):
        return CliRunner().invoke(main, line, catch_exceptions=False)

    added = run("dungeon add well.toml --map map.png")
    assert (added.stdout[:33], added.stderr) == ("Added The Well: 1 room and 1 map.", "")
    assert tenfoot.add_dungeon("well.toml") == "the-well-2"
    assert "the-well: The Well (1 room and 1 map)" in run("dungeon list").stdout
    assert {one["name"] for one in json.loads(run("dungeon list --json").stdout)} == {"the-well", "the-well-2"}
    for line in (
        "dungeon show the-well",
        "dungeon check the-well",
        "new night --dungeon the-well",
        "export map the-well",
    ):
        assert run(line).exit_code == 0, line
    Path("the-well").write_text('title = "Another"\n[[room]]\nid = "1"')
    assert "Another" in run("dungeon show the-well").stdout
