"""Reads the words after a verb that takes so many of something: treasure, gear or monsters."""

import re

from tenfoot.dice.notation import parse
from tenfoot.engine.language.phrases import Misread, match, some
from tenfoot.errors import Refused
from tenfoot.model import orders
from tenfoot.model.amounts import amount_of, item_from
from tenfoot.model.orders import Order

_NUMBER = r"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]{1,3}"

_NEXT_THING = re.compile(r"(?:,? and|,) (?=[0-9]|an? |the |some )", re.IGNORECASE)

_NEXT_GROUP = re.compile(rf"(?:,? and|,| &) (?=(?:{_NUMBER}|an?) )", re.IGNORECASE)

_ARTICLE = re.compile(r"^(?:an?|the|some) ", re.IGNORECASE)


def take(words: str) -> Order:
    words = words.removeprefix("the ")
    if words.lower() in ("", "all", "everything"):
        return orders.Take()
    return orders.Take(words, tuple(listed(_ARTICLE.sub("", part)) for part in _NEXT_THING.split(words)))


def listed(words: str) -> orders.Listed:
    return orders.Listed(words, item_from(words))


def drop(words: str) -> Order:
    words = some(words).removeprefix("the ")
    if words.lower() in ("coins", "treasure"):
        return orders.DropCoins()
    if (heap := item_from(words)).loose:
        return orders.DropCoins(heap.coins, next(iter(heap.metals), None))
    number, gear = amount_of(words)
    return orders.Drop(words, gear, number)


def encounter(words: str) -> Order:
    """Read "3 goblins and 1 ogre level 4"."""
    groups = []
    for part in _NEXT_GROUP.split(words):
        found = match(rf"(?:({_NUMBER}) |an? )?(.*?)(?: level ([0-9]{{1,2}}))?", part)
        if found[2].isdigit():
            raise Misread
        if found[2]:
            groups.append(orders.CalledGroup(found[2], parse(found[1] or "1").text, int(found[3] or 0)))
    if len(groups) > orders.MAX_GROUPS:
        raise Refused(f"An encounter holds at most {orders.MAX_GROUPS} groups.", code="out_of_range")
    return orders.CallEncounter(tuple(groups))


def occupants(words: str) -> Order:
    parts = re.fullmatch(r"(?i)(?:([0-9]*d?[0-9]+(?:[+-][0-9]+)?)\s+)?(.+?)\s+in\s+(.+)", words)
    if not parts:
        raise Refused(
            'Name a room that exists, as in "add monster 2d4 goblins in 7". For here, say "encounter".',
            code="not_understood",
        )
    return orders.AddOccupants(parts[2], parse(parts[1] or "1").text, parts[3])
