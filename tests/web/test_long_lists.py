"""The start page waits for no file, and reads each only when it has changed."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tenfoot import Crawl
from tenfoot.formats.dungeons import import_dungeon
from tenfoot.store import connections
from tenfoot.store.dungeon_file import ImportNotes
from tenfoot.store.file_cache import FileCache
from tenfoot.web.folder import Folder
from tenfoot.web.saved_crawls import saved_crawls


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "BRIEF_SECONDS", 0)
    made = Folder(tmp_path)
    Crawl.new("minimal", seed=1, path=made.crawls / "one.tenfoot").close()
    return made


@contextmanager
def held(path, monkeypatch):
    """Any connection that would wait for it in the usual way fails the test."""
    with closing(sqlite3.connect(path)) as other, monkeypatch.context() as patch:
        other.execute("BEGIN EXCLUSIVE")
        patch.delattr(connections, "WAIT_SECONDS")
        yield


def test_a_held_crawl_is_not_waited_for_and_is_listed_as_usual_once_it_is_free(folder, monkeypatch):
    shutil.copy(path := folder.crawls / "one.tenfoot", folder.crawls / "two.tenfoot")
    with held(path, monkeypatch):
        troubles = {saved.name: saved.trouble for saved in saved_crawls(folder, folder.crawl_paths())}
    assert "another program is using it just now" in troubles["one"]
    assert not troubles["two"]
    assert [saved.trouble for saved in saved_crawls(folder, folder.crawl_paths())] == ["", ""]


def test_a_held_crawl_that_has_been_listed_before_is_listed_as_it_was(folder, monkeypatch):
    saved_crawls(folder, folder.crawl_paths())
    with Crawl.open(path := folder.crawls / "one.tenfoot") as crawl:
        crawl.do("wait")
    with held(path, monkeypatch):
        assert [(saved.turn, saved.trouble) for saved in saved_crawls(folder, folder.crawl_paths())] == [(0, "")]
    assert [saved.turn for saved in saved_crawls(folder, folder.crawl_paths())] == [1]


def test_a_held_dungeon_is_not_waited_for(folder, monkeypatch):
    with held(folder.dungeons.add(import_dungeon("sample"), ImportNotes()).path, monkeypatch):
        assert "another program is using it just now" in folder.dungeons.listed()[0].trouble
    assert not folder.dungeons.listed()[0].trouble


def test_a_list_of_600_files_reads_each_once(tmp_path):
    read, paths = [], [tmp_path / str(number) for number in range(600)]
    for path in paths:
        path.touch()
    cache = FileCache(read.append)
    for path in paths * 2:
        cache.of(path)
    assert read == paths
