"""A stored crawl means in every release what it meant in the first. scripts/write_format_1.py recorded that."""

import shutil
from datetime import datetime

import pytest
from store import stored
from store.stored import CRAWLS, STORED, crawl_file

from tenfoot import Crawl

EVENTS = stored.format_1_events()
CHANGING = sorted(tag for tag, kind in EVENTS.items() if stored.changes_the_state(kind))
QUESTIONS = [
    pytest.param(name, question, id=f"{name}-{question['line']}-{question['answers'][0]['said']}")
    for name in CRAWLS
    for question in stored.read(STORED / f"answered/{name}.json")
]


def test_the_stored_crawls_hold_every_event_of_format_1():
    held = {tag for name in CRAWLS for tags in stored.tags_by_line(crawl_file(name)) for tag in tags}
    assert held == set(EVENTS)
    # The counts keep an event from dropping out of these tests unnoticed.
    assert (len(EVENTS), len(CHANGING)) == (93, 82)


@pytest.mark.parametrize("name", CRAWLS)
def test_each_stored_line_gives_the_logs_views_and_state_that_it_did(name):
    stored.compare_replay(name)


@pytest.mark.parametrize("name", CRAWLS)
def test_an_old_snapshot_does_not_change_what_a_crawl_opens_as(name, tmp_path):
    *_, (_, replayed) = stored.replay(crawl_file(name))
    with Crawl.open(shutil.copy(crawl_file(name), tmp_path)) as crawl:
        assert stored.state_of(crawl) == stored.state_of(replayed)


@pytest.mark.parametrize(("name", "question"), QUESTIONS)
def test_a_waiting_question_takes_its_answers_and_gives_what_it_did(name, question, tmp_path):
    now = question["now"] and datetime.fromisoformat(question["now"])
    views = stored.views_after(name, question["line"])
    with Crawl.open(shutil.copy(crawl_file(name), tmp_path)) as crawl:
        if question["undo"]:
            crawl.do(f"undo {question['undo']}")
        assert crawl.view().asking.text == question["asks"]
        for number, step in enumerate(question["answers"], start=1):
            where = f"answer {number} ({step['said']}):"
            added, refusal = stored.answer(crawl, step["said"], step["role"], now)
            views = stored.views_in(step, views)
            assert refusal == step.get("refusal")
            stored.compare(stored.entries_in(step), stored.in_old_words(added), f"{where} new entries", may_grow=True)
            stored.compare(views, stored.in_old_words(stored.views_of(crawl, now)), f"{where} view", may_grow=True)


@pytest.mark.parametrize("tag", CHANGING)
def test_the_comparison_notices_an_event_that_does_nothing(tag, monkeypatch):
    first_lines = {}
    for name in CRAWLS:
        for number, tags in enumerate(stored.tags_by_line(crawl_file(name))):
            if tag in tags:
                first_lines.setdefault(name, number)
    stored.disable(EVENTS[tag], monkeypatch)
    with pytest.raises(AssertionError):  # noqa: PT012
        for name in sorted(first_lines, key=first_lines.get):  # The soonest first, to save time.
            stored.compare_replay(name)


@pytest.mark.parametrize(
    ("now", "allowed"),
    [
        ({"lit": True, "characters": [{"gear": {"torch": 1}, "mood": "grim"}], "weather": "wet"}, True),
        ({"characters": [{"gear": {"torch": 1}}]}, False),
        ({"lit": 1, "characters": [{"gear": {"torch": 1}}]}, False),
        ({"lit": True, "characters": [{"gear": {"torch": 2}}]}, False),
        ({"lit": True, "characters": [{"gear": {"torch": 1, "oil": 1}}]}, False),
        ({"lit": True, "characters": [{"gear": {"torch": 1}}, {"gear": {}}]}, False),
    ],
)
def test_a_record_may_gain_keys_and_nothing_else_may_differ(now, allowed):
    then = {"lit": True, "characters": [{"gear": {"torch": 1}}]}
    found = list(stored.differences(then, now, "view", may_grow=True))
    assert (not found) == allowed
