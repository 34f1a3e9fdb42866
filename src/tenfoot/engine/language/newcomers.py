"""Reads a new character's name and sheet, as they are typed."""

import re

from tenfoot.engine.language.in_play import TypedEnlist
from tenfoot.engine.language.phrases import some
from tenfoot.model.orders import Order

_FIGURE = r":? ([d+]?[0-9]+)(?=[,\s]|$)"

_CAPITALISED = r"[A-Z][\w'-]*(?: Fighting)?"


def enlist(words: str, *, hireling: bool = False, rolled: bool = False) -> Order:
    """Read "Old Tom class=thief level=3 hp=9", where "level 3" will do for "level=3"."""
    words = re.sub(r"\s*=\s*", "=", some(words))
    words = re.sub(rf",\s*([A-Za-z][\w' -]*?){_FIGURE}", _as_entry, words)
    words = re.sub(rf"\s((?:\w+ fighting|[a-z_]+)){_FIGURE}", _as_entry, words)
    # A capital and a number may end a name, as in "Town Guard 2", so they are an entry only among others.
    words = re.sub(rf"\s({_CAPITALISED}){_FIGURE}(?=,)", _as_entry, words)
    name, equals, rest = words.partition("=")
    words = name + equals + re.sub(rf"\s({_CAPITALISED}){_FIGURE}", _as_entry, rest)
    name, *entries = re.split(r"[\s,]+(?=[\w:'-]+=)", words)
    pairs = (entry.partition("=") for entry in entries)
    sheet = tuple((key.replace(":", " "), value.strip(' ",')) for key, _, value in pairs)
    return TypedEnlist(name.strip('",'), sheet, hireling, rolled)


def _as_entry(found: re.Match[str]) -> str:
    return f"{',' if found[0].startswith(',') else ''} {found[1].replace(' ', ':')}={found[2]}"
