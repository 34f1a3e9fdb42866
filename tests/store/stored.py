"""The crawls in format-1/, what the first release made of them, and how a later one is compared with that.

All that the tests of those crawls need from inside the package is here, in the first part.

replayed/NAME.json has a step for each line of a crawl, and answered/NAME.json has one for each answer to a question:

- `log` has the entries that the step adds for each role, each as its values in the order of ENTRY_KEYS. A number among
  the players' stands for the referee's entry at that place in the step.
- `keeps` says how many earlier entries stand, where an override took some back.
- `view` and `state` have what differs from the step before. An object changes the keys of an object, or the places of
  a list, and "(gone)" removes one. What is the same for the two roles is under `both`.
"""

import json
import re
import zlib
from functools import cache
from pathlib import Path

import msgspec

from tenfoot import Crawl, Refused
from tenfoot.crawl import locked_game
from tenfoot.engine.history import MemoryJournal
from tenfoot.model import events

STORED = Path(__file__).with_name("format-1")
CRAWLS = sorted(path.stem for path in STORED.glob("*.tenfoot"))
ROLES = ("referee", "player")
GONE = "(gone)"
ENTRY_KEYS = (
    "type", "turn", "text", "secret", "for", "rule", "dice", "total", "by", "faces", "who", "modifiers", "passed",
)  # fmt: skip
"""Only a roll has more than the first four."""
USERS_MAPS = ("fuel_used", "skills", "gear", "foes")
"""The parts of a view whose keys are data. A key added to one of these is a change."""


# What is needed from inside the package.


def as_format_1(state):
    """A state as the first release laid it out, in one piece and without the fields that are at their defaults."""
    whole = msgspec.to_builtins(state)
    flat = whole.pop("party") | whole.pop("site") | whole.pop("table") | whole
    flat.pop("first_visit", None)  # It follows from the rooms entered, and that release did not work it out.
    if members := flat.pop("members", None):
        flat["party"] = members
    if occupants := flat.pop("occupants", None):
        flat["bands"] = {room: only for room, (only,) in occupants.items()}
    return flat


def state_of(crawl):
    with locked_game(crawl) as game:
        state = as_json(as_format_1(game.state))
    for name in state.keys() & {"walked", "gone"}:  # Sets have no order.
        state[name].sort()
    if "rules" in state:  # The rules are a long text, copied whole from an event.
        state["rules"] = f"crc {zlib.crc32(state['rules'].encode())}"
    return state


@cache
def contents(path):
    """A crawl file's setup and its records."""
    with Crawl.open(path) as crawl, locked_game(crawl) as game:
        return game.setup, list(game.journal.records(0, game.journal.head))


def replay(path):
    """Give each line's text, and the crawl as it stands after that line. It has no snapshot to start from."""
    setup, records = contents(path)
    journal = MemoryJournal()
    crawl = Crawl(setup, journal)
    for record in records:
        journal.append(record, None)
        journal.now = record.now
        yield record.text, crawl


def tags_by_line(path):
    for record in contents(path)[1]:
        tags = {event.__struct_config__.tag for event in record.events}
        yield tags | {"override"} if record.overrides else tags


def format_1_events():
    """The class of each event tag that fields.json holds."""
    frozen = read(STORED / "fields.json")
    return {kind.__struct_config__.tag: kind for kind in events.kinds() if kind.__struct_config__.tag in frozen}


def changes_the_state(kind):
    return kind.apply is not events.Event.apply


def disable(kind, monkeypatch):
    """Make one class of event do nothing. Its subclasses go on working."""
    apply = kind.apply

    def apply_to_others(event, state):
        if type(event) is not kind:
            apply(event, state)

    monkeypatch.setattr(kind, "apply", apply_to_others)


# What a crawl gives.


def as_json(data):
    return msgspec.json.decode(msgspec.json.encode(data))


def as_dicts(entries):
    return as_json([entry.as_dict() for entry in entries])


def views_of(crawl, now=None):
    return {role: as_json(crawl.view(role, now=now).as_dict()) for role in ROLES}


def answer(crawl, line, role, now):
    """Answer a question. Give the entries that it adds to each role's log, and the words of any refusal."""
    lengths = {reader: len(crawl.log(reader)) for reader in ROLES}
    try:
        given, refusal = crawl.do(line, role=role, now=now), None
    except Refused as error:
        given, refusal = [], str(error)
    added = {reader: as_dicts(crawl.log(reader)[lengths[reader] :]) for reader in ROLES}
    assert as_dicts(given) == added[role]
    return added, refusal


# What was stored.


def crawl_file(name):
    return STORED / f"{name}.tenfoot"


@cache
def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def patched(old, changes):
    """A value with some stored differences made to it. The old value is left as it was."""
    if not (isinstance(changes, dict) and isinstance(old, dict | list)):
        return changes
    parts = by_key(old)
    for key, change in changes.items():
        if change == GONE:
            del parts[key]
        else:
            parts[key] = patched(parts.get(key), change)
    return parts if isinstance(old, dict) else list(parts.values())


def changes(old, new):
    """What `patched` needs to make the new value from the old."""
    if not (isinstance(old, dict | list) and type(old) is type(new)):
        return new
    before, after = by_key(old), by_key(new)
    changed = {key: changes(before.get(key), part) for key, part in after.items() if before.get(key, GONE) != part}
    changed |= {key: GONE for key in before if key not in after}
    return new if isinstance(new, list) and len(compact(new)) <= len(compact(changed)) else changed


def compact(data):
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def write_json(path, items):
    """Write a list of objects with a line for each key."""
    texts = [",\n ".join(f"{compact(key)}:{compact(value)}" for key, value in item.items()) for item in items]
    path.parent.mkdir(exist_ok=True)
    path.write_text("[\n" + ",\n".join(f"{{{text}}}" for text in texts) + "\n]\n", encoding="utf-8")


def by_key(parts):
    return dict(parts) if isinstance(parts, dict) else {str(place): part for place, part in enumerate(parts)}


def entries_in(step):
    referees = step["log"]["referee"]
    players = [referees[entry] if isinstance(entry, int) else entry for entry in step["log"]["player"]]
    rows = {"referee": referees, "player": players}
    return {role: [dict(zip(ENTRY_KEYS, row, strict=False)) for row in rows[role]] for role in ROLES}


def views_in(step, before):
    changes = step["view"]
    return {role: patched(before.get(role, {}), changes.get("both", {}) | changes.get(role, {})) for role in ROLES}


def views_after(name, line):
    """Both views as they were stored for a line of a crawl."""
    views = {}
    for step in read(STORED / f"replayed/{name}.json")[: line + 1]:
        views = views_in(step, views)
    return views


# The comparison.

REWORDED = {
    r"(Something is coming): the party hears": r"\1:",
    r"(Something has just passed this way), leaving": r"\1:",
    r"(will you Test your Luck) to [^?]+\? The chance is \d+%, and it costs 1 Luck\. No means [^.]+\.": r"\1?",
    r"(The session ends at \d\d:\d\d), in \d+ minutes": r"\1",
    r"^((?:Draw|Initiative) roll, [^:]+): [^\[]+ \[": r"\1 [",
    r"rolls to avoid harm(, 2d6)": r"rolls for luck\1",
    r"rolls to (?:cross safely|avoid harm|avoid a wound|act first)": "rolls to save",
    r"that goes in their notes": "the words are kept in their notes",
    r"the rest goes (in their notes, for .+ to apply)": r"the words are kept \1 whatever else they say",
    r"^The other side rolls": "Oppose roll",
    r"rolls to defend": "rolls to attack",
    r"^(.+) attacks (.+), and scores (\d+) against (\d+)\.": r"\1 totals \3, and \2 \4.",
}
"""Sentences that now say more than they did, each with what it was. A stored log keeps its own."""


def in_old_words(value):
    """What has been played since a stored crawl was opened, as the first release would have worded it."""
    if isinstance(value, dict):
        return {key: in_old_words(part) for key, part in value.items()}
    if isinstance(value, list):
        return [in_old_words(part) for part in value]
    for now, then in REWORDED.items() if isinstance(value, str) else ():
        value = re.sub(now, then, value)
    return value


def differences(then, now, where, *, may_grow):
    """Each way in which a value is not what it was. With `may_grow`, a record in it may have gained keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, part in then.items():
            if key in now:
                grows = may_grow and key not in USERS_MAPS
                yield from differences(part, now[key], f"{where}.{key}", may_grow=grows)
            else:
                yield f"{where}.{key} was {part!r}, and is gone"
        if not may_grow:
            yield from (f"{where}.{key} is new, and is {now[key]!r}" for key in now if key not in then)
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, part in enumerate(then):
            yield from differences(part, now[place], f"{where}[{place}]", may_grow=may_grow)
    elif then != now or type(then) is not type(now):
        yield f"{where} was {then!r}, and is {now!r}"


def compare(then, now, where, *, may_grow):
    found = list(differences(then, now, where, may_grow=may_grow))
    assert not found, "\n".join(found)


def compare_replay(name):
    """Replay a stored crawl, and fail at the first line after which a log, a view or the state is not as it was."""
    steps = read(STORED / f"replayed/{name}.json")
    logs, views, state = {role: [] for role in ROLES}, {}, {}
    for number, (step, (text, crawl)) in enumerate(zip(steps, replay(crawl_file(name)), strict=True)):
        where = f"{name}, line {number} ({text}):"
        views, state = views_in(step, views), patched(state, step["state"])
        compare(state, state_of(crawl), f"{where} state", may_grow=False)
        compare(views, views_of(crawl), f"{where} view", may_grow=True)
        for role, added in entries_in(step).items():
            kept = step["keeps"][role] if "keeps" in step else len(logs[role])
            logs[role][kept:] = added
            compare(added, as_dicts(crawl.log(role)[kept:]), f"{where} new entries.{role}", may_grow=True)
    compare(logs, {role: as_dicts(crawl.log(role)) for role in ROLES}, f"{name}: log", may_grow=True)
