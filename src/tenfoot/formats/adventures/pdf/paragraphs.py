"""Makes lines of a PDF's frames: it tells headings, items and tables from prose, and where each paragraph starts."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from tenfoot.formats.adventures.lines import (
    BOLD,
    BULLET,
    NUMBERED,
    PLAIN,
    BookLine,
    Joint,
    ends_sentence,
    is_figures,
    joint_between,
    names_figures,
    paragraphs_of,
)
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.pdf.frames import TextFrame
from tenfoot.formats.adventures.pdf.rows import PageRow
from tenfoot.formats.adventures.pdf.words import Font
from tenfoot.formats.adventures.room_names import is_title_case
from tenfoot.formats.adventures.vocabulary import is_about_the_book

_LONGEST_HEADING = 100


def widen_to_columns(frames: list[TextFrame]) -> None:
    """A frame of a few short rows does not show where its column ends, so the others of its page are asked."""
    full = [(frame.left, frame.right) for frame in frames if len(frame.rows) > 2][:100]
    for frame in frames:
        if len(frame.rows) < 3 or frame.right - frame.left < frame.size * 12:
            rights = [right for left, right in full if abs(left - frame.left) < frame.size * 2]
            frame.right = max(frame.right, median(rights) if rights else frame.left + frame.size * 16)


def lines_of(frames: list[TextFrame], prose: Font) -> list[BookLine]:
    """`prose` is the font of most of the book."""
    steps = [(b.base - a.base) / b.font.size for frame in frames for a, b in pairwise(frame.rows)]
    leading = sorted(steps)[len(steps) // 3] if steps else 1.2
    lines: list[BookLine] = []
    for before, frame in zip([None, *frames], frames, strict=False):
        if _is_large_heading(frame, prose):
            lines += _large_headings(frame)
            continue
        made = [_line(row, frame, prose) for row in frame.rows]
        if before and lines[-1].kind != "heading":
            made[0].joint = _joint_of_frames(before, frame, lines[-1], made[0])
        for nth in range(1, len(made)):
            is_named = ends_sentence(made[nth - 1].text) and _end_of_run_in(frame.rows[nth], prose)
            made[nth].joint = "paragraph" if is_named else _joint_of_rows(frame, nth, made[nth - 1], made[nth], leading)
        for row, line, after in zip(frame.rows, made, [*made[1:], None], strict=True):
            _mark_small_heading(row, line, after, frame, prose)
            if line.kind == "item" and line.joint != "paragraph":
                line.kind = "prose"
        lines += made
    return lines


def _look(row: PageRow) -> str:
    return f"{row.first.font.name} {round(row.first.font.size)}"


def _rank(row: PageRow) -> float:
    return round(row.font.size * 2) / 2 + 0.2 * (row.font.stress == BOLD)


def _is_large_heading(frame: TextFrame, prose: Font) -> bool:
    text = " ".join(row.text for row in frame.rows[:5])
    is_prose = ends_sentence(text) and text.count(" ") > (7 if is_title_case(text) else 4)
    is_prose = is_prose or is_figures(text) or names_figures(text)
    is_large = frame.size > prose.size * 1.12
    return is_large and len(frame.rows) < 5 and len(text) < _LONGEST_HEADING and not is_prose


def _large_headings(frame: TextFrame) -> Iterator[BookLine]:
    lines = [BookLine(row.text, kind="heading", rank=_rank(row), look=_look(row)) for row in frame.rows]
    for before, line in pairwise(lines):
        if line.rank == before.rank and not opening_of(line):
            line.joint = "wrap"
    yield from paragraphs_of(lines)


def _line(row: PageRow, frame: TextFrame, prose: Font) -> BookLine:
    line = BookLine(row.text, row.stress, "item" if BULLET.match(row.text) else "prose", look=_look(row))
    if line.kind == "item" and not row.text[0].isascii():  # A bullet from a font of symbols may have any code.
        rest = line.part(1)
        line.text, line.stress = f"• {rest.text}".strip(), PLAIN * 2 + rest.stress
        return line.part(0)
    if end := _end_of_run_in(row, prose):
        line.stress = BOLD * end + PLAIN + line.stress[end + 1 :]
        return line
    fills_row = row.right > frame.right - 2 or (len(row.gaps) == row.text.count(" ") > 2 and row.text[1:].islower())
    is_justified = row.is_even and fills_row and (len(row.gaps) > 1 or not row.text[0].isdigit())
    marker = NUMBERED.match(row.text)
    for place, _ in reversed([] if is_justified or line.kind == "item" else row.gaps):
        if not (marker and place < marker.end()) and row.text[place - 1] not in ".:":
            line.text = f"{line.text[:place]} |{line.text[place:]}"
            line.stress = line.stress[:place] + PLAIN * 2 + line.stress[place:]
            line.kind = "table"
    return line


def _end_of_run_in(row: PageRow, prose: Font) -> int:
    """Where a name ends that has no mark after it, only a change of font or one wide space."""
    place, width = row.gaps[0] if len(row.gaps) == 1 else (row.lead, 0)
    name, rest, font = row.text[:place], row.text[place + 1 :], row.first.font
    if not (name[-1].isalpha() and name[0].isupper() and rest.count(" ") > 1) or rest[0].islower():
        return 0
    if len(row.gaps) == 1:
        is_named = width < row.font.size * 1.6 and (font.stress == BOLD or is_title_case(name))
        return place if is_named and row.stress.strip(BOLD) else 0
    has_own_font = font.size > prose.size * 1.1 or (font.name != prose.name and font.stress == PLAIN)
    is_prose = len(row.gaps) in (0, row.text.count(" "))
    is_named = (has_own_font and is_title_case(name)) or (font.stress == BOLD and bool(row.gaps))
    return place if is_named and is_prose else 0


def _is_short(row: PageRow, after: PageRow, right: float) -> bool:
    """Whether the next row's first word would have fitted on this one."""
    return row.right + after.first.right - after.first.left + row.font.size * 0.8 < right


def _joint_of_rows(frame: TextFrame, nth: int, last: BookLine, line: BookLine, leading: float) -> Joint:
    before, row = frame.rows[nth - 1], frame.rows[nth]
    size = row.font.size
    if line.kind == "table":
        in_table = last.kind == "table" or (last.joint == "wrap" and before.left > row.left + size)
        return "line" if in_table else "paragraph"
    is_spaced = row.base - before.base > size * (leading + 0.17)
    if is_spaced and (ends_sentence(last.text) or not line.text[0].islower()):
        return "paragraph"
    if ends_sentence(last.text) and not line.text[0].islower():
        after = frame.rows[nth + 1] if nth + 1 < len(frame.rows) else None
        is_indented = size * 0.6 < row.left - before.left < size * 4 and not (after and after.left > row.left - 2)
        is_outdented = last.joint == "wrap" and size * 0.6 < before.left - row.left
        is_title = row.font != before.font == (after or before).font and row.first.font == row.font
        if is_title or (is_indented and last.joint != "paragraph") or (is_outdented and row.first.font != before.font):
            return "paragraph"
    # Text may flow round a picture, so a row is held against its neighbours before the whole frame.
    near = frame.rows[max(0, nth - 3) : nth + 2]
    right = frame.right if ends_sentence(last.text) or len(near) < 5 else max(other.right for other in near)
    return joint_between(last.text, line.text, short=_is_short(before, row, right))


def _joint_of_frames(before: TextFrame, frame: TextFrame, last: BookLine, line: BookLine) -> Joint:
    row = frame.rows[0]
    is_under = frame.top > before.bottom and frame.left < before.right and before.left < frame.right
    if line.kind == "table":
        return "line" if last.kind == "table" else "paragraph"
    if abs(frame.size - before.rows[-1].font.size) > 0.5 or ends_sentence(last.text) or last.kind == "table":
        return "paragraph"
    is_spaced = is_under and frame.top - before.bottom > frame.size
    if (
        is_spaced
        and not line.text[0].islower()
        and not (before.is_unfinished and row.first.font == before.rows[-1].font)
    ):
        return "paragraph"
    return joint_between(last.text, line.text, short=_is_short(before.rows[-1], row, before.right))


def _mark_small_heading(row: PageRow, line: BookLine, after: BookLine | None, frame: TextFrame, prose: Font) -> None:
    """A heading of the prose's own size is a short row in bold, in a font of its own, or that reads as one."""
    text = line.text
    if line.kind != "prose" or line.joint != "paragraph" or len(text) > 60 or text[-1] in '.,;!"”' or text[0].islower():
        return
    is_bold = PLAIN not in line.stress.strip() and line.stress[0] == line.stress[-1] == BOLD and prose.stress != BOLD
    has_own_font = row.font == row.first.font and row.font.stress == PLAIN and row.font.name != prose.name
    has_own_font = has_own_font and sum(other.font == row.font for other in frame.rows[:20]) == 1 and len(text) < 40
    reads_as_one = text.isupper() or (is_title_case(text) and ":" not in text and is_about_the_book(text))
    if not (is_bold or has_own_font or (reads_as_one and len(text) > 4)) or is_figures(text) or names_figures(text):
        return
    if after and after.joint == "wrap" and (after.text[0].islower() or row.right > frame.right - row.font.size * 3):
        return
    if row.font.size > prose.size * 0.85:
        line.kind, line.rank, line.is_guess = "heading", _rank(row), True
        if after:
            after.joint = "paragraph"
