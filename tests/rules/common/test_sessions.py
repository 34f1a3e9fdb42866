"""Sessions under every ruleset: where they begin, pauses, and the past of a crawl from an earlier release."""

import shutil
from datetime import timedelta

import pytest
from msgspec.structs import replace
from store.stored import CRAWLS, crawl_file
from support import BUILT_IN, rule
from support.players import EVENING
from support.scripted import Scripted

from tenfoot import Crawl, journal_markdown
from tenfoot.engine.history import MemoryJournal
from tenfoot.model.events import sessions

cases = pytest.mark.parametrize
REAL_TIME = 'light = { lasts = "minutes", torch = 60 }'


def at(minutes=0, *, days=0):
    return EVENING + timedelta(days=days, minutes=minutes)


def begun(told):
    return [(entry.details["number"], entry.details["date"]) for entry in told.of("session_began")]


def counts(table, now):
    view = table.crawl.view("player", now=now)
    return view.session_minutes, view.lights[0].minutes, view.paused


@rule("every/session.begin")
@cases("rules", BUILT_IN)
def test_the_next_line_of_play_after_the_end_begins_the_next_session(rules):
    table = Scripted(rules, now=EVENING)
    assert begun(table.do("leave", "end session", "note buy dice", "timer plot 9 secret", now=at(5))) == []
    assert (table.view.session, table.players_view.between_sessions) == (1, True)
    assert begun(table.do("return", now=at(days=7))) == [(2, "2026-01-09")]
    assert (table.players_view.session, table.view.between_sessions) == (2, False)


@rule("every/session.begin")
@cases(("house", "minutes", "session"), [("", 359, 1), ("", 360, 2), ("gap = 1", 60, 2), ("gap = 0", 99_999, 1)])
def test_a_long_gap_begins_a_session(house, minutes, session):
    table = Scripted(house=f"[session]\n{house}", now=EVENING)
    table.do("wait", now=EVENING)
    assert table.crawl.view(now=at(minutes)).between_sessions == (session == 2)
    table.do("wait", now=at(minutes))
    assert table.view.session == session


def test_preparing_neither_begins_a_session_nor_hides_the_gap():
    table = Scripted(now=at(days=-3))
    table.do("wait", now=EVENING)
    assert table.view.session == 1
    for hours in range(4, 24, 4):
        table.do("note more plans", now=at(60 * hours))
    assert begun(table.do("wait", now=at(days=1))) == [(2, "2026-01-03")]


def test_undo_override_and_questions_keep_the_sessions_where_they_were():
    table = Scripted(now=EVENING)
    table.do("go north", "dice players", now=EVENING)
    table.do("go east", now=at(days=7))
    table.do("undo", now=at(1, days=7))
    assert (table.view.session, table.view.between_sessions) == (1, True)
    assert begun(table.do("Ada: test strength", "9", "override check=3", now=at(2, days=7))) == [(2, "2026-01-09")]
    table.do("undo 3", "dice engine", "wait 2", "override encounter=6", "end session", "undo", now=at(3, days=7))
    assert begun(table.log()) == [(2, "2026-01-09")]
    assert not table.view.between_sessions
    assert "2 turns in the dungeon" in table.do("recap 2").text
    assert "2 turns in the dungeon" not in table.do("recap 1").text


def test_a_line_that_finds_the_time_up_belongs_to_the_session_that_it_closes():
    table = Scripted(now=EVENING)
    table.do("session 20 minutes", "wait", now=EVENING)
    assert begun(table.do("wait", now=at(25))) == []
    assert begun(table.do("wait", now=at(days=7))) == [(2, "2026-01-09")]


@rule("every/session.pause")
@cases("line", ["resume", "wait"])
def test_a_pause_stops_the_agreed_end_and_real_time_lights(line):
    table = Scripted(house=REAL_TIME, now=EVENING)
    table.do("session 30 minutes", "wait", now=EVENING)
    assert "Play is paused, with 20 minutes left." in table.do("pause", now=at(10)).text
    table.do("note pizza", "roll d6", now=at(90))
    assert counts(table, at(100)) == (20, 50, True)
    assert "Play goes on, until 21:00." in table.do(line, now=at(100)).text
    assert (counts(table, at(105)), table.view.session) == ((15, 45, False), 1)
    table.do("undo")
    assert counts(table, at(110)) == (20, 50, True)


@rule("every/session.pause")
@cases(("line", "left"), [("session extend 15", 35), ("session 2 hours", 120), ("session off", None)])
def test_the_end_can_be_changed_without_ending_the_pause(line, left):
    table = Scripted(house=REAL_TIME, now=EVENING)
    table.do("session 30 minutes", now=EVENING)
    table.do("pause", line, now=at(10))
    assert counts(table, at(50)) == (left, 50, True)


@cases("last", ["wait", "pause"])
def test_a_shut_laptop_keeps_a_real_time_light_as_it_was(last):
    table = Scripted(house=REAL_TIME, now=EVENING)
    table.do("wait", last, now=at(15))
    assert counts(table, at(days=7)) == (None, 45, False)
    table.do("wait", now=at(days=7))
    assert (counts(table, at(5, days=7)), table.view.session) == ((None, 40, False), 2)


def test_play_can_be_paused_while_a_roll_is_awaited():
    table = Scripted(house=REAL_TIME, now=EVENING)
    table.do("dice players", "Ada: test strength", "pause", now=at(10))
    assert (counts(table, at(50)), bool(table.view.asking)) == ((None, 50, True), True)
    assert table.do("resume", "9", now=at(50)).rolls("check")
    assert (counts(table, at(55)), table.view.asking) == ((None, 45, False), None)


def test_who_may_pause_and_when():
    table = Scripted(dungeon="sample")
    assert "referee" in table.refused("pause", role="player")
    assert "not paused" in table.refused("resume")
    table.do("wait", "pause")
    assert "already" in table.refused("pause")
    table.do("end session")
    assert "nothing to pause" in table.refused("pause")
    table.do("solo on")
    assert begun(table.do("resume", role="player")) == [(2, None)]
    assert table.do("pause", role="player").of("paused")


def as_released(table):
    """The same crawl, as a release that did not count sessions would have recorded it."""
    game, journal = table.crawl._game, MemoryJournal()
    for record in game.journal.records(0, game.journal.head):
        events = [event for event in record.events if type(event).__module__ != sessions.__name__]
        journal.append(replace(record, events=events), None)
    journal.now = game.journal.now
    return Crawl(game.setup, journal)


def test_a_released_crawl_is_parted_as_it_would_have_been():
    table = Scripted(now=at(days=-2))
    table.do("go north", "end session", "note one", now=EVENING)
    table.do("go east", "session 20 minutes", now=at(60))
    table.do("note two", now=at(days=3))
    table.do("go south", "wait", now=at(days=7))
    released = as_released(table)
    assert "## Session 3, 9 January 2026" in journal_markdown(released)
    assert journal_markdown(released) == journal_markdown(table.crawl)
    assert released.view().session is None
    assert released.do("wait", now=at(days=14))[0].details["number"] == 4
    released.undo()
    assert released.do("recap 2")[0].text == table.do("recap 2").text


@cases("name", CRAWLS)
def test_a_stored_crawl_has_a_recap_and_a_journal(name, tmp_path):
    with Crawl.open(shutil.copy(crawl_file(name), tmp_path)) as crawl:
        for role in ("referee", "player"):
            assert crawl.do("recap 1", role=role)[0].text.startswith("Session 1")
            assert "## Session 1" in journal_markdown(crawl, role, session=1)
