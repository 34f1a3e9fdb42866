"""A party as a file, in marching order: TOML with a [[character]] for each, or a spreadsheet with a row for each."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import field

from tenfoot.errors import ArmourEitherWay, BadFile, Refused
from tenfoot.formats.document import Document, Mistake, Place, tidy_key
from tenfoot.formats.party_csv import Spreadsheet
from tenfoot.formats.party_headings import MAX_COLUMNS
from tenfoot.formats.party_rows import csv_rows, sheet_rows
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.spreadsheets import is_spreadsheet, sheets_of
from tenfoot.formats.text import read_bytes, text_in
from tenfoot.model.amounts.armour import Counting
from tenfoot.model.fields import MAX_FIGURE, Amount, Figure, Name, Text, Turns, Written, about, limits
from tenfoot.model.party import MAX_PARTY, Character, gear_name
from tenfoot.procedures.party.armour_class import counted, counting_in_a_file
from tenfoot.procedures.party.own_figures import OWN
from tenfoot.procedures.party.roster import vetted_name
from tenfoot.procedures.party.sheet_keys import meaning
from tenfoot.procedures.party.sheet_values import with_entry, with_gear
from tenfoot.procedures.sheets.base import Sheet

_COUNTINGS: dict[str, Counting] = {"dac": "down", "aac": "up"}
_WHAT_IS_READ = (
    "A party is read from a spreadsheet (CSV, xlsx or ods) with headings such as Name, Class and HP and one character "
    "to a row, or from TOML with a [[character]] for each."
)
_JSON_OR_XML = r'\s*+(?:\[\s*+)?\{\s*+"|\s*+<[?!a-zA-Z]'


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
    own_figures: dict[str, Figure] = {}
    ticked_skills: tuple[Name, ...] = ()
    chosen_ticks: tuple[Name, ...] = ()
    sheet: dict[str, Text] = {}
    """Every other key, which only the game's sheet can judge."""


class _Party(Written, frozen=True):
    characters: Annotated[tuple[_Member, ...], limits(max_length=MAX_PARTY), about("Give each a [[character]].")] = (
        field(name="character")
    )


def read_party(path: Path, sheet: Sheet) -> list[Character]:
    """Its name may end in #SHEET to choose one, and then in #dac or #aac to say which way armour class counts."""
    name, _, said = path.name.rpartition("#")
    way = _COUNTINGS.get(said.lower()) if name else None
    path = path.with_name(name) if way else path
    chosen = re.fullmatch(r"(?i)(.+?\.(?:xlsx|xlsm|xls|ods))#(.+)", path.name)
    path = path.with_name(chosen[1]) if chosen else path
    data = read_bytes(path)
    if data.startswith(b"%PDF-"):
        raise _export_refused(str(path))
    if not is_spreadsheet(data):
        return party_in(str(path), text_in(path, data), sheet, way)
    rows = sheet_rows(str(path), sheets_of(str(path), data), chosen[2] if chosen else "")
    if rows is None:
        raise _no_names(str(path))
    return _characters(Spreadsheet(str(path), rows, sheet), sheet, way)


def party_in(name: str, text: str, sheet: Sheet, way: Counting | None = None) -> list[Character]:
    """The characters in a file's text. `name` is what the file is called in a complaint."""
    return _characters(_opened(name, text, sheet), sheet, way)


def _characters(document: Document | Spreadsheet, sheet: Sheet, way: Counting | None) -> list[Character]:
    checker = Checker({_Member: _gather})
    cleaned = checker.clean(shape_of(_Party), document.data)
    document.refuse(checker.mistakes)
    mistakes: list[Mistake] = []
    members = msgspec.convert(cleaned, _Party).characters
    written = [_as_written(member, sheet, ("character", at), mistakes) for at, member in enumerate(members)]
    way = way or counting_in_a_file(sheet, written)
    faulty = {place[1] for place, _ in mistakes}
    party: list[Character] = []
    for at, one in enumerate(written):
        try:
            vetted_name([other.name for other in written[:at]], one.name)
            party.append(one if at in faulty else sheet.completed(counted(one, way or "up")))
        except Refused as refusal:
            mistakes.append(Mistake(("character", at), refusal.reason))
    document.refuse(sorted(mistakes, key=lambda mistake: int(mistake[0][1])))
    # In TOML, `ac` is our own key, and counts upwards unless the sheets show otherwise. A heading is anyone's.
    if way is None and isinstance(document, Spreadsheet):
        _refuse_either_way(document, written)
    return party


def _opened(name: str, text: str, sheet: Sheet) -> Document | Spreadsheet:
    """The text as TOML, or else as a spreadsheet. No spreadsheet is valid TOML."""
    if re.match(_JSON_OR_XML, text):
        raise _export_refused(name)
    try:
        return Document(name, text)
    except BadFile:
        if rows := csv_rows(name, text):
            return Spreadsheet(name, rows, sheet)
        if re.search(r"(?m)^[ \t]*+(?:\[|[\w-]++ *=)", text):
            raise
    raise _export_refused(name) if re.search(r"""(?im)^[ -]*+name: *+[\w"']""", text) else _no_names(name)


def _export_refused(name: str) -> BadFile:
    return BadFile(f"{name}: character exports from other programs are not read. {_WHAT_IS_READ}")


def _no_names(name: str) -> BadFile:
    return BadFile(f'{name}: no row has a "Name" heading. {_WHAT_IS_READ}')


def _gather(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    if not isinstance(value, dict):
        return {"name": value}
    if len(value) > MAX_COLUMNS:
        mistakes.append(Mistake(place, f"it has more than {MAX_COLUMNS} keys. Remove some."))
        return {"name": ""}
    own = {key: inner for key, inner in value.items() if _is_own(tidy_key(key), inner)}
    return own | {"sheet": {key: inner for key, inner in value.items() if key not in own}}


def _is_own(key: str, value: Any) -> bool:
    """Coins or a list that are written as text are read as a typed sheet's are."""
    as_text = key in ("coins", "gear", "skills", "damage_row") and isinstance(value, str)
    return key in _Member.__struct_fields__[:-1] and not as_text


def _as_written(member: _Member, sheet: Sheet, place: Place, mistakes: list[Mistake]) -> Character:
    one = Character(
        member.name,
        hireling=member.hireling,
        skills=member.skills,
        damage_row=member.damage_row,
        notes=member.notes,
        conditions=member.conditions,
        coins=max(0, member.coins),
        fatigue=member.fatigue,
        down=member.down,
        ticks=tuple(dict.fromkeys(map(str.lower, member.ticked_skills))),
        chosen_ticks=tuple(map(str.lower, member.chosen_ticks)),
    )
    gear: Counter[str] = Counter()
    for name, number in member.gear.items():
        gear[gear_name(name)] += number
    # A level overrules one beside the class. A figure that came after the gear might be taken for a piece of it.
    first = [key for key in member.sheet if meaning(key) in ("class", "coins")]
    first += [key for key in member.sheet if sheet.knows(key)]
    one = _filled_in(sheet, one, {key: member.sheet[key] for key in first}, place, mistakes)
    others = {key: value for key, value in member.sheet.items() if key not in first}
    others |= {OWN + name: str(value) for name, value in member.own_figures.items()}
    return _filled_in(sheet, with_gear(one, gear), others, place, mistakes)


def _filled_in(
    sheet: Sheet, one: Character, entries: dict[str, str], place: Place, mistakes: list[Mistake]
) -> Character:
    for key, value in entries.items():
        try:
            one = with_entry(sheet, one, key, value)
        except Refused as refusal:
            mistakes.append(Mistake((*place, key), refusal.reason))
    return one


def _refuse_either_way(document: Spreadsheet, party: list[Character]) -> None:
    figure, at = min((one.figures["ac"], at) for at, one in enumerate(party) if "ac" in one.figures)
    message = f"{figure} looks like a descending armour class. Head the column DAC if so, and AAC if not."
    try:
        document.refuse([Mistake(("character", at, "ac"), message)])
    except BadFile as error:
        raise ArmourEitherWay(str(error), figure) from None
