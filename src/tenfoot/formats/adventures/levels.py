"""Reads the level that a heading or a caption names."""

import re

from tenfoot.formats.adventures.numerals import CARDINALS, ROMAN, roman_value

UNNUMBERED = 0
"""For a level that is named without its depth, such as "Upper level"."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_GERMAN = ("erste", "zweite", "dritte", "vierte", "fünfte", "sechste")
_WORDS = {word: number for words in (CARDINALS, _ORDINALS, _GERMAN) for number, word in enumerate(words, 1)}

_LEVEL = "(?:level|ebene|niveau|nivel|livello)"
_START = r"(?:^|[-–—:,(] ?)(?:(?:the|die|dungeon|key|to|map|of|for|cave) ){0,4}"
_NUMBER_AFTER = re.compile(
    rf"(?i){_START}(?:{_LEVEL}|floor)[ _-]?(\d{{1,2}}|{'|'.join(CARDINALS)}|{ROMAN})\b"
    r"(?![-–+]\d| ?\+| (?:spells?|characters?|adventures?|party|pcs|fighter|cleric|thief|wizard|magic))"
)
_END = r"(?= ?$| ?[-–—:.,()]| (?:key|map|of)\b)"
_NUMBER_BEFORE = re.compile(
    rf"(?i){_START}(\d{{1,2}}(?=st|nd|rd|th|\. ebene)|{'|'.join(_ORDINALS + _GERMAN)})(?:st|nd|rd|th|\.)? "
    rf"(?:dungeon )?{_LEVEL}{_END}"
)
# A first floor is the ground floor in some countries and the next in others, so floors are counted as they come.
_NO_NUMBER = re.compile(
    rf"(?i){_START}(?:upper|lower|middle|ground|top|bottom|main|lowest|{'|'.join(_ORDINALS)}|\d(?:st|nd|rd|th)) "
    rf"(?:level|floor){_END}"
)


def level_named(heading: str) -> int | None:
    if found := _NUMBER_AFTER.search(heading[:200]) or _NUMBER_BEFORE.search(heading[:200]):
        word = found[1].casefold()
        return int(word) if word.isdecimal() else _WORDS.get(word) or roman_value(word.upper())
    return UNNUMBERED if _NO_NUMBER.search(heading[:200]) else None
