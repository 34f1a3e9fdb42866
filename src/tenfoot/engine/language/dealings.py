"""Reads the words after a verb that deals in money or goods."""

import re

from tenfoot.engine.language import phrases as p
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.amounts import sure_amount_of
from tenfoot.model.amounts.numbers import WHOLE
from tenfoot.model.amounts.prices import money_in, sure_money_in
from tenfoot.model.coins import COPPERS, USUAL_PLATINUM, in_coppers, sum_in_words
from tenfoot.model.orders import Duration, Order
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.party import own_gear

_ALL = ("", "all", "everything", "valuables", "all valuables", "the haul")
_ENDS_IN_COINS = rf"(?i)[0-9] ?(?:{'|'.join(COPPERS)}|coins?|pence)$"


def stay(words: str) -> Order:
    words, resupply = p.flag(words, "(?:and )?resupply")
    span = p.duration(words, unit="day", most_days=p.MAX_DAYS_AWAY) if words else Duration(minutes=7 * MINUTES_A_DAY)
    return o.Stay(span, resupply)


def buy(words: str) -> Order:
    """After a price, "each" is the price of one. With none, everyone buys so many."""
    words, each = p.flag(words, "(?:each|apiece)$")
    words, price = _priced(p.some(words))
    number, gear = _goods(words)
    if each and price:
        price = _times(max(number, 0), price)
    return o.Buy(gear, number, price, who="all" if each and not price else "")


def _times(number: int, price: str) -> str:
    """Platinum stays platinum, since only the rules say what it is worth."""
    coins = sure_money_in(price)
    platinum = number * coins.pop("pp", 0)
    rest = sum_in_words(number * in_coppers(coins, USUAL_PLATINUM), "gp")
    return f"{platinum} pp {rest if coins else ''}".strip() if platinum else rest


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
    if re.search(_ENDS_IN_COINS, words):
        raise p.Misread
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
    number, gear = _goods(p.some(words))
    return o.SetKit(gear, number)


def hire(words: str) -> Order:
    """Read "Wat", "Wat as a thief" or "a thief"."""
    if re.search(r"(?i)(?:^| )(?:for|at) [0-9]", words):
        typing = 'Say "hire Wat", and then "set Wat wage 2".'
        raise Refused("A wage is set once they are hired.", code="not_understood", typing=typing)
    if re.match(rf"{WHOLE} [a-z]", words):
        raise Refused("Hire one at a time.", code="not_understood", typing='For example, "hire Wat; hire a thief".')
    if nameless := re.fullmatch("an? (.+)", words):
        return o.Hire(calling="" if nameless[1] == "hireling" else nameless[1])
    return o.Hire(*p.clause(words.strip("\"'"), "as(?: an?)?"))


def _goods(words: str) -> tuple[int, str]:
    number, gear = sure_amount_of(words)
    if not gear:
        raise p.Misread
    if len(gear) > own_gear.MAX_NAME:
        raise Refused(f"Give it a name of up to {own_gear.MAX_NAME} characters.", code="out_of_range")
    return number, gear


def _priced(words: str) -> tuple[str, str]:
    """Split "rope for 2 gp" or "rope 2 gp" into the goods and the price. "Oil for lamps" has none."""
    parts = re.fullmatch(r"(?i)(.*)(?:^| )(?:for|at) (.+)", words)
    if re.search(_ENDS_IN_COINS, words) and (parts := parts or re.fullmatch(r"(.+?)(?<!worth),? (-?[0-9].*)", words)):
        sure_money_in(parts[2])
    return (parts[1], parts[2]) if parts and money_in(parts[2]) is not None else (words, "")


def _sum(words: str) -> str:
    if words.lower() in _ALL:
        return ""
    sure_money_in(words)
    return words
