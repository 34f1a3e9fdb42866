"""Measures how the time and memory to read a dungeon grow with its size. Name real exports to measure them too."""

import json
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import dungeon_in, read_dungeon

ACROSS = 20
SIZES = (200, 500, 1000, 2000)


def watabou(rooms: int) -> str:
    """Rows of rooms, each with a note, a door to the west and an archway to the north."""
    rects, doors, notes = [], [], []
    for number in range(rooms):
        x, y = 4 * (number % ACROSS), 4 * (number // ACROSS)
        rects.append({"x": x, "y": y, "w": 3, "h": 3})
        notes.append({"ref": str(number + 1), "pos": {"x": x + 1.5, "y": y + 1.5}, "text": "A chest holds a dagger."})
        doors += [{"x": x - 1, "y": y + 1, "dir": {"x": 1, "y": 0}, "type": 1 if x else 3}] * (x > 0 or y == 0)
        doors += [{"x": x + 1, "y": y - 1, "dir": {"x": 0, "y": 1}, "type": 2}] * (y > 0)
    rects += [{"x": door["x"], "y": door["y"], "w": 1, "h": 1} for door in doors]
    return json.dumps({"title": "Grid", "rects": rects, "doors": doors, "notes": notes})


def donjon(rooms: int) -> str:
    """Stocked rooms in the blocks of one lattice of corridors, which spans the level."""
    width, height = 6 * ACROSS + 1, 6 * (rooms // ACROSS) + 1
    cells = [[4 if x % 6 == 0 or y % 6 == 0 else 0 for x in range(width)] for y in range(height)]
    key: list[object] = [None]
    for number in range(rooms):
        x, y = 6 * (number % ACROSS) + 2, 6 * (number // ACROSS) + 2
        for row in cells[y : y + 3]:
            row[x : x + 3] = [2 | (number + 1) << 6] * 3
        cells[y - 1][x] = 4
        door = {"row": y - 1, "col": x, "desc": "Trapped and Stuck Stone Door", "trap": "Fire Trap (4d6 damage)"}
        detail = {
            "room_features": "A well lies in the corner, and a rope hangs from the ceiling",
            "monster": ["3 x Goblin (cr 1/4)", "--", "Treasure: 140 sp, a cup (25 gp)"],
        }
        key.append({"id": number + 1, "doors": {"north": [door]}, "contents": {"detail": detail}})
    # Donjon's own mask has room for only 1,023 ids.
    bits = {"room": 2, "corridor": 4, "room_id": 4095 << 6}
    return json.dumps({"cell_bit": bits, "cells": cells, "rooms": key, "settings": {"name": "Lattice"}})


def toml(rooms: int) -> str:
    return dungeon_toml(dungeon_in("lattice", donjon(rooms)))


def measure(path: Path) -> tuple[float, float]:
    """The least processor time of five readings, in seconds, and the peak memory of another, in MB."""
    timings = []
    for _ in range(5):
        began = time.process_time()
        read_dungeon(path)
        timings.append(time.process_time() - began)
    tracemalloc.start()
    read_dungeon(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(timings), peak / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for write in (toml, watabou, donjon):
            for size in SIZES:
                file = Path(scratch) / f"{write.__name__}-{size}"
                file.write_text(write(size), encoding="utf-8")
                seconds, memory = measure(file)
                each = f"{1e3 * seconds / size:.2f} ms and {1e3 * memory / size:.1f} kB a room"
                print(f"{write.__name__:<8} {size:>5,} rooms: {seconds:.3f} s, {memory:5.1f} MB ({each})")
    for real in map(Path, sys.argv[1:]):
        print("{}: {:.3f} s, {:.1f} MB".format(real.name, *measure(real)))
