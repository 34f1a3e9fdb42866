import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from support.players import EVENING, attempt, random_play

from tenfoot import BadFile, Crawl, Refused

WRITER = """
import itertools, sys, tenfoot
crawl = tenfoot.Crawl.open(sys.argv[1])
for n in itertools.islice(itertools.count(), int(sys.argv[3])):
    crawl.do(f"note {sys.argv[2]}-{n}")
    print(n, flush=True)
    crawl.do("wait", rolls={"encounter": 6})
"""


@pytest.fixture
def path(tmp_path):
    Crawl.new("classic", party="none", seed=1, path=tmp_path / "night.tenfoot").close()
    return tmp_path / "night.tenfoot"


def writer(path, name, lines):
    return subprocess.Popen([sys.executable, "-c", WRITER, path, name, str(lines)], stdout=subprocess.PIPE, text=True)


def notes(path):
    with Crawl.open(path) as crawl:
        return [entry.text.removeprefix("Note: ") for entry in crawl.log() if entry.type == "note"]


@pytest.mark.parametrize("rules", ["old-school", "dan-rulez"])
def test_a_file_reopened_for_every_line_plays_like_memory(tmp_path, rules):
    options = {"dungeon": "sample", "seed": 3, "now": EVENING}
    in_memory = Crawl.new(rules, **options)
    Crawl.new(rules, path=tmp_path / "c", **options).close()
    for line, now, outcome in random_play(in_memory, 3, 150):
        with Crawl.open(tmp_path / "c") as on_disk:
            assert attempt(on_disk, line, now=now) == outcome
            assert on_disk.view() == in_memory.view()


def test_undo_and_redo_reach_any_depth_and_survive_a_restart(path):
    views = []
    with Crawl.open(path) as crawl:
        for _ in range(45):  # Enough snapshots for the old ones to be thinned.
            views.append(crawl.view())
            crawl.do("wait 150", rolls={"encounter": 6})
        last = crawl.view()
    for view in reversed(views):
        with Crawl.open(path) as crawl:
            crawl.undo()
            assert crawl.view() == view
    with Crawl.open(path) as crawl:
        crawl.do("redo 45")
        assert crawl.view() == last


def test_a_new_line_discards_redo_and_the_log_omits_what_was_undone(path):
    with Crawl.open(path) as crawl:
        for line in ("note first", "undo", "note second"):
            crawl.do(line)
        with pytest.raises(Refused, match="nothing to redo"):
            crawl.redo()
    assert notes(path) == ["second"]


def test_killing_the_process_at_random_moments_loses_nothing_acknowledged(path):
    rng, acknowledged = random.Random(1), []
    for life in range(10):
        with writer(path, f"life{life}", 100_000) as process:
            first = process.stdout.readline()
            time.sleep(rng.uniform(0, 0.08))
            process.kill()
            acknowledged += [f"life{life}-{n}" for n in (first + process.stdout.read()).split()]
        assert set(acknowledged) <= set(notes(path))
    assert len(acknowledged) >= 10


def test_two_processes_share_one_file(path):
    for process in [writer(path, name, 30) for name in "ab"]:
        process.communicate()
        assert process.returncode == 0
    assert sorted(notes(path)) == sorted(f"{name}-{n}" for name in "ab" for n in range(30))
    with Crawl.open(path) as crawl:
        assert [entry.turn for entry in crawl.log() if entry.type == "turn"] == list(range(1, 61))


def test_an_open_crawl_sees_another_undo_and_go_a_different_way(path):
    with Crawl.open(path) as first, Crawl.open(path) as second:
        first.do("set turn 5")
        second.undo()
        second.do("set turn 9")
        assert first.view().turn == 9


def test_a_copy_of_an_open_crawl_is_whole(path, tmp_path):
    with Crawl.open(path) as crawl:
        crawl.do("note kept")
        shutil.copy(path, tmp_path / "copy")
    assert notes(tmp_path / "copy") == ["kept"]


def test_a_line_refused_part_way_leaves_the_file_as_it_was(path):
    before = path.read_bytes()
    with Crawl.open(path) as crawl:
        with pytest.raises(Refused, match="cannot come to 9"):
            crawl.do("wait 4", rolls={"encounter": 9})
        assert crawl.view().turn == 0
    assert path.read_bytes() == before


def test_a_full_disk_is_explained_and_the_line_is_not_half_kept(path):
    with Crawl.open(path) as crawl:
        crawl._game.journal._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(BadFile, match="disk is full"):
            crawl.do("wait 2000", rolls={"encounter": 6})
        assert crawl.view().turn == 0


def test_new_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(BadFile, match="already a file"):
        Crawl.new(path=path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def foreign_database(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE lines (x)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("Dear diary"), "not a Tenfoot crawl"),
        (lambda path: path.write_bytes(b""), "not a Tenfoot crawl"),
        (foreign_database, "not a Tenfoot crawl"),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "newer Tenfoot"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"torch"', b'"tarch"')), "damaged"),
        (lambda path: run_sql(path, "DELETE FROM lines"), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE position"), "damaged"),
        (lambda path: run_sql(path, "UPDATE position SET head = 'x'"), "damaged"),
    ],
)
def test_a_foreign_damaged_or_newer_file_is_explained_and_left_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(BadFile, match=message) as error, Crawl.open(path) as crawl:
        crawl.do("wait")
    assert str(path) in str(error.value)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_crawl_needs_none_of_the_files_that_it_was_made_from(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('extends = "classic"\n[light]\ntorch = 9')
    Crawl.new(house, path=tmp_path / "c").close()
    house.unlink()
    with Crawl.open(tmp_path / "c") as crawl:
        crawl.do("light torch")
        assert [light.turns for light in crawl.view().lights] == [9, 9]


@pytest.mark.parametrize("line", ["add treasure 2000000 coins", "force " + "x" * 300, "add room 9 " + "y" * 300])
def test_a_limit_on_files_never_keeps_a_saved_line_from_being_read_back(path, line):
    with Crawl.open(path) as crawl:
        crawl.do(line)
        view = crawl.view()
    with Crawl.open(path) as crawl:
        assert crawl.view() == view


def test_a_damaged_snapshot_costs_nothing(path):
    with Crawl.open(path) as crawl:
        crawl.do("wait 300", rolls={"encounter": 6})
    run_sql(path, "UPDATE snapshots SET body = x'00'")
    with Crawl.open(path) as crawl:
        assert crawl.view().turn == 300
