"""Reads treasure of stated worth: heaps of coins, what holds them, and things with a price."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.vocabulary import (
    CONTAINERS,
    GRAMMAR,
    MATERIALS,
    VALUABLES,
    VERBS,
    is_thing,
    names_creature,
)
from tenfoot.formats.tables.monster_names import is_plural
from tenfoot.formats.tables.vocabulary import is_verb, sort_of
from tenfoot.model.amounts import item_from
from tenfoot.model.amounts.money import MONEY
from tenfoot.model.amounts.numbers import WHOLE, whole_number
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.words import plural, singular

MAX_ITEMS = 100
_HAS_MONEY = r"(?i)[0-9] ?[csegp]\.?p|\b(?:copper|silver|electrum|gold|platinum|coins|pence|pennies)\b"
_SUM = rf"(?<![\w,.+×*/–-])(?<![0-9] [x×*–-] )(?<![0-9] to )(?!(?i:an?) ){MONEY}"
_METAL_OF_A_THING = r"(?i)(?:,? and |, | )?\b\w+ (?:copper|silver|electrum|gold|platinum)$"
_NOT_FOUND = (
    r"(?i)\b(?:pa(?:y|ys|id|ying|yment)|costs?|sells?|buys?|fees?|tolls?|rewards?|offer(?:s|ed)?|bets?|wagers?"
    r"|bribe[sd]?"
    r"|ransom|charges?|demands?|bounty|owes?|promises?|prices?|hired?|gives?|asks?|wants?|fined?|spends?"
    r"|donat(?:e|es|ing)"
    r"|each (?:\w+ )?(?:has|carries|wears|with)|for a total of)\b[^;:]{0,50}$|\b(?:for|(?:fee|toll|reward|price):) $"
)
_NOT_FOUND_AFTER = r"(?i) (?:per|a (?:head|day|night|week|month)|reward|fee|toll|bounty|bribe|fine|wager|in xp|xp)\b"
_PRICES = (
    r"(?i)(?:\b(?:worth|valued?|values)(?: (?:at|of|is|about|up to|around|some|a total of))*:? ?"
    r"|(?P<bracket>[(\[](?:about |each |total )?)|(?P<comma>(?:[,:]| [-–—@]) ))$"
)
_OF_THE_LAST = r"(?i)(?:(?:it|they|this|these)(?: is| are|['’]s) )?(?:worth|valued at|value:?) (?:about )?"
_EACH = r"(?i),? \(?(?:each|ea\b|apiece)"
_WORD = r"[^\W\d][\w'’-]*"
_LEADS_ASIDE = ("with", "of", "on", "in", "from", "under", "inside", "at", "to", "for", "about", "around", "among")
_GIVES_AWAY = r"(?i)hidden|secret|concealed|cursed|magic(?:al)?|fake|false|trapped|poison(?:ed|ous)?|enchanted|\w+['’]s"
_UNNAMED = "valuable"


def treasure_in(sentences: Sequence[KeySentence]) -> tuple[Item, ...]:
    items: dict[str, Item] = {}
    seen: set[tuple[str, int, int]] = set()
    for earlier, sentence in zip([None, *sentences], sentences, strict=False):
        if len(items) >= MAX_ITEMS or not re.search(_HAS_MONEY, sentence.text):
            continue
        for item in _items(sentence.text, earlier.words if earlier else ""):
            if (item.name, item.coins, item.value) in seen or not 0 < max(item.coins, item.value) <= MAX_FIGURE:
                continue
            seen.add((item.name, item.coins, item.value))
            heap = items.get(item.name)
            if heap and heap.loose and heap.coins + item.coins <= MAX_FIGURE:
                items[item.name] = _together(heap, item)
            else:
                names = (item.name, *(f"{item.name} {nth}" for nth in range(2, len(items) + 2)))
                name = next(name for name in names if name not in items)
                items[name] = replace(item, name=name, hidden=True)
    return tuple(items.values())


def _items(text: str, previous: str) -> Iterator[Item]:
    since = 0
    for found in re.finditer(_SUM, text):
        money, after = found[0], text[found.end() : found.end() + 60]
        following = re.match(rf"[ -]({_WORD})", after)
        names_thing = bool(
            following
            and following[1].lower() not in GRAMMAR
            and (is_thing(following[1]) or not is_verb(following[1], VERBS))
        )
        if names_thing:  # The "3 gold" of "3 gold rings" is no sum.
            money = re.sub(_METAL_OF_A_THING, "", money)
        before = text[since : found.start()]
        if not money:
            continue
        since = found.start() + len(money)
        if re.search(_NOT_FOUND, text[max(found.start() - 120, 0) : found.start()]) or re.match(
            _NOT_FOUND_AFTER, after
        ):
            continue
        if re.fullmatch(_OF_THE_LAST, before):
            before = f"{previous.rstrip('.')} worth "
        item = _item(money, before, text[since : since + 60])
        if not (item.loose and re.match(_EACH, text[since : since + 12])):  # Nothing here says how many have so much.
            yield item


def _item(money: str, before: str, after: str) -> Item:
    coins, price = item_from(money), re.search(_PRICES, before[-40:])
    each = bool(re.match(_EACH, after) or re.search(r"(?i)\beach (?:\w+ ){0,2}$", before))
    number, name = _thing_in(before[: len(before) - len(price[0])]) if price else (1, "")
    is_worth = bool(price and not (price["bracket"] or price["comma"]))
    if ahead := re.match(rf"(?: worth of| in)? ((?:{_WORD} ){{0,2}}?{_WORD})(?: |\W|$)", after):
        words = re.findall(_WORD, after[ahead.start(1) :])[:3]
        ends = [at for at, word in enumerate(words) if singular(word.lower()) in VALUABLES]
        ends = ends or ([0] if after.startswith(" worth of") else [])
        if ends and not is_worth and GRAMMAR.isdisjoint(words[: ends[0]]):
            return _priced(1, " ".join(words[: ends[0] + 1]).lower(), money, each=False)
    chief = singular(name.rpartition(" ")[2])
    is_precious = chief in VALUABLES or not MATERIALS.isdisjoint(name.split()[:-1])
    is_listed = bool(price and price["comma"]) and not (is_precious or each or re.match(r"\.?$", after))
    holds_coins = len(coins.metals) > 1 or chief in CONTAINERS or chief in ("treasure", "hoard", "loot", "coin")
    if is_worth or re.match(" value", after) or (name and not (is_listed or holds_coins)):
        return _priced(number, name or _UNNAMED, money, each=each)
    number, container = _container_in(before) or _container_in(after if after.startswith(" in") else "") or (1, "")
    if not container:
        return coins
    times = number if each else 1
    metals = {metal: times * amount for metal, amount in coins.metals.items()}
    return Item(_counted(number, container), coins=times * coins.coins, metals=metals)


def _priced(number: int, name: str, money: str, *, each: bool) -> Item:
    value = item_from(
        f"{number if each else 1} things worth {money} each" if each and number > 1 else f"thing worth {money}"
    ).value
    return Item(_counted(number, singular(name) if each else name), value=value)


def _counted(number: int, name: str) -> str:
    return f"{number} {plural(singular(name))}" if number > 1 else name


def _thing_in(words: str) -> tuple[int, str]:
    """The thing that a price is for: the last that is named, unless that only adorns or holds another."""
    things = list(_noun_phrases(words[-200:]))
    valuable = [thing for thing in things if singular(thing[1].rpartition(" ")[2]) in VALUABLES]
    named = [thing for thing in things if is_thing(thing[1].rpartition(" ")[2])]
    chief = [thing for thing in things if thing[2] not in _LEADS_ASIDE]
    choices = (
        [one for one in valuable if one in chief],
        [one for one in valuable if one[2] not in ("with", "of", "for")],
        [one for one in things[-1:] if one in chief and is_plural(one[1])],
        [one for one in chief if not MATERIALS.isdisjoint(one[1].split()[:-1]) and _is_portable(one[1])],
        [one for one in named if one in chief and _is_portable(one[1])],
    )
    return next((some[-1][:2] for some in (*choices, valuable, chief, things) if some), (1, ""))


def _is_portable(name: str) -> bool:
    chief = singular(name.rpartition(" ")[2])
    return chief not in CONTAINERS and sort_of(chief) != "scenery"


def _container_in(words: str) -> tuple[int, str] | None:
    held = [thing for thing in _noun_phrases(words[-200:]) if singular(thing[1].rpartition(" ")[2]) in CONTAINERS]
    return held[-1][:2] if held else None


def _noun_phrases(text: str) -> Iterator[tuple[int, str, str]]:
    """The number and name of each thing, with the word that leads to it."""
    number, lead, words = 1, "", list[str]()
    for token in re.finditer(rf"(?P<number>{WHOLE})(?!['’\w-])|{_WORD}|\w+|[^\w\s]|$", text):
        word = token[0].lower()
        ends_thing = bool(words) and (is_thing(words[-1]) or is_plural(words[-1]) or names_creature(words[-1]))
        is_deed = (
            is_verb(word, VERBS)
            and (ends_thing or not (words or is_thing(word)))
            and singular(word) not in VALUABLES | CONTAINERS
        )
        trails = ends_thing and word.endswith(("ed", "ing")) and not is_thing(word)
        if word[:1].isalpha() and not (token["number"] or word in GRAMMAR or is_deed or trails):
            words += [] if re.fullmatch(_GIVES_AWAY, word) else [word]
            continue
        if words and _may_be_a_thing(words):
            yield (number if is_plural(words[-1]) else 1), " ".join(words[-3:])[:60], lead
        if words:
            number, lead, words = (number, lead, []) if word == "," and not ends_thing else (1, "", [])
        if token["number"]:
            number, lead = whole_number(token["number"]), lead.replace("about", "")
        elif word in _LEADS_ASIDE or word in ("is", "are", "and"):
            lead = word


def _may_be_a_thing(words: list[str]) -> bool:
    """A golden bird may be, but a bird is not, nor is the "silver" of "it is silver"."""
    if names_creature(words[-1]):
        return not MATERIALS.isdisjoint(words)
    return words[-1] not in MATERIALS - VALUABLES and (
        is_thing(words[-1]) or not words[-1].endswith(("ed", "ly", "ing"))
    )


def _together(heap: Item, more: Item) -> Item:
    metals = dict(Counter(heap.metals) + Counter(more.metals))
    return replace(heap, name=LOOSE_COINS, coins=heap.coins + more.coins, metals=metals)
