"""Finds each line that could open a room's entry, by how it begins. Most are something else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenfoot.formats.adventures.lines import (
    BOLD,
    BULLET,
    PAGE_REFERENCE,
    PLAIN,
    BookLine,
    ends_sentence,
    is_figures,
    names_figures,
)
from tenfoot.formats.adventures.numerals import CARDINALS, CIRCLED, ROMAN, circled_value, roman_value
from tenfoot.formats.adventures.vocabulary import ROOM_WORD

_NUMBER = (
    r"(?P<prefix>(?!AC|H[DP]|XP|M[LV]|DC|LV)[A-Z]{1,2}[-.]?|\d{1,2}\.(?=\d))?"
    r"(?P<number>\d{1,4})(?P<suffix>[a-zA-Z](?![\w'’]))?"
    # The rest of an entry that several rooms share, as in 12-14 or 3, 4 and 5.
    r"(?:(?:, ?\d{1,3}){0,6}?(?:[-–/]|\.?, ?| ?& ?| and | to |\.? [-–] (?=\d+[.:] ))"
    r"(?P=prefix)?(?P<last>\d{1,3})[a-z]?)?"
)
_EMOJI = "[\u2600-\u26ff\U0001f300-\U0001faff]"
_KEY = re.compile(
    rf"(?:(?:{BULLET.pattern}|[-*] )(?:\[[ x]\] )?|{_EMOJI} ?)?"
    rf"(?:(?P<word>(?i:{ROOM_WORD}))[ _-]?)?(?P<before>[(\[#§]|[#§] )?"
    rf"(?P<key>{_NUMBER}|(?P<circled>{CIRCLED})|(?P<spelled>(?<=\w )(?i:{'|'.join(CARDINALS)})\b)"
    rf"|(?P<letters>{ROMAN}|[A-Z]))"
    r"(?:(?P<mark>[)\]][.:]?|\.\)|[.:](?!\d)|[/>](?= )| ?[-–—•·]{1,2}(?= |[^\W\d])|)"
    r"(?P<bar> \|)?(?: +|$|(?<=[^\w#])|(?<=[①-㊿])))"
)
_KEY_LAST = re.compile(rf"[(\[](?:(?i:{ROOM_WORD}) |#)?(?P<key>{_NUMBER})[)\]]$")
_KEY_AFTER_LABEL = re.compile(rf"(?:[:,|]| [-–—]) (?P<word>(?i:{ROOM_WORD})) #?(?P<key>{_NUMBER})\b")
"""As in "Day 12 - Room 3: Well"."""
_DIE = re.compile("[DW](?:4|6|8|10|12|20|66|100)")
_CONTINUED = re.compile(r"(?i)\bcont(?:inued|'d|\.)\)?$")
_CAPITALS = re.compile(r"[^\Wa-zß-ÿ\d]{2}[^a-zß-ÿ.:]{1,60}(?:[.:]|$| [-–—(])")
_SHORT_NAME = re.compile(r"[^\W\d][^.:!?|]{1,40}(?::| [-–—|] )")


class Form(NamedTuple):
    """How a key is printed. The rooms of a book share one."""

    look: str
    stress: str
    word: str
    marks: str
    lettered: bool


class Opening(NamedTuple):
    at: int
    """Its line."""
    key: str
    prefix: str
    """The A of A3, or the 2 of 2.3."""
    number: int
    last: int
    """The last number that it covers, as the 14 of 12-14."""
    suffix: str
    words: slice
    """Where the rest of the line is."""
    form: Form
    marked: bool
    """Whether it stands out from prose: as a heading, by stress, by a name in capitals, or by a word such as "Room"."""
    named: bool
    doubtful: bool
    """Whether it may be only the next words of a sentence."""


def openings_in(lines: Sequence[BookLine]) -> list[Opening]:
    forms = defaultdict(list)
    for at, line in enumerate(lines):
        if opening := opening_of(line, at, lines[at - 1].text if at else ""):
            forms[opening.form].append(opening)
    return sorted(opening for alike in forms.values() for opening in _read_together(alike))


def opening_of(line: BookLine, at: int = 0, before: str = "") -> Opening | None:
    if line.kind in ("code", "picture"):
        return None
    heading = line.kind == "heading"
    found = _key_in(line)
    if not found or PAGE_REFERENCE.search(line.text[-16:]) or (heading and _CONTINUED.search(line.text[-12:])):
        return None
    parts = defaultdict(str, found.groupdict(""))
    words = slice(found.end(), None)
    if found.start():
        words = slice(0, found.start() if found.end() == len(line.text) else None)
    rest, stress = line.text[words], line.stress[found.start("key")]
    set_apart = stress != PLAIN and line.stress[words][:1] != stress
    if not (found.start() or parts["mark"] or parts["circled"] or _can_go_unmarked(line, parts, rest, set_apart)):
        return None

    capitals = bool(_CAPITALS.match(rest)) and not is_figures(rest)
    stressed_name = line.stress[words][:1].strip() != "" and not rest[0].islower()
    named = bool(rest) and (heading or capitals or stressed_name or bool(_SHORT_NAME.match(rest)))
    marked = heading or capitals or stressed_name or stress != PLAIN or bool(parts["word"] or parts["circled"])
    in_a_sentence = line.joint == "wrap" and not ends_sentence(before)
    doubtful = in_a_sentence and not (parts["mark"] and (capitals or (stressed_name and stress != PLAIN)))
    marks = parts["before"] + re.sub("[-–—]+", "-", parts["mark"].strip())
    marks = marks or ("" if line.kind == "table" else parts["bar"])
    word = parts["word"].lower().removesuffix("s")
    if word or line.note:  # The mark is often left out with the name, and a file's name cannot have every mark.
        marks = ""
    form = Form(line.look, stress, "" if line.note else word, marks, bool(parts["letters"]))
    key, number, last = _numbers(parts)
    return Opening(at, key, parts["prefix"], number, last, parts["suffix"], words, form, marked, named, doubtful)


def _key_in(line: BookLine) -> re.Match[str] | None:
    """A key opens its line, or comes later in a heading, or ends a name in bold as in "Well (3): A shaft"."""
    if line.kind == "heading":
        text = line.text[:200]
        is_dated = text[:4].isdecimal() and text[4:5] == "-"
        return (None if is_dated else _KEY.match(line.text)) or _KEY_LAST.search(text) or _KEY_AFTER_LABEL.search(text)
    if (found := _KEY.match(line.text)) or line.stress[:1] != BOLD:
        return found
    name = line.text[: len(line.stress[:60]) - len(line.stress[:60].lstrip(BOLD))].rstrip(".: ")
    counts_creatures = "s (" in name or is_figures(line.text[len(name) :].lstrip(".: "))
    return None if counts_creatures else _KEY_LAST.search(name)


def _can_go_unmarked(line: BookLine, parts: dict[str, str], rest: str, set_apart: bool) -> bool:
    """Whether a number with no mark after it may be a key, and is not plainly a count or a word."""
    if parts["letters"]:
        return set_apart or (bool(parts["word"]) and (not rest or line.kind == "heading"))
    if set_apart or line.note or line.kind == "table" or not rest:
        return True
    if re.match(r"[A-Z]\d", rest):  # A row of saving throws.
        return False
    starts_afresh = rest[0].isupper() or rest[0] in "\"“‘'(" or bool(re.match(r"[\dd]{1,4} [a-z]{3}", rest))
    return starts_afresh and not (names_figures(line.text) or is_figures(line.text))


def _numbers(parts: dict[str, str]) -> tuple[str, int, int]:
    """A key as its room's id, with the first and last numbers that it covers."""
    if parts["circled"] or parts["spelled"]:
        number = circled_value(parts["circled"]) if parts["circled"] else CARDINALS.index(parts["spelled"].lower()) + 1
        return str(number), number, number
    if parts["letters"]:
        number = ord(parts["letters"][0]) - ord("A") + 1
        return parts["letters"], number, number
    number = int(parts["number"])
    key = re.sub(r"\.? ?(?:[-–]|to) ?", "-", parts["key"])
    key = re.sub(r"\.?, ?| ?& ?| and ", "+", key)
    # Zeros pad a file's name so that it sorts. Those of a hex, such as 0104, are part of its number.
    is_padded = len(parts["number"]) < 4 and not parts["prefix"]
    return re.sub(r"^0+(?=\d)", "", key) if is_padded else key, number, int(parts["last"] or number)


def _read_together(alike: list[Opening]) -> Iterator[Opening]:
    """Settles what only the others of a form can: whether 1-2 is a range or room 2 of level 1, and I a letter."""
    pairs = [opening for opening in alike if re.fullmatch(r"[A-Z]*\d+-\d+[a-z]?", opening.key)]
    firsts = {opening.number for opening in pairs if opening.last == 1} or {opening.number for opening in pairs}
    by_level = len(pairs) > 1 and (len(firsts) * 2 <= len(pairs) or any(opening.last == 1 for opening in pairs))
    by_level = by_level and len(pairs) * 2 > len(alike)
    roman = alike[0].form.lettered and any(len(opening.key) > 1 for opening in alike)
    prefixes = {opening.prefix for opening in alike if not _DIE.fullmatch(opening.key)}
    for opening in alike:
        if opening.prefix not in prefixes:  # D20 heads a table, unless there is a room such as D19.
            continue
        if by_level and (found := re.fullmatch(r"([A-Z]*\d+-)\d+([a-z]?)", opening.key)):
            yield opening._replace(prefix=found[1], number=opening.last, suffix=found[2])
        elif roman and re.fullmatch(ROMAN, opening.key):
            yield opening._replace(number=roman_value(opening.key), last=roman_value(opening.key))
        else:
            yield opening._replace(last=max(opening.number, opening.last))
