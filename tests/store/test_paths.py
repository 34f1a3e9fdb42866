"""Files open wherever a referee keeps them."""

import os
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tenfoot import Crawl
from tenfoot.store.connections import address_of
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.moving import move

NAMES = ["100% #1", "a%20b", "é & ü=1", *(["why?mode=ro", "file:x"] if os.name == "posix" else [])]


@pytest.mark.parametrize("name", NAMES)
def test_a_crawl_is_made_played_copied_and_moved_under_a_name_that_means_something_in_an_address(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    with Crawl.new("minimal", path=folder / name) as crawl:
        crawl.do("note kept")
    with closing(CrawlFile(folder / name)) as file:
        file.copy_to(folder / f"{name} copy")
    move(folder / f"{name} copy", folder / f"{name} moved")
    with Crawl.open(folder / f"{name} moved") as crawl:
        assert crawl.history() == ["note kept"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == [name, name, f"{name} moved"]


def test_a_crawl_on_a_windows_share_has_its_server_in_the_path_of_its_address():
    assert address_of(PureWindowsPath(r"\\nas\games\night #1")) == "file:////nas/games/night%20%231"
    assert address_of(PureWindowsPath(r"C:\games\night")) == "file:///C:/games/night"


@pytest.mark.skipif(os.name != "posix", reason="only there is //tmp a folder of this computer")
def test_sqlite_opens_the_address_of_a_share(tmp_path):
    Crawl.new("minimal", path=tmp_path / "night").close()
    share = PureWindowsPath(f"/{tmp_path}/night")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"{address_of(share)}?mode=ro", uri=True)) as db:
        assert db.execute("SELECT head FROM position").fetchall() == [(0,)]
