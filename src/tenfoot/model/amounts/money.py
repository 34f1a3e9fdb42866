"""Coins and treasure as people write them: "200 gp 300 sp", "5000p", "3 gems (50 gp each)", "a 500 gp ruby"."""

import re
from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts.counts import ROLLED, count_after, count_before, has_unread_number, without_article
from tenfoot.model.amounts.gear import amount_of
from tenfoot.model.amounts.numbers import DIGITS, IN_WORDS, WHOLE, split_at, whole_number
from tenfoot.model.coins import COPPERS, Metal
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.party import SUPPLIES
from tenfoot.words import listing, plural, singular

_METALS: dict[str, Metal] = {metal[0]: metal for metal in COPPERS}
_SHORT = r"[csegp](?:ps?\b|\.p\b\.?)"
_LONG = r"(?:copper|silver|electrum|gold|platinum)"
_PLAIN = r"(?:(?:silver )?(?:pence|pennies|penny)|coins?|p)\b"
"""Coins of no stated metal. A silver penny is the one coin of the games that have it, and not a tenth of another."""
UNIT = rf"(?:{_SHORT}|{_PLAIN}|{_LONG}(?: pieces?| coins?)?\b)"
_SUM = rf"(?:{WHOLE}|an?(?= )) ?{UNIT}"
MONEY = rf"(?i:{_SUM}(?:(?:,? and |, ?| ?[+&] ?| ){_SUM}){{0,5}})"
"""A pattern for coins of one or more metals."""
_ONE_SUM = rf"(?i)({WHOLE}|\ban?(?= )) ?(?:{_PLAIN}|({UNIT}))"
_COINS = rf"{MONEY}|{DIGITS}"

_WORTH = r"(?:worth|valued at|value:?)"
_EACH = r"(?P<each> each| ea\b\.?| apiece)?"
_PRICE = rf"(?P<price>{MONEY}){_EACH}"
_PRICED = (
    # The brackets of "sack (600 coins)" may say what it weighs or can hold, and are no price.
    rf"(?P<name>.+?),? ?[(\[](?:{_WORTH} |(?![^)\]]*coins)){_PRICE}[)\]](?P<rest>.*)",
    rf"(?P<name>.+?),? \(?(?P<all>each )?{_WORTH} (?P<price>{MONEY}|{DIGITS}\b){_EACH}\)?(?P<rest>.*)",
    rf"{_PRICE}(?: worth)? (?:of|in) (?P<name>.+)",
    # Only gp and its like will do before a name, or "2 gold rings" would be rings worth 2.
    rf"(?:an? |the |(?P<several>{WHOLE})(?: ?[x×])? )?(?P<price>{DIGITS} ?{_SHORT}) (?P<name>.+)",
    rf"(?P<name>.+?)(?::| [-–—@]| at| of(?=.* each$))? ?(?<![\w.,-]){_PRICE}",
)
_HOLDING = rf"(?i)(?P<name>.+?) (?:of|with|holding|containing) (?P<coins>{MONEY})"
_MENTION = rf"(?i)(?:[0-9]k?|\b{IN_WORDS} ) ?(?:{_SHORT}|{_PLAIN}|{_LONG}(?: pieces?| coins?|$))|\b{_WORTH} d?[0-9]"
_MAGIC = r"(?i)\b(?:magic(?:al)?|enchanted|(?:potion|scroll|wand)s? of)\b|\+[1-5]\b"
_JOINT = r"(?:,? and|,| &) "
# A new thing starts with a number or an article, or follows a price, so "cup and ball" is one.
_NEXT_THING = (
    rf"(?i){_JOINT}(?=[0-9]|{IN_WORDS} |an? |the |some )"
    rf"|(?:(?<=[0-9)])|(?<=[0-9 ][csegp]p)|(?<= coins)|(?<= pence)|(?<= each)){_JOINT}(?!{_WORTH}|each )"
)


@lru_cache(maxsize=1024)
def item_from(words: str) -> Item:
    """Read "300 coins", "gem (100 gp)", "3 torches" or any other name as a thing. A list with money is one heap."""
    things = [_thing(part) for part in things_in(words)]
    if len(things) == 1 or not any(thing.coins or thing.value for thing in things):
        return things[0] if len(things) == 1 else Item(words)
    names = [without_article(thing.name) for thing in things if not thing.loose]
    return Item(
        listing(names) or LOOSE_COINS,
        coins=sum(thing.coins for thing in things),
        value=sum(thing.value for thing in things),
        supplies=dict(sum((Counter(thing.supplies) for thing in things), Counter[str]())),
        metals=dict(sum((Counter(thing.metals) for thing in things), Counter[Metal]())),
        loose=not names,
    )


def sure_item_from(words: str) -> Item:
    """As `item_from`, but money that cannot be read is refused, where it would have become part of the name."""
    item, parts = item_from(words), things_in(words)
    # In "3 gems worth 10, 20 and 50 gp", the 20 is not coins.
    if re.search(_MENTION, item.name) or (parts[1:] and any(re.fullmatch(DIGITS, part) for part in parts)):
        raise Refused(
            f'It is not clear what "{words[:60]}" is worth. Give whole numbers, with any dice rolled, '
            "like 1,200 sp, gem (100 gp) or 3 gems (50 gp each).",
            code="not_understood",
        )
    return item


def things_in(words: str) -> list[str]:
    """The things of a list such as "200 gp, a ruby and 3 torches"."""
    return split_at(_NEXT_THING, words.strip())


def _thing(words: str) -> Item:
    if re.fullmatch(_COINS, words):
        return _coins(words)
    if holding := re.fullmatch(_HOLDING, words):
        return replace(_coins(holding["coins"]), name=without_article(holding["name"]), loose=False)
    priced = next(filter(None, (re.fullmatch(shape, words, re.IGNORECASE) for shape in _PRICED)), None)
    if priced:
        return _priced(priced.groupdict("")) or Item(words)
    number, gear = amount_of(words)
    return Item(words, supplies={gear: number} if gear in SUPPLIES and number > 0 else {})


def _coins(words: str) -> Item:
    coins, metals = 0, Counter[Metal]()
    for written, unit in re.findall(_ONE_SUM, words) or [(words, "")]:
        coins += (number := whole_number(written))
        if unit:
            metals[_METALS[unit[0].lower()]] += number
    return Item(LOOSE_COINS, coins=coins, metals=dict(metals), loose=True)


def _priced(parts: dict[str, str]) -> Item | None:
    """None if the price is not sure."""
    name, rest, several = parts["name"], parts.get("rest", ""), parts.get("several", "")
    counted = count_before(f"{several} {name}" if several else name) or count_after(name)
    if counted and re.fullmatch(WHOLE, counted.number):
        number, name = whole_number(counted.number), counted.name
    else:
        number, name = 1, without_article(name)
    each = bool(several or parts.get("each") or parts.get("all") or rest.lower().endswith("each"))
    uncounted = each and number == 1 and singular(name) != name
    # What is left of "2d6 x 100 gp" or "1 200 gp" is no name.
    nameless = has_unread_number(name) or re.fullmatch(rf"{IN_WORDS}(?: and)?|{ROLLED}|\W*.?", name)
    if uncounted or nameless or re.search("[0-9]", rest):
        return None
    price = _coins(parts["price"])
    coppers = sum(COPPERS[metal] * coins for metal, coins in price.metals.items())
    coppers += COPPERS["gp"] * (price.coins - sum(price.metals.values()))
    return Item(
        name if number == 1 else f"{number} {plural(singular(name))}",
        value=-(-coppers * (number if each else 1) // COPPERS["gp"]),
        bulky="(bulky)" in rest.lower(),
        magical=bool(re.search(_MAGIC, f"{name} {rest}")),
    )
