"""Monsters in Tenfoot's own TOML, each under a heading such as [monsters.ghoul]."""

import msgspec
from msgspec.structs import replace

from tenfoot.formats.bestiaries.entries import Bestiary, check_count
from tenfoot.formats.document import Document
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.model.monsters import Monster
from tenfoot.words import listing


def toml_bestiary(name: str, text: str) -> Bestiary:
    document = Document(name, text)
    written = document.take("monsters", {})
    check_count(name, len(written) if isinstance(written, dict) else 0)
    checker = Checker({})
    cleaned = checker.clean(shape_of(dict[str, Monster]), written, ("monsters",))
    document.refuse(checker.mistakes)
    monsters = msgspec.convert(cleaned, dict[str, Monster]).values()
    named = (replace(one, name=one.name or key.strip()) for key, one in zip(written, monsters, strict=True))
    notes = (f"Only its monsters were read, and not {listing(list(document.data)[:10])}.",) if document.data else ()
    return Bestiary(tuple(named), notes)
