"""HTML, as a page of its own or inside a note. Its headings, tables and lists are written again as Markdown."""

import html
import re
from html.parser import HTMLParser

from tenfoot.formats.tables.draft import MAX_CELLS, MAX_COLUMNS, MAX_LINES, PastLimit, SourceLine, Unreadable

MAX_TAGS = 100_000

_PAGE = re.compile(r"(?i)\s*<(?:!doctype html|html|head|body|meta|\?xml[^>]{0,200}>\s*<(?:!doctype html|html))\b")
_BLOCK = re.compile(r"(?i)[^|`]{0,300}?<table[\s>]|\s*<(?:[ou]l|h[1-6])[\s>]")
_COUNTED_TAG = re.compile(r"(?i)<(/?)(?:table|[ou]l|h[1-6])(?=[\s>]|$)")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PARAGRAPHS = ("p", "div", "br", "hr", "section", "blockquote", "caption", "figcaption", "summary", *_HEADINGS)
_UNSEEN = ("script", "style", "title", "nav", "footer", "template")


def is_page(text: str) -> bool:
    return bool(_PAGE.match(text))


def as_markdown(text: str, first_line: int = 1) -> list[SourceLine]:
    """Lines of Markdown, each with the number of the line that it came from."""
    if text.count("<") > MAX_TAGS:
        raise PastLimit(f"line {first_line}", "HTML tags", MAX_TAGS)
    page = _Page(first_line)
    try:
        page.feed(text)
    except (AssertionError, ValueError):  # The parser's ways of refusing <![this]> and a vast character reference.
        raise Unreadable(f"line {page.line}", "this HTML is broken. Copy the table's text from the page.") from None
    return page.finished()


def with_html_rewritten(lines: list[SourceLine]) -> list[SourceLine]:
    """A note's lines, with Markdown in place of each table, list and heading that is in HTML."""
    done: list[SourceLine] = []
    inside: list[SourceLine] = []
    depth = tags = 0
    for line in lines:
        if not inside and not ("<" in line.text and _BLOCK.match(line.text + "\n")):
            done.append(line)
            continue
        inside.append(line)
        depth += sum(-1 if closes else 1 for closes in _COUNTED_TAG.findall(line.text))
        if (tags := tags + line.text.count("<")) > MAX_TAGS:
            raise PastLimit(line.place, "HTML tags", MAX_TAGS)
        if depth <= 0 or line is lines[-1]:
            done += as_markdown("\n".join(text for _, text in inside), inside[0].number)
            inside, depth = [], 0
    return done


class _Grid:
    """A table that is being read."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.rows: list[tuple[int, list[str]]] = []
        self._hanging: dict[int, tuple[int, str]] = {}
        """For a column, the text of a cell that spans several rows, and the last row that it reaches."""
        self._starts: set[int] = set()
        """The columns in which a cell has started."""

    def add(self, text: str, across: int, down: int) -> None:
        self.fill()
        cells = self.rows[-1][1]
        first = len(cells)
        if first + across > MAX_COLUMNS:
            raise PastLimit(f"line {self.line}", "columns", MAX_COLUMNS)
        self._starts.add(first)
        for column in range(first, first + max(across, 1)):
            # One that spans from the first column is a title or a footnote, and is said once.
            cells.append(text if column == first or (first and column in self._starts) else "")
            self._hanging[column] = len(self.rows) + down - 1, cells[-1]

    def fill(self) -> None:
        """Repeat the cells that reach down to the end of the last row from above."""
        cells = self.rows[-1][1] if self.rows else []
        while (above := self._hanging.get(len(cells))) and above[0] >= len(self.rows):
            cells.append(above[1])


class _Page(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self._offset = first_line - 1
        self._lines: list[SourceLine] = []
        self._words: list[str] = []
        self._start, self._mark = first_line, ""
        """The line of those words, and the Markdown that goes before them."""
        self._grids: list[_Grid] = []
        self._cell: tuple[int, int] | None = None
        """The columns and rows that the open cell spans."""
        self._cells = 0
        self._lists: list[int | None] = []
        """The number of the next item in each open list, or None for bullets."""
        self._unseen = ""

    @property
    def line(self) -> int:
        return self.getpos()[0] + self._offset

    def finished(self) -> list[SourceLine]:
        if self._grids:
            cause = "this HTML table is never closed. Add </table>, or copy the table's text from the page."
            raise Unreadable(f"line {self._grids[0].line}", cause)
        self._end_words()
        return self._lines

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._words.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        numbers = {key: int(value) for key, value in attrs if value and re.fullmatch("[0-9]{1,4}", value)}
        if self._unseen or tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag == "table":
            self._cell = None  # A table around this one only lays out the page.
            self._end_words()
            self._grids.append(_Grid(self.line))
        elif self._grids and tag in ("tr", "td", "th"):
            self._end_cell()
            grid = self._grids[-1]
            if tag == "tr" or not grid.rows:
                grid.fill()
                self._count(len(grid.rows[-1][1]) if grid.rows else 0)
                grid.rows.append((self.line, []))
            if tag != "tr":
                self._cell = numbers.get("colspan", 1), numbers.get("rowspan", 1)
        elif self._cell or (self._lists and self._mark and tag in _PARAGRAPHS):
            self._words.append(" " if tag in (*_PARAGRAPHS, "li") else "")
        elif tag in ("ol", "ul"):
            self._end_words()
            self._lists.append(numbers.get("start", 1) if tag == "ol" else None)
        elif tag == "li" and self._lists:
            self._end_words()
            number = None if self._lists[-1] is None else numbers.get("value", self._lists[-1])
            self._mark = "    " * min(len(self._lists) - 1, 5) + ("- " if number is None else f"{number}. ")
            self._lists[-1] = None if number is None else number + 1
        elif tag in _PARAGRAPHS:
            self._end_words()
            self._mark = "#" * int(tag[1]) + " " if tag in _HEADINGS else "Table: " if tag == "caption" else ""

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = "" if tag == self._unseen else self._unseen
        elif tag == "table" and self._grids:
            self._end_cell()
            self._write_grid(self._grids.pop())
        elif tag in ("td", "th", "tr"):
            self._end_cell()
        elif self._cell or (self._lists and tag in _PARAGRAPHS):
            self._words.append(" " if tag in _PARAGRAPHS else "")
        elif tag in ("ol", "ul") and self._lists:
            self._end_words()
            self._lists.pop()
            if not self._lists:
                self._write(self.line, "")
        elif tag in _PARAGRAPHS:
            self._end_words()

    def _taken(self) -> str:
        text, self._words = " ".join("".join(self._words).split()), []
        return html.escape(text, quote=False)

    def _end_cell(self) -> None:
        if self._cell:
            self._grids[-1].add(self._taken().replace("|", r"\|"), *self._cell)
            self._cell = None
        else:
            self._end_words()

    def _end_words(self) -> None:
        if text := self._taken():
            self._write(self._start, self._mark + text)
            if not self._lists:
                self._write(self._start, "")
        self._start, self._mark = self.line, ""

    def _write_grid(self, grid: _Grid) -> None:
        grid.fill()
        rows = [(line, cells) for line, cells in grid.rows if any(cells)]
        for at, (line, cells) in enumerate(rows):
            self._write(line, f"| {' | '.join(cells)} |")
            if not at:
                self._write(line, "|" + "---|" * len(cells))
        self._write(self.line, "")

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > 10 * MAX_CELLS:
            raise PastLimit(f"line {self.line}", "cells in the file", 10 * MAX_CELLS)

    def _write(self, line: int, text: str) -> None:
        self._lines.append(SourceLine(line, text))
        if len(self._lines) > MAX_LINES:
            raise PastLimit(f"line {line}", "rows and paragraphs", MAX_LINES)
