"""Rows whose cells are parted by pipes, as in Markdown and in grids that are drawn with lines."""

import re

from tenfoot.formats.tables.columns import Cells
from tenfoot.formats.tables.draft import MAX_COLUMNS, PastLimit, SourceLine
from tenfoot.formats.tables.markup import unstyled, without_html

_RULE = re.compile(r"(?=.*[-=])(?=.*[|+])[-|:+= ]+")
_HOLDS_PIPES = re.compile(r"\[\[[^\[\]]{0,300}\]\]|`[^`]{0,300}`")
_DRAWN = str.maketrans(
    dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═", "-") | dict.fromkeys("┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝╞╪╡╒╤╕╘╧╛┏┳┓┡╇┩╭╮╰╯", "+")
)


def with_plain_lines(text: str) -> str:
    """The text with | - and + for the characters that draw boxes."""
    return text if text.isascii() else text.translate(_DRAWN)


def with_inner_pipes_escaped(text: str) -> str:
    """Obsidian lets a pipe stand bare inside a wikilink or code, where Markdown would end the cell."""
    return _HOLDS_PIPES.sub(lambda found: re.sub(r"\\?\|", r"\\|", found[0]), text)


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text.strip()))


def split(text: str) -> list[str]:
    from markdown_it.rules_block.table import escapedSplit

    cells = escapedSplit(with_inner_pipes_escaped(text).strip().removeprefix("|"))
    return cells if cells[-1] else cells[:-1]


def rows_of(lines: list[SourceLine]) -> list[Cells]:
    """A grid's rows. Where it has a border round every row, a row may take up several lines."""
    bordered = sum(line.text.lstrip().startswith("+") for line in lines) > 3
    rows: list[Cells] = []
    ruled = True
    for line in lines:
        if not is_rule(line.text):
            cells = split(line.text)
            if len(cells) > MAX_COLUMNS:
                raise PastLimit(line.place, "columns", MAX_COLUMNS)
            if bordered and not ruled and len(cells) == len(rows[-1].cells) > 1 and not cells[0].strip():
                rows[-1].cells[:] = map(" ".join, zip(rows[-1].cells, cells, strict=True))
            else:
                rows.append(Cells(line.number, cells))
        ruled = is_rule(line.text)
    return [Cells(number, [cell and unstyled(without_html(cell)) for cell in cells]) for number, cells in rows]
