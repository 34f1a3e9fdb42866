"""The files in format-2/, and what this release makes of them. scripts/record_format_2.py keeps that in recorded/.

data/ is a whole data folder, and written/ has files as a user would write them. No record holds a sentence that a
release makes when it shows the log, so the wording is free to change.

recorded/NAME.json has a step for each line of a crawl:

- `state` has what differs from the step before, in the form that stored.py describes.
- `told` has the kinds of entry that the players get from the line.
- `facts` has each role's first entry of each kind.
"""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
from store import stored

from tenfoot.crawl import locked_game
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.rulesets.loading import load_party, load_rules
from tenfoot.store.checksums import verified
from tenfoot.views.entries import entries_of, kind_of

STORED = Path(__file__).with_name("format-2")
DATA, WRITTEN, RECORDED = STORED / "data", STORED / "written", STORED / "recorded"
CRAWLS = sorted(path.stem for path in DATA.glob("crawls/*.tenfoot"))
WRITTEN_FILES = sorted(path.name for path in WRITTEN.glob("*.toml"))


def state_of(crawl):
    with locked_game(crawl) as game:
        state = json.loads(msgspec.json.encode(game.state, order="deterministic"))
    if rules := state["table"].get("rules"):  # They are a long text, copied whole from an event.
        state["table"]["rules"] = f"crc {zlib.crc32(rules.encode())}"
    return state


def steps_of(path):
    """Each line's step, with its whole state."""
    seen = set()
    for record, (text, crawl) in zip(stored.contents(path)[1], stored.replay(path), strict=True):
        entries = {"referee": entries_of(record, REFEREE), "player": entries_of(record, PLAYERS)}
        facts = {}
        for role, told in entries.items():
            for entry in told:
                if (key := f"{role} {kind_of(entry)}") not in seen:
                    seen.add(key)
                    facts[key] = stored.as_json(entry.details)
        told = " ".join(map(kind_of, entries["player"]))
        yield {"said": text, "state": state_of(crawl), "told": told, "facts": facts}


def stored_json(path):
    """A crawl's setup and the records that have not been undone, as the file has them."""
    queries = (
        "SELECT body, crc FROM setup",
        "SELECT body, crc FROM lines, position WHERE number <= head ORDER BY number",
    )
    with closing(sqlite3.connect(path)) as db:
        (setup,), records = ([json.loads(verified(*row)) for row in db.execute(query)] for query in queries)
    return setup, records


def meaning_of(name):
    """What a written file says. Its name begins with its kind."""
    path = WRITTEN / name
    if name.startswith("dungeon"):
        return stored.as_json(read_dungeon(path))
    if name.startswith("party"):
        return {"characters": stored.as_json(load_party(load_rules("old-school"), path))}
    # What it takes from the game that it extends may be corrected, so only its own settings are given.
    parent = stored.as_json(load_rules(msgspec.toml.decode(path.read_bytes())["extends"]))
    return differing(stored.as_json(load_rules(path)), parent)


def differing(value, other):
    if not (isinstance(value, dict) and isinstance(other, dict)):
        return value
    return {key: differing(part, other.get(key)) for key, part in value.items() if part != other.get(key)}
