"""Reads the lines about experience and ticks."""

import re

from tenfoot.engine.language.phrases import match, some
from tenfoot.errors import Refused
from tenfoot.model.fields import MAX_XP
from tenfoot.model.orders import Award, AwardTick, Improve, Order

_XP = r"(?P<xp>[-+]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})) ?(?:xp|experience)?"


def award(words: str) -> Order:
    """Read "200", "200 xp each", "Ada 200", "200 to Ada" or "Ada a tick in locks"."""
    if tick := re.fullmatch(r"(?i)(.+?) (?:a )?tick (?:in |for )?(.+)", words):
        return AwardTick(tick[1], tick[2])
    found = re.fullmatch(rf"(?i){_XP} to (?P<name>.+)", words) or match(
        rf"(?:(?P<name>.*?\D.*?) )??{_XP}(?P<each> each)?", words
    )
    xp = int(found["xp"].replace(",", ""))
    if abs(xp) > MAX_XP:
        raise Refused(f"An award is at most {MAX_XP:,} XP.", code="out_of_range")
    name, each = found["name"] or "", bool(found.groupdict().get("each"))
    return Award(xp, each=True) if name.lower() == "each" else Award(xp, name, each)


def improve(words: str) -> Order:
    return Improve(tuple(some(skill.strip()) for skill in re.split(r",(?: and )?| and ", some(words))))
