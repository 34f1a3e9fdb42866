"""Following the log from a point: nothing missed, nothing repeated, and nothing given away."""

import json
import random
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from click.testing import CliRunner
from support.players import EVENING, attempt, choose_line

from tenfoot import BadFile, Crawl, Refused
from tenfoot.cli.main import main
from tenfoot.crawl import do_line, locked_game, log_for
from tenfoot.engine.language.sent import line_of
from tenfoot.model.orders import Tell
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.store import indexed_log
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.views import following

QUIET = {"encounter": 6}
SECOND_THOUGHTS = (
    "undo",
    "undo 4",
    "undo 9",
    "redo",
    "redo 3",
    "override encounter=1",
    "override encounter=6",
    "note x",
)


@pytest.fixture
def many_checkpoints(monkeypatch):
    monkeypatch.setattr(following, "CHECKPOINT_EVERY", 12)


def catch_up(crawl, read, role="referee"):
    """As the manual has it. Gives how many entries were taken back."""
    for taken_back in range(len(read) + 1):
        try:
            read += crawl.log(role, after=read[-1].point if read else "start")
            return taken_back
        except Refused as refusal:
            if refusal.code != "taken_back":
                raise
            read.pop()
    raise AssertionError("Even the start was refused")


def points(crawl, role="player"):
    return [entry.point for entry in crawl.log(role, after="start")]


@pytest.mark.parametrize("seed", range(2))
def test_a_follower_always_has_the_log_and_gives_up_only_what_has_changed(seed, many_checkpoints):
    crawl, rng = Crawl.new("classic", dungeon="sample", seed=seed), random.Random(seed)
    followers, taken_back = {"referee": [], "player": []}, 0
    for _ in range(120):
        line = rng.choice([rng.choice(SECOND_THOUGHTS), "wait 3", choose_line(rng, crawl.view(), referee=True)])
        attempt(crawl, line)
        for role, read in followers.items():
            if rng.random() < 0.3:
                log, before = crawl.log(role), list(read)
                taken_back += (dropped := catch_up(crawl, read, role))
                assert read == log
                same = next(
                    (n for n, pair in enumerate(zip(before, log, strict=False)) if pair[0] != pair[1]), len(log)
                )
                assert dropped == max(0, len(before) - same)
                assert [one.point for one in crawl.log(role, after="start", last=7)] == [one.point for one in read[-7:]]
    assert taken_back > 10


def test_a_change_far_back_is_noticed_though_all_since_is_the_same(tmp_path, many_checkpoints):
    with Crawl.new("classic", seed=1, path=tmp_path / "c") as playing, Crawl.open(tmp_path / "c") as crawl:
        read = crawl.log(after="start")
        playing.do("note east")
        playing.do("wait 40", rolls=QUIET)
        playing.do("wait 40", rolls=QUIET)
        catch_up(crawl, read)
        changed = len(read) - next(n for n, entry in enumerate(read) if entry.type == "note")
        for line in ("undo 3", "note west", "wait 40", "wait 40"):
            playing.do(line, rolls=QUIET)
        assert crawl.log(last=20) == read[-20:]
        assert catch_up(crawl, read) == changed
        assert read == playing.log()


def test_an_override_takes_back_what_it_replaces_and_undoing_it_restores_the_point(many_checkpoints):
    crawl = Crawl.new("classic", seed=1)
    crawl.do("wait 20", rolls=QUIET)
    point = points(crawl)[-1]
    crawl.do("override encounter=1")
    with pytest.raises(Refused, match="taken back") as refusal:
        crawl.log("player", after=point)
    assert refusal.value.code == "taken_back"
    crawl.undo()
    assert crawl.log("player", after=point) == []


def test_a_players_points_show_nothing_of_secret_lines(many_checkpoints):
    plain, secretive = Crawl.new("classic", seed=1), Crawl.new("classic", seed=1)
    for line in ("wait 2", "search", "wait 4"):
        plain.do(line, rolls=QUIET)
        for secret in ("note doom", "timer doom 30 secret", "note second thoughts", "undo"):
            secretive.do(secret)
        assert secretive.log("player", after=points(secretive)[-1]) == []
        secretive.do(line, rolls=QUIET)
    point = points(secretive)[-1]
    secretive.do("override encounter=5")
    assert secretive.log("player", after=point) == []
    assert points(plain) == points(secretive)
    assert points(plain, "referee") != points(secretive, "referee")


def test_a_characters_points_show_nothing_of_what_another_is_told():
    quiet, whispering = Crawl.new(seed=1), Crawl.new(seed=1)
    with locked_game(quiet) as game:
        ids = {one.name: one.id for one in game.state.party.members}
    ada, bran = Viewer(False, ids["Ada"]), Viewer(False, ids["Bran"])
    do_line(whispering, line_of(Tell("The floor is hollow.", to="Bran")), REFEREE)
    for crawl in (quiet, whispering):
        crawl.do("wait", rolls=QUIET)
    told = {
        who: [[one.point for one in log_for(c, who, after="start")] for c in (quiet, whispering)] for who in (ada, bran)
    }
    assert told[ada][0] == told[ada][1]
    assert len(told[bran][1]) == len(told[bran][0]) + 1


@pytest.fixture
def long_crawl(tmp_path):
    """Its path, and the point at its end."""
    with Crawl.new("classic", seed=1, path=tmp_path / "long.tenfoot") as crawl:
        with locked_game(crawl, write=True):
            for _ in range(60):
                crawl.do("wait 20", rolls=QUIET)
        return tmp_path / "long.tenfoot", points(crawl)[-1]


@pytest.fixture
def records_read(monkeypatch):
    counts, records = [], CrawlFile.records
    monkeypatch.setattr(CrawlFile, "records", lambda *args: counts.append(args[2] - args[1] + 1) or records(*args))
    return counts


def test_a_long_log_is_read_whole_only_once_even_by_separate_programs(long_crawl, records_read):
    path, point = long_crawl
    with Crawl.open(path) as crawl:
        added = crawl.do("wait", rolls=QUIET, role="player")
    for asked, expected in (({"after": point}, added), ({"after": "start", "last": 1}, added[-1:])):
        records_read.clear()
        with Crawl.open(path) as crawl:
            assert crawl.log("player", **asked) == expected
        assert sum(records_read) < 25


def test_a_file_keeps_the_indexes_of_its_latest_viewers(long_crawl, records_read, monkeypatch):
    monkeypatch.setattr(indexed_log, "MOST_INDEXES", 2)
    first, second = (Viewer(False, 1, since=EVENING + timedelta(days=days)) for days in (0, 7))
    with Crawl.open(long_crawl[0]) as crawl:
        for viewer, is_kept in ((first, False), (second, False), (first, True), (PLAYERS, False)):
            records_read.clear()
            log_for(crawl, viewer, 1, "start")
            assert (sum(records_read) < 40) == is_kept


def test_a_file_that_cannot_keep_an_index_is_followed_as_well(long_crawl, records_read, monkeypatch):
    def refuse(*_):
        raise BadFile("It cannot be written to.")

    path, point = long_crawl
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE log_indexes SET body = x'00'")
    monkeypatch.setattr(CrawlFile, "set_log_indexes", refuse)
    with Crawl.open(path) as crawl:
        assert crawl.log("player", after=point) == crawl.log("player", after=point) == []
    assert records_read[0] == 61
    assert records_read[1] < 25


@pytest.mark.parametrize(
    "point", ["", "12", "0-0123456789abcdef", "9" * 5000 + "-0123456789abcdef", "٣-0123456789abcdef"]
)
def test_what_is_no_point_is_refused(point):
    with pytest.raises(Refused, match="not a point") as refusal:
        Crawl.new().log(after=point)
    assert refusal.value.code == "not_understood"


def test_only_entries_asked_for_after_a_point_have_one():
    crawl = Crawl.new(seed=1)
    (plain,), (followed,) = crawl.log(last=1), crawl.log(last=1, after="start")
    assert plain.point is None
    assert followed.as_dict() == plain.as_dict() | {"point": followed.point}
    assert "point" not in plain.as_dict()


def test_the_command_follows_the_log(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, [arguments[0], str(tmp_path / "c"), *arguments[1:]])

    run("new", "--seed", "1")
    before = json.loads(run("log", "--after", "start", "--last", "1", "--json").stdout)["point"]
    run("do", "note hm")
    (note,) = map(json.loads, run("log", "--after", before, "--json").stdout.splitlines())
    assert note["words"] == "hm"
    assert f"--after {note['point']}" in run("log", "--after", before).stderr
    run("do", "undo")
    assert [run("log", "--after", point).exit_code for point in (note["point"], before, "x")] == [3, 0, 1]
