"""How a spreadsheet's cell holds text and lists. The readers of gear and skills, which lines share, are in model."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from tenfoot.errors import Refused
from tenfoot.formats.text import TOTAL
from tenfoot.model.amounts.lists import QUOTED, entries_in, gear_in, quoted, unquoted

_NOTE = re.compile(rf"{QUOTED}(?=\n|\Z)|[^\n]+")
_PLAIN = re.compile(r"[^\W\d]+(?:[ '-][^\W\d]+)*")
# A spreadsheet runs a cell that starts with one of these, and takes an apostrophe to mean that it is text.
_FORMULA = re.compile(r"(?!-[0-9]+\Z)'*[\s=+\-@]")
_RACE = re.compile(
    r"(?i)\b(?:(?:half|high|wood|dark|hill|mountain)[ -]?)?"
    r"(?:human|el(?:f|ven|vish)|dwar(?:f|ven|vish)|halfling|hobbit|gnom(?:e|ish)|orc|goblin|tiefling|dragonborn)\b"
)
NOTHING = re.compile(r"(?i)[-–—]|n/?a")
"""What people put in a cell that does not apply."""
HIRED = re.compile(r"(?i)(?:hirelings|retainers|henchmen|followers):?")
GROUP = re.compile(rf"{HIRED.pattern}|(?:(?:player )?characters|pcs|npcs|party|(?:front|middle|back|rear) rank):?")
"""What people call a part of the party, on a row of its own."""


def guarded(text: str) -> str:
    """The cell for a text that a spreadsheet, or our own reader, might take for something else."""
    misread = _FORMULA.match(text) or any(word.fullmatch(text.lstrip("'")) for word in (NOTHING, TOTAL, GROUP))
    return f"'{text}" if misread else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and guarded(cell[1:]) == cell else cell


def class_beside_race(cell: str) -> str:
    """The class in "Human Cleric" or "Elf/Thief". A race by itself, as in "Dwarf 3", is the class."""
    rest = _RACE.sub("", cell, count=1).strip(" /,-()")
    return rest if re.search(r"(?i)\b(?!level|lvl)[a-z]{2}", rest) else cell


def skills_cell(skills: Mapping[str, int]) -> str:
    return ", ".join(f"{_name(name)} {rank}" for name, rank in skills.items())


def names_cell(names: Iterable[str]) -> str:
    return ", ".join(map(_name, names))


def names_in(cell: str) -> list[str]:
    return list(map(unquoted, entries_in(cell)))


def gear_cell(gear: Mapping[str, int]) -> str:
    return ", ".join(f"{_gear(name)} x{number}" for name, number in gear.items())


def conditions_cell(conditions: Mapping[str, str]) -> str:
    return ", ".join(_name(name) + (f" ({kind})" if kind else "") for name, kind in conditions.items())


def conditions_in(cell: str) -> dict[str, str]:
    """Read "blinded, withering (poison)", where the brackets hold the kind of harm."""
    kinds = "physical|poison|magical|environmental"
    found = (re.fullmatch(rf"(?is)(.+?)(?: \(({kinds})\))?", entry) for entry in entries_in(cell))
    return {unquoted(parts[1]): parts[2] or "" for parts in found if parts}


def notes_cell(notes: Iterable[str]) -> str:
    return "\n".join(note if re.fullmatch(r'[^"\n][^\n]*', note) else quoted(note) for note in notes)


def notes_in(cell: str) -> list[str]:
    """One note to a line."""
    return [unquoted(note) for note in _NOTE.findall(cell) if note.strip()]


def _name(name: str) -> str:
    return name if _PLAIN.fullmatch(name) and not name.lower().endswith(" x") else quoted(name)


def _gear(name: str) -> str:
    with suppress(Refused):
        if _PLAIN.fullmatch(name) and gear_in(f"{name} x2") == {name: 2}:
            return name
    return quoted(name)
