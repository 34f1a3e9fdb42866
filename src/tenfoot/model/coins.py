"""Coins weigh by their number and are worth what their metal is. A coin of no stated metal counts as gold."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from tenfoot.words import count, listing

Metal = Literal["cp", "sp", "ep", "gp", "pp"]
COPPERS: dict[Metal, int] = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}
GOLD = COPPERS["gp"]
USUAL_PLATINUM = COPPERS["pp"] // GOLD
"""A platinum piece in gold, where no rules are at hand to say."""

CoinKind = Literal["cp", "sp", "ep", "gp", "pp", "plain"]
"""A metal, or none stated."""
Coins = dict[CoinKind, int]
KINDS: Coins = {"cp": 1, "sp": 10, "ep": 50, "plain": GOLD, "gp": GOLD, "pp": 1000}
"""What each is worth in coppers, the cheapest first."""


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
    return coins - sum(named.values()) + sum(COPPERS[metal] * n for metal, n in named.items()) // GOLD


def told(coins: int, metals: Mapping[Metal, int]) -> list[str]:
    """Each kind in words, as "600 sp" and "20 coins"."""
    named = cheapest(coins, metals, coins)
    kinds = [f"{number:,} {metal}" for metal, number in named.items()]
    unnamed = coins - sum(named.values())
    return [*kinds, count(unnamed, "coin")] if unnamed else kinds


def in_words(coins: int, metals: Mapping[Metal, int]) -> str:
    return listing(told(coins, metals)) or count(0, "coin")


def by_kind(coins: int, metals: Mapping[Metal, int]) -> Counter[CoinKind]:
    """So many coins, of which `metals` names some."""
    if not metals:  # As in most games, and a Counter is slow to make.
        return Counter({"plain": coins} if coins > 0 else {})
    named = cheapest(coins, metals, coins)
    return +Counter[CoinKind]({"plain": coins - sum(named.values())}) + Counter(named)


def metals_of(coins: Mapping[CoinKind, int]) -> dict[Metal, int]:
    return {metal: coins[metal] for metal in COPPERS if coins.get(metal)}


def in_coppers(coins: Mapping[CoinKind, int], platinum: int) -> int:
    """`platinum` is what the game makes a platinum piece worth in gold."""
    return sum((platinum * GOLD if kind == "pp" else KINDS[kind]) * number for kind, number in coins.items())


def covering(coppers: int, held: Mapping[CoinKind, int], platinum: int) -> Counter[CoinKind]:
    """The coins to hand over for a sum, using up the cheap ones. They may be worth more, or be all and too few."""
    given, worths = Counter[CoinKind](), {kind: in_coppers({kind: 1}, platinum) for kind in KINDS}
    for kind, each in worths.items():
        given[kind] = min(held.get(kind, 0), max(0, -(-coppers // each)))
        coppers -= each * given[kind]
    for kind, each in reversed(worths.items()):  # A dear coin may have made some of the cheap ones needless.
        needless = min(given[kind], max(0, -coppers // each))
        given[kind] -= needless
        coppers += each * needless
    return +given


def by_metal(coins: Mapping[CoinKind, int], coin: str) -> list[str]:
    """Each kind in words. Coins of no stated metal go with the gold, which the game calls `coin`."""
    others: Coins = {kind: number for kind, number in coins.items() if kind not in ("plain", "gp")}
    gold = coins.get("plain", 0) + coins.get("gp", 0)
    rest = reversed(told(sum(others.values()), metals_of(others)))
    return [gold_in_words(gold, coin), *rest] if gold else list(rest)


def gold_in_words(gold: int, coin: str) -> str:
    """An older entry does not say what the game calls its `coin`."""
    return sum_in_words(gold * GOLD, coin) if coin else count(gold, "coin")


def sum_in_words(coppers: int, coin: str = "gp") -> str:
    """As "3 gp 5 sp". `coin` is what the game calls a gold piece's worth."""
    gold, small = divmod(coppers, GOLD)
    name = "penny" if (gold, coin) == (1, "pence") else coin
    parts = ((gold, name), (small // COPPERS["sp"], "sp"), (small % COPPERS["sp"], "cp"))
    return " ".join(f"{number:,} {name}" for number, name in parts if number) or f"0 {coin}"
