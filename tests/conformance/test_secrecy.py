"""Dungeons that differ only in unfound secrets look the same to players until a secret shows itself."""

import random
import tomllib

import pytest
from players import attempt, choose_line
from support import BUILT_IN, EXAMPLES

from tenfoot import Crawl
from tenfoot.formats.dungeons import SAMPLE
from tenfoot.rulesets.describe import as_toml

SHOWINGS = ("found", "trap_fired", "tell", "cue")


def without_secrets(dungeon):
    """No traps, hidden things, secret doors or notes, and other numbers on the rooms."""

    def renumbered(room):
        return room if room == "outside" else f"9{room}"

    def less(thing, *keys):
        return {key: value for key, value in thing.items() if key not in keys}

    rooms = [
        less(room, "trap", "note")
        | {"id": renumbered(room["id"])}
        | {"item": [less(item, "trap") for item in room.get("item", []) if not item.get("hidden")]}
        for room in dungeon["room"]
    ]
    passages = [
        less(way, "trap") | {key: renumbered(way[key]) for key in ("from", "to", "barred") if key in way}
        for way in dungeon["passage"]
        if not way.get("secret")
    ]
    tables = {
        name: table | {"rows": [row | {k: renumbered(row[k]) for k in row.keys() & {"lair"}} for row in table["rows"]]}
        for name, table in dungeon["tables"].items()
    }
    return less(dungeon, "story", "start") | {"room": rooms, "passage": passages, "tables": tables}


def with_secrets_at_the_door(dungeon):
    """The first room gets one of each, so that even a short game passes close by them."""
    first = dungeon["room"][0]
    first = first | {
        "trap": [{"name": "gas", "stock": "poison gas"}],
        "item": [*first.get("item", []), {"name": "purse", "hidden": True, "coins": 5}],
    }
    door = {"from": first["id"], "to": "cellar", "side": "north", "secret": True}
    return dungeon | {"room": [first, {"id": "cellar"}, *dungeon["room"][1:]], "passage": [door, *dungeon["passage"]]}


@pytest.fixture(scope="module")
def dungeons(tmp_path_factory):
    sample = tomllib.loads(SAMPLE.read_text(encoding="utf-8"))
    paths = []
    for dungeon in (without_secrets(sample), sample, with_secrets_at_the_door(sample)):
        paths.append(tmp_path_factory.mktemp("dungeons") / "dungeon.toml")
        paths[-1].write_text("\n".join(f"{key} = {as_toml(value)}" for key, value in dungeon.items()), encoding="utf-8")
    return paths


def seen(crawl):
    return crawl.view("player"), [crawl.complete(start, "player") for start in ("go ", "take ", "disarm ", "set ")]


def shows_a_secret(*outcomes):
    """Whether they differ, and the first thing to differ is a secret showing itself."""
    told = [[] if isinstance(outcome, str) else outcome for outcome in outcomes]
    at = next((n for n, pair in enumerate(zip(*told, strict=False)) if pair[0] != pair[1]), min(map(len, told)))
    return any(entry.type in SHOWINGS for entries in told for entry in entries[at : at + 1])


@pytest.mark.parametrize("rules", [*BUILT_IN, *EXAMPLES], ids=lambda rules: getattr(rules, "stem", rules))
def test_players_cannot_tell_two_dungeons_apart_by_their_unfound_secrets(rules, dungeons):
    compared = 0
    for seed in range(12):
        plain, secretive = (Crawl.new(rules, dungeon=path, seed=seed) for path in (dungeons[0], dungeons[1 + seed % 2]))
        if shows_a_secret(plain.log("player"), secretive.log("player")):
            continue
        rng = random.Random(seed)
        for _ in range(120):
            assert seen(plain) == seen(secretive)
            line = choose_line(rng, plain.view("player"), referee=False)
            if plain.view().asking and not plain.view("player").asking:
                line, role = "no", "referee"
            else:
                role = "player"
            refusals = [attempt(crawl, line, role) for crawl in (plain, secretive)]
            logs = [crawl.log("player") for crawl in (plain, secretive)]
            if shows_a_secret(*logs):
                break
            assert logs[0] == logs[1], (seed, line)
            assert role == "referee" or refusals[0] == refusals[1], (seed, line)
            compared += 1
    assert compared > 40
