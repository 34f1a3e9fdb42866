"""The sheets of a spreadsheet, each of which is read as a CSV file would be."""

import re
from collections.abc import Iterator

from tenfoot.formats.tables import delimited, grids, lists
from tenfoot.formats.tables.columns import Cells
from tenfoot.formats.tables.draft import MAX_LINES, MAX_TEXT, Draft, PastLimit, SourceLine, Unreadable, quoted
from tenfoot.formats.tables.headings import Heading, heading_of

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuille|feuil|hoja|foglio|blad|planilha|лист) ?[0-9]*")


def drafts(sheets: dict[str, list[list[str]]]) -> Iterator[Draft]:
    filled = {name: rows for name, rows in sheets.items() if any(map(any, rows))}
    for name, rows in filled.items():
        title, dice, modified = Heading("", "") if _UNNAMED.fullmatch(name) else heading_of(name)
        try:
            found = _in_sheet(rows, Heading("", dice, modified))
        except Unreadable as error:
            found = [Draft("line 1", fault=str(error))]
        for draft in found:
            draft.title, draft.section = draft.title or title, title or name
            draft.aliases.append(name)
            if draft.fault and len(filled) > 1:
                draft.fault = f"sheet {quoted(name)}, {draft.fault}"
            yield draft


def _in_sheet(sheet: list[list[str]], heading: Heading) -> list[Draft]:
    rows = [Cells(number, cells) for number, cells in enumerate(sheet, start=1) if any(cells)]
    if len(rows) > MAX_LINES:
        raise PastLimit(rows[MAX_LINES].place, "lines", MAX_LINES)
    if long := next((row for row in rows if max(map(len, row.cells)) > 2 * MAX_TEXT), None):
        raise PastLimit(long.place, "characters in this row", MAX_TEXT)
    if all(len(row.filled) == 1 for row in rows):
        return lists.drafts([SourceLine(row.line, " ".join(row.filled[0].split())) for row in rows], heading)
    return grids.drafts([Cells(number, [*map(delimited.tidied, cells)]) for number, cells in rows], heading)
