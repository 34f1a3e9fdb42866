"""Reads an adventure's key from a file, a folder or pasted text."""

import re
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.key import AdventureKey, Paragraph, RoomEntry, SectionEntry
from tenfoot.formats.text import anchored, read_text

_OPENING = re.compile(r"(?:#+ (\d+)\W+(.*)|\*\*(\d+)\*\*()|(\d+)\. ([A-Z][A-Z'/ -]+)[:.])")


def read_key(path: Path, pages: tuple[int, int] | None = None) -> AdventureKey:
    if not anchored(path).is_dir():
        return key_in(str(path), read_text(path))
    notes = [(re.findall(r"\d+", note.stem), read_text(note)) for note in sorted(anchored(path).glob("*.md"))]
    return key_in(str(path), "\n\n".join(f"## {int(n[0])}.\n\n{text}" if n else text for n, text in notes))


def has_key(text: str) -> bool:
    return len(re.findall(f"(?m)^{_OPENING.pattern}", text)) > 2


def key_in(name: str, text: str) -> AdventureKey:
    parts: list[tuple[str, str, int, list[Paragraph]]] = [("", "Introduction", 0, [])]
    for block in re.split(r"\n\s*\n|\n(?=\d+\. [A-Z]{3}|[A-Z]\. [A-Z]{3}| *[-*] |.{3,30}: AC )", text):
        depth = len(block) - len(block.lstrip("#"))
        if found := _OPENING.match(block):
            number, heading = (group for group in found.groups() if group is not None)
            parts.append((number, heading, depth, []))
            block = block[found.end() :]
        elif (depth and (not parts[-1][0] or depth < (parts[-1][2] or 9))) or re.match(r"[A-Z]\. [A-Z]{3}", block):
            heading, _, block = block.lstrip("# ").partition("\n")
            parts.append(("", heading, depth, []))
        stressed = tuple(run for _, run in re.findall(r"(\*\*|_)(.+?)\1", block.replace("\n", " ")))
        words = re.sub(r"\*\*|\b_|_\b|^#+ |\[|\]\([^)]*\)", "", block).strip()
        if words.startswith(("|", "```")):
            parts[-1][3].append(Paragraph(words, "table" if words[0] == "|" else "code"))
        elif words:
            parts[-1][3].append(Paragraph(" ".join(words.split()), "heading" if depth else "prose", stressed))
    rooms = tuple(RoomEntry(key, heading, tuple(body)) for key, heading, _, body in parts if key)
    if not rooms:
        raise BadFile(f'{name}: no rooms were found. Open each with its number and name, as in "1. Guard room".')
    sections = {heading: SectionEntry(heading, tuple(body)) for key, heading, _, body in parts if not key}
    return AdventureKey(Path(name).stem, rooms, tuple(sections.values()))
