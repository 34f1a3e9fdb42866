"""Replaces a ruleset's price list with that of a file."""

from pathlib import Path

from msgspec.structs import replace

from tenfoot.model.amounts.prices import Price
from tenfoot.model.coins import sum_in_words
from tenfoot.model.party import SUPPLIES
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.words import count, harmless, listing, plural


def with_prices(rules: Ruleset, source: str) -> tuple[Ruleset, str, str]:
    """The new rules, with what the referee is told of them and what players are."""
    from tenfoot.formats.prices import read_prices

    prices, unread = read_prices(Path(source))
    town = replace(rules.town, prices={gear: _in_words(price, rules.town.coin) for gear, price in prices.items()})
    told = [f"The price list is now {harmless(Path(source).name)}, with {count(len(prices), 'price')}.", *unread]
    if lacking := [plural(gear) for gear in SUPPLIES if gear not in prices]:
        told.append(f"It has no price for {listing(lacking, 'or')}, so resupplying those is free.")
    return replace(rules, town=town), "\n".join(told), "The shop has new prices."


def _in_words(price: Price, coin: str) -> str:
    # A game may call its coin anything, and a price must read back.
    money = sum_in_words(price.coppers, "gp" if coin == "gp" else "coins")
    return money if price.number == 1 else f"{money} for {price.number}"
