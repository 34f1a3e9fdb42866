"""What the `text` of a row in TOML says, where its other keys do not."""

import re
from typing import Any

import msgspec

from tenfoot.formats.tables.draft import MAX_TEXT
from tenfoot.formats.tables.further_rolls import rolls_again
from tenfoot.formats.tables.groups import groups_in
from tenfoot.formats.tables.happenings import is_happening, says_nobody_comes
from tenfoot.formats.tables.vocabulary import sort_of
from tenfoot.model.stat_blocks import read_block
from tenfoot.words import singular

Keys = dict[str, Any]

# These are part of format 1, so they stay as they are while the guesses about pasted text get better.
_NUMBER = r"(?P<number>[0-9]*[dD][0-9]+(?:[+-][0-9]+)?|[0-9]{1,3})"
_NUMBER_FIRST = re.compile(rf"{_NUMBER}\s+(?:[x×]\s+)?(?P<monster>[^\W\d][^,.;:(]{{0,80}}).*")
_NUMBER_AFTER = re.compile(rf"(?P<monster>[^\W\d][^,.;:(]{{0,80}}?)\s*\({_NUMBER}\).*")

_SAYS_WHO = {"monster", "number", "event", "with"}
_ROLLS_ON = {"table", "also", "again"}
_MAY_BE_MIXED = r"(?i)[,;&+] |\b(?:and|with|by|plus|riding|mounted|leading|escorting|herding|named|called) "


def with_words_read(rows: list[Keys]) -> list[Keys]:
    """The rows, with the keys that their words stand for."""
    rows = [_read(row) | row for row in rows]
    # Only a table of encounters needs its happenings marked.
    if not any("monster" in row or says_nobody_comes(_text(row)) or _is_bare_name(row) for row in rows):
        return rows
    return [row | {"event": True} if _is_happening(row) else row for row in rows]


def _read(row: Keys) -> Keys:
    text = _text(row)
    block = read_block(text) if re.search("[0-9]", text) and "stats" not in row else None
    if row.keys() & _SAYS_WHO:
        return {"stats": msgspec.to_builtins(block)} if block and "monster" in row and "with" not in row else {}
    keys: Keys = {"again": again} if not row.keys() & _ROLLS_ON and (again := rolls_again(text)) else {}
    met = _NUMBER_FIRST.fullmatch(text) or _NUMBER_AFTER.fullmatch(text)
    may_be_mixed = re.search(r"^[0-9]|[0-9]d[0-9]|\([0-9]", text) and re.search(_MAY_BE_MIXED, text)
    groups = groups_in(text) if block or may_be_mixed else ()
    if groups and (block or groups[1:] or groups[0].leader or keys):
        first: Keys = msgspec.to_builtins(groups[0])
        others = msgspec.to_builtins(groups[1:])
        return keys | first | ({"with": others} if others else {})
    return keys | ({"number": met["number"], "monster": singular(met["monster"].strip())} if met else {})


def _is_bare_name(row: Keys) -> bool:
    return len(_text(row)) < 30 and sort_of(_text(row)) == "creature"


def _is_happening(row: Keys) -> bool:
    return not row.keys() & (_SAYS_WHO | _ROLLS_ON) and is_happening(_text(row)) == "yes"


def _text(row: Keys) -> str:
    return str(row.get("text", ""))[:MAX_TEXT].strip()
