"""Reads the monsters and the treasure in donjon's key."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.formats.donjon.export import DIVIDER, MAX_LEVEL
from tenfoot.formats.donjon.traps import MAX_READ, trap_in
from tenfoot.formats.dungeon_json import text_of
from tenfoot.model.coins import COPPERS, Metal
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.monsters import Monster
from tenfoot.words import listing

_GROUP = re.compile(r"(?:([1-9][0-9]{0,2}) x )?(.*?)(?: \(([^()]*)\).*| and [0-9].*|[,;:].*)?")
_NEXT_KIND = re.compile(r"(?:,? and|,) (?=[1-9][0-9]{0,2} x )(?![^()]*\))|(?<=\))(?:,? and|,) (?=[A-Z])")
_NAMES = {"npc": "adventurer", "henchmen": "hireling"}
_CLASSED = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)[ -]level (\w+) (.+)")
_HIT_DICE = re.compile(r"\b(?:hd|hit dice):? ([0-9]{1,2})|\b([0-9]{1,2})(?:[+-][0-9])? (?:hd|hit dice)\b")
_CHALLENGE = re.compile(r"\bcr ([0-9]{1,2})")

_METALS: dict[str, Metal] = {metal: metal for metal in COPPERS}
_AMOUNT = r"([0-9][0-9,]{0,11}) ([csegp]p)\b"
_ENTRY = re.compile(r"(?:\([^()]*\)|,(?=[0-9]{3})|[^,;])+")
_UNSEEN = re.compile(r"(?i)\b(?:hidden|invisible|concealed|secret)\b")
_STATES = re.compile(rf"{_UNSEEN.pattern}|\b(?:trapped|locked|unlocked|stuck|and)\b|\([^()]*\)")
_POWERS = re.compile(r"(?i)\s*(?:\bof\b.*|[+-][0-9].*|\bcursed\b)")


class StockedMonsters(NamedTuple):
    name: str
    number: str
    monster: Monster


class _Treasure(NamedTuple):
    metals: dict[Metal, int]
    value: int
    """The stated worth of its other things, in gold pieces."""
    things: list[str]
    """Those things, as they look."""

    @property
    def coins(self) -> int:
        return sum(self.metals.values())


def monsters_in(*lines: str) -> list[StockedMonsters]:
    """Each kind of monster, with the most dangerous first. A later line names more only if it starts with a count."""
    named = [lines[0], *(line for line in lines[1:] if re.match("[1-9][0-9]{0,2} x ", line))]
    groups = map(_group, _NEXT_KIND.split(", ".join(named)[:MAX_READ]))
    return sorted(groups, key=lambda group: -(group.monster.level or group.monster.challenge))


def _group(words: str) -> StockedMonsters:
    parts = _GROUP.fullmatch(words.lower())
    assert parts, "Every part of the pattern may be empty"
    name, level = _NAMES.get(parts[2], parts[2]), 0
    if classed := _CLASSED.fullmatch(name):
        name, level = f"{classed[3]} {classed[2]}", int(classed[1])
    elif dice := _HIT_DICE.search(words.lower()):
        level = max(int(dice[1] or dice[2]), 1)
    rating = _CHALLENGE.search(parts[3] or "")
    # A rating of 0 would mean that there is none, so the feeblest count as 1.
    challenge = max(int(rating[1]), 1) if rating else 0
    monster = Monster(level=min(level, MAX_LEVEL), challenge=min(challenge, MAX_LEVEL))
    return StockedMonsters(text_of(name, 80) or "monster", parts[1] or "1", monster)


def possessions(lines: tuple[str, ...]) -> Iterator[Item]:
    """What a room's monsters own."""
    owned = _treasure("; ".join(line.partition(":")[2] for line in lines if line.lower().startswith("treasure:")))
    if owned.coins:
        yield Item(LOOSE_COINS, coins=owned.coins, metals=owned.metals)
    if owned.things:
        yield Item("valuables", text=_contents(owned), value=owned.value)


def chest_in(lines: tuple[str, ...]) -> Item:
    """Treasure in a container: the container and any trap, a divider, and what is in it."""
    cut = lines.index(DIVIDER) if DIVIDER in lines else 0
    container, *traps = lines[:cut] or ["Hidden cache"]
    inside = _treasure("; ".join(line for line in lines[cut:] if line != DIVIDER))
    return Item(
        text_of(" ".join(_STATES.sub("", container[:MAX_READ]).lower().split()), 80) or "cache",
        text=_contents(inside),
        hidden=bool(_UNSEEN.search(container)),
        coins=inside.coins,
        metals=inside.metals,
        value=inside.value,
        trap=trap_in(traps[0]) if traps else None,
    )


def _treasure(text: str) -> _Treasure:
    metals: dict[Metal, int] = {}
    value, things = 0, []
    for entry in (found.strip()[:MAX_READ] for found in _ENTRY.findall(text)):
        worth = re.search(_AMOUNT, entry)
        number, metal = (int(worth[1].replace(",", "")), _METALS[worth[2]]) if worth else (0, _METALS["gp"])
        if worth and worth[0] == entry:
            metals[metal] = min(metals.get(metal, 0) + number, MAX_FIGURE // len(COPPERS))
        elif entry and not re.match("(?i)hoard total|none$", entry):
            several = re.match("([0-9]{1,4}) x ", entry)
            value += number * COPPERS[metal] * (int(several[1]) if several else 1)
            things.append(_as_it_looks(entry))
    return _Treasure(metals, _gold(value), list(filter(None, things)))


def _as_it_looks(entry: str) -> str:
    """A treasure's name without its powers, which the party must find out. Donjon gives magic a capital letter."""
    name = entry.partition("(")[0].strip()
    magical = re.match("(?:[0-9]+ x )?(?:[A-Z]|[+-][0-9] )", name)
    return _POWERS.sub("", re.sub("^[+-][0-9] ", "", name)).strip().lower() if magical else name


def _contents(treasure: _Treasure) -> str:
    return text_of(f"They find: {listing(treasure.things)}.") if treasure.things else ""


def _gold(copper: int) -> int:
    """Copper pieces as gold, rounded up."""
    return min(-(-copper // COPPERS["gp"]), MAX_FIGURE)
