"""Columns that come out of a PDF with only a space between them. They are told apart, or else pointed out."""

import re
from itertools import pairwise, takewhile

from msgspec.structs import replace

from tenfoot.dice.inline import DICE
from tenfoot.formats.tables import headings
from tenfoot.formats.tables.columns import BLANKS
from tenfoot.formats.tables.draft import MAX_COLUMNS, Draft, DraftRow
from tenfoot.formats.tables.layout import is_unfinished
from tenfoot.formats.tables.monster_counts import AMOUNT, appearing
from tenfoot.formats.tables.monster_names import is_plural
from tenfoot.model.stat_blocks import find_blocks

_MAX_ROW = 500
"""A longer row is prose."""
_AFTER_A_NUMBER = re.compile(r"(?<=[0-9]\)) (?=[A-Z])")
_BEFORE_A_NUMBER = re.compile(rf"(?<=[^\W\d]) (?=(?:{AMOUNT}) [^\W\d])")
_BEFORE_A_CAPITAL = re.compile(r"(?<=[^,:]) (?=[A-Z])")
_COUNTED = re.compile(rf"(?P<name>[^\W\d].*?) (?P<number>(?:{AMOUNT})(?: \((?:{AMOUNT})\))?)(?: (?P<rest>.*))?")
_FIGURE_CELL = re.compile(r"\S+(?: (?:[(\[][^()\[\]]{1,30}[)\]]|[+/×x] \S+|or \S+))*")
_LABEL = re.compile(r"\S+(?: [0-9][-–+0-9]*(?!\S))?")
_FAMILIES = [
    re.compile(rf"(?i){words}")
    for words in (
        r"(?:level|lvl|tier|floor|depth|zone) [0-9].*",
        "day|night|dawn|dusk",
        "spring|summer|autumn|fall|winter",
        r"(?:forest|wood|swamp|marsh|hill|mountain|desert|plain|grassland|jungle|river|ocean|coast|arctic)s?|city|town",
        "male|female|surname",
    )
]


def by_column(draft: Draft, header: str) -> list[Draft]:
    """The tables in a draft's rows. `header` is what stood above them, without the dice."""
    # A table that is folded to fit the page has its header twice over, with the dice between.
    labels = _LABEL.findall(re.sub(rf"(?i)^(?:(?:die|dice|roll)\b ?)+| {DICE}.*", "", header))
    texts = [entry.text for entry in draft.entries]
    if not texts or max(map(len, texts)) > _MAX_ROW:
        return [draft]
    untitled = "" if draft.title == header else draft.title
    alike = _alike(labels)
    if figures := _figure_labels(header):
        return [_with_figures(replace(draft, title=untitled), figures)]
    if len(texts) < 3 or any(map(find_blocks, texts)):
        return [draft]
    if cells := _counted_cells(texts) or (len(alike) == len(labels) and _named_cells(texts, len(labels))):
        return _columns(draft, cells, labels, untitled)
    counted = any(map(headings.NUMBER.fullmatch, labels[1:])) and sum(map(headings.is_header_word, labels)) > 1
    if counted and (entries := _with_numbers(draft.entries)):
        draft.note(draft.place, "the header has a column of numbers, so each row's first is its number appearing.")
        return [replace(draft, title=untitled, entries=entries)]
    if (alike and any(" " in text for text in texts)) or _run_together(texts, labels):
        draft.note(draft.place, "each row is read as one result. If its words are columns, put | between them.")
    return [draft]


def _figure_labels(header: str) -> list[str]:
    """The labels that end a header such as "Monster No. AC HD Move", if several are those of a stat block."""
    labels = re.findall(r"(?i)hit \w+|armou?r class|save as|no\.? app\S*|\S+", header)
    ending = [
        *takewhile(lambda label: headings.FIGURE.fullmatch(label) or headings.NUMBER.fullmatch(label), labels[::-1])
    ]
    return ending[::-1] if len(ending) > 2 else []


def _with_figures(draft: Draft, labels: list[str]) -> Draft:
    """The draft with the last words of each row as figures, if there is one for each label."""
    for entry in draft.entries:
        parts = _FIGURE_CELL.findall(entry.text)
        name, cells = parts[: -len(labels)], parts[-len(labels) :]
        if name and not re.search("[0-9]", name[-1]) and re.match(r"d?[0-9]|[-–—]$", cells[0]):
            filled = [(label, cell) for label, cell in zip(labels, cells, strict=True) if cell not in BLANKS]
            entry.text = " ".join(name)
            entry.number = next((cell for label, cell in filled if headings.NUMBER.fullmatch(label)), "")
            entry.detail = ", ".join(f"{label} {cell}" for label, cell in filled if headings.FIGURE.fullmatch(label))
        elif re.search("[0-9]", entry.text):
            draft.note(entry.place, "this row does not have one word for each column. Put | between its cells.")
    return draft


def _alike(labels: list[str]) -> list[str]:
    """The labels that are of one family, as Day and Night are, which the words of a title seldom are."""
    families = ([label for label in labels if family.fullmatch(label)] for family in _FAMILIES)
    return next((kin for kin in families if len(kin) > 1), [])


def _counted_cells(texts: list[str]) -> list[list[str]]:
    """The cells, if every row is as many like "Orc (2d4)", or like "2d4 orcs"."""
    after = _split(texts, _AFTER_A_NUMBER)
    if after and all(text.endswith(")") for text in texts):
        return after
    before = _split(texts, _BEFORE_A_NUMBER)
    rolled = all(any(re.match(DICE, cell) for cell in column) for column in zip(*before, strict=True))
    whole = rolled and all(appearing(cell) and not is_unfinished(cell) for row in before for cell in row)
    return before if whole else []


def _named_cells(texts: list[str], width: int) -> list[list[str]]:
    """The cells, if every row has one word, or one capital, for each column."""
    tries = (_split(texts, boundary) for boundary in (re.compile(" "), _BEFORE_A_CAPITAL))
    return next((cells for cells in tries if cells and len(cells[0]) == width), [])


def _split(texts: list[str], boundary: re.Pattern[str]) -> list[list[str]]:
    cells = [boundary.split(text) for text in texts]
    return cells if 1 < len(cells[0]) <= MAX_COLUMNS and all(len(row) == len(cells[0]) for row in cells) else []


def _columns(draft: Draft, cells: list[list[str]], labels: list[str], untitled: str) -> list[Draft]:
    width = len(cells[0])
    draft.note(draft.place, f"each row has {width} parts, so these are read as {width} columns.")
    size = 0 if len(labels) % width else len(labels) // width
    return [
        replace(
            draft,
            title=untitled if size else draft.title,
            column=" ".join(labels[at * size : (at + 1) * size]) or f"column {at + 1}",
            entries=[replace(entry, text=row[at]) for entry, row in zip(draft.entries, cells, strict=True)],
            notes=list(draft.notes),
        )
        for at in range(width)
    ]


def _with_numbers(entries: list[DraftRow]) -> list[DraftRow]:
    """Rows such as "Orc 2d4 On guard" in their three parts, if most are of that kind."""
    found = [_COUNTED.fullmatch(entry.text) for entry in entries]
    parted = [
        replace(entry, text=parts["name"], number=parts["number"], detail=parts["rest"] or "") if parts else entry
        for entry, parts in zip(entries, found, strict=True)
    ]
    return parted if _most([bool(parts) for parts in found]) else []


def _run_together(texts: list[str], labels: list[str]) -> bool:
    """Whether the header could be several, and the rows seem to start again part way along."""
    if _most([any(is_plural(a) and b.istitle() for a, b in pairwise(text.split()[:8])) for text in texts]):
        return True
    if len(labels) < 2 or any(label[0].islower() for label in labels) or headings.TITLE.fullmatch(" ".join(labels)):
        return False
    restarts = [bool(re.search(r"[^,.:;!?] [A-Z0-9]", text)) or len(text.split()) == len(labels) for text in texts]
    return _most(restarts) or sum(map(headings.is_header_word, labels)) > 1


def _most(truths: list[bool]) -> bool:
    return 4 * sum(truths) >= 3 * len(truths)
