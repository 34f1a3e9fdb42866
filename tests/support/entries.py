"""Builds an adventure's key from a few lines of text, with no reader of layouts in between."""

import re

from tenfoot.formats.adventures.key import AdventureKey, Paragraph, RoomEntry, SectionEntry


def paragraphs(text):
    """They are parted by blank lines. # opens a heading and - an item, ** marks stress, and | makes a table."""
    made = []
    for part in filter(None, text.strip().split("\n\n")):
        stressed = tuple(run for _, run in re.findall(r"(?<![\w*])(\*\*?)([A-Za-z0-9][^*]*)\1", part))
        words = re.sub(r"(?<![\w*])(\*\*?)([A-Za-z0-9][^*]*)\1", r"\2", part)
        if words.startswith("- "):
            made += [Paragraph(line.removeprefix("- "), "item", stressed) for line in words.split("\n")]
        else:
            kind = {"#": "heading", "|": "table", "`": "code"}.get(words[0], "prose")
            made.append(Paragraph(words.lstrip("#|`> "), kind, stressed))
    return tuple(made)


def key_of(*entries, heading="", sections=None):
    """Its rooms are numbered from 1."""
    rooms = tuple(RoomEntry(str(number), heading, paragraphs(text)) for number, text in enumerate(entries, start=1))
    parts = tuple(SectionEntry(name, paragraphs(text)) for name, text in (sections or {}).items())
    return AdventureKey("Trial", rooms, parts)
