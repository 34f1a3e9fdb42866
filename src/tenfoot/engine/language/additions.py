"""Reads the lines with which the referee adds to the party or the dungeon."""

import re
from typing import Any

from tenfoot.engine.language.newcomers import enlist
from tenfoot.engine.language.phrases import match, some
from tenfoot.engine.language.quantities import listed, occupants
from tenfoot.errors import Refused
from tenfoot.model import orders
from tenfoot.model.orders import Order
from tenfoot.procedures.doors.exits import SIDES
from tenfoot.procedures.movement.routes import number_and_name


def add(words: str) -> Order:
    what, _, rest = some(words).partition(" ")
    if read := _THINGS.get(what.lower()):
        return read(rest)
    if what.lower() == "party":
        return orders.AddParty(some(rest).strip("\"'"))
    if what.lower() == "bestiary":
        return orders.AddBestiary(some(rest).strip("\"'"))
    if what.lower() in ("character", "hireling", "henchman"):
        return enlist(rest, hireling=what.lower() != "character")
    if not what[0].isupper():
        raise Refused(
            'Say "add character", hireling, room, door, trap, treasure or monster. For gear, coins and timers, '
            "say give, take or timer.",
            code="not_understood",
        )
    return enlist(words)


def name_room(words: str) -> Order:
    return orders.NameRoom(*number_and_name(some(words)))


def describe(words: str) -> Order:
    """Read "door east material=iron"."""
    found = match(r"(room|door|trap|thing|monsters?)(?: ([^=]+?))??:? ([\w.-]+) ?= ?(.*)", words)
    part: Any = "monsters" if found[1].lower() == "monster" else found[1].lower()
    return orders.Describe(part, found[3], found[4].strip('"'), (found[2] or "").removeprefix("in "))


def _room(words: str) -> Order:
    """Read "7 north Guard room": a number, a side and a name, each of which may be left out."""
    parts = words.split()
    number = parts.pop(0) if parts and parts[0][0].isdigit() else ""
    side = next((part for part in (*parts[:1], *parts[-1:]) if part.lower() in SIDES), "")
    return orders.AddRoom(number, " ".join(part for part in parts if part != side), SIDES.get(side.lower(), ""))


def _door(words: str) -> Order:
    """Read "north locked secret to 7"."""
    words, _, beyond = f" {words}".partition(" to ")
    door = [word for word in words.split() if word.lower() != "secret"]
    return orders.AddDoor(" ".join(door), secret=door != words.split(), to=beyond)


def _trap(words: str) -> Order:
    """Read "blade as altar on chest": a stock trap, a name for it, and what it is set on."""
    words, _, guarded = words.partition(" on ")
    stock, _, name = words.partition(" as ")
    return orders.AddTrap(stock, name.strip(), listed(guarded) if guarded else None)


def _treasure(words: str) -> Order:
    name = re.sub(r"(?i)^hidden\s+|\s+hidden$", "", words)
    if not name:
        raise Refused('Say what it is, as in "add treasure 300 coins hidden".', code="not_understood")
    return orders.AddTreasure(listed(name), hidden=name != words)


_THINGS = {"room": _room, "door": _door, "trap": _trap, "treasure": _treasure, "monster": occupants}
