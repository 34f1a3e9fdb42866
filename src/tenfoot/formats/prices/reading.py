"""Finds the gear and its price in each row. A row that is not sure is left out, and reported."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tenfoot.errors import BadFile
from tenfoot.formats.prices.cells import MONEY, ListedGear, Unsure, gear_of, price_of
from tenfoot.formats.prices.headings import UNIT, PriceColumns, columns_under, unit_in
from tenfoot.formats.prices.rows import PriceRow, rows_in
from tenfoot.formats.tables.draft import PastLimit, Unreadable, quoted
from tenfoot.formats.text import TOTAL, read_bytes
from tenfoot.model.amounts.prices import Price
from tenfoot.model.party import SUPPLIES
from tenfoot.words import harmless

MAX_PRICES = 500
_MOST_REPORTED = 20
_LONGEST_LINE = 200
_MOST_WORDS = 7
"""In a name. More are a sentence."""

_BETWEEN = r"(?:[ .…_]*[:=–—-]? +\(?|[.…_]{2,}|[,:=] ?)"
_LINE = (
    rf"(?P<name>.*?[^ .…_,:=–—-]){_BETWEEN}(?P<price>{MONEY}|free|[0-9½¼¾][0-9.,/]*$)\)?(?P<rest>\.?|[,;].*| [(–—-].*)"
)
_NO_PRICE = r"(?i)\b(?:varies|variable|special|ask|priceless|n/a)\W*$|\?$|[:=] ?\S|\.{3}"
_TITLE = r"(?i)\b(?:prices?|costs?|list|page|table|chapter|edition|version|updated|exported|are|is)\b"


class PriceList(NamedTuple):
    prices: dict[str, Price]
    unread: list[str]
    """A sentence on each row that was left out."""


class _Entry(NamedTuple):
    row: PriceRow
    gear: ListedGear
    price: Price


def read_prices(path: Path) -> PriceList:
    name, unread = path.name, list[str]()
    try:
        prices = _by_name(list(_entries(rows_in(name, read_bytes(path)), unread)), unread)
    except (Unreadable, PastLimit) as error:
        raise BadFile(f"{name}, {error}") from None
    if len(unread) > _MOST_REPORTED:
        unread[_MOST_REPORTED:] = [f"So were {len(unread) - _MOST_REPORTED:,} more rows."]
    if not prices:
        advice = 'no prices could be read. Give it the headings Item and Cost, or lines like "Torches (6): 1 gp".'
        raise BadFile("\n".join((f"{name}: {advice}", *unread)))
    return PriceList(prices, unread)


def _entries(rows: Iterable[PriceRow], unread: list[str]) -> Iterator[_Entry]:
    """`lists` is None under no headings, and empty under those of some other table."""
    lists: list[PriceColumns] | None = None
    unit = files_unit = ""
    found = 0
    for row in rows:
        lists = None if row.opens else lists
        filled = list(filter(None, row.cells))
        if not filled or TOTAL.fullmatch(filled[0]):
            continue
        if row.is_title or (len(filled) == 1 and _is_title(filled[0], in_columns=bool(lists and row.cells[1:]))):
            # "All prices in silver" holds from there on, and "Lodging (sp)" only until the next title.
            files_unit = (unit_in(filled[0]) if re.search("(?i)price|cost", filled[0]) else "") or files_unit
            unit = unit_in(filled[0]) or files_unit
        elif not any(price_of(cell, "") for cell in filled) and (headed := columns_under(row.cells)):
            lists = headed
        elif lists is None and _heads_another_table(row):
            lists = []
        else:
            for columns in lists if lists and row.cells[1:] else (None,):
                try:
                    if entry := _entry(row, columns, unit, bare=lists != []):
                        found += 1
                        yield entry
                except Unsure as doubt:
                    own = row.cells[columns.name : max(columns.prices) + 1] if columns else []
                    unread.append(_left_out(row._replace(cells=own or row.cells), str(doubt)))
            if max(found, len(unread)) > MAX_PRICES:
                raise PastLimit(row.place, "rows", MAX_PRICES)


def _heads_another_table(row: PriceRow) -> bool:
    """Two cells of words, with no rule beneath them, may as well be a thing whose price varies."""
    filled = list(filter(None, row.cells))
    return len(filled) >= (2 if row.is_ruled else 3) and _wordy(filled)


def _wordy(cells: list[str]) -> bool:
    return not any(re.search("[0-9½¼¾]", cell) or price_of(cell, "") for cell in cells)


def _is_title(words: str, *, in_columns: bool) -> bool:
    """Under headings, a name alone may be a thing whose price was left blank, so it is reported."""
    if re.search(MONEY, words):
        return False
    plain = _wordy([words]) and not (in_columns or re.search(_NO_PRICE, words) or words.lower().endswith(" free"))
    return plain or bool(re.search(_TITLE, words))


def _entry(row: PriceRow, columns: PriceColumns | None, unit: str, *, bare: bool) -> _Entry | None:
    """`bare` says whether a number with no coin can be a price."""
    filled = list(filter(None, row.cells))
    if columns:
        cells = [*row.cells, *[""] * max(columns.name, columns.quantity or 0, *columns.prices)]
        if not any(cells[at] for at in (columns.name, *columns.prices)):
            return None
        name, price = cells[columns.name], _in_columns(cells, columns, unit)
    else:
        name, price = _in_cells(filled, unit, bare=bare) if filled[1:] else _in_line(filled[0], unit)
    gear = gear_of(harmless(name))
    if 1 not in (gear.number, price.number) and gear.number != price.number:
        raise Unsure("it gives two numbers for how many")
    return _Entry(row, gear, Price(price.coppers, max(gear.number, price.number)))


def _in_columns(cells: list[str], columns: PriceColumns, unit: str) -> Price:
    written = {at: cells[at] for at in columns.prices if cells[at].strip("-–—")}
    last = max(columns.prices)
    if last in written and last + 1 < len(cells):
        if re.fullmatch(UNIT, cells[last + 1], re.IGNORECASE):
            written[last] += f" {cells[last + 1]}"
        elif re.match(r"0[0-9]{2}\b", cells[last + 1]):
            raise Unsure("a comma has parted its price")
    parts = [price for at, cell in written.items() if (price := price_of(cell, columns.prices[at] or unit))]
    if not parts or len(parts) < len(written):
        raise Unsure("its price is not one sum of money" if written else "it has no price")
    quantity = "" if columns.quantity is None else cells[columns.quantity].strip("-–—")
    if quantity and not re.fullmatch(r"[1-9][0-9]{0,3}", quantity):
        raise Unsure("it is not clear how many that is")
    return Price(sum(part.coppers for part in parts), int(quantity or parts[0].number))


def _in_cells(cells: list[str], unit: str, *, bare: bool) -> tuple[str, Price]:
    """With no headings, the price is the one cell that names a coin, or else the one number after the name."""
    at = next((at for at, cell in enumerate(cells) if re.search(r"[^\W\d]", cell) and not price_of(cell, "")), 0)
    sums = [cell for cell in cells if re.fullmatch(MONEY, cell) or cell.lower() == "free"]
    prices = [price for cell in sums or (cells[at + 1 :] if bare else ()) if (price := price_of(cell, unit))]
    if len(prices) != 1:
        raise Unsure("it is not clear which is its price" if prices else "it has no price that is sure")
    return cells[at], prices[0]


def _in_line(line: str, unit: str) -> tuple[str, Price]:
    found = re.fullmatch(_LINE, line.replace('"', ""), re.IGNORECASE) if len(line) <= _LONGEST_LINE else None
    price = found and price_of(found["price"].rstrip("."), unit)
    if not (found and price):
        raise Unsure("it has no price that is sure")
    name, rest = found["name"], found["rest"]
    if re.match(r",[0-9]+,[0-9]", found.string[len(name) :]):  # These commas may part columns.
        raise Unsure("it is not clear which is its price")
    # In "Sword 10 60" or "Horse 50 - 100 gp", either number may be the price.
    numbered = re.search(r"[0-9]$", name) and not (
        found["sums"] and re.search(r"(?i)(?:, |x ?|of )[0-9]+$|\+[0-9]$", name)
    )
    if numbered or re.search(MONEY, f"{name} {rest}"):
        raise Unsure("it is not clear which is its price")
    if len(name.split()) > _MOST_WORDS or re.search(r"(?i) (?:costs?|for|at|is|are|to|or|from)$", name):
        raise Unsure("it reads as a sentence")
    return name, price


def _by_name(entries: list[_Entry], unread: list[str]) -> dict[str, Price]:
    """Namesakes are told apart by their brackets, unless the rules use them. Then the cheapest is the one."""
    uses, prices = Counter(entry.gear.name for entry in entries), dict[str, Price]()
    for row, gear, price in entries:
        name = gear.name
        if uses[name] > 1 and name in SUPPLIES:
            if price != min((other.price for other in entries if other.gear.name == name), key=_each):
                unread.append(_left_out(row, "the rules know only one kind, and the cheapest is kept"))
                continue
        elif uses[name] > 1:
            name = gear.fuller_name
        if prices.setdefault(name, price) != price:
            unread.append(_left_out(row, "it is listed above at another price"))
    return prices


def _each(price: Price) -> float:
    return price.coppers / price.number


def _left_out(row: PriceRow, why: str) -> str:
    return harmless(f"{quoted(', '.join(filter(None, row.cells)))} ({row.place}) was left out: {why}.")
