"""Monsters in text or Markdown. Each has a name, a stat block, and words before or after that."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.bestiaries.parts import Part, parts_of
from tenfoot.formats.bestiaries.words import add_words, as_name, is_name, plain
from tenfoot.words import count

_NOT_NAMES = (
    r"(?i)(?:stats?|stat ?block|statistics|game statistics|combat|description|abilities|attributes|type|size|variant):?"
)
_BELOW_HEADINGS = 7


def entries_in(name: str, text: str, notes: list[str]) -> Iterator[MonsterEntry]:
    """Each block takes its name and the words after that from what is above it, and leaves the rest to the last."""
    waiting: list[Part] = []
    last: list[MonsterEntry] = []
    depth, title = _BELOW_HEADINGS, PurePath(name).stem
    for part in parts_of(text, notes):
        if part.kind == "title":
            title = part.text
        elif part.kind != "block":
            waiting.append(part)
        else:
            at = _name_among(waiting, part.entries[0].name)
            heading = waiting[at] if at < len(waiting) else None
            _hand_back(waiting[:at] if last or heading else [], last, depth, notes)
            yield from last
            own = waiting[at + 1 :] if last or heading else waiting
            if not heading and last and not part.entries[0].name:
                title = last[0].name
                part.entries[0].doubts.append("it has no name of its own, so it has that of the monster before it")
            if heading:
                depth = heading.depth or _BELOW_HEADINGS
            _name(part, (as_name(heading.text) if heading else "") or title)
            for entry in part.entries:
                add_words(entry, [words.text for words in own], first=True)
            last, waiting = part.entries, []
    _hand_back(waiting, last, depth, notes)
    yield from last


def _name_among(parts: list[Part], own_name: str) -> int:
    """Which of the parts since the last block is the next one's name. If none is, it is their number."""
    headings = [at for at, part in enumerate(parts) if part.depth and not re.fullmatch(_NOT_NAMES, part.text)]
    if own_name:  # Only a heading that repeats the name is the start of its entry.
        return next((at for at in headings[-1:] if plain(parts[at].text).lower() == own_name.lower()), len(parts))
    for at in reversed(range(headings[-1] + 1 if headings else 0, len(parts))):
        words = parts[at].text
        if (not headings or words.startswith("**")) and is_name(words) and not re.fullmatch(_NOT_NAMES, plain(words)):
            return at
    return headings[-1] if headings else len(parts)


def _hand_back(parts: list[Part], entries: list[MonsterEntry], depth: int, notes: list[str]) -> None:
    """Give the words after a block to its monsters, as far as the next heading that is not inside their entry."""
    end = next((at for at, part in enumerate(parts) if 0 < part.depth <= depth), len(parts)) if entries else 0
    for entry in entries:
        add_words(entry, [part.text for part in parts[:end]])
    skipped = parts[end:]
    if words := sum(len(part.text.split()) for part in skipped if not part.depth and not is_name(part.text)):
        opening = plain(skipped[0].text)[:40]
        notes.append(f'Skipped {count(words, "word")} with no stat block, from line {skipped[0].line} ("{opening}").')


def _name(block: Part, name: str) -> None:
    for entry, variant in zip(block.entries, block.variants or [""] * len(block.entries), strict=True):
        base = entry.name or name
        if not variant:
            entry.name = base
        else:
            entry.name = variant if base.lower() in variant.lower() else f"{base}, {variant}"
