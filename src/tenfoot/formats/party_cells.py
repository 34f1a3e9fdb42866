"""How a spreadsheet's cell holds text, and lists such as gear. Each writer here stands beside its reader."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tenfoot.errors import Refused
from tenfoot.formats.text import TOTAL

MAX_ENTRIES = 500

_QUOTED = r'"(?:[^"]|"")*+"'
_ENTRY = re.compile(rf"(?:{_QUOTED}|\([^()]*+\)|(?<=[0-9]),(?=[0-9]{{3}}\b)|[^,;\n])+")
_NOTE = re.compile(rf"{_QUOTED}(?=\n|\Z)|[^\n]+")
_PLAIN = re.compile(r"[^\W\d]+(?:[ '-][^\W\d]+)*")
_N = r"(?P<number>[+-]?[0-9]{1,7}(?:,[0-9]{3})?)"
_NAME = r"(?P<name>.+?)"
_COUNTS = tuple(
    re.compile(shape, re.IGNORECASE | re.DOTALL)
    for shape in (
        rf"{_NAME}(?: [x×] ?|×| ?[:=] ?){_N}",
        rf"{_NAME} ?\([x×]?{_N}(?: (?:days?|flasks?|pints?|left))?\)",
        # A 10 foot pole is one pole.
        rf"{_N}(?: ?[x×])? (?!(?:ft|feet|foot)\b){_NAME}",
        rf"{_NAME} {_N}",
    )
)
_NUMBERS = {
    word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_AND = re.compile(rf"(?i) and (?=(?:an?|[0-9]+|{'|'.join(_NUMBERS)}) )")
_BONUS = re.compile(r".* [+-][0-9]|[+-][0-9] .*")
_RATIONS = re.compile(r"(?i)\b(?:(?:iron|standard|trail) rations?\b|rations? \((?:iron|standard)\))")
# A spreadsheet runs a cell that starts with one of these, and takes an apostrophe to mean that it is text.
_FORMULA = re.compile(r"(?!-[0-9]+\Z)'*[\s=+\-@]")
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


def counts_cell(counts: Mapping[str, int], mark: str = "") -> str:
    return ", ".join(f"{_name(name)} {mark}{number}" for name, number in counts.items())


def gear_in(cell: str) -> dict[str, int]:
    """Read a list of gear, where "sword +1" is one sword, and "six torches and a lantern" is two entries."""
    entries = []
    for entry in _entries(cell):
        if '"' in entry:
            entries.append(entry)
            continue
        for part in _AND.split(entry):
            word, _, rest = part.partition(" ")
            part = f"{_NUMBERS[word.lower()]} {rest}" if rest and word.lower() in _NUMBERS else part
            entries.append(_quoted(part) if _BONUS.fullmatch(part) else _RATIONS.sub("rations", part))
    return counts_in(", ".join(entries))


def counts_in(cell: str) -> dict[str, int]:
    """Read "3 torches, lantern; oil x2, locks: 2". A name with no number counts once."""
    counts: dict[str, int] = {}
    for entry in _entries(cell):
        quoted = re.fullmatch(rf"(?P<name>{_QUOTED}) x?{_N}", entry)
        found = quoted or next(filter(None, (shape.fullmatch(entry) for shape in _COUNTS)), None)
        name = _unquoted(found["name"] if found else entry).lower()
        counts[name] = counts.get(name, 0) + (int(found["number"].replace(",", "")) if found else 1)
    return counts


def conditions_cell(conditions: Mapping[str, str]) -> str:
    return ", ".join(_name(name) + (f" ({kind})" if kind else "") for name, kind in conditions.items())


def conditions_in(cell: str) -> dict[str, str]:
    """Read "blinded, withering (poison)", where the brackets hold the kind of harm."""
    kinds = "physical|poison|magical|environmental"
    found = (re.fullmatch(rf"(?is)(.+?)(?: \(({kinds})\))?", entry) for entry in _entries(cell))
    return {_unquoted(parts[1]): parts[2] or "" for parts in found if parts}


def notes_cell(notes: Iterable[str]) -> str:
    return "\n".join(note if re.fullmatch(r'[^"\n][^\n]*', note) else _quoted(note) for note in notes)


def notes_in(cell: str) -> list[str]:
    """One note to a line."""
    return [_unquoted(note) for note in _NOTE.findall(cell) if note.strip()]


def _entries(cell: str) -> Iterator[str]:
    for count, entry in enumerate(filter(None, map(str.strip, _ENTRY.findall(cell))), start=1):
        if count > MAX_ENTRIES:
            raise Refused(f"this list has more than {MAX_ENTRIES} entries. Remove some.", code="out_of_range")
        if len(entry) > 5000:
            raise Refused(
                "an entry in this list is too long. Put a comma between each and the next.", code="out_of_range"
            )
        yield entry


def _name(name: str) -> str:
    return name if _PLAIN.fullmatch(name) and gear_in(name) == {name.lower(): 1} else _quoted(name)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text
