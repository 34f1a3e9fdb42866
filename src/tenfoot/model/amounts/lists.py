"""Lists of gear and of skills, as a sheet has them."""

import re
from collections import Counter
from collections.abc import Iterator

from tenfoot.errors import Refused
from tenfoot.model.amounts.gear import amount_of, sure_amount_of
from tenfoot.model.amounts.money import MONEY, item_from, sure_item_from
from tenfoot.model.amounts.numbers import DIGITS, WHOLE, split_at, whole_number
from tenfoot.model.dungeon import Item
from tenfoot.model.party import SUPPLIES, gear_name

MAX_ENTRIES = 500
PLAIN_COIN = "coin"
"""The name in a list of gear for coins of no stated metal. The others go by their metal, as "sp"."""

QUOTED = r'"(?:[^"]|"")*+"'
_ENTRY = re.compile(rf"(?:{QUOTED}|\([^()]*+\)|(?<=[0-9]),(?=[0-9]{{3}}(?![0-9]))|[^,;\n])+")
_AND = rf"(?i) and (?=(?:an?|{WHOLE}) )"
_NUMBER = rf"(?P<sign>[+-]?)(?P<number>{DIGITS})"
_IN_QUOTES = re.compile(rf"(?P<name>{QUOTED})(?: x?{_NUMBER})?")
_RANKED = (
    _IN_QUOTES,
    re.compile(rf"(?is)(?P<name>.+?)(?: [x×] ?|×| ?[:=] ?| ?\(| ){_NUMBER}\)?"),
    re.compile(rf"(?is){_NUMBER}(?: ?[x×])? (?P<name>.+)"),
)
_LONGEST_READ = 300
"""A longer entry is prose, and is only a name."""


def gear_in(text: str) -> dict[str, int]:
    """Read "3 torches, sword +1; 200 gp and a gem (100 gp)". Treasure is named with its worth, as "gem worth 100"."""
    gear: Counter[str] = Counter()
    for entry in entries_in(text):
        if found := _IN_QUOTES.fullmatch(entry):
            gear[gear_name(unquoted(found["name"]))] += _signed(found)
        elif len(entry) > _LONGEST_READ:
            gear[gear_name(entry)] += 1
        else:
            for part in split_at(_AND, entry):
                gear.update(_belongings(part))
    return dict(gear)


def coins_in(name: str) -> dict[str, int]:
    """The coins that a name such as "200 gp 300 sp" stands for, by their names in a list of gear."""
    return _by_metal(item_from(name)) if re.fullmatch(MONEY, name) else {}


def ranks_in(text: str) -> dict[str, int]:
    """Read "locks 2, climb: 1; 3 strength". A name with no number has a rank of 1."""
    ranks: Counter[str] = Counter()
    for entry in entries_in(text):
        found = next(filter(None, (shape.fullmatch(entry) for shape in _RANKED)), None)
        ranks[unquoted(found["name"] if found else entry).lower()] += _signed(found) if found else 1
    return dict(ranks)


def entries_in(text: str) -> Iterator[str]:
    """The entries of a list, which commas, semicolons or line ends part."""
    for count, entry in enumerate(filter(None, map(str.strip, _ENTRY.findall(text))), start=1):
        if count > MAX_ENTRIES:
            raise Refused(f"this list has more than {MAX_ENTRIES} entries. Remove some.", code="out_of_range")
        if len(entry) > 5000:
            raise Refused(
                "an entry in this list is too long. Put a comma between each and the next.", code="out_of_range"
            )
        yield entry


def quoted(text: str) -> str:
    """Text that a list will take as a name, whatever it holds."""
    return '"' + text.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text


def _by_metal(heap: Item) -> dict[str, int]:
    coins = {PLAIN_COIN: heap.coins - sum(heap.metals.values())} | {str(metal): n for metal, n in heap.metals.items()}
    return {kind: number for kind, number in coins.items() if number}


def _signed(found: re.Match[str]) -> int:
    return whole_number(found["number"] or "1") * (-1 if found["sign"] == "-" else 1)


def _belongings(words: str) -> dict[str, int]:
    if coins := coins_in(words):
        return coins
    if re.fullmatch(r"[+-][0-9] .*", words):  # A list never takes away, so this is a "-1 sword".
        return {gear_name(words): 1}
    if re.search(r"(?i)\((?!worth)[^()]*coins\)", words):  # What it weighs or can hold.
        number, gear = amount_of(words)
        return {gear: number}
    copies = re.fullmatch(rf"(?i)(.+) [x×] ?({DIGITS})", words)
    item = sure_item_from(copies[1] if copies else words)
    times = whole_number(copies[2]) if copies else 1
    if item.coins and not item.loose:  # As a purse with its coins is.
        return {gear_name(item.name): times} | {kind: number * times for kind, number in _by_metal(item).items()}
    # A price beside gear that the rules use is what it cost.
    if item.value and amount_of(item.name)[1] not in (*SUPPLIES, "tools"):
        return {f"{item.name.lower()} worth {item.value}{' (bulky)' if item.bulky else ''}": times}
    number, gear = sure_amount_of(item.name if item.value else words)
    return {gear: number}
