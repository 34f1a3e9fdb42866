"""Opening never damages a sound file, whatever lies beside it, and still rolls back a line that a kill cut short."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace
from support import ROOT

from tenfoot import BadFile, Crawl
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.model.dungeon import Dungeon
from tenfoot.store import side_files
from tenfoot.store.dungeon_file import DungeonFile, ImportNotes
from tenfoot.store.moving import move

PAGE = 4096
LONG = "x" * 1500

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs links, or to read a file that is locked")


@pytest.fixture
def path(tmp_path):
    Crawl.new("minimal", seed=1, path=tmp_path / "night.tenfoot").close()
    return play(tmp_path / "night.tenfoot", "note first")


def play(path, *lines):
    with Crawl.open(path) as crawl:
        for line in lines:
            crawl.do(line)
    return path


def history(path):
    with Crawl.open(path) as crawl:
        return crawl.history()


def stored(path):
    """What it holds once Tenfoot has opened it, with any lines that could be redone."""
    Crawl.open(path).close()
    with closing(sqlite3.connect(path)) as db:
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("position", "lines")]


def journal_of(path):
    return Path(f"{path}-journal")


def set_aside(path):
    return sorted(path.parent.glob("*.set-aside-*"))


def cut_short(path, change="UPDATE lines SET body = zeroblob(9000)"):
    """Leave the file and its journal as a kill would, once some of a change had been written."""
    with closing(sqlite3.connect(twin := shutil.copy(path, path.with_name("twin")), isolation_level=None)) as db:
        db.executescript(
            f"PRAGMA cache_size = 1; BEGIN; {change}; CREATE TABLE more AS SELECT zeroblob(90000) AS filling"
        )
        shutil.copy(twin, path)
        shutil.copy(journal_of(twin), journal_of(path))
    twin.unlink()


def changed_pages(before, after):
    return [at for at in range(0, len(after), PAGE) if before[at : at + PAGE] != after[at : at + PAGE]]


def journal_between(before, after):
    """What SQLite writes before it makes the one file into the other. See its "Database File Format", section 3."""
    pages = [at for at in changed_pages(before, after) if at < len(before)]
    numbers = (len(pages), 0, len(before) // PAGE, 512, PAGE)
    journal = (bytes.fromhex("d9d505f920a163d7") + b"".join(number.to_bytes(4) for number in numbers)).ljust(512, b"\0")
    for at in pages:
        page = before[at : at + PAGE]
        journal += (at // PAGE + 1).to_bytes(4) + page + sum(page[PAGE - 200 : 0 : -200]).to_bytes(4)
    return journal


def sound_copies(path):
    """Each that might be put in the crawl's place. The crawl is played on meanwhile."""
    copies = {"older": shutil.copy(path, path.with_name("older"))}
    play(path, *[f"note {LONG}"] * 3)
    for name, *lines in (
        ("same",),
        ("one line later", "note elsewhere"),
        ("one undo later", "undo"),
        ("far later", *[f"note {LONG}"] * 6),
    ):
        copies[name] = play(shutil.copy(path, path.with_name(name)), *lines)
    copies["gone its own way"] = play(shutil.copy(copies["older"], path.with_name("way")), *["note astray"] * 3)
    Crawl.new("minimal", seed=2, path=path.with_name("other")).close()
    return copies | {"another crawl": play(path.with_name("other"), *["note other"] * 4)}


@pytest.mark.parametrize("killed", ["in mid-change", "in committing a line"])
def test_a_journal_is_not_rolled_into_a_sound_copy_that_has_taken_its_crawls_place(path, killed):
    copies = sound_copies(path)
    if killed == "in mid-change":
        cut_short(path)
        journal = journal_of(path).read_bytes()
    else:
        journal = journal_between(path.read_bytes(), play(path, f"note {LONG}").read_bytes())
    for kind, copy in copies.items():
        journal_of(path).write_bytes(journal)
        shutil.copy(copy, path)
        assert (history(path), path.read_bytes()) == (history(copy), copy.read_bytes()), kind
        assert not journal_of(path).exists()
    assert [file.read_bytes() for file in set_aside(path)] == [journal] * (len(copies) - 1)  # All but the same's.


def test_a_journal_that_belongs_is_rolled_back(path):
    before = path.read_bytes()
    cut_short(path)
    assert path.read_bytes() != before
    assert (history(path), path.read_bytes(), list(path.parent.iterdir())) == (["note first"], before, [path])


def test_a_line_that_a_kill_cut_short_under_the_first_release_is_rolled_back(tmp_path):
    """The stored files are of commit c4e929e, killed at its third write to the crawl."""
    path = shutil.copyfile(ROOT / "tests/store/killed/night.tenfoot", tmp_path / "night.tenfoot")
    shutil.copyfile(ROOT / "tests/store/killed/night.journal", journal_of(path))
    assert (history(path), list(tmp_path.iterdir())) == (["note first", f"note {'y' * 1500}"], [path])


@pytest.mark.parametrize("earlier", [[], [f"note {LONG}"] * 2, ["note undone", "undo"]], ids=["short", "long", "undo"])
def test_whichever_of_a_lines_pages_were_written_the_line_is_whole_or_absent(path, earlier):
    before, absent = play(path, *earlier).read_bytes(), stored(path)
    after, whole = play(path, f"note {LONG}").read_bytes(), stored(path)
    pages = changed_pages(before, after)
    for written in (some for number in range(len(pages)) for some in combinations(pages, number)):
        mixed = bytearray(before)
        for at in written:
            mixed = mixed.ljust(at, b"\0")
            mixed[at : at + PAGE] = after[at : at + PAGE]
        path.write_bytes(mixed)
        journal_of(path).write_bytes(journal_between(before, after))
        assert stored(path) in (absent, whole), written


def test_where_it_cannot_be_told_whose_the_journal_is_the_file_is_kept_as_it_was_found(path):
    """A redo is just what the first half of a line after an undo looks like."""
    before = play(path, "note undone", "undo").read_bytes()
    redone = play(shutil.copy(path, path.with_name("redone")), "redo").read_bytes()
    journal_of(path).write_bytes(journal := journal_between(before, play(path, "note instead").read_bytes()))
    path.write_bytes(redone)
    assert history(path) == ["note first"]
    assert {file.read_bytes() for file in set_aside(path)} == {redone, journal}


def test_a_journal_that_turns_up_beside_an_open_crawl_is_set_aside(path):
    cut_short(older := shutil.copy(path, path.with_name("older")))
    with Crawl.open(path) as crawl:
        crawl.do("note second")
        crawl.do("note third")
        crawl.view()
        journal_of(older).rename(journal_of(path))
        crawl.do("note fourth")
    assert history(path) == ["note first", "note second", "note third", "note fourth"]


@needs_posix
def test_the_journal_is_looked_for_beside_the_file_that_a_link_leads_to(path):
    copy = sound_copies(path)["far later"]
    cut_short(path)
    shutil.copy(copy, path)
    (link := path.with_name("link")).symlink_to(path)
    assert history(link) == history(copy)


def test_a_move_takes_the_sound_copy_and_leaves_the_stray_journal(path, tmp_path):
    copy = sound_copies(path)["far later"]
    cut_short(path)
    shutil.copy(copy, path)
    move(path, tmp_path / "moved")
    assert (history(tmp_path / "moved"), len(set_aside(path))) == (history(copy), 1)


def test_a_stray_journal_that_cannot_be_set_aside_is_explained_and_the_file_is_untouched(path, monkeypatch):
    def refuse(*paths):
        raise PermissionError(13, "Permission denied")

    copy = sound_copies(path)["far later"]
    cut_short(path)
    shutil.copy(copy, path)
    monkeypatch.setattr(side_files, "rename", refuse)
    with pytest.raises(BadFile, match=r"left beside it .*permission denied"):
        Crawl.open(path)
    assert path.read_bytes() == copy.read_bytes()


def test_a_library_dungeon_has_its_own_journal_rolled_back_and_no_other(tmp_path):
    file = DungeonFile.create(path := tmp_path / "well.dungeon", ImportedDungeon(Dungeon(title="A")), ImportNotes())
    later = DungeonFile(shutil.copy(path, tmp_path / "later"))
    later.change(replace(later.dungeon, title="B"), "Renamed")
    cut_short(path, "UPDATE versions SET body = zeroblob(9000)")
    assert (DungeonFile(path).dungeon.title, set_aside(path)) == ("A", [])
    cut_short(path, "UPDATE versions SET body = zeroblob(9000); UPDATE position SET revision = 7")
    shutil.copy(later.path, path)
    assert (file.dungeon.title, path.read_bytes(), len(set_aside(path))) == ("B", later.path.read_bytes(), 1)


def test_a_wal_is_used_by_its_own_file_and_not_by_one_that_has_taken_its_place(path):
    copy = sound_copies(path)["far later"]
    with closing(sqlite3.connect(path)) as other:
        other.executescript("PRAGMA journal_mode = WAL; UPDATE position SET head = 1")
        assert (history(path), set_aside(path)) == (["note first"], [])
        wal = Path(f"{path}-wal").read_bytes()
    Path(f"{path}-wal").write_bytes(wal)
    shutil.copy(copy, path)
    assert (history(path), path.read_bytes()) == (history(copy), copy.read_bytes())
    assert [file.read_bytes() for file in set_aside(path)] == [wal]


WRITE_UNTIL_TOLD = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE position SET head = 0; CREATE TABLE a AS SELECT zeroblob(90000)")
print(flush=True)
sys.stdin.read()
db.execute("COMMIT")
"""


def test_a_running_writers_journal_is_left_alone(path):
    command = [sys.executable, "-S", "-c", WRITE_UNTIL_TOLD, path]
    with ThreadPoolExecutor() as pool, subprocess.Popen(command, stdin=-1, stdout=-1) as writer:
        writer.stdout.readline()
        opening = pool.submit(history, path)
        assert wait([opening], timeout=0.2).not_done
    assert (writer.returncode, opening.result(), list(path.parent.iterdir())) == (0, [], [path])
