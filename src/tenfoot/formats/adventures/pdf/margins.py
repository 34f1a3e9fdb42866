"""Finds the running heads and page numbers of a PDF."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tenfoot.formats.adventures.lines import BookLine
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.pdf.frames import TextFrame

_PAGE_NUMBER = re.compile(r"(?i)[-–—~•\[ ]*(?:page |seite |p\. ?)?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-–—~•\] ]*")


def running_heads(pages: list[list[TextFrame]], size: float) -> set[TextFrame]:
    """Frames at the head or foot of a page that other pages have too. `size` is that of the book's prose."""
    by_words = defaultdict(list)
    by_place = defaultdict(list)
    found = set()
    for page, frames in enumerate(pages):
        for frame in _outermost(frames, size):
            text = " ".join(row.text for row in frame.rows)
            opening = opening_of(BookLine(text))
            if _PAGE_NUMBER.fullmatch(text) and not text.isdecimal():
                found.add(frame)
            elif not (opening and (opening.form.word or opening.form.marks or frame.size > size * 1.1)):
                place = round(frame.top / 6)
                by_words[place, tuple(sorted(re.findall(r"[^\W\d]+", text)))].append((page, frame))
                by_place[place, frame.rows[0].font].append((page, frame))
    for (_, words), alike in by_words.items():
        count = len({page for page, _ in alike})
        is_small = alike[0][1].size < size * 1.05
        if count > 1 and (count * 3 > len(pages) or (is_small and (count > 2 or len(words) > 1))):
            # A large title that comes again on every page is still the title on the first.
            found.update(frame for _, frame in alike[0 if alike[0][1].size < size * 1.3 else 1 :])
    for (_, font), alike in by_place.items():  # A head that names each chapter has only its place and font in common.
        if font.size < size * 0.95 and len({page for page, _ in alike}) > max(2, len(pages) * 0.4):
            found.update(frame for _, frame in alike)
    return found


def _outermost(frames: list[TextFrame], size: float) -> Iterator[TextFrame]:
    """The short frames above or below all the longer ones, within a few lines of the first or the last."""
    if not frames:
        return
    top, bottom = min(frame.top for frame in frames), max(frame.bottom for frame in frames)
    body = [frame for frame in frames if len(frame.rows) > 2]
    first = min((frame.top for frame in body), default=bottom)
    last = max((frame.bottom for frame in body), default=top)
    for frame in frames:
        is_above = frame.top < top + size and frame.bottom < first
        is_below = frame.bottom > bottom - size * 2.5 and frame.top > last
        if len(frame.rows) <= 2 and (is_above or is_below):
            yield frame
