"""Reads the words after a verb that deals in money or goods."""

import re

from tenfoot.engine.language import phrases as p
from tenfoot.model import orders as o
from tenfoot.model.amounts import sure_amount_of
from tenfoot.model.amounts.prices import money_in, sure_money_in
from tenfoot.model.orders import Duration, Order
from tenfoot.model.state import MINUTES_A_DAY

_ALL = ("", "all", "everything", "valuables", "all valuables", "the haul")


def stay(words: str) -> Order:
    words, resupply = p.flag(words, "(?:and )?resupply")
    span = p.duration(words, unit="day", most_days=p.MAX_DAYS_AWAY) if words else Duration(minutes=7 * MINUTES_A_DAY)
    return o.Stay(span, resupply)


def buy(words: str) -> Order:
    words, price = _priced(p.some(words))
    number, gear = sure_amount_of(words)
    if not gear:
        raise p.Misread
    return o.Buy(gear, number, price)


def sell(words: str) -> Order:
    words, price = _priced(words)
    if words.lower() in _ALL:
        return o.Sell(price=price)
    return o.Sell(words.removeprefix("the "), price)


def pay(words: str) -> Order:
    """Money is paid in town, and anything else is a trap's cost."""
    money, on = p.clause(words, "for|on|to")
    if money_in(money) is not None:
        return o.Spend(money, on)
    return o.PayCost(**p.at_trap(p.flag(words, "the cost|cost")[0]))


def share(words: str) -> Order:
    words, sell_first = p.flag(words, "after selling")
    money, to = p.clause(words, "with|to")
    return o.Share(_sum(money), to, sell_first)


def pool(words: str) -> Order:
    return o.Pool(_sum(words))


def fetch(words: str) -> Order:
    return o.Fetch(thing=words.removeprefix("the ")) if money_in(p.some(words)) is None else o.Fetch(words)


def kit(words: str) -> Order:
    if none := re.fullmatch("(?i)(?:no|0) (.+)", words):
        return o.SetKit(none[1], 0)
    number, gear = sure_amount_of(p.some(words))
    if not gear:
        raise p.Misread
    return o.SetKit(gear, number)


def hire(words: str) -> Order:
    name, calling = p.clause(words, "as(?: an?)?")
    return o.Hire(name, calling)


def _priced(words: str) -> tuple[str, str]:
    """Split "rope for 2 gp" into the goods and the price. "Oil for lamps" has none."""
    parts = re.fullmatch(r"(?i)(.*)(?:^| )(?:for|at) (.+)", words)
    return (parts[1], parts[2]) if parts and money_in(parts[2]) is not None else (words, "")


def _sum(words: str) -> str:
    if words.lower() in _ALL:
        return ""
    sure_money_in(words)
    return words
