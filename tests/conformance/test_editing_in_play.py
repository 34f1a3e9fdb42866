"""What must hold however play and edits are mixed."""

import random

import msgspec
import pytest
from support.adventure import KEY, edit, in_editor
from support.players import EVENING, attempt, choose_line

from tenfoot import Crawl, Refused, map_svg
from tenfoot.crawl import locked_game
from tenfoot.engine.history import replay
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.editing import edited
from tenfoot.model import edits as e
from tenfoot.model.state import State
from tenfoot.prep.played_dungeon import played_dungeon

STEPS = 60
PLACES = {"a key": parse_dungeon("key.toml", KEY), "a map": "sample", "no map": None}


def choose_edit(rng, dungeon):
    room, other = (rng.choice(dungeon.rooms).id for _ in range(2))
    way, number = rng.choice([way.id for way in dungeon.passages] or [""]), str(rng.randint(1, 30))
    return rng.choice([
        e.RenumberRoom(room, number),
        e.MergeRooms(room, other),
        e.SplitEntry(("room", room), 5, number),
        e.AcceptSuggestion(room, 0),
        e.AddPart(("room",), {"id": number, "note": "Dust, and more dust."}),
        e.AddPart(("passage",), {"from": room, "to": other, "secret": rng.random() < 0.3}),
        e.AddPart(("room", room, "occupants"), {"monster": "rat", "number": "1d4"}),
        e.RevisePart(("room", room), {"level": rng.randint(1, 2), "heading": "Hall"}),
        e.RevisePart(("passage", way), {"kind": "door", "locked": True, "secret": rng.random() < 0.3}),
        e.RemovePart(("room", room)),
        e.RemovePart(("room", room, "occupants", 0)),
        e.RemovePart(("passage", way)),
    ])  # fmt: skip


def stored(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=State)


def by_id(parts):
    return {part.id: part for part in parts}


@pytest.mark.parametrize(
    ("rules", "place", "seed"), [("old-school", "a key", 0), ("classic", "a map", 1), ("dan-rulez", "no map", 3)]
)
def test_an_edit_gives_what_it_gives_before_play_and_the_crawl_goes_on(rules, place, seed):
    crawl, rng, edits = Crawl.new(rules, dungeon=PLACES[place], seed=seed, now=EVENING), random.Random(seed), 0
    for _ in range(STEPS):
        for line in (f"go {rng.choice(in_editor(crawl).rooms).id}", choose_line(rng, crawl.view(), referee=True)):
            attempt(crawl, line, now=EVENING)
        dungeon, log = in_editor(crawl), crawl.log()
        try:
            edit(crawl, change := choose_edit(rng, dungeon))
        except Refused:
            assert in_editor(crawl) == dungeon
            continue
        edits += 1
        wanted, got = edited(dungeon, [change]).dungeon, in_editor(crawl)
        assert (by_id(got.rooms), by_id(got.passages)) == (by_id(wanted.rooms), by_id(wanted.passages)), change
        assert crawl.log()[: len(log)] == log
        assert all("<svg" in map_svg(crawl, role) for role in ("referee", "player"))
    with locked_game(crawl) as game:
        assert stored(replay(game.journal, game.journal.head)[0]) == stored(game.state)
        assert parse_dungeon("played.toml", dungeon_toml(played_dungeon(game.atlas, game.state))).rooms
    assert edits > STEPS // 5
