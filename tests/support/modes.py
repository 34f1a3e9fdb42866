"""One scene, set up in each way of playing: with a map or from a book, with sheets or on paper, and solo."""

from typing import NamedTuple

import pytest

from support.scripted import Scripted, Told
from tenfoot.formats.toml_writer import as_toml

NAMES = 'character = [{ name = "Bran" }, { name = "Ada" }, { name = "Cora" }, { name = "Dov" }]'
_DOOR_WORDS = ("stuck", "locked", "secret")


class Mode(NamedTuple):
    mapped: bool
    sheets: bool
    solo: bool = False


MODES = {
    "map": Mode(mapped=True, sheets=True),
    "book": Mode(mapped=False, sheets=True),
    "map-paper": Mode(mapped=True, sheets=False),
    "book-paper": Mode(mapped=False, sheets=False),
    "solo": Mode(mapped=True, sheets=True, solo=True),
}


def modes(**wanted):
    """Runs a test in each mode, or in those that have what is wanted, as in modes(sheets=True)."""
    fitting = {name: mode for name, mode in MODES.items() if wanted.items() <= mode._asdict().items()}
    return pytest.mark.parametrize("mode", fitting.values(), ids=fitting)


class Scene(Scripted):
    """The party stands in room 1, with a door north to room 2.

    Each part is given as a dungeon file's keys. From a book the referee says the same with "add" and "describe".
    `trap` and `chest` are in room 1, `beyond` is room 2, and `monsters` live there.
    """

    def __init__(self, rules, mode, *, door=None, here=None, beyond=None, trap=None, chest=None, monsters=None, **more):
        self.mode = mode
        door, here, beyond = {"feet": 10, **(door or {})}, dict(here or {}), dict(beyond or {})
        party = None if mode.sheets else NAMES
        if mode.mapped:
            here |= {"trap": [_trap(trap)]} if trap else {}
            here |= {"item": [{"name": "chest", "coins": 10, "trap": _trap(chest)}]} if chest else {}
            rooms = [{"id": "1", **here}, {"id": "2", **beyond, **({"occupants": monsters} if monsters else {})}]
            passages = [{"from": "1", "to": "2", "side": "north", **door}]
            dungeon = f'start = "1"\nroom = {as_toml(rooms)}\npassage = {as_toml(passages)}'
            super().__init__(rules, dungeon=dungeon, party=party, **more)
        else:
            super().__init__(rules, party=party, **more)
            for line in _from_the_book(door, here, beyond, trap, chest, monsters):
                self.do(line)
        if mode.solo:
            self.do("solo on")

    def play(self, *lines, answer="yes", **totals):
        """Play as this mode's table would, with one answer to all that is asked. Gives the log, secrets and all."""
        before, role = len(self.log()), "player" if self.mode.solo else "referee"
        for line in lines:
            self.do(line, role=role, **totals)
            while self.view.asking:
                self.do(answer, role=role, **totals)
        return Told(self.log()[before:])

    def harm(self, told):
        """The damage dealt to the party, whether it was applied or left to be marked on paper."""
        dealt = [
            entry.details for entry in told if entry.type == "harmed" or entry.details.get("code") == "harm_on_paper"
        ]
        return sum(one["amount"] for one in dealt if not one.get("foe"))


def _trap(keys):
    """In a file, a trap that has its own effect cannot be a stock one too."""
    named = {"name": keys["stock"], **keys}
    return {key: value for key, value in named.items() if key != "stock" or "effect" not in keys}


def _from_the_book(door, here, beyond, trap, chest, monsters):
    yield from (
        "name 1",
        "add room 2",
        f"add door north {' '.join(word for word in _DOOR_WORDS if door.get(word))} to 2",
    )
    yield from _described("door north", door, leaving=_DOOR_WORDS)
    yield from _described("room", here)
    yield from _described("room 2", beyond)
    if trap:
        yield f"add trap {trap['stock']}"
        yield from _described("trap", trap, leaving=["stock"])
    if chest:
        yield from (f"add trap {chest['stock']} on chest", "describe thing chest coins=10")
    if monsters:
        yield f"add monster {monsters['number']} {monsters['monster']} in 2"
        yield from _described("monsters 2", monsters, leaving=["monster", "number"])


def _described(part, keys, leaving=(), prefix=""):
    for key, value in keys.items():
        if isinstance(value, dict):
            yield from _described(part, value, prefix=f"{key}.")
        elif key not in leaving:
            yield f"describe {part} {prefix}{key}={as_toml(value) if isinstance(value, list) else value}"
