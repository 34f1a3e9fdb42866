"""Reads treasure of stated worth: heaps of coins, what holds them, and things with a price. The rest is suggested."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.formats.adventures.contents.doubtful_things import goods_in, magic_items_in
from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.things import WORD, NamedThing, container_in, priced_thing, thing_opening
from tenfoot.formats.adventures.contents.vocabulary import CONTAINERS, GRAMMAR, VERBS, is_thing
from tenfoot.formats.tables.vocabulary import is_verb
from tenfoot.model.amounts import item_from
from tenfoot.model.amounts.money import MONEY
from tenfoot.model.dungeon import Item, Suggestion
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.words import count, singular

MAX_ITEMS = 100
_HAS_MONEY = r"(?i)[0-9] ?[csegp]\.?p|\b(?:copper|silver|electrum|gold|platinum|coins|pence|pennies)\b"
_SUM = rf"(?<![\w,.+×*/–-])(?<![0-9] [x×*–-] )(?<![0-9] to )(?!(?i:an?) ){MONEY}"
"""Money that is not the end of some dice or of a range."""
_METAL_OF_A_THING = r"(?i)(?:,? and |, | )?\b\w+ (?:copper|silver|electrum|gold|platinum)$"
_CHANGES_HANDS = (
    r"(?i)\b(?:pa(?:y|ys|id|ying|yment)|costs?|sells?|buys?|fees?|fares?|tolls?|rewards?|offer(?:s|ed)?|bets?|wagers?"
    r"|bribe[sd]?|ransom|charges?|demands?|bounty|owes?|promise[sd]?|prices?|hired?|gives?|asks?|wants?|fined|spends?"
    r"|donat(?:e|es|ing)|each (?:\w+ )?(?:has|carries|wears|with)|for a total of)\b[^;:]{0,50}$"
    r"|\b(?:for|(?:fee|toll|reward|price):) $"
)
_IS_A_RATE = r"(?i) (?:per|for (?:each|every)|a (?:head|day|night|week|month)|reward|fee|toll|bounty|bribe|wager|xp)\b"
_LEADS_TO_PRICE = (
    r"(?i)(?:\b(?P<worth>worth|valued?|values)(?: (?:at|of|is|about|up to|around|some|a total of))*:? ?"
    r"|[(\[](?:about |each |total )?|(?P<comma>(?:[,:]| [-–—@]) ))$"
)
_OF_THE_LAST = r"(?i)(?:(?:it|they|this|these)(?: is| are|['’]s) )?(?:worth|valued at|value:?) (?:about )?"
_EACH = r"(?i),? \(?(?:each|ea\b|apiece)"
_ONLY_COINS = CONTAINERS | {"treasure", "hoard", "loot", "coin"}
_UNNAMED = NamedThing("valuable")


class Treasure(NamedTuple):
    items: tuple[Item, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()


def treasure_in(sentences: Sequence[KeySentence]) -> Treasure:
    items: dict[str, Item] = {}
    doubtful: dict[tuple[str, str], Suggestion] = {}
    seen: set[tuple[str, int, int]] = set()
    for at, sentence in enumerate(sentences):
        if len(items) + len(doubtful) >= MAX_ITEMS:
            break
        sure, unsure = _read(sentence, sentences[at - 1] if at else None)
        for item in filter(_is_sound, sure):
            if (item.name, item.coins, item.value) not in seen:
                seen.add((item.name, item.coins, item.value))
                _add(item, items)
        for item in unsure:
            if item.magical or _is_sound(item):
                suggestion = Suggestion(sentence.text[:2000], item=replace(item, hidden=True))
                doubtful.setdefault((item.name, item.lore.lower()), suggestion)
    return Treasure(tuple(items.values()), tuple(doubtful.values())[:MAX_ITEMS])


def _read(sentence: KeySentence, earlier: KeySentence | None) -> tuple[list[Item], list[Item]]:
    """The treasure that a sentence surely has, and that which it may have."""
    magic = list(magic_items_in(sentence.words))
    if not re.search(_HAS_MONEY, sentence.text):
        return [], magic
    sure = list(_items(sentence.text, earlier.words if earlier else ""))
    goods = list(goods_in(sentence.words))
    sure = [item for item in sure if not any(item.value == one.value for one in goods)]
    for nth, item in enumerate(sure):
        if same := next((one for one in magic if item.value and one.name in item.name.split()), None):
            sure[nth] = replace(item, magical=True, lore=same.lore)
            magic.remove(same)
    alone = re.match(rf"({_SUM})(?:[.,;]|$)", sentence.text)
    if alone and earlier and earlier.paragraph is sentence.paragraph and sure and sure[0].loose:
        *priced, last = re.split(r"(?<=[0-9]) ?[csegp]p\b", earlier.words)
        thing = priced_thing(last.rstrip("."))
        if thing and thing.is_precious and thing.kind not in _ONLY_COINS and len(sure[0].metals) < 2:
            # After a list of prices it is one more. Otherwise it may as well be coins that lie beside the thing.
            with_price = _priced(thing, alone[1], each=False)
            if not priced:
                return sure[1:], [with_price, sure[0], *magic, *goods]
            sure[0] = with_price
    return sure, [*magic, *goods]


def _is_sound(item: Item) -> bool:
    return 0 < max(item.coins, item.value) <= MAX_FIGURE


def _add(item: Item, items: dict[str, Item]) -> None:
    """Loose coins make one heap, and any other thing whose name is taken is numbered."""
    heap = items.get(item.name)
    if heap and heap.loose and heap.coins + item.coins <= MAX_FIGURE:
        metals = dict(Counter(heap.metals) + Counter(item.metals))
        items[item.name] = replace(heap, coins=heap.coins + item.coins, metals=metals)
        return
    names = (item.name, *(f"{item.name} {nth}" for nth in range(2, len(items) + 2)))
    name = next(name for name in names if name not in items)
    # Even a throne is hidden: only things of worth are listed, so to show one would tell players that it has some.
    items[name] = replace(item, name=name, hidden=True)


def _items(text: str, previous: str) -> Iterator[Item]:
    since = 0
    for found in re.finditer(_SUM, text):
        if not (money := _money(found)):
            continue
        start, before = found.start(), text[since : found.start()]
        since = start + len(money)
        after = text[since : since + 60]
        if re.search(_CHANGES_HANDS, text[max(start - 120, 0) : start]) or re.match(_IS_A_RATE, after):
            continue
        item = _item(money, f"{previous.rstrip('.')} worth " if re.fullmatch(_OF_THE_LAST, before) else before, after)
        if not (item.loose and re.match(_EACH, after)):  # Nothing here says how many have so much.
            yield item


def _money(found: re.Match[str]) -> str:
    """The sum without the "3 gold" of "3 gold rings"."""
    following = re.compile(rf"[ -]({WORD})").match(found.string, found.end())
    word = following[1].lower() if following else ""
    names_thing = word and word not in GRAMMAR and (is_thing(word) or not is_verb(word, VERBS))
    return re.sub(_METAL_OF_A_THING, "", found[0]) if names_thing else found[0]


def _item(money: str, before: str, after: str) -> Item:
    coins, joint = item_from(money), re.search(_LEADS_TO_PRICE, before[-40:])
    each = bool(re.match(_EACH, after) or re.search(r"(?i)\beach (?:\w+ ){0,2}$", before))
    # The price of "honey (3 uses, heals, worth 60 gp)" is that of what stands before the brackets.
    thing = priced_thing(re.sub(r" \([^()]{0,80},\s*$", "", before.removesuffix(joint[0]))) if joint else None
    if (joint and joint["worth"]) or after.startswith(" value"):
        return _priced(thing or _UNNAMED, money, each=each)
    if ahead := thing_opening(after):
        return _priced(ahead, money, each=False)
    if joint and thing and thing.kind not in _ONLY_COINS and len(coins.metals) < 2:
        # In "a sword, 30 gp and a cloak" the coins are only the next of a list.
        is_listed = joint["comma"] and not (thing.is_precious or each or after in ("", "."))
        if not is_listed:
            return _priced(thing, money, each=each)
    container = container_in(before) or container_in(after if after.startswith(" in") else "")
    if not container:
        return coins
    times = container.number if each else 1
    metals = {metal: times * amount for metal, amount in coins.metals.items()}
    return Item(_name_of(container), coins=times * coins.coins, metals=metals)


def _priced(thing: NamedThing, money: str, *, each: bool) -> Item:
    one = item_from(f"thing worth {money}")
    if each and thing.number > 1:
        return Item(_name_of(thing), value=item_from(f"{thing.number} things worth {money} each").value)
    return Item(singular(thing.name) if each else _name_of(thing), value=one.value)


def _name_of(thing: NamedThing) -> str:
    return count(thing.number, singular(thing.name)) if thing.number > 1 else thing.name
