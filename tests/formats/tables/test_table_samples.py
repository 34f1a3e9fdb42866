"""Real files, each held to what it says."""

import json
import re
from functools import cache

import pytest
from support import SHARED, needs_shared

from tenfoot import BadFile
from tenfoot.formats.tables import choose, read_all

pytestmark = needs_shared
FOLDER = SHARED / "samples/tables"


@cache
def readings(name):
    return read_all(FOLDER / name)


def table(name, choice=""):
    return choose(name, readings(name), choice).table


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("md-2d6.md", "2d6 " * 5),
        ("md-d66.md", "d6 " * 4 + "d20 " * 4 + "d66 " * 3 + "2d6 d6 " * 4),
        ("md-dungeon-seeds.md", "d20 " * 10 + "d6 " + "d20 " * 8),
        ("md-obsidian-lists.md", "d20 " * 21 + "d12 d10"),
        ("md-side-by-side.md", "d6 d100 d100 d20 d6 d6 d20 d100 d100"),
        ("fvtt-ose-encounters.db", "1d20 " * 4 + "1d6 1d20 1d6 1d6 1d8 1d8 1d20"),
    ],
)
def test_a_file_gives_its_tables_and_nothing_else(name, dice):
    assert [each.table.dice for each in readings(name)] == dice.split()
    assert not [note for each in readings(name) for note in each.notes if re.search("gap|overlap|left out", note)]
    assert readings(name)[0].unread == ()


@pytest.mark.parametrize(
    ("name", "choice", "rows", "span", "start"),
    [
        ("csv-pipes.csv", "", 6, (5, 6), "Baskets: Basket"),
        ("txt-bare.txt", "", 6, (1, 1), "Backpacks"),
        ("txt-ranges.txt", "", 13, (95, 100), "In a place"),
        ("txt-overlap.txt", "", 10, (56, 70), "A lair"),
        ("fvtt-minimal-v13.json", "", 6, (9, 10), "Books: A book"),
        ("fvtt-strings.json", "", 6, (6, 6), "Rope"),
        ("fvtt-v06.json", "", 6, (5, 5), "Truck"),
        ("fvtt-v10.json", "", 6, (4, 4), "A kitchen"),
        ("fvtt-v11.json", "", 1, (1, 2), "Dire Wolf (1d3); Giant Frog (2); In a"),
        ("fvtt-ose-encounters.db", "alignment", 3, (3, 4), "Neutral"),
        ("md-2d6.md", "WINTER", 5, (3, 5), "Sleet"),
        ("md-2d6.md", "reactions", 5, (12, 12), "Helpful. How"),
        ("md-d66.md", "problem", 36, (21, 21), "Want to retrieve lost"),
        ("md-d66.md", "summer: weather", 5, (3, 5), "Very hot"),
        ("md-dungeon-seeds.md", "die drop", 4, (2, 3), "Lore"),
        ("md-side-by-side.md", "adjectives", 100, (51, 51), "Furious"),
        ("md-side-by-side.md", "forest names: nouns", 100, (100, 100), "Zephyr"),
        ("md-obsidian-lists.md", "monster list 3", 20, (3, 3), "Ghoul"),
        ("md-obsidian-lists.md", "dungeon level 4", 6, (11, 16), "Monster List 3"),
    ],
)
def test_a_row_stands_where_the_file_has_it(name, choice, rows, span, start):
    read = table(name, choice)
    row = read.row(span[0])
    assert (len(read.rows), (row.min, row.max), row.text[: len(start)]) == (rows, span, start)


@pytest.mark.parametrize("name", ["md-2d6.md", "md-d66.md", "md-dungeon-seeds.md", "md-side-by-side.md"])
def test_every_cell_beside_a_roll_is_a_row_for_that_roll(name):
    printed = []
    for line in (FOLDER / name).read_text(encoding="utf-8").splitlines():
        roll = None
        for cell in (cell.replace("**", "").strip() for cell in line.split("|")[1:-1]):
            if re.fullmatch(r"\d+(-\d+)?", cell):
                roll = cell.split("-")
            elif roll:
                printed.append((int(roll[0]), int(roll[-1]), cell))
    assert sorted((r.min, r.max, r.text) for each in readings(name) for r in each.table.rows) == sorted(printed)


def test_every_wanderer_of_the_pack_has_its_number_and_no_other_row_has_one():
    lines = (FOLDER / "fvtt-ose-encounters.db").read_text(encoding="utf-8").splitlines()
    for line, reading in zip(lines, readings("fvtt-ose-encounters.db"), strict=True):
        for result, row in zip(json.loads(line)["results"], reading.table.rows, strict=True):
            if "Encounters" in reading.table.name:
                assert row.number == result["text"].split()[-1].strip("[]{}()")
                assert row.monster.lower().split()[-1] in result["text"].lower()
            else:
                assert not row.monster


def test_each_dungeon_level_calls_the_monster_lists():
    for reading in readings("md-obsidian-lists.md")[:13]:
        assert all(reading.calls[row.table.lower()].name.startswith(f"{row.text} (") for row in reading.table.rows)


def test_the_overlap_is_reported_with_its_line():
    assert readings("txt-overlap.txt")[0].notes == (
        "Line 8: 55-70 overlaps the row of line 7 at 55. The earlier row keeps it.",
    )


def test_a_split_pack_is_refused_with_the_reason():
    with pytest.raises(BadFile, match=r"fvtt-ids-only\.json.*split pack.*only ids"):
        readings("fvtt-ids-only.json")
