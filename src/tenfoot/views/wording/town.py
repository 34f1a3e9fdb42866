"""The words for dealings in town."""

from typing import Any

from tenfoot.model.coins import in_words, metals_of, sum_in_words
from tenfoot.views.wording.templates import Wording, joined
from tenfoot.words import count, definite, listing


def _sum(f: Any, coppers: int) -> str:
    return sum_in_words(coppers, f.coin)


def _coins(f: Any) -> str:
    return in_words(sum(f.coins.values()), metals_of(f.coins))


def _grouped(pairs: list[list[Any]]) -> list[tuple[list[str], int]]:
    """Those who have the same number are named together."""
    numbers = dict.fromkeys(number for _, number in pairs)
    return [([who for who, theirs in pairs if theirs == number], number) for number in numbers]


def _sold(f: Any) -> str:
    things = listing(map(definite, f.things)) if f.number == 1 else count(f.number, f.things[0])
    return f"The party sells {things} for {_sum(f, f.coppers)}."


def _shared(f: Any) -> str:
    shares = [
        f"{_sum(f, coppers)}{' each' if names[1:] else ''} to {listing(names)}" for names, coppers in _grouped(f.shares)
    ]
    return joined(f"Shared out: {'; '.join(shares)}.", f.left and f"The party's purse keeps {_sum(f, f.left)}.")


def _resupplied(f: Any) -> str:
    return joined(
        f.coppers and f"The supplies cost {_sum(f, f.coppers)}.",
        f.on_credit and f"The money is {_sum(f, f.on_credit)} short, which the party will owe until its next haul.",
        f"Not charged for, having no price: {listing(f.unpriced)}." if f.unpriced else "",
    )


def _days_paid(f: Any) -> str:
    costs = (
        f.upkeep and f"{_sum(f, f.upkeep)} in upkeep",
        f.provisions and count(f.provisions, "provision"),
        f.wages and f"{_sum(f, f.wages)} in wages",
    )
    return f"{count(f.days, 'day')} cost{'s' if f.days == 1 else ''} {listing(filter(None, costs))}."


def _hungry(f: Any) -> str:
    short = [f"{listing(names)} for {count(days, 'day')}" for names, days in _grouped(f.hungry)]
    return f"Short of both food and money: {'; '.join(short)}."


def _debt_paid(f: Any) -> str:
    left = f", and still owes {_sum(f, f.left)}" if f.left else ""
    return f"The party pays {_sum(f, f.coppers)} that it owed for supplies{left}."


WORDING: dict[str, Wording] = {
    "bought": lambda f: f"{f.who} buys {count(f.number, f.gear)} for {_sum(f, f.coppers)}.",
    "sold": _sold,
    "spent": lambda f: f"{f.who or 'The party'} pays {_sum(f, f.coppers)}{f' for {f.on}' if f.on else ''}.",
    "shared": _shared,
    "money_passed": lambda f: f"{f.who} gives {f.to or 'the party'} {_coins(f)}.",
    "fetched": lambda f: f"{f.who} takes {definite(f.thing) if f.thing else _coins(f)} along from town.",
    "kit_changed": lambda f: f"{f.who}'s kit now has {count(f.number, f.gear) if f.number else f'no {f.gear}'}.",
    "resupplied": _resupplied,
    "debt_paid": _debt_paid,
    "days_paid": _days_paid,
    "went_hungry": _hungry,
    "wages_unpaid": lambda f: f"{f.who}'s wages are {_sum(f, f.coppers)} short.",
    "paid_off": lambda f: f"{f.who} takes {_sum(f, f.coppers)}, as their share of the haul.",
    "buried": "{who} is laid to rest.",
}
