"""What other programs, and other threads, may do to a crawl's file while it is open."""

import os
import shutil
import subprocess
import sys

import pytest

from tenfoot import BadFile, Crawl
from tenfoot.crawl import locked_game
from tenfoot.store import crawl_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be moved or deleted")

TRY_TO_WRITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"


@pytest.fixture
def path(tmp_path):
    Crawl.new("classic", party="none", seed=1, path=tmp_path / "night.tenfoot").close()
    return tmp_path / "night.tenfoot"


def play(path, *lines):
    with Crawl.open(path) as crawl:
        for line in lines:
            crawl.do(line)
        return crawl.view()


def test_opening_it_a_second_time_does_not_let_go_of_the_firsts_lock(path):
    with Crawl.open(path) as crawl, locked_game(crawl, write=True):
        Crawl.open(path).close()
        other = subprocess.run([sys.executable, "-S", "-c", TRY_TO_WRITE, path], capture_output=True, text=True)
    assert "database is locked" in other.stderr


def test_a_file_that_is_moved_away_is_missed_until_it_is_put_back(path, tmp_path):
    with Crawl.open(path) as crawl:
        away = path.rename(tmp_path / "away")
        with pytest.raises(BadFile, match="moved or deleted"):
            crawl.do("set turn 3")
        shutil.copy(away, path)
        crawl.do("set turn 5")
    assert (play(path).turn, play(away).turn) == (5, 0)


@pytest.mark.parametrize("put", [shutil.copy, shutil.move])
@pytest.mark.parametrize("kind", ["another crawl", "an earlier copy", "a copy that went another way"])
def test_no_line_is_written_into_a_file_that_has_replaced_it(path, tmp_path, put, kind):
    other = tmp_path / "other"
    if kind == "another crawl":
        Crawl.new("minimal", path=other).close()
        play(other, "note one", "note two")
    else:
        play(shutil.copy(path, other), *["set turn 9"] * (kind != "an earlier copy"))
    before = other.read_bytes()
    with Crawl.open(path) as crawl:
        crawl.do("set turn 5")
        put(other, path)
        for _ in range(2):
            with pytest.raises(BadFile, match="replaced"):
                crawl.do("note lost")
    assert path.read_bytes() == before


def test_a_later_copy_that_takes_its_place_is_played_on(path, tmp_path):
    """Programs that keep folders in step do this."""
    play(later := shutil.copy(path, tmp_path / "later"), "set turn 9")
    with Crawl.open(path) as crawl:
        shutil.move(later, path)
        crawl.do("wait", rolls={"encounter": 6})
    assert play(path).turn == 10


def test_a_large_file_cut_within_its_last_page_is_refused_on_opening(path, monkeypatch):
    monkeypatch.setattr(crawl_file, "WHOLE_CHECK_BYTES", 0)
    play(path, *[f"note {'x' * 900}"] * 9)
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(BadFile, match="damaged"):
        Crawl.open(path)
