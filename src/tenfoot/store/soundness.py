"""Checks a crawl's or a dungeon's file from end to end, as it lies on the disk."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tenfoot.store.checksums import sound
from tenfoot.store.connections import as_it_lies

StoredRow = tuple[int, int]
"""Its number and its checksum."""


class LogTables(NamedTuple):
    """Where a kind of file keeps its history."""

    steps: str
    """What was done, numbered with no gap up to the tip."""
    states: str
    """How things stood after some of the steps."""


class StoredHistory(NamedTuple):
    head: int
    revision: int
    steps: set[StoredRow]
    states: set[StoredRow]


def history_if_sound(path: Path, tables: LogTables) -> StoredHistory | None:
    """None unless its pages fit together, every checksum is right, and its steps are just those that it counts."""
    try:
        with closing(as_it_lies(path)) as db:
            db.execute("PRAGMA writable_schema = OFF")
            if not _is_intact(db, path.stat().st_size):
                return None
            ((head, tip, revision),) = db.execute("SELECT head, tip, revision FROM position")
            steps, states = (set(db.execute(f"SELECT number, crc FROM {table}")) for table in tables)
    except (sqlite3.DatabaseError, ValueError):
        return None
    numbers = {number for number, _ in steps} | {0}
    if (len(numbers) - 1, max(numbers)) != (tip, tip) or head not in numbers:
        return None
    return StoredHistory(head, revision, steps, states) if all(number <= tip for number, _ in states) else None


def _is_intact(db: sqlite3.Connection, size: int) -> bool:
    ((pages, page_size),) = db.execute("SELECT * FROM pragma_page_count, pragma_page_size")
    if size != pages * page_size or db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        return False
    sealed = """SELECT replace(held.name, '"', '""') FROM sqlite_master AS held, pragma_table_info(held.name) AS part
        WHERE held.type = 'table' AND part.name = 'crc'"""
    tables = db.execute(sealed).fetchall()
    return all(sound(*row) for (table,) in tables for row in db.execute(f'SELECT body, crc FROM "{table}"'))
