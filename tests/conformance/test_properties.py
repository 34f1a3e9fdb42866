"""What must hold under every ruleset, built in or not, whatever is played."""

import msgspec
import pytest
from support import EFFECTS_DUNGEON, EXAMPLES, GAMES, GRANARY, OWN_RULES, as_trial
from support.players import EVENING, attempt, random_play

from tenfoot import Crawl
from tenfoot.model.state import State
from tenfoot.store.crawl_file import _record_decoder

LINES = 130
SETTINGS = {
    "map": {"dungeon": "sample"},
    "no map": {},
    "no sheets": {"party": "none"},
    "map and no sheets": {"dungeon": "sample", "party": "none"},
    "effects": {"dungeon": EFFECTS_DUNGEON},
    "granary": {"dungeon": GRANARY},
}
GRANARY_TOUR = (
    "set room 3",
    "set room 4; go down",
    "set room 7; examine statue; use lever",
    "set room 8",
    "set room 9; take coffin",
)

pytestmark = [
    pytest.mark.parametrize(
        "rules", [*GAMES, OWN_RULES, *map(as_trial, EXAMPLES)], ids=lambda rules: getattr(rules, "stem", rules)
    ),
    pytest.mark.parametrize("setting", SETTINGS),
]


def begin(rules, setting, seed):
    return Crawl.new(rules, seed=seed, now=EVENING, **SETTINGS[setting])


def play(crawl, setting, seed):
    """Random play. It would seldom get far into the granary, so there it is taken from one set piece to the next."""
    if setting != "granary":
        yield from random_play(crawl, seed, LINES)
        return
    for nth, visit in enumerate(GRANARY_TOUR):
        for line in ("cancel encounter", *visit.split("; ")):
            yield line, EVENING, attempt(crawl, line, now=EVENING)
        yield from random_play(crawl, seed + nth, 8)


def state_of(crawl):
    crawl.view()
    return msgspec.json.decode(msgspec.json.encode(crawl._game.state), type=State)


@pytest.mark.parametrize("seed", range(2))
def test_play_never_crashes_and_a_refusal_changes_nothing(rules, setting, seed):
    crawl = begin(rules, setting, seed)
    before, taken = state_of(crawl), 0
    for line, _, outcome in play(crawl, setting, seed):
        after = state_of(crawl)
        assert after == before or not isinstance(outcome, str), line
        assert crawl.view("player").turn == after.turn
        before, taken = after, taken + (not isinstance(outcome, str))
    assert taken > LINES // 10


def test_the_same_seed_gives_the_same_crawl(rules, setting):
    first, second, other = (begin(rules, setting, seed) for seed in (5, 5, 6))
    for line, now, outcome in play(first, setting, 5):
        assert attempt(second, line, now=now) == outcome
        attempt(other, line, now=now)
    assert second.log() == first.log() != other.log()


def test_the_stored_events_rebuild_the_live_state(rules, setting):
    crawl, rebuilt, applied = begin(rules, setting, 7), State(), 0
    journal = crawl._game.journal
    for line, _, _ in play(crawl, setting, 7):
        for record in journal.records(applied, journal.head):
            for event in _record_decoder().decode(msgspec.json.encode(record)).events:
                event.apply(rebuilt)
        applied = journal.head + 1
        assert rebuilt == state_of(crawl), line


def test_undo_restores_the_state_before_and_buys_no_new_roll(rules, setting):
    crawl = begin(rules, setting, 8)
    states = [state_of(crawl)]
    for line, now, outcome in play(crawl, setting, 8):
        if not isinstance(outcome, str):
            states.append(state_of(crawl))
            crawl.undo()
            assert state_of(crawl) == states[-2], line
            assert attempt(crawl, line, now=now) == outcome
    for state in reversed(states[:-1]):
        crawl.undo()
        assert state_of(crawl) == state
    crawl.do(f"redo {len(states)}")
    assert state_of(crawl) == states[-1]
