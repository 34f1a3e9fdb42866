"""Gear that a spreadsheet has in numbered columns, such as "Item 1", "Item 1 quantity" and "Item 2"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from tenfoot.model.amounts.lists import gear_in

_HEADING = re.compile(r"(?i)((?:equip(?:ment)?|gear|inventory|item|slot)[ _#]{0,2}[0-9]{1,3})(?:[ _:]{1,2}(\D{1,40}))?")
_QUANTITY = ("quantity", "qty", "count", "number", "amount")


def heads_an_item(heading: str) -> bool:
    return bool(_HEADING.fullmatch(heading))


def items_under(cells: Iterable[tuple[str, str]]) -> tuple[Counter[str], list[str]]:
    """The gear in these headings and cells, and a note for each piece of which they say more."""
    items: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for heading, cell in cells:
        if parts := _HEADING.fullmatch(heading):
            items[parts[1].lower()][(parts[2] or "name").lower()] = cell
    gear: Counter[str] = Counter()
    notes = []
    for label, facts in items.items():
        name = facts.pop("name", "")
        copies = 1
        for key in _QUANTITY:
            if name and (whole := re.fullmatch(r"[x×]?([0-9]{1,6})(?:[.,]00?)?", facts.get(key, ""))):
                copies = int(whole[1])
                del facts[key]
        gear.update({piece: number * copies for piece, number in gear_in(name).items()})
        if facts:
            notes.append(f"{name or label}: {'; '.join(f'{key} {fact}' for key, fact in facts.items())}")
    return +gear, notes
