"""Gathers the rows of a page into frames, and puts the frames in reading order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from tenfoot.formats.adventures.lines import BookLine
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.pdf.rows import PageRow

_MOST_OPEN = 12
"""How many of the latest frames a row may go on with."""
_MOST_CUTS = 30


@dataclass(slots=True, eq=False)
class TextFrame:
    """Rows of one size, each close under the last."""

    rows: list[PageRow]
    left: float
    right: float

    @property
    def top(self) -> float:
        return self.rows[0].top

    @property
    def bottom(self) -> float:
        return self.rows[-1].base

    @property
    def size(self) -> float:
        return self.rows[0].font.size

    @property
    def is_unfinished(self) -> bool:
        last = self.rows[-1]
        is_full = last.right > self.right - self.size * 6 and last.text.count(" ") > 2
        is_prose = last.is_even or not last.gaps
        return is_full and is_prose and (last.text[-1].islower() or last.text[-1] in ",-")

    def goes_on_from(self, other: "TextFrame") -> bool:
        """Whether this takes up a sentence that the other leaves unfinished."""
        start = self.rows[0].text[:2]
        return start.islower() and not start[-1].isdigit() and other.is_unfinished and abs(self.size - other.size) < 0.3


def frames_of(rows: list[PageRow]) -> list[TextFrame]:
    frames: list[TextFrame] = []
    for row in rows:
        frame = next((frame for frame in reversed(frames[-_MOST_OPEN:]) if _is_under(frame, row)), None)
        if frame:
            frame.rows.append(row)
            frame.left, frame.right = min(frame.left, row.left), max(frame.right, row.right)
        else:
            frames.append(TextFrame([row], row.left, row.right))
    return frames


def _is_under(frame: TextFrame, row: PageRow) -> bool:
    last, size = frame.rows[-1], row.font.size
    is_close = size * 0.6 < row.base - last.base < size * 1.8
    return is_close and abs(last.font.size - size) < size * 0.12 and row.left < frame.right and frame.left < row.right


def without_map_labels(frames: list[TextFrame], size: float) -> list[TextFrame]:
    """Lone numbers and letters are a map's, unless one heads the text under it. `size` is that of the book's prose."""
    prose = [frame for frame in frames if not all(row.is_labels for row in frame.rows)]
    kept = set(prose)

    def heads(label: TextFrame, frame: TextFrame) -> bool:
        offset = min(abs(frame.left - label.left), abs(frame.left + frame.right - label.left - label.right) / 2)
        return offset < size and 0 < frame.top - label.bottom < size * 2

    def is_kept(frame: TextFrame) -> bool:
        return frame in kept or (frame.size > size * 0.95 and any(heads(frame, other) for other in prose))

    return list(filter(is_kept, frames))


def in_reading_order(frames: list[TextFrame]) -> list[TextFrame]:
    """Of the orders that a page may be meant to be read in, the one with the most keys and sentences that follow on.

    Among equals the file's own order stands, unless it leaps back up the page, and then the most like it.
    """
    orders = [_by_columns(frames, _MOST_CUTS, by_headings=False), _by_columns(frames, _MOST_CUTS, by_headings=True)]
    if orders == [frames, frames]:
        return frames
    as_written = set(pairwise(frames))
    orders.sort(key=lambda order: -len(as_written.intersection(pairwise(order))))
    top = min(frame.top for frame in frames)
    body = [frame for frame in frames if frame.top > top or len(frame.rows) > 1]  # A running head may be written last.
    is_orderly = all(after.top > frame.top or after.left > frame.right - 2 for frame, after in pairwise(body))
    return max([frames, *orders] if is_orderly else [*orders, frames], key=_follows_on)


def _follows_on(frames: list[TextFrame]) -> int:
    rows = (row for frame in frames for row in frame.rows)
    last: dict[object, int] = {}
    count = sum(after.goes_on_from(frame) for frame, after in pairwise(frames))
    for opening in filter(None, (opening_of(BookLine(row.text, row.stress, look=str(row.first.font))) for row in rows)):
        count += last.get(opening.form) == opening.number - 1
        last[opening.form] = opening.last
    return count


def _by_columns(frames: list[TextFrame], cuts: int, *, by_headings: bool) -> list[TextFrame]:
    """Cuts the page at gutters, and where something spans a gutter, cuts above and below that first.

    `by_headings`: a heading with clear space right across the page spans the gutter too, however short it is.
    """
    if len(frames) < 2 or not cuts:
        return frames
    bands = _parted(frames, lambda frame: (frame.top, frame.bottom))
    parts = _sets_of_columns(bands, by_headings)
    if len(parts) == 1:
        columns = _columns(frames)
        parts = columns if _are_side_by_side(columns) else bands
    if len(parts) == 1:
        return frames
    return [frame for part in parts for frame in _by_columns(part, cuts - 1, by_headings=by_headings)]


def _sets_of_columns(bands: list[list[TextFrame]], by_headings: bool) -> list[list[TextFrame]]:
    """Joins the bands across a page that a gutter runs through."""
    sets: list[list[TextFrame]] = []
    for band, under in zip(bands, [*bands[1:], []], strict=True):
        heads_all = by_headings and len(band) == 1 and any(band[0].size > frame.size * 1.1 for frame in under)
        if heads_all and sets and len(columns := _columns(sets[-1])) > 1:
            gutter = min(frame.left for frame in columns[1])
            if band[0].left < gutter - 2 and max(frame.right for frame in under) > gutter:
                sets += [[], band]
                continue
        if sets and sets[-1] and len(_columns(sets[-1] + band)) > 1:
            sets[-1] = sets[-1] + band
        else:
            sets.append(band)
    for nth in range(len(sets) - 1, 0, -1):  # One column may start higher than the others.
        if sets[nth - 1] and sets[nth] and len(_columns(sets[nth - 1] + sets[nth])) > 1:
            sets[nth - 1 : nth + 1] = [sets[nth - 1] + sets[nth]]
    return [frames for frames in sets if frames]


def _columns(frames: list[TextFrame]) -> list[list[TextFrame]]:
    return _parted(frames, lambda frame: (frame.left, frame.right - 2))


def _are_side_by_side(columns: list[list[TextFrame]]) -> bool:
    spans = [(min(frame.top for frame in column), max(frame.bottom for frame in column)) for column in columns]
    return any(
        top < other_bottom and other_top < bottom for (top, bottom), (other_top, other_bottom) in pairwise(spans)
    )


def _parted(frames: list[TextFrame], span: Callable[[TextFrame], tuple[float, float]]) -> list[list[TextFrame]]:
    """The frames in groups that clear space parts. Each group keeps the file's order."""
    groups: dict[TextFrame, int] = {}
    count, reach = 0, float("-inf")
    for frame in sorted(frames, key=span):
        start, stop = span(frame)
        count += start > reach or not count
        groups[frame], reach = count - 1, max(reach, stop)
    parts: list[list[TextFrame]] = [[] for _ in range(count)]
    for frame in frames:
        parts[groups[frame]].append(frame)
    return parts


def with_sentences_whole(frames: list[TextFrame]) -> list[TextFrame]:
    """Where a sidebar or a caption stands in the middle of a sentence, the rest of the sentence goes before it."""
    frames = list(frames)
    for nth in range(len(frames) - 2):
        frame, near = frames[nth], frames[nth + 1 : nth + 8]
        if frame.is_unfinished and len(frame.rows) > 1 and not near[0].goes_on_from(frame):
            for step, (before, other) in enumerate(pairwise(near), 2):
                if other.goes_on_from(frame) and not other.goes_on_from(before):
                    frames[nth + 1 : nth + step + 1] = [other, *near[: step - 1]]
                    break
    return frames
