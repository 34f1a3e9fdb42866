"""Whole numbers as people write them: 1,200, three, twenty-five, half a dozen."""

import re

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ADDS = {word: n for n, word in enumerate((*_UNITS, *_TEENS), 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_MULTIPLIES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}

_SMALL = rf"(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_UNITS)}))?|{'|'.join((*_TEENS, *_UNITS))}"
_LARGE = (
    rf"half[ -]a[ -]dozen|(?:a )?half[ -]dozen|(?:a |(?:{_SMALL}) )?(?:dozen|hundred|thousand)|(?:a|{_SMALL}) score"
)

DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9]|[.,][0-9])"
IN_WORDS = rf"(?i:(?:{_LARGE}|{_SMALL})\b)"
WHOLE = rf"(?:{DIGITS}|{IN_WORDS})"
"""A pattern for what `whole_number` reads. Those built on it stay text until used: compiling all takes 0.15 s."""


def whole_number(text: str) -> int:
    """The number that a match of `WHOLE` stands for."""
    if text[0].isdigit():
        return int(text.replace(",", ""))
    words = re.split("[ -]", text.lower())
    number = (sum(_ADDS.get(word, 0) for word in words) or 1) * _MULTIPLIES.get(words[-1], 1)
    return number // 2 if "half" in words else number


def split_at(joint: str, text: str) -> list[str]:
    """The parts of a text, which is never cut inside brackets."""
    cuts = [0]
    for found in re.finditer(joint, text):
        if text.rfind("(", 0, found.start()) <= text.rfind(")", 0, found.start()):
            cuts += found.span()
    return [text[start:end] for start, end in zip(cuts[::2], [*cuts[1::2], len(text)], strict=True)]
