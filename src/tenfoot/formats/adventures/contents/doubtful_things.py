"""Finds the things that may be treasure, though no plain worth is stated: magic items, and goods that can be sold."""

import re
from collections.abc import Iterator

from tenfoot.formats.adventures.contents.things import WORD, priced_thing
from tenfoot.formats.adventures.contents.vocabulary import GRAMMAR, VERBS, kind_of
from tenfoot.formats.tables.vocabulary import is_verb
from tenfoot.model.amounts import item_from
from tenfoot.model.amounts.money import MONEY
from tenfoot.model.dungeon import Item

_ARMS = (
    r"\w*(?:sword|axe|bow|hammer|mail)|armou?r|arrow|blade|bolt|bracers|(?:breast)?plate|chain|club|dagger|flail"
    r"|halberd|javelin|knife|lance|leather|mace|morning ?star|rapier|scimitar|shield|sling|spear|trident|whip"
)
_WORN = r"amulet|belt|boots|cloak|gauntlets|girdle|helm(?:et)?|\w*mask|medallion|ring|robe|rod|staff"
_ALWAYS_MAGIC = r"potion|elixir|philtre|wand"
_KIND = rf"(?:{_ARMS}|{_WORN})s?"
_PLUS = r"\+[1-5](?:/\+[1-5])?\b(?! ?(?:to|on|bonus|hit|damage|dmg|attack)\b)"
_OF = r" (?:of|vs\.?|versus|against) (?:the )?[a-z'’-]+"
_MAGIC = (
    rf"(?i)(?<![\w)]){_PLUS} (?:[a-z-]+ ){{0,2}}?(?P<a>{_KIND}(?: mail| armou?r)?)\b(?:{_OF})?"
    rf"|\b(?P<b>(?:(?:chain|plate|leather) )?{_KIND})(?:(?:{_OF}(?: [a-z]+)?)?,? {_PLUS}"
    rf"| \((?:[a-z][^()0-9]{{0,70}} )?{_PLUS}[^()]{{0,40}}\))"
    rf"|\b(?:magic(?:al)?|enchanted|cursed) (?:[a-z-]+ )??(?P<c>{_KIND}|{_ALWAYS_MAGIC}|scroll)\b"
    rf"(?!(?:{_OF})?,? \+)(?:{_OF})?"
    rf"|\b(?P<d>(?:{_ALWAYS_MAGIC})s?|(?-i:Ring|Staff|Rod|Scroll|Cloak|Boots|Amulet)(?= of (?-i:[A-Z])))"
    rf"{_OF}(?-i: (?:to )?[A-Z][a-z]+){{0,2}}"
    r"|\b(?P<e>(?:healing|spell) (?:potion|scroll)s?)\b"
)
_NOT_HERE = r"(?i)\b(?:no|only(?: \w+){0,3} (?:by|with)|needs?|requires?|wants?|seeks?|sells?|without) (?:\w+ ){0,2}$"
_ELSEWHERE = r"(?i) (?:in|from|at) (?:room |area |#)"
_GOODS = r"(?P<goods>[^,;.()]{3,60}?)"
_BUYER = r"(?: (?:to|in|at) [^,;.()]{1,40}?)?"
_SOLD = (
    rf"(?i)(?:\b(?:can|could|may|might|to|or|and) sell (?!to\b){_GOODS}{_BUYER} for ",
    rf"(?i)(?:(?:^|(?<=[,;.] )){_GOODS} (?:(?:can|could|may) be sold|(?:will |would )?(?:sell|fetch)(?:e?s)?)"
    rf"{_BUYER}(?: for)? (?:about |up to )?",
    rf"(?i)(?:(?:^|(?<=[,;.] )){_GOODS} to sell{_BUYER}(?:,| for| \() ?",
)
_SELLER = r"(?i)\b(?:he|she|they|who|will|willing|offers?|happy)\b(?: \w+){0,2} sell\b"


def magic_items_in(words: str) -> Iterator[Item]:
    """Players are shown only what kind of thing each is. The book's name for it is the referee's."""
    for found in re.finditer(_MAGIC, words):
        before = words[max(found.start() - 60, 0) : found.start()]
        if re.search(_NOT_HERE, before) or re.compile(_ELSEWHERE).match(words, found.end()):
            continue
        kind = next(filter(None, found.groups())).lower()
        name = kind.rpartition(" ")[2] if found["e"] else kind
        yield Item(name[:60], hidden=True, magical=True, lore=f"{_lead(before, found[0])}{found[0]}"[:200])


def goods_in(words: str) -> Iterator[Item]:
    """Things that are worth something only to a buyer."""
    if not re.search(r"(?i)sell|sold|fetch", words) or re.search(_SELLER, words):
        return
    for pattern in _SOLD:
        for found in re.finditer(rf"{pattern}(?P<price>{MONEY}))(?P<each> each)?", words):
            thing = priced_thing(found["goods"])
            if thing and (value := item_from(f"thing worth {found['price']}").value):
                yield Item(thing.name, hidden=True, value=value * (thing.number if found["each"] else 1))


def _lead(before: str, name: str) -> str:
    """The word or two that describe it, as "elven" does in "an elven bow +1"."""
    found = re.search(rf"(?i)\b(?:an?|the|his|her|its|their) ((?:{WORD} ){{1,2}})$", before)
    words = found[1].split() if found and not name.startswith("+") else []
    is_prose = any(word in GRAMMAR or (is_verb(word, VERBS) and kind_of(word) != word) for word in words)
    return "" if is_prose else "".join(f"{word} " for word in words)
