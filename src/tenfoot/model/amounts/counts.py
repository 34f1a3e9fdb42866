"""How many of something there are: "3 orcs", "2-8 goblins", "a dozen rats", "orcs (2d4)", "torch x3"."""

import re
from typing import NamedTuple

from tenfoot.dice.inline import DICE, notation
from tenfoot.dice.notation import one_of
from tenfoot.errors import Refused
from tenfoot.model.amounts.numbers import IN_WORDS, WHOLE, whole_number
from tenfoot.words import singular

ROLLED = rf"{DICE}|[0-9]{{1,2}}[-–][0-9]{{1,3}}"
"""A pattern for a count that must be rolled. Old books print 2d4 as 2-8."""
_RANGE = r"([0-9]{1,3})(?: ?[-–—] ?| to )([0-9]{1,3})"
_PAIR = r"(?i:an? (?:pair|couple|brace) of)"
COUNT = rf"(?:{DICE}|[0-9]{{1,3}}(?: ?[-–—] ?| to )[0-9]{{1,3}}|{WHOLE})"
VAGUE = r"(?i:some|several|(?:a )?few|many|lots of|a lot of|(?:dozens|scores|hundreds) of)"

# A 10 foot pole is one pole, and a two headed troll one troll.
_MEASURES = r"(?i:ft|feet|foot|inch|headed|handed|legged|eyed)\b"
_BEFORE = rf"(?s)(?P<count>{COUNT})(?: ?[x×] | ?×| (?:of (?:the )?)?)(?!{_MEASURES})(?P<name>.+)"
_AFTER = tuple(
    rf"(?is)(?P<name>.+?){shape}"
    for shape in (
        rf"(?: [x×] ?|×| ?[:=] ?)(?P<count>{COUNT})",
        rf" ?\([x×]?(?P<count>{COUNT})(?: (?:days?|flasks?|pints?|left))?\)",
        rf",? (?P<count>(?=[0-9d]){COUNT})",
    )
)
_ARTICLE = re.compile(r"(?i)^(?:an?|the) ")
_UNREAD = re.compile(rf"(?i)[-+]?[0-9](?![0-9]*(?:st|nd|rd|th|['’]|[ -]?{_MEASURES}))|[-+–/] |(?:x|or|to) [0-9]")


class Counted(NamedTuple):
    number: str
    """As it was written."""
    name: str


def count_before(words: str) -> Counted | None:
    found = re.fullmatch(_BEFORE, words)
    return Counted(found["count"], found["name"]) if found else None


def count_after(words: str) -> Counted | None:
    found = next(filter(None, (re.fullmatch(shape, words) for shape in _AFTER)), None)
    return Counted(found["count"], found["name"]) if found else None


def without_article(words: str) -> str:
    return _ARTICLE.sub("", words)


def has_unread_number(name: str) -> bool:
    """Whether what is left for a name begins with part of a count, as the "5 orcs" of "1 5 orcs" does."""
    return bool(_UNREAD.match(name) or re.match(rf"(?:or |to |and )?{IN_WORDS} (?!{_MEASURES})", name))


def dice_for(count: str) -> str:
    """The dice for a count, or nothing if it is not one. A plain number is dice too."""
    if re.fullmatch(WHOLE, count):
        return notation(str(whole_number(count)))
    span = re.fullmatch(_RANGE, count)
    if not span:
        return notation(count) if re.fullmatch(DICE, count) else ""
    low, high = int(span[1]), int(span[2])
    if not 0 < low < high:
        return ""
    if low > 1 and high / low in (3, 4, 6, 8, 10, 12, 20):
        return notation(f"{low}d{high // low}")
    return notation(one_of(high - low + 1) + (f"+{low - 1}" if low > 1 else ""))


def monsters_of(words: str) -> tuple[str, str]:
    """Read "2-8 goblins" as dice and a name. With no count there is one."""
    words = re.sub(rf"^{_PAIR} ", "2 ", words.strip())
    counted = count_before(words) or count_before(without_article(words))
    if not counted and (after := count_after(words)):
        # "Guard 2" may be a name or a count.
        if words == f"{after.name} {after.number}" and after.number.isdigit() and singular(after.name) == after.name:
            raise _unsure(words)
        counted = after
    count, name = counted or ("1", without_article(words))
    dice = dice_for(count)
    if dice in ("", "0") or has_unread_number(name) or re.match(rf"{VAGUE} |{COUNT}$|.* with {COUNT} ", name):
        raise _unsure(words)
    return dice, name


def number_and_monster(monster: str, number: str) -> tuple[str, str]:
    """For a pair of keys of which the first may have both, as "1d4 goblins" does."""
    counted = count_before(monster) if re.match(rf"[0-9]|{DICE}", monster) else None
    if counted and (dice := dice_for(counted.number)):
        return dice, singular(counted.name)
    return number, monster


def _unsure(words: str) -> Refused:
    return Refused(
        f'It is not clear how many "{words}" is. Put the number first, like 3 orcs, 2d4 orcs or 2-8 orcs.',
        code="not_understood",
    )
