"""When the file of a crawl that is being played is replaced, lost or spoiled, what was played is kept."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support import ROOT

from tenfoot import BadFile, Crawl, watched_crawl
from tenfoot.crawl import pictures_of
from tenfoot.formats.imported import Picture
from tenfoot.store.naming import is_free, numbered, with_remark
from tenfoot.watched_crawl import Keeping, WatchedCrawl

needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be moved or deleted")

OVERWRITTEN_OR_RENAMED = [shutil.copyfile, pytest.param(shutil.move, marks=needs_posix)]


@pytest.fixture
def path(tmp_path):
    Crawl.new("minimal", seed=1, path=tmp_path / "night.tenfoot").close()
    return play(tmp_path / "night.tenfoot", "note shared")


@pytest.fixture
def kept(tmp_path):
    (tmp_path / "kept").mkdir()
    return tmp_path / "kept"


@pytest.fixture
def watched(path, kept):
    keeping = Keeping(kept, lambda draft: draft.rename(next(filter(is_free, numbered(kept, "kept", "")))))
    with closing(WatchedCrawl(path, keeping)) as watched:
        yield watched


def play(path, *lines):
    with Crawl.open(path) as crawl:
        for line in lines:
            crawl.do(line)
    return path


def copy_of(path, *lines, name="copy"):
    return play(shutil.copy(path, path.with_name(name)), *lines)


def history(path):
    with Crawl.open(path) as crawl:
        return crawl.history()


@pytest.mark.parametrize("put", OVERWRITTEN_OR_RENAMED)
@pytest.mark.parametrize("lines_elsewhere", [0, 2, 5], ids=["older", "same revision", "higher revision"])
def test_both_histories_are_kept_when_a_copy_takes_its_place(path, watched, put, lines_elsewhere):
    theirs = [f"note theirs {number}" for number in range(lines_elsewhere)]
    copy = copy_of(path, *theirs)
    for line in ("note ours", "wait"):
        watched.crawl().do(line)
    ours = watched.crawl().log(), watched.crawl().view()
    put(copy, path)
    assert watched.crawl().history() == ["note shared", *theirs]
    assert (watched.change.kind, watched.heed(), watched.heed()) == ("replaced", True, False)
    with Crawl.open(watched.change.other.path) as other:
        assert (other.log(), other.view()) == ours


def test_a_copy_with_the_size_and_time_that_the_file_had_before_the_last_line_is_noticed(path, watched):
    watched.crawl()
    older = shutil.copy2(path, path.with_name("copy"))
    watched.crawl().do("note ours")
    shutil.copy2(older, path)
    watched.crawl().do("note after")
    assert history(watched.change.other.path) == ["note shared", "note ours"]


def test_another_programs_line_is_kept_though_the_files_time_has_not_moved(path, watched):
    """On a memory stick, times go in steps of two seconds."""
    older = copy_of(path)
    watched.crawl().do("note ours")
    watched.crawl()
    before = path.stat()
    os.utime(play(path, "note theirs"), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    watched.crawl().do("note last")
    shutil.copyfile(older, path)
    watched.crawl()
    assert history(watched.change.other.path) == ["note shared", "note ours", "note theirs", "note last"]


def test_a_replacement_just_before_closing_is_kept_too(path, watched, kept):
    older = copy_of(path)
    watched.crawl().do("note ours")
    shutil.copyfile(older, path)
    watched.close()
    assert [history(file) for file in kept.iterdir()] == [["note shared", "note ours"]]


def test_an_undo_is_missed_though_the_copy_has_every_line(path, watched):
    copy = copy_of(path, "note one", "note two")
    watched.crawl().undo()
    shutil.copyfile(copy, path)
    watched.crawl()
    assert history(play(watched.change.other.path, "redo")) == ["note shared"]


def test_a_copy_that_a_release_with_no_trail_played_on_is_told_by_its_lines(path, watched):
    copy = copy_of(path, "note one", "note two")
    with closing(sqlite3.connect(copy)) as db:
        db.execute("DROP TABLE trail")
    watched.crawl().do("note ours")
    shutil.copyfile(copy, path)
    watched.crawl()
    assert history(watched.change.other.path) == ["note shared", "note ours"]


def test_another_programs_lines_and_undos_are_no_replacement_and_are_kept_like_our_own(path, watched, kept):
    older, picture = copy_of(path), Picture("map", b"not really a picture", 1, 1, "image/png")
    watched.crawl().do("note taken back")
    with Crawl.open(path) as other:
        for line in ("undo", "note instead", "note more"):
            other.do(line)
        pictures_of(other).add_picture(picture)
    watched.crawl().do("note last")
    assert (watched.change, list(kept.iterdir())) == (None, [])
    shutil.copyfile(older, path)
    watched.crawl()
    with Crawl.open(watched.change.other.path) as other:
        assert other.history() == ["note shared", "note instead", "note more", "note last"]
        assert pictures_of(other).picture("map") == picture


def test_a_later_copy_of_the_same_history_is_played_on_with_no_notice(path, watched):
    watched.crawl().do("note ours")
    shutil.copyfile(copy_of(path, "undo", "note later"), path)
    assert (watched.crawl().history(), watched.change) == (["note shared", "note later"], None)


def test_a_stored_trail_shows_that_a_line_was_undone_and_not_lost(path, watched):
    shutil.copyfile(ROOT / "tests/store/trail/earlier.tenfoot", path)
    assert watched.crawl().history() == ["note taken back"]
    shutil.copyfile(ROOT / "tests/store/trail/later.tenfoot", path)
    assert (watched.crawl().history(), watched.change) == (["note instead"], None)


def test_a_file_of_the_first_release_is_kept_whole(path, watched):
    stored = next((ROOT / "tests/store/format-1").glob("*.tenfoot"))
    other = copy_of(path)
    shutil.copyfile(stored, path)
    watched.crawl().undo()
    ours = watched.crawl().log()
    shutil.copyfile(other, path)
    watched.crawl()
    with Crawl.open(watched.change.other.path) as crawl:
        assert crawl.log() == ours


def test_a_crawl_that_was_played_and_then_closed_as_idle_is_still_watched(path, watched):
    older = copy_of(path)
    watched.crawl().do("note ours")
    watched.crawl()
    watched.close()
    assert not watched.needs_a_look()
    shutil.copyfile(older, path)
    assert watched.needs_a_look()
    watched.crawl()
    assert history(watched.change.other.path) == ["note shared", "note ours"]


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        pytest.param(lambda path: path.unlink(), "missing", marks=needs_posix),
        (lambda path: path.write_text("Dear diary"), "unreadable"),
        (lambda path: os.truncate(path, 5000), "unreadable"),
        (lambda path: os.truncate(path, path.stat().st_size - 100), "unreadable"),
    ],
)
def test_a_lost_file_is_kept_at_once_and_that_copy_goes_when_the_file_is_back(path, watched, kept, spoil, kind):
    watched.crawl().do("note ours")
    copy = copy_of(path)
    spoil(path)
    for _ in range(2):
        with pytest.raises(BadFile, match="What was played is kept as"):
            watched.crawl()
    assert (watched.change.kind, [history(file) for file in kept.iterdir()]) == (kind, [["note shared", "note ours"]])
    shutil.copyfile(copy, path)
    watched.crawl().do("note after")
    assert (watched.change, list(kept.iterdir())) == (None, [])


def test_a_kept_crawl_that_has_been_played_stays_when_the_file_is_back(path, watched):
    watched.crawl()
    whole = path.read_bytes()
    path.write_text("")
    with pytest.raises(BadFile):
        watched.crawl()
    other = play(watched.change.other.path, "note meanwhile")
    path.write_bytes(whole)
    watched.crawl()
    assert history(other) == ["note shared", "note meanwhile"]


def test_play_waits_until_what_was_replaced_can_be_kept(path, watched, kept):
    older = copy_of(path)
    watched.crawl().do("note ours")
    kept.rmdir()
    shutil.copyfile(older, path)
    with pytest.raises(BadFile, match="cannot be kept yet"):
        watched.crawl()
    kept.mkdir()
    watched.crawl()
    assert (watched.change.kind, history(watched.change.other.path)) == ("replaced", ["note shared", "note ours"])


@pytest.mark.parametrize(
    ("name", "lines", "is_told"),
    [
        ("night (conflicted copy 2026-03-01).tenfoot", ["note theirs"], True),
        ("night.sync-conflict-20260301-201500-ABCDEFG.tenfoot", ["note theirs"], True),
        ("night 2.tenfoot", ["note theirs"], True),
        ("night-LAPTOP.tenfoot", ["note theirs"], True),
        ("night - Copy.tenfoot", [], False),
        ("night-2.tenfoot", ["note theirs"], False),
    ],
)
def test_a_conflicted_copy_is_told_of_if_it_has_other_play(path, watched, monkeypatch, name, lines, is_told):
    monkeypatch.setattr(watched_crawl, "LOOKING_BESIDE_SECONDS", -1)
    copy = copy_of(path, *lines)
    watched.crawl().do("note ours")
    beside = copy.rename(path.with_name(name))
    watched.crawl()
    assert (watched.change and (watched.change.kind, watched.change.other.path)) == (
        ("conflicted", beside) if is_told else None
    )


def test_the_terminal_stops_at_a_replacement_and_says_where_its_lines_are(path):
    copy = copy_of(path, "note one", "note two")
    command = [sys.executable, "-u", "-m", "tenfoot", "play", path]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, text=True) as terminal:
        print("note ours", file=terminal.stdin, flush=True)
        assert any("Note: ours" in line for line in terminal.stdout)
        shutil.copyfile(copy, path)
        errors = terminal.communicate("note meant for the old file\n")[1]
    assert (terminal.returncode, "night-kept.tenfoot" in errors) == (1, True)
    assert history(path.with_name("night-kept.tenfoot")) == ["note shared", "note ours"]
    assert history(path) == ["note shared", "note one", "note two"]


def test_a_crawl_that_is_kept_twice_has_one_remark_in_its_name():
    once = with_remark("The Long Shift", "as played here until 31 Dec, 09:30")
    assert with_remark(once, "as played here until 31 Dec, 09:35") == once.replace("09:30", "09:35")
