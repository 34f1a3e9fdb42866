"""Sums and prices as people write them: "50", "3 gp 5 sp", "1 gp for 6"."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tenfoot.errors import Refused
from tenfoot.model.amounts.money import item_from
from tenfoot.model.coins import USUAL_PLATINUM, CoinKind, by_kind, in_coppers

MOST_COPPERS = 10**12


class Price(NamedTuple):
    coppers: int
    number: int = 1
    """How many that buys."""


def money_in(words: str) -> Counter[CoinKind] | None:
    """None if the words are anything but coins."""
    heap = item_from(words)
    coins = by_kind(heap.coins, heap.metals)
    return coins if heap.loose and in_coppers(coins, USUAL_PLATINUM) <= MOST_COPPERS else None


def sure_money_in(words: str) -> Counter[CoinKind]:
    if (coins := money_in(words)) is None:
        raise Refused(f'"{words}" is not a sum of money. Write it like 50 gp, or 3 gp 5 sp.', code="not_understood")
    return coins


@lru_cache(maxsize=1024)
def price_in(words: str, platinum: int = USUAL_PLATINUM) -> Price | None:
    parts = re.fullmatch(r"(?i)(.{1,60}?)(?: for ([1-9][0-9]{0,5}))?", words.strip())
    coins = money_in(parts[1]) if parts else None
    return Price(in_coppers(coins, platinum), int(parts[2] or 1)) if parts and coins is not None else None
