"""The copies that are kept of a crawl: when they are made, where, and which stay."""

import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tenfoot import BadFile, Crawl
from tenfoot.store import copies as copies_module
from tenfoot.store import copies_retention, copies_schedule
from tenfoot.store.connections import waiting_briefly
from tenfoot.store.copies import Copies, KeptCopy
from tenfoot.store.copies_retention import thin_out, worth_keeping
from tenfoot.store.moving import move

EVENING = datetime(2026, 3, 6, 19, tzinfo=UTC)
QUIET = {"encounter": 6}


class Clock:
    seconds = EVENING.timestamp()

    def __call__(self):
        return self.seconds

    def wait(self, **time):
        self.seconds += timedelta(**time).total_seconds()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (copies_module, copies_schedule):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def copies(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOOT_DATA", str(tmp_path / "data"))
    return Copies()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    Crawl.new("classic", party="none", seed=1, path=tmp_path / "games/night.tenfoot").close()
    return tmp_path / "games/night.tenfoot"


def play(crawl, *lines, now=None):
    for line in lines:
        crawl.do(line, rolls=QUIET, now=now)
        for thread in threading.enumerate():
            if thread.name == "copy":
                thread.join()


def notes(path):
    with Crawl.open(path) as crawl:
        return [entry.text.removeprefix("Note: ") for entry in crawl.log() if entry.type == "note"]


def test_play_is_copied_as_it_begins_after_each_spell_and_on_closing(copies, path, clock):
    with Crawl.open(path) as crawl:
        play(crawl, "note one", "note two")
        clock.wait(minutes=10)
        crawl.view()  # An open page or prompt does so, though nobody plays.
        play(crawl, "look", "note three")
    assert [notes(copy.path) for copy in copies.of(path)] == [["one", "two", "three"], ["one", "two"], ["one"]]
    assert list(path.parent.iterdir()) == [path]


def test_each_session_is_copied_as_it_ends_and_as_the_next_begins(copies, path, clock):
    with Crawl.open(path) as crawl:
        play(crawl, "wait", "wait 2", "session end", now=EVENING)
        play(crawl, "wait", now=EVENING + timedelta(days=7))
    assert [(copy.session, copy.turn) for copy in copies.of(path)] == [(2, 4), (1, 3), (1, 1)]
    assert {copy.made for copy in copies.of(path)} == {EVENING}


def test_reading_and_brief_programs_make_no_copies_of_their_own(copies, path, clock):
    with Crawl.new(path=path.with_name("brief.tenfoot")) as crawl:
        play(crawl, "note one")
    with Crawl.open(path) as crawl:
        clock.wait(hours=1)
        crawl.view()
    assert not copies.data.exists()
    for line in ("note one", "note two", "note three"):
        with Crawl.open(path) as crawl:
            play(crawl, line)
    assert len(copies.of(path)) == 1


def test_a_temporary_crawl_leaves_nothing_in_a_lasting_data_folder(copies, path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(path.parent))
    with Crawl.open(path) as crawl:
        play(crawl, "wait")
    assert not copies.data.exists()


def test_a_file_is_copied_as_it_was_before_its_format_is_raised(copies, tmp_path):
    def format_and_lines(file):
        with closing(sqlite3.connect(file)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0], db.execute("SELECT * FROM lines").fetchall()

    path = Path(shutil.copy(Path(__file__).with_name("format-1") / "minimal-no-map.tenfoot", tmp_path))
    before = format_and_lines(path)
    for line in ("note one", "note two"):
        with Crawl.open(path) as crawl:
            play(crawl, line)
    (copy,) = copies.of(path)
    assert copy.before_upgrade
    assert (before[0], format_and_lines(path)[0]) == (1, 2)
    assert format_and_lines(copy.path) == before


def test_a_first_line_that_finds_the_file_held_does_not_skip_the_copy_before_an_upgrade(copies, tmp_path):
    path = Path(shutil.copy(min((Path(__file__).parent / "format-1").glob("*.tenfoot")), tmp_path))
    with waiting_briefly(), Crawl.open(path) as crawl:
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            with pytest.raises(BadFile, match="another program"):
                crawl.undo()
        crawl.undo()
    assert any(copy.before_upgrade for copy in copies.of(path))


def test_a_line_does_not_wait_for_its_copy(copies, path, monkeypatch):
    may_go_on, real = threading.Event(), copies_module.copy_stepwise
    monkeypatch.setattr(copies_module, "copy_stepwise", lambda *paths: may_go_on.wait(10) and real(*paths))
    with Crawl.open(path) as crawl:
        crawl.do("note one")
        crawl.do("note two")
        assert not copies.of(path)
        may_go_on.set()
    assert notes(copies.of(path)[0].path) == ["one", "two"]


def test_a_full_disk_is_told_once_and_play_goes_on(copies, path, clock, monkeypatch, caplog):
    with Crawl.open(path) as crawl:
        with monkeypatch.context() as full:
            full.setattr(copies_module, "ROOM_FOR_PLAY", 2**62)
            play(crawl, "note one", "note two")
            clock.wait(minutes=10)
            play(crawl, "note three", "note four")
        (told,) = caplog.messages
        assert "no copy" in told
        assert "nearly full" in told
        assert not list(copies.folder.iterdir())
    assert [notes(copy.path) for copy in copies.of(path)] == [["one", "two", "three", "four"]]


def test_a_damaged_file_is_not_copied_and_pushes_nothing_out(copies, path):
    with Crawl.open(path) as crawl:
        play(crawl, "note marker")
    good = copies.of(path)
    path.write_bytes(path.read_bytes().replace(b"marker", b"market"))
    with pytest.raises(BadFile, match=r"damaged.*Recover"):
        copies.keep(path)
    assert copies.of(path) == good
    assert not list(copies.folder.glob("*.draft"))


def test_a_new_crawl_of_the_same_name_leaves_the_old_ones_copies(copies, path):
    old = copies.keep(path)
    path.unlink()
    Crawl.new("classic", party="none", seed=2, path=path).close()
    for _ in range(5):
        thin_out(copies, copies.keep(path))
    assert len(copies.of(path)) == 4
    assert old in copies.of(path)


def test_copies_follow_a_crawl_to_the_archive_and_with_the_data_folder(copies, path, tmp_path):
    for place in ("crawls", "archive"):
        (copies.data / place).mkdir(parents=True)
    move(path, copies.data / "crawls/night.tenfoot")
    name = copies.keep(copies.data / "crawls/night.tenfoot").path.name
    move(copies.data / "crawls/night.tenfoot", copies.data / "archive/night.tenfoot")
    moved = Copies(copies.data.rename(tmp_path / "elsewhere"))
    assert [copy.path.name for copy in moved.of(moved.data / "archive/night.tenfoot")] == [name]
    assert [moved.is_gone(one.original) for one in moved.every()] == [False]


def weekly(weeks, size):
    """What is left after each of so many sessions has had five copies, and the first an upgrade's too."""
    kept = []
    for number in range(5 * weeks):
        made = EVENING + timedelta(weeks=number // 5, minutes=number % 5)
        new = KeptCopy(Path(str(number)), number, made, number // 5 + 1, number, size, before_upgrade=not number)
        kept = sorted(worth_keeping([new, *kept]), key=lambda copy: -copy.number)
    return kept


def test_the_latest_stay_and_the_last_of_each_session_and_month():
    kept = weekly(100, 1000)
    assert [copy.number for copy in kept[:12]] == [499, 498, 497, *range(494, 449, -5)]
    assert len({(copy.made.year, copy.made.month) for copy in kept[:-1]}) == 12
    assert kept[-1].before_upgrade
    assert len(kept) <= 24


def test_a_large_crawl_keeps_fewer_but_always_two():
    assert [copy.number for copy in weekly(20, 77_000_000)] == [99, 98, 97, 94, 89, 0]
    assert [copy.number for copy in weekly(20, 400_000_000)] == [99, 94]


def test_all_copies_together_are_bounded_but_a_crawl_keeps_its_last(copies, path, clock, monkeypatch):
    others = [Path(shutil.copy(path, path.with_name(f"{name}.tenfoot"))) for name in ("old", "gone")]
    for crawl in (*others, *others, path, path):
        clock.wait(days=1)
        new = copies.keep(crawl)
    others[1].unlink()
    for room, left in ((4, [1, 1, 2]), (3, [1, 1, 1]), (0, [1, 0, 1])):
        monkeypatch.setattr(copies_retention, "BYTES_IN_ALL", room * new.size)
        (copies.folder / ".swept").unlink(missing_ok=True)
        thin_out(copies, new)
        assert [len(copies.of(crawl)) for crawl in (*others, path)] == left
