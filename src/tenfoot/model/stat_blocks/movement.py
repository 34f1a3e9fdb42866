"""Reads a rate of movement as feet a turn, of which a person has 120."""

import re
from functools import lru_cache
from typing import Literal

Rate = Literal["", "feet a round", "tens of feet"]
"""What a book's figure for movement counts, where that is known."""

_BANDS = {"double near": 240, "triple near": 360, "near": 120, "close": 20, "far": 360, "none": 0, "immobile": 0}
_BAND = rf"(?i)(?:{'|'.join(_BANDS)})\b"
_MOVE = r"""(?:[A-Za-z]+:? )?([0-9]{1,3})(?![0-9]|d[0-9]) ?(''|["”″]|['’′]|f(?:ee)?t)?\.? ?(?:\(([0-9]{1,3}))?"""
_PERSON_IN_A_ROUND = 40


def in_bands(value: str) -> bool:
    """Whether it is given as Shadowdark gives it."""
    return bool(re.match(r"(?i)(?:double |triple )?(?:near|close)\b", value))


@lru_cache(maxsize=1024)
def feet_a_turn(value: str, rate: Rate = "", *, speed: bool = False, ascending: bool = False) -> int | None:
    """A `speed` is feet a round, where a person has 30. `ascending` is whether armour class only counts upwards."""
    if band := re.match(_BAND, value):
        return _BANDS[band[0].lower()]
    found = re.match(_MOVE, value)
    if not found:
        return None
    figure, unit = int(found[1]), found[2] or ""
    if found[3] and figure == 3 * int(found[3]) and (figure > 30 or rate != "feet a round"):
        return figure  # Both rates are given, as in 90' (30').
    if unit in ("''", '"', "”", "″"):
        return 10 * figure
    if rate == "feet a round" and (unit or not figure % 10) and figure < 3 * _PERSON_IN_A_ROUND:
        return 3 * figure
    if speed:
        return 4 * figure
    if not unit and (figure < 30 or rate == "tens of feet"):
        return 10 * figure
    # Rates for a turn go up in thirties, so these are for a round.
    return 3 * figure if ascending and figure in (40, 50) else figure
