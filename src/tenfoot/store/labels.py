"""A label is one value in a table of its own, apart from a crawl's lines. Older releases pass over its table."""

import sqlite3

from tenfoot.store.checksums import sealed, sound
from tenfoot.store.opening import has_table


def read_label(db: sqlite3.Connection, table: str) -> bytes:
    """Empty if there is none. A damaged one is passed over, so that play goes on."""
    rows = db.execute(f"SELECT body, crc FROM {table}").fetchall() if has_table(db, table) else []
    return next((body for body, crc in rows if sound(body, crc)), b"")


def write_label(db: sqlite3.Connection, table: str, body: bytes) -> None:
    db.execute(f"CREATE TABLE IF NOT EXISTS {table} (body BLOB NOT NULL, crc INTEGER NOT NULL)")
    db.execute(f"DELETE FROM {table}")
    db.execute(f"INSERT INTO {table} VALUES (?, ?)", sealed(body))
