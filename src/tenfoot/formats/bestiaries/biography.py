"""The HTML of a Foundry actor. A biography is often a page pasted from the book, with its stat block and traits."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from tenfoot.formats.tables.markup import unlinked
from tenfoot.model.stat_blocks.finding import Fields
from tenfoot.model.stat_blocks.labels import field_of
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.words import harmless

_LONGEST = 100_000
_LINE_END = r"<(?:/(?:p|li|tr|div|h[1-6])|[bh]r ?/?)>"
_character = lru_cache(maxsize=256)(html.unescape)


class Biography(NamedTuple):
    paragraphs: list[str]
    fields: Fields
    traits: list[Trait]
    """Those that the actor does not have as items."""


def biography_of(page: str, known: list[Trait]) -> Biography:
    biography = Biography([], {}, [])
    names = {trait.name.lower(): trait.text for trait in known}
    for line in lines_in(page):
        label, tab, value = line.partition("\t")
        if tab:
            if field := field_of(label):
                biography.fields.setdefault(field, value.strip())
            biography.paragraphs.append(f"{label.rstrip(' :')}: {' '.join(value.split())}")
            continue
        name, colon, words = line.partition(": ")
        if not line.startswith("•") or not colon or len(name) > 40:
            biography.paragraphs.append(line.removeprefix("•"))
        elif name[1:].lower() not in names:
            biography.traits.append(Trait(name[1:], words))
        elif names[name[1:].lower()] != words:
            biography.paragraphs.append(line[1:])
    return biography


def lines_in(page: str) -> list[str]:
    """The page's lines. A tab parts the cells of a row, and a bullet starts an item of a list."""
    text = page[:_LONGEST].replace("\n", " ").replace("</td>", "\t").replace("</th>", "\t").replace("<li>", "•")
    text = re.sub(_LINE_END, "\n", text).replace("<td>", "").replace("&nbsp;", " ")  # The commonest, taken quickly.
    text = re.sub(r"&#?\w{1,10};", lambda found: _character(found[0]), re.sub(r"</?[a-zA-Z][^<>]*>", "", text))
    text = text.replace("\r", "").replace("\N{NO-BREAK SPACE}", " ")
    if not text.replace("\n", "").replace("\t", "").isprintable():
        text = harmless(text)
    lines = filter(None, map(str.strip, text.split("\n")))
    if "[[" not in text and "@" not in text:
        return list(lines)
    return [unlinked(line)[0] if "[[" in line or "@" in line else line for line in lines]
