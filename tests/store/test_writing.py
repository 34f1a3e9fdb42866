"""Files are written whole, and the drafts that a kill leaves are cleared away."""

import os
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tenfoot import Crawl
from tenfoot.store import writing
from tenfoot.store.drafts import ABANDONED_SECONDS, clear_drafts_under, draft_in
from tenfoot.store.opening import connect

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it asks after a process, or syncs a folder")

KILLED_IN_MID_DRAFT = """
import os, pathlib, sys
from tenfoot.store.drafts import draft_in
with draft_in(pathlib.Path(sys.argv[1])) as file, draft_in(pathlib.Path(sys.argv[1])) as folder:
    file.write_text("half")
    folder.mkdir()
    (folder / "book.pdf").write_text("half")
    os._exit(0)
"""


def aged(path):
    path.touch()
    os.utime(path, (time.time() - ABANDONED_SECONDS - 60,) * 2)
    return path


def test_a_write_that_fails_leaves_the_file_as_it_was_and_no_draft(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("The disk is failing")

    writing.write_whole(path := tmp_path / "night.json", b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="failing"):
        writing.write_whole(path, b"new")
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old")


@needs_posix
def test_on_macos_a_file_and_its_name_are_flushed_from_the_drives_cache(tmp_path, monkeypatch):
    flushed = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, order: flushed.append((os.fstat(file).st_ino, order)))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(writing, "sys", SimpleNamespace(platform="darwin"))
    Crawl.new("minimal", path=tmp_path / "night").close()
    writing.write_whole(tmp_path / "links", b"{}")
    assert flushed == [((tmp_path / name).stat().st_ino, 51) for name in ("night", ".", "links", ".")]


def test_a_connection_asks_for_the_full_sync_that_macos_needs(tmp_path):
    Crawl.new("minimal", path=(path := tmp_path / "night")).close()
    with closing(connect(path, path)) as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 3]


@needs_posix
def test_the_drafts_of_a_killed_program_are_cleared_and_those_of_a_running_one_stay(tmp_path):
    (inner := tmp_path / "crawls").mkdir()
    subprocess.run([sys.executable, "-c", KILLED_IN_MID_DRAFT, inner], check=True)
    assert len(list(inner.iterdir())) == 2
    with draft_in(inner) as running:
        running.touch()
        clear_drafts_under(tmp_path)
        assert list(inner.iterdir()) == [running]


def test_a_draft_of_another_computer_or_release_is_cleared_only_once_it_is_old(tmp_path):
    names = [".0000abcd-999999999-0123abcd.draft", ".0123456789abcdef.draft", ".night.tenfoot.0123abcd.new"]
    drafts, own = [tmp_path / name for name in names], [aged(tmp_path / name) for name in (".my.draft", "night.new")]
    for draft in drafts:
        draft.touch()
    clear_drafts_under(tmp_path)
    assert set(tmp_path.iterdir()) == {*drafts, *own}
    for draft in drafts:
        aged(draft)
    Crawl.new("minimal", path=tmp_path / "night").close()
    assert set(tmp_path.iterdir()) == {*own, tmp_path / "night"}


@pytest.mark.parametrize("name", [".chapter1.draft", "cave-monsters.2.new", ".notes.20260101.new"])
def test_a_users_own_file_is_not_taken_for_an_abandoned_draft(tmp_path, name):
    own = aged(tmp_path / name)
    Crawl.new("minimal", path=tmp_path / "night").close()
    clear_drafts_under(tmp_path)
    assert own.exists()
