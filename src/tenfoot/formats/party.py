"""A party as a file, in marching order: TOML with a [[character]] for each, or a spreadsheet with a row for each."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import field
from msgspec.structs import replace

from tenfoot.errors import BadFile, Refused
from tenfoot.formats.document import Document, Mistake, Place, tidy_key
from tenfoot.formats.party_csv import MAX_COLUMNS, Spreadsheet, separator_of
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.text import read_text
from tenfoot.model.fields import MAX_FIGURE, Amount, Figure, Name, Text, Turns, Written, about, limits
from tenfoot.model.party import MAX_PARTY, Character, gear_name
from tenfoot.procedures.party.roster import vetted_name
from tenfoot.procedures.party.sheet_entries import with_entry
from tenfoot.procedures.sheets.base import Sheet


class _Member(Written, frozen=True):
    name: Annotated[Name, about("What they are called.")]
    hireling: bool = False
    skills: dict[str, Figure] = {}
    damage_row: tuple[Amount, ...] = ()
    gear: dict[str, Amount] = {}
    notes: tuple[Text, ...] = ()
    coins: Annotated[int, limits(ge=-MAX_FIGURE, le=MAX_FIGURE**2)] = 0
    fatigue: Turns = 0
    down: Literal["", "down", "dying", "collapsed"] = ""
    conditions: dict[str, Name] = {}
    sheet: dict[str, Name] = {}
    """Every other key, which only the game's sheet can judge."""


class _Party(Written, frozen=True):
    characters: Annotated[tuple[_Member, ...], limits(max_length=MAX_PARTY), about("Give each a [[character]].")] = (
        field(name="character")
    )


def read_party(path: Path, sheet: Sheet) -> list[Character]:
    document = _opened(str(path), read_text(path), sheet)
    checker = Checker({_Member: _gather})
    cleaned = checker.clean(shape_of(_Party), document.data)
    document.refuse(checker.mistakes)
    party: list[Character] = []
    mistakes: list[Mistake] = []
    for at, member in enumerate(msgspec.convert(cleaned, _Party).characters):
        party.append(_character(member, sheet, [one.name for one in party], ("character", at), mistakes))
    document.refuse(mistakes)
    return party


def _opened(name: str, text: str, sheet: Sheet) -> Document | Spreadsheet:
    """The text as TOML, or else as a spreadsheet. No spreadsheet is valid TOML."""
    try:
        return Document(name, text)
    except BadFile:
        if separator := separator_of(text):
            return Spreadsheet(name, text, separator, sheet)
        if re.search(r"(?m)^[ \t]*+(?:\[|[\w-]++ *=)", text):
            raise
    raise BadFile(
        f'{name}: no row has a "Name" heading. Save a spreadsheet as CSV with headings and one character to a row, '
        "or write TOML with a [[character]] for each."
    )


def _gather(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    if not isinstance(value, dict):
        return {"name": value}
    if len(value) > MAX_COLUMNS:
        mistakes.append(Mistake(place, f"it has more than {MAX_COLUMNS} keys. Remove some."))
        return {"name": ""}
    own = {key: inner for key, inner in value.items() if tidy_key(key) in _Member.__struct_fields__[:-1]}
    return own | {"sheet": {key: inner for key, inner in value.items() if key not in own}}


def _character(member: _Member, sheet: Sheet, taken: list[str], place: Place, mistakes: list[Mistake]) -> Character:
    gear: Counter[str] = Counter()
    for name, number in member.gear.items():
        gear[gear_name(name)] += number
    one = Character(
        member.name,
        hireling=member.hireling,
        skills=member.skills,
        damage_row=member.damage_row,
        conditions=member.conditions,
        coins=max(0, member.coins),
        fatigue=member.fatigue,
        down=member.down,
    )
    before = len(mistakes)
    # The figures go in before the gear, or one would be taken for a piece of gear of the same name.
    figures = {key: value for key, value in member.sheet.items() if sheet.knows(key)}
    one = _filled_in(one, figures, place, mistakes)
    others = {key: value for key, value in member.sheet.items() if key not in figures}
    one = _filled_in(replace(one, gear=dict(+gear)), others, place, mistakes)
    for key in [key for key in one.figures if not sheet.knows(key)]:
        mistakes.append(Mistake((*place, key), sheet.complaint(key)))
    try:
        vetted_name(taken, member.name)
        return replace(sheet.completed(one), notes=member.notes) if len(mistakes) == before else one
    except Refused as refusal:
        mistakes.append(Mistake(place, str(refusal)))
        return one


def _filled_in(one: Character, entries: dict[str, str], place: Place, mistakes: list[Mistake]) -> Character:
    for key, value in entries.items():
        try:
            one = with_entry(one, key, value)
        except Refused as refusal:
            mistakes.append(Mistake((*place, key), str(refusal)))
    return one
