"""Puts ordinary letters in the place of those that only a printer needs."""

import re
import unicodedata

from tenfoot.formats.adventures.lines import SOFT_HYPHEN

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
_UNSEEN = dict.fromkeys([*range(9), 0x0B, *range(0x0E, 0x20), *range(0x7F, 0xA0), 0x200B, 0x2060, 0xFEFF, 0xFFFF], "")
_EMOJI_MARKS = {0xFE0F: "", 0x20E3: "."}
_HYPHENS = {0x02: SOFT_HYPHEN, 0xFFFE: SOFT_HYPHEN, 0x2010: "-", 0x2011: "-"}
_ORDINARY = _LIGATURES | _SPACES | _UNSEEN | _EMOJI_MARKS | _HYPHENS | {0x2028: "\n", 0x2029: "\n"}
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_SOFT_IN_A_LINE = re.compile(f"{SOFT_HYPHEN}(?!$)|(?<!\\w){SOFT_HYPHEN}", re.MULTILINE)


def tidied(text: str) -> str:
    """A soft hyphen is kept only at the end of a line, where it shows that the word goes on."""
    return _SOFT_IN_A_LINE.sub("", _TERMINAL_COLOUR.sub("", text).translate(_ORDINARY))
