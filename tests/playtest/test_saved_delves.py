"""A delve is played with nothing recorded, and played again through a real crawl when its log is wanted."""

import gc

import pytest
from msgspec.structs import replace

from tenfoot import Crawl, generate_dungeon
from tenfoot.crawl import locked_game
from tenfoot.garbage import collector_paused
from tenfoot.model.atlas import Atlas
from tenfoot.model.events.table import Answered, Asked, Rolled
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.delve import delve
from tenfoot.playtest.metrics import score
from tenfoot.playtest.simulation import read_plan
from tenfoot.rulesets.layers import BUILT_IN

TOLLS = """
extends = "classic"

[[triggers.toll.effects]]
do = "choose"
text = "The dark wants a toll."
ways = [{ name = "bleed", effects = [{ do = "harm", damage = "1" }] }, { name = "refuse" }, { name = "pray" }]

[triggers.toll]
on = "turn"
every = 5
"""


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    path = tmp_path_factory.mktemp("dungeon") / "generated.toml"
    generate_dungeon(path, seed=3, rooms=20)
    return path


def plan_of(rules, style="careful", expeditions=1, dungeon="sample"):
    return read_plan(rules, dungeon=dungeon, seed=0, style=style, party=None, sweep=None, expeditions=expeditions)


def read_back(played, path):
    """The saved file's events and its state."""
    played.save(path)
    with Crawl.open(path) as crawl, locked_game(crawl) as game:
        return [event for record in game.journal.records(0, game.journal.head) for event in record.events], game.state


def rolls_of(played):
    return [(event.purpose, event.key, event.total) for event in played.events if isinstance(event, Rolled)]


def but_for_questions(events):
    return [event for event in events if not isinstance(event, Asked | Answered)]


@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_saved_delve_has_the_events_and_the_state_that_were_played(rules, tmp_path, monkeypatch):
    monkeypatch.setattr(Driver, "describes", True)
    plan = plan_of(rules, expeditions=2)
    played = delve(plan, plan.variants[0], 3)
    events, state = read_back(played, tmp_path / "delve.tenfoot")
    assert played.state.turn > 0
    assert but_for_questions(events) == played.events
    assert state == played.state


@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_delve_is_the_same_with_nothing_described(rules, generated, monkeypatch):
    plan = plan_of(rules, ["careful", "hasty"], dungeon=generated)
    bare = [delve(plan, variant, 1) for variant in plan.variants]
    monkeypatch.setattr(Driver, "describes", True)
    for one in bare:
        full = delve(plan, one.variant, 1)
        assert (one.lines, one.answers, one.ending) == (full.lines, full.answers, full.ending)
        assert score(one, one.variant) == score(full, one.variant)
        assert replace(one.state, marks={}) == replace(full.state, marks={})
        in_order = iter(full.events)
        assert all(event in in_order for event in one.events if not isinstance(event, Rolled))
        assert rolls_of(one) == [roll for roll in rolls_of(full) if roll[0] != "cue"]
        assert len(one.events) < len(full.events)


@pytest.mark.parametrize("way", [1, 2, 3])
def test_a_saved_delve_takes_the_way_that_the_party_chose(way, tmp_path, monkeypatch):
    monkeypatch.setattr(Driver, "choose", lambda self, question: way if question.ways else 1)
    monkeypatch.setattr(Driver, "describes", True)
    (tmp_path / "tolls.toml").write_text(TOLLS, encoding="utf-8")
    plan = plan_of(tmp_path / "tolls.toml")
    played = delve(plan, plan.variants[0], 1)
    events, state = read_back(played, tmp_path / "delve.tenfoot")
    questions = [event.pending.question for event in events if isinstance(event, Asked)]
    answers = [event.said for event in events if isinstance(event, Answered)]
    chosen = [question.ways.index(said) + 1 for question, said in zip(questions, answers, strict=True) if question.ways]
    assert set(chosen) == {way}
    assert but_for_questions(events) == played.events
    assert state == played.state


@pytest.mark.parametrize("rules", ["old-school", "brighter-worlds"])
def test_a_delve_is_freed_without_the_garbage_collector(rules, generated):
    """A playtest pauses the collector, so a cycle would keep a whole delve until its batch is over."""
    plan = plan_of(rules, dungeon=generated)
    delve(plan, plan.variants[0], 1)
    gc.collect()
    with collector_paused():
        for run in (2, 3):
            delve(plan, plan.variants[0], run)
        assert gc.collect() == 0


@pytest.mark.parametrize("rules", ["classic", "hazard-die"])
def test_a_delve_is_the_same_when_every_response_is_tried_in_every_room(rules, generated, monkeypatch):
    def events():
        plans = [plan_of(rules, "greedy", dungeon=dungeon) for dungeon in ("sample", generated)]
        return [delve(plan, plan.variants[0], run).events for plan in plans for run in (1, 2)]

    monkeypatch.setattr(Driver, "describes", True)
    by_contents = events()
    monkeypatch.setattr(Atlas, "_contents", lambda self: {})
    assert events() == by_contents
