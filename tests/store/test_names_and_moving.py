"""A crawl's display name, and moving its file while other programs use it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from support import ROOT

from tenfoot import BadFile, Crawl
from tenfoot.crawl import locked_game
from tenfoot.store import connections
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.moving import destroy, move

needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be moved")

CRASH_IN_MID_WRITE = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE lines SET body = zeroblob(900000)")
os._exit(0)
"""


@pytest.fixture
def path(tmp_path):
    with Crawl.new("classic", party="none", seed=1, path=tmp_path / "night.tenfoot") as crawl:
        crawl.do("note first")
    return tmp_path / "night.tenfoot"


def notes(path):
    with Crawl.open(path) as crawl:
        return [entry.text.removeprefix("Note: ") for entry in crawl.log() if entry.type == "note"]


def name(path, display_name=None):
    with closing(CrawlFile(path)) as file:
        if display_name is not None:
            file.set_display_name(display_name)
        return file.display_name()


def play_stored_in(path):
    with closing(sqlite3.connect(path)) as db:
        rows = [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("setup", "lines", "snapshots")]
        return (
            rows,
            db.execute("SELECT head, tip, revision FROM position").fetchall(),
            *db.execute("PRAGMA user_version"),
        )


@pytest.mark.parametrize("stored", sorted(ROOT.glob("tests/store/format-1/*.tenfoot")), ids=lambda path: path.stem)
def test_naming_a_file_of_format_1_changes_none_of_its_play_nor_its_format(stored, tmp_path):
    copy = tmp_path / stored.name
    shutil.copy(stored, copy)
    before = play_stored_in(copy)
    assert (name(copy), name(copy, "Tuesday’s game")) == ("", "Tuesday’s game")
    assert play_stored_in(copy) == before
    with Crawl.open(copy) as named, Crawl.open(shutil.copy(stored, tmp_path / "unnamed")) as unnamed:
        assert (named.view(), named.log()) == (unnamed.view(), unnamed.log())


def test_a_name_is_no_line_so_it_is_not_undone_and_keeps_what_can_be_redone(path):
    with Crawl.open(path) as crawl:
        crawl.undo()
        name(path, "Tuesday")
        crawl.redo()
        assert notes(path) == ["first"]
        crawl.undo()
    assert (name(path), notes(path)) == ("Tuesday", [])


def test_a_damaged_name_is_passed_over(path):
    name(path, "Tuesday")
    path.write_bytes(path.read_bytes().replace(b"Tuesday", b"Tuesdax"))
    assert (name(path), notes(path)) == ("", ["first"])


@needs_posix
def test_a_move_waits_for_the_line_that_is_being_written_and_the_next_is_refused(path, tmp_path):
    with Crawl.open(path) as crawl, ThreadPoolExecutor() as pool:
        with locked_game(crawl, write=True):
            crawl.do("note second")
            moving = pool.submit(move, path, tmp_path / "moved")
            assert wait([moving], timeout=0.3).not_done
        moving.result()
        with pytest.raises(BadFile, match="moved or deleted"):
            crawl.do("note lost")
    assert notes(tmp_path / "moved") == ["first", "second"]
    assert list(tmp_path.iterdir()) == [tmp_path / "moved"]


@needs_posix
def test_a_writer_that_was_waiting_for_the_move_is_told_of_it(path, tmp_path):
    with Crawl.open(path) as crawl, pytest.raises(BadFile, match="moved or deleted"), locked_game(crawl, write=True):  # noqa: PT012
        path.rename(tmp_path / "moved")
        crawl.do("note lost")
    assert notes(tmp_path / "moved") == ["first"]


def test_a_file_that_another_program_holds_is_not_moved(path, tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(BadFile, match="another program has held it"):
            move(path, tmp_path / "moved")
    assert list(tmp_path.iterdir()) == [path]


def test_a_line_that_a_crash_cut_short_is_rolled_back_before_the_move(path, tmp_path):
    whole = path.read_bytes()
    subprocess.run([sys.executable, "-S", "-c", CRASH_IN_MID_WRITE, path], check=True)
    assert (path.read_bytes() == whole, len(list(tmp_path.iterdir()))) == (False, 2)
    move(path, tmp_path / "moved")
    assert list(tmp_path.iterdir()) == [tmp_path / "moved"]
    assert notes(tmp_path / "moved") == ["first"]


def test_a_file_that_cannot_be_opened_is_moved_and_destroyed_with_its_side_files(tmp_path):
    for ending in ("", "-journal", "-wal"):
        (tmp_path / f"torn{ending}").write_text(f"scrap{ending}")
    move(tmp_path / "torn", tmp_path / "moved")
    found = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert found == {"moved": "scrap", "moved-journal": "scrap-journal", "moved-wal": "scrap-wal"}
    destroy(tmp_path / "moved")
    assert list(tmp_path.iterdir()) == []
