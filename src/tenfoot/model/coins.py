"""Coins weigh by their number and are worth what their metal is. A coin of no stated metal counts as gold."""

from collections.abc import Mapping
from typing import Literal

from tenfoot.words import count, listing

Metal = Literal["cp", "sp", "ep", "gp", "pp"]
COPPERS: dict[Metal, int] = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}


def cheapest(coins: int, metals: Mapping[Metal, int], among: int) -> dict[Metal, int]:
    """The metals of the cheapest `coins` in a heap of `among`."""
    if not metals:
        return {}
    chosen, unnamed = {}, max(among - sum(metals.values()), 0)
    for metal in COPPERS:
        coins -= min(coins, unnamed) if metal == "gp" else 0
        if part := min(coins, metals.get(metal, 0)):
            chosen[metal] = part
            coins -= part
    return chosen


def worth(coins: int, metals: Mapping[Metal, int]) -> int:
    """In whole gold pieces, for so many coins of which `metals` names some."""
    named = cheapest(coins, metals, coins)
    return coins - sum(named.values()) + sum(COPPERS[metal] * n for metal, n in named.items()) // COPPERS["gp"]


def told(coins: int, metals: Mapping[Metal, int]) -> list[str]:
    """Each kind in words, as "600 sp" and "20 coins"."""
    named = cheapest(coins, metals, coins)
    kinds = [f"{number:,} {metal}" for metal, number in named.items()]
    unnamed = coins - sum(named.values())
    return [*kinds, count(unnamed, "coin")] if unnamed else kinds


def in_words(coins: int, metals: Mapping[Metal, int]) -> str:
    return listing(told(coins, metals)) or count(0, "coin")
