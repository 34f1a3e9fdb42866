"""Damages a played crawl at random, recovers it, and compares that with what the damage had left.

The reckoning shares nothing with recovery. SQLite's `dbstat` says where each row lay in the sound file, and a row is
left if none of those bytes has changed.
"""

import random
import shutil
import sqlite3
import struct
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image

from support.pictured import stored
from support.players import EVENING, attempt, choose_line
from tenfoot import BadFile, Crawl, recover_crawl
from tenfoot.crawl import pictures_of
from tenfoot.engine.history import replay
from tenfoot.store.copies import Copies
from tenfoot.store.crawl_file import CrawlFile, record_from

PAGE = 4096
NAME = "The Tuesday table"


def has_dbstat():
    with closing(sqlite3.connect(":memory:")) as db, suppress(sqlite3.Error):
        return db.execute("SELECT * FROM dbstat") is not None
    return False


@contextmanager
def leaving_deleted_rows():
    """As SQLite does on Windows, for a release that does not ask it to wipe them. No line waits for the disk."""
    pragmas = "PRAGMA secure_delete = OFF; PRAGMA synchronous = OFF;"
    with patch("tenfoot.store.opening.make_durable", lambda db: db.executescript(pragmas)):
        yield


class PlayedCrawl:
    """Random play with long undos, whose lines stay in the file's free pages. It is copied twice on the way."""

    def __init__(self, folder, seed, length, rules="old-school", *, timed=True):
        folder.mkdir()
        self.path, self.data = folder / "night.tenfoot", folder / "data"
        rng = random.Random(seed)
        self.picture = stored(Image.frombytes("L", (100, 100), rng.randbytes(10_000)))
        options = {"dungeon": "sample", "seed": seed, "path": self.path, "data": folder / "unused"}
        with leaving_deleted_rows(), Crawl.new(rules, **options) as crawl:
            pictures_of(crawl).add_picture(self.picture)
            pictures_of(crawl).set_display_name(NAME)
            for number in range(length):
                view = crawl.view()
                line = "undo 3" if view.over else choose_line(rng, view, referee=True)
                if number in (length // 2, length * 7 // 10, length - 4):
                    line = f"undo {length // 12}"
                attempt(crawl, line, now=EVENING + timedelta(seconds=20 * number) if timed else None)
                if number in (length // 3, length * 7 // 10 - 2):
                    Copies(self.data).keep(self.path)
        self.whole = self.path.read_bytes()
        self.sound = shutil.copy(self.path, folder / "sound.tenfoot")
        self.copies = [copy.path for copy in Copies(self.data).of(self.path)]
        self.lines = lines_of(self.sound)
        self.places = places_of_rows(self.sound)

    def is_left(self, table, index, damaged):
        return all(damaged[place] == self.whole[place] for place in self.places[table][index])


def lines_of(path):
    with closing(sqlite3.connect(path)) as db:
        return [body for (body,) in db.execute("SELECT body FROM lines ORDER BY number")]


def places_of_rows(path):
    """For each table, and each of its rows in order, the slices of the file that hold it."""
    whole, places, cells = path.read_bytes(), defaultdict(list), {}
    with closing(sqlite3.connect(path)) as db:
        pages = db.execute("SELECT name, path, pageno, pagetype, ncell, payload FROM dbstat WHERE pageno > 1")
        for table, way, number, kind, count, payload in pages:
            start = (number - 1) * PAGE
            if kind == "leaf":
                offsets = struct.unpack_from(f">{count}H", whole, start + 8)
                for index, offset in enumerate(offsets):
                    end = min((other for other in offsets if other > offset), default=PAGE)
                    places[table].append(row := [slice(start + offset, start + end)])
                    cells[table, f"{way}{index:03x}"] = row
            elif kind == "overflow":
                cells[table, way.partition("+")[0]].append(slice(start, start + 4 + payload))
    return places


def _overwritten(whole, rng, size, fill, starts=None):
    damaged = bytearray(whole)
    for start in starts or rng.sample(range(0, len(whole), size), rng.randint(1, 4)):
        damaged[start : start + size] = fill(size)
    return bytes(damaged)


def _flipped(whole, rng):
    damaged = bytearray(whole)
    for _ in range(rng.choice((1, 3, 20))):
        damaged[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
    return bytes(damaged)


def _first_pages(whole, rng):
    """They have the schema, the setup, the position and the tables' roots."""
    starts = rng.sample(range(0, 5 * PAGE, PAGE), rng.randint(1, 3))
    return _overwritten(whole, rng, PAGE, rng.choice((bytes, rng.randbytes)), starts)


DAMAGES = {
    "cut": lambda whole, rng: whole[: rng.randrange(len(whole))],
    "zeroed pages": lambda whole, rng: _overwritten(whole, rng, PAGE, bytes),
    "garbled pages": lambda whole, rng: _overwritten(whole, rng, PAGE, rng.randbytes),
    "zeroed sectors": lambda whole, rng: _overwritten(whole, rng, 512, bytes),
    "flipped bits": _flipped,
    "header": lambda whole, rng: _overwritten(whole, rng, rng.choice((16, 100, 512)), rng.randbytes, [0]),
    "first pages": _first_pages,
}
DAMAGES["two at once"] = lambda whole, rng: rng.choice(list(DAMAGES.values())[:4])(_first_pages(whole, rng), rng)


class Outcome(NamedTuple):
    held: dict[str, bool]
    """Each promise, and whether it was kept."""
    left: int
    """How many lines were still on disk or in a copy."""
    in_crawl: int


def recovered(played, damaged, folder, *, with_copies):
    folder.mkdir()
    played.path.write_bytes(damaged)
    copies = [lines_of(copy) for copy in played.copies] if with_copies else []
    on_disk = {number for number in range(len(played.lines)) if played.is_left("lines", number, damaged)}
    left = on_disk | {number for lines in copies for number in _shared(lines, played.lines)}
    has_setup, has_name, has_picture = (
        with_copies or played.is_left(table, 0, damaged) for table in ("setup", "display_name", "pictures")
    )
    try:
        done = recover_crawl(played.path, to=folder / "new.tenfoot", data=played.data if with_copies else folder)
    except BadFile:
        return Outcome({"it is refused only if nothing is left": not (left or has_picture)}, len(left), 0)
    records = [record_from(body) for body in lines_of(done.crawl)] if done.crawl else []
    kept = {number: record for number, record in enumerate(records) if record.text or not record.told_only}
    text = done.text.read_text() if done.text else ""
    certain = on_disk | {number for lines in copies for number in _not_in_doubt(lines, played.lines, on_disk)}
    unbroken = min(set(range(len(played.lines) + 1)) - certain)
    lost = {number for first, last in done.lost for number in range(first, last + 1)}
    held = {
        "the original is untouched": played.path.read_bytes() == damaged,
        "every line that was left is in the crawl or the text": all(
            _is_same(kept.get(number), played.lines[number]) or _is_in_text(number, played.lines[number], text)
            for number in left
        ),
        "no line that was left is said to be lost": not lost & left,
        "every line that is lost is owned up to": all(
            number in kept or number in lost or f"Line {number}, " in text or "Where play stopped" in str(done.report)
            for number in range(len(played.lines))
        ),
    }
    if has_setup:
        held["the crawl has every line up to the first that was destroyed"] = len(kept) >= unbroken
    if done.crawl:
        held |= _checks_of_crawl(played, done.crawl, kept, with_copies, has_name, has_picture)
    elif has_picture:
        held["the picture is kept"] = [path.read_bytes() for path in done.pictures] == [played.picture.data]
    return Outcome(held, len(left), len(kept))


def _shared(copy, played):
    return {number for number, (theirs, ours) in enumerate(zip(copy, played, strict=False)) if theirs == ours}


def _not_in_doubt(copy, played, on_disk):
    """Where a line on disk shows that play left the copy's way, nothing shows how soon after the last shared one."""
    shared = _shared(copy, played)
    has_parted = any(number < len(copy) for number in on_disk - shared)
    return {number for number in shared if not has_parted or number <= max(shared & on_disk, default=-1)}


def _checks_of_crawl(played, path, kept, with_copies, has_name, has_picture):
    def is_history_of(source):
        lines = lines_of(source)
        if not all(number < len(lines) and _is_same(record, lines[number]) for number, record in kept.items()):
            return False
        with closing(CrawlFile(source)) as old, old.transaction(write=False), new.transaction(write=False):
            return new.setup == old.setup and replay(new, new.head)[0] == replay(old, new.head)[0]

    with closing(CrawlFile(path)) as new:
        sources = [played.sound, *(played.copies if with_copies else ())]
        held = {"its lines and its state are those of one history that was played": any(map(is_history_of, sources))}
        if has_name:
            held["the name is kept"] = new.display_name() == f"{NAME} (recovered)"
        if has_picture:
            held["the picture is kept"] = getattr(new.picture(played.picture.name), "data", 0) == played.picture.data
    with Crawl.open(path, data=path.parent) as crawl:
        crawl.do("recap")
        crawl.do("note on we go")
        held["it can be read and played"] = crawl.log()[-1].text == "Note: on we go"
    return held


def _is_same(record, body):
    played = record_from(body)
    return record is not None and (record.text, record.events, record.now) == (played.text, played.events, played.now)


def _is_in_text(number, body, text):
    record = record_from(body)
    return f"Line {number}, turn {record.turn}: {record.text}" in text
