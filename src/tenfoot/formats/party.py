"""A party as a TOML file: a [[character]] heading for each, in marching order."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import field
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.document import Document, Mistake, Place, tidy_key
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.text import read_text
from tenfoot.model.fields import Amount, Figure, Name, Text, Written, about, limits
from tenfoot.model.party import MAX_PARTY, Character, gear_name
from tenfoot.procedures.roster import vetted_name, with_entry
from tenfoot.procedures.sheets.base import Sheet


class _Entry(Written, frozen=True):
    name: Annotated[Name, about("What they are called.")]
    hireling: bool = False
    skills: dict[str, Figure] = {}
    damage_row: tuple[Amount, ...] = ()
    gear: dict[str, Amount] = {}
    notes: tuple[Text, ...] = ()
    sheet: dict[str, Name] = {}
    """Every other key, which only the game's sheet can judge."""


class _Party(Written, frozen=True):
    characters: Annotated[tuple[_Entry, ...], limits(max_length=MAX_PARTY), about("Give each a [[character]].")] = (
        field(name="character")
    )


def read_party(path: Path, sheet: Sheet) -> list[Character]:
    document = Document(str(path), read_text(path))
    checker = Checker({_Entry: _gather})
    cleaned = checker.clean(shape_of(_Party), document.data)
    document.refuse(checker.mistakes)
    party: list[Character] = []
    mistakes: list[Mistake] = []
    for at, entry in enumerate(msgspec.convert(cleaned, _Party).characters):
        party.append(_character(entry, sheet, [one.name for one in party], ("character", at), mistakes))
    document.refuse(mistakes)
    return party


def _gather(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    if not isinstance(value, dict):
        return {"name": value}
    own = {key: inner for key, inner in value.items() if tidy_key(key) in _Entry.__struct_fields__[:-1]}
    return own | {"sheet": {key: inner for key, inner in value.items() if key not in own}}


def _character(entry: _Entry, sheet: Sheet, taken: list[str], place: Place, mistakes: list[Mistake]) -> Character:
    gear = {gear_name(name): number for name, number in entry.gear.items() if number}
    one = Character(entry.name, hireling=entry.hireling, skills=entry.skills, damage_row=entry.damage_row, gear=gear)
    before = len(mistakes)
    for key, value in entry.sheet.items():
        try:
            one = with_entry(one, key, value)
        except Refused as refusal:
            mistakes.append(Mistake((*place, key), str(refusal)))
    for key in [key for key in one.figures if not sheet.knows(key)]:
        mistakes.append(Mistake((*place, key), sheet.complaint(key)))
    try:
        vetted_name(taken, entry.name)
        return replace(sheet.completed(one), notes=entry.notes) if len(mistakes) == before else one
    except Refused as refusal:
        mistakes.append(Mistake(place, str(refusal)))
        return one
