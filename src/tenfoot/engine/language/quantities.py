"""Reads the words after a verb that takes so many of something: treasure, gear or monsters."""

import re

from msgspec.structs import replace

from tenfoot.engine.language.phrases import Misread, some
from tenfoot.errors import Refused
from tenfoot.model import orders
from tenfoot.model.amounts import sure_amount_of, sure_item_from
from tenfoot.model.amounts.counts import COUNT, monsters_of
from tenfoot.model.amounts.money import things_in
from tenfoot.model.amounts.numbers import split_at
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.orders import Order
from tenfoot.model.stat_blocks import find_block, find_blocks

_ARTICLE = re.compile(r"(?i)^(?:an?|the|some) ")
# A group starts with its count, or follows a plural or a count. So "Rat, Giant" is one.
_NEXT_GROUP = (
    rf"(?i)(?:,? and|,| &| plus|,? led by|(?<![0-9]) \+) (?=(?:{COUNT}[x×]?|an?|the) )"
    r"|(?<=[0-9)])(?:,? and|,| &) (?!level )|(?<=[^su]s)(?:,? and| &) "
)
_LEADER = r"(?i),? (?:led by|called|named) "
_FACTION = r"(?i),? (?:of )?(?:the )?faction "
_LEVEL = re.compile(r"(?i),? \(?(?:level|lvl) ([0-9]{1,2})\)?$")
_IN_LAIR = re.compile(r"(?i)(?:^|,? )(?:\(?(?:in (?:(?:their|its|his|her|the|a) )?lair|at home)\b\)?|\(lair\))")


def take(words: str) -> Order:
    words = words.removeprefix("the ")
    if words.lower() in ("", "all", "everything"):
        return orders.Take()
    sure_item_from(words)  # Some lists are doubtful only as a whole.
    return orders.Take(words, tuple(map(_taken, things_in(words))))


def _taken(words: str) -> orders.Listed:
    """A thing loses its article, unless that is its count, as in "a gold piece"."""
    return listed(words if sure_item_from(words).loose else _ARTICLE.sub("", words))


def listed(words: str) -> orders.Listed:
    return orders.Listed(words, sure_item_from(words))


def drop(words: str) -> Order:
    words = some(words).removeprefix("the ")
    if re.fullmatch("(?i)(?:all (?:the )?)?(?:coins|treasure|pence)", words):
        return orders.DropCoins()
    item = sure_item_from(words)
    if item.coins and not item.loose:
        raise Refused("Drop coins apart from other things.", code="not_understood")
    if item.loose:
        return orders.DropCoins(item.coins, tuple(item.metals.items()))
    number, gear = sure_amount_of(words)
    return orders.Drop(item.name, gear, number)


def carry(words: str) -> Order:
    number, gear = sure_amount_of(some(words))
    if number < 0:
        raise Misread
    return orders.Carry(gear, number)


def encounter(words: str) -> Order:
    """Read "3 goblins and 1 ogre level 4", with "in lair" if they are at home."""
    words, in_lair = _IN_LAIR.subn("", words)
    return orders.CallEncounter(groups_in(words), in_lair=bool(in_lair))


def groups_in(words: str) -> tuple[orders.CalledGroup, ...]:
    """A faction is said once, at the end, and is that of them all."""
    words, *faction = re.split(_FACTION, words.strip(), maxsplit=1)
    parts = _split(words) if words else []
    if len(parts) > MAX_GROUPS:
        raise Refused(f"An encounter holds at most {MAX_GROUPS} groups.", code="out_of_range")
    return tuple(replace(_group(part), faction="".join(faction)) for part in parts)


def _split(words: str) -> list[str]:
    """A stat block has commas and counts of its own, at which no group begins."""
    for block in find_blocks(words):
        words = words[: block.start] + words[block].replace(" ", "\0") + words[block.stop :]
    return [part.replace("\0", " ") for part in split_at(_NEXT_GROUP, words)]


def _group(words: str) -> orders.CalledGroup:
    """Read "4 orcs led by Grishnak level 2", which may end with a stat block."""
    block = find_block(words)
    stats, words = words[block], words[: block.start].rstrip(" (:,-–—") if block.stop else words
    level = _LEVEL.search(words)
    words, *leader = re.split(_LEADER, words[: level.start()] if level else words, maxsplit=1)
    if not words or re.fullmatch(COUNT, words):
        raise Misread
    number, monster = monsters_of(words)
    return orders.CalledGroup(monster, number, int(level[1]) if level else 0, leader="".join(leader), stats=stats)


def occupants(words: str) -> Order:
    parts = re.fullmatch(r"(?i)(.+?) in (.+)", words)
    if not parts:
        raise Refused(
            "Monsters are added to a room that exists.",
            code="not_understood",
            typing='Name it, as in "add monster 2d4 goblins in 7". For here, say "encounter".',
        )
    return occupants_of(parts[2], parts[1])


def occupants_of(room: str, words: str) -> Order:
    return orders.AddOccupants(groups_in(some(words)), room)
