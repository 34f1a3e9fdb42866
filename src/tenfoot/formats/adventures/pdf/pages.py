"""Reads the pages of a PDF. Only the separate process imports this."""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.lines import BookLine
from tenfoot.formats.adventures.pdf.frames import (
    TextFrame,
    frames_of,
    in_reading_order,
    with_sentences_whole,
    without_map_labels,
)
from tenfoot.formats.adventures.pdf.margins import running_heads
from tenfoot.formats.adventures.pdf.paragraphs import lines_of, widen_to_columns
from tenfoot.formats.adventures.pdf.rows import rows_of
from tenfoot.formats.adventures.pdf.words import Font, words_on
from tenfoot.formats.isolation import isolated, report_progress
from tenfoot.formats.text import notify
from tenfoot.words import count, listing

MAX_PAGES = 600
MAX_LETTERS = 6_000_000
_NEIGHBOURS = 2
"""Pages on each side of those asked for, which are looked at only to learn the running heads."""
_FEWEST_LETTERS = 60
"""A scan may have this much text stamped on it."""
_OCR = 'Run it through a program that recognises text ("OCR"), or type or paste the key.'
_FEWEST_TO_SHARE = 16


class _Page(NamedTuple):
    frames: list[TextFrame]
    is_scan: bool
    """Whether it is a picture with next to no text."""


def lines_in_pdf(name: str, path: Path, pages: tuple[int, int] | None) -> list[BookLine]:
    with closing(_opened(name, path)) as document:
        wanted = _pages_wanted(name, len(document), pages)
        near = range(max(0, wanted.start - _NEIGHBOURS), min(len(document), wanted.stop + _NEIGHBOURS))
    found = _read_on_two_cores(name, path, near, wanted)
    read = {page: found[page].frames for page in near}
    scans = [page + 1 for page in wanted if found[page].is_scan]
    _check_letters(name, sum(_letters(read[page]) for page in wanted))
    _check_text(name, [frame for page in wanted for frame in read[page]], scans, len(wanted))
    prose = _commonest_font([frame for page in wanted for frame in read[page]])
    heads = running_heads(list(read.values()), prose.size)
    ordered: list[TextFrame] = []
    for page in wanted:
        frames = in_reading_order(without_map_labels([one for one in read[page] if one not in heads], prose.size))
        widen_to_columns(frames)
        ordered += frames if page else _title_first(frames, read[page], prose)
    return lines_of(with_sentences_whole(ordered), prose)


def _read_on_two_cores(name: str, path: Path, pages: range, wanted: range) -> dict[int, _Page]:
    """PDFium can use only one thread, so a second process takes the later pages. It starts late, and so has fewer."""
    if len(pages) < _FEWEST_TO_SHARE or (os.cpu_count() or 1) < 2:
        return _read_pages(name, path, pages, wanted, len(wanted))
    cut = len(pages) * 3 // 5
    with ThreadPoolExecutor(1) as pool:
        later = pool.submit(copy_context().run, isolated(name, _read_pages), name, path, pages[cut:], wanted, 0)
        return _read_pages(name, path, pages[:cut], wanted, len(wanted)) | later.result()


def _read_pages(name: str, path: Path, pages: range, wanted: range, total: int) -> dict[int, _Page]:
    """Its progress is told as a share of `total` pages, or with 0 not at all."""
    read, letters, own = {}, 0, [page for page in pages if page in wanted]
    with closing(_opened(name, path)) as document:
        for page in pages:
            read[page] = _read_page(name, document, page, page in wanted)
            if page in wanted:
                _check_letters(name, letters := letters + _letters(read[page].frames))
                if total:
                    report_progress("Reading pages", (own.index(page) + 1) * total // len(own), total)
    return read


def _check_letters(name: str, letters: int) -> None:
    if letters > MAX_LETTERS:
        raise BadFile(f"{name}: it has more than the limit of {MAX_LETTERS:,} letters. Choose fewer pages.")


def _opened(name: str, path: Path) -> Any:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            mend = "Open it with its password, and save or print a copy that has none."
            raise BadFile(f"{name}: the PDF is locked. {mend}") from None
        raise BadFile(f"{name}: the PDF is damaged, and cannot be opened. Download or export it again.") from None


def _pages_wanted(name: str, total: int, pages: tuple[int, int] | None) -> range:
    first, last = pages or (1, total)
    if not 1 <= first <= last <= total:
        mend = f"Choose pages from 1 to {total}, the lower first, counted from the file's first and not as printed."
        asked = f"is no page {first}" if first == last else f"are no pages {first}-{last}"
        raise BadFile(f"{name}: it has {count(total, 'page')}, so there {asked}. {mend}")
    if last - first >= MAX_PAGES:
        problem = f"{last - first + 1} pages are more than the limit of {MAX_PAGES}"
        raise BadFile(f"{name}: {problem}. Choose the pages that the key is on.")
    return range(first - 1, last)


def _read_page(name: str, document: Any, number: int, is_wanted: bool) -> _Page:
    try:
        with closing(document[number]) as page, closing(page.get_textpage()) as text_page:
            turned = sorted(words_on(text_page.raw).values(), key=len, reverse=True)
            frames = frames_of(rows_of(turned[0])) if turned else []
            for words in turned[1:]:
                frames += _set_under(frames_of(rows_of(words)), frames)
            return _Page(frames, _letters(frames) < _FEWEST_LETTERS and _has_picture(page, bool(frames)))
    except pypdfium2.PdfiumError:
        if is_wanted:
            notify(f"{Path(name).name}: page {number + 1} is damaged, so nothing was read from it.")
        return _Page([], False)


def _set_under(turned: list[TextFrame], upright: list[TextFrame]) -> list[TextFrame]:
    """Text that is printed sideways has no place among the columns, so it is read after them."""
    shift = max(frame.bottom for frame in upright) - min(frame.top for frame in turned) + upright[0].size * 1.2
    left = min(frame.left for frame in upright)
    right = max(frame.right for frame in upright)
    for frame in turned:
        frame.left, frame.right = left, right
        for row in frame.rows:
            row.base += shift
    return turned


def _has_picture(page: Any, has_text: bool) -> bool:
    """With no text at all, a drawing counts too, since letters may have been turned into outlines."""
    kinds = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE] if has_text else None
    return next(page.get_objects(kinds), None) is not None


def _letters(frames: list[TextFrame]) -> int:
    return sum(len(row.text) for frame in frames for row in frame.rows)


def _check_text(name: str, frames: list[TextFrame], scans: list[int], pages: int) -> None:
    if not frames or len(scans) == pages:
        raise BadFile(f"{name}: it has no text to read, as a scan has only pictures of its pages. {_OCR}")
    sample = "".join(frame.rows[0].text for frame in frames[:: len(frames) // 200 + 1])
    if len(sample) > 200 and sum(map(str.isalnum, sample)) < len(sample) * 0.3:
        raise BadFile(f"{name}: its text is scrambled, as its fonts do not say which letters they draw. {_OCR}")
    if scans:
        which = f"page {scans[0]} is a picture" if len(scans) == 1 else f"pages {listing(_spans(scans))} are pictures"
        notify(f"{Path(name).name}: {which} with no text. Any rooms there were not read.")


def _spans(pages: list[int]) -> Iterator[str]:
    for _, group in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]):
        first, *rest = (page for _, page in group)
        yield f"{first}-{rest[-1]}" if rest else str(first)


def _commonest_font(frames: list[TextFrame]) -> Font:
    """Tables and licences are often smaller than the prose, so the largest of the common fonts is taken."""
    letters: Counter[Font] = Counter()
    for frame in frames:
        for row in frame.rows:
            letters[row.font] += len(row.text)
    most = max(letters.values())
    return max((font for font in letters if letters[font] * 2 > most), key=lambda font: (font.size, letters[font]))


def _title_first(frames: list[TextFrame], as_written: list[TextFrame], prose: Font) -> list[TextFrame]:
    """A title may stand anywhere on the first page. It is read first, with the credits that the file has after it."""
    if len(frames) < 2:
        return frames
    second, title = sorted(frames, key=lambda frame: frame.size)[-2:]
    if title.size < max(prose.size * 1.5, second.size * 1.15) or level_named(title.rows[0].text) is not None:
        return frames
    after = as_written[as_written.index(title) + 1 :]
    credits = [frame for frame in after if frame in frames] if sum(len(frame.rows) for frame in after) < 6 else []
    if not credits and any(frame.bottom < title.top and len(frame.rows) > 2 for frame in frames):
        return frames
    return [title, *credits, *(frame for frame in frames if frame is not title and frame not in credits)]
