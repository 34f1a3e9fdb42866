"""Small dungeons for a campaign, which number their rooms alike."""

CRYPT = """
title = "The Vampire's Crypt"
start = "1"
table = "crypt"
[[room]]
id = "1"
[[room]]
id = "2"
occupants = { monster = "goblin", number = "3" }
lair = true
[[room]]
id = "3"
occupants = { monster = "orc", number = "1d100" }
item = [{ name = "idol", value = 50, prize = true }]
[[passage]]
from = "1"
to = "outside"
side = "south"
kind = "opening"
[[passage]]
id = "gate"
from = "1"
to = "2"
side = "north"
stuck = false
[[passage]]
from = "2"
to = "3"
side = "north"
kind = "opening"
[tables.crypt]
dice = "d2"
rows = [{ monster = "goblin", number = "2", lair = "2" }, { monster = "skeleton", number = "1d4" }]
"""
MINE = CRYPT.replace("The Vampire's Crypt", "The Mine").replace("skeleton", "kobold")


def dungeon_file(folder, text=MINE, name="mine.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def clear_the_crypt(table):
    """Beat the occupants of both rooms, and come out with the gate open."""
    table.do("go north", "end encounter won", "go north", "end encounter won", "leave")
    return table
