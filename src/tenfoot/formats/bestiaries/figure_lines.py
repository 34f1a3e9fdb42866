"""Reads the figures on one line of a text: a whole stat block, a part of one, or a row of a table of variants."""

import re
from typing import NamedTuple

from tenfoot.model.stat_blocks.finding import Fields, blocks_in, is_whole
from tenfoot.model.stat_blocks.labels import field_of, takes_words

_PAIR = r"[\s>*+|-]{0,12}([^\W_][^:|\t*]{0,24}|#[^:|\t*]{1,20})[*_]{0,3} {0,40}[:|\t](?:[*_]{1,3}(?= |$))?(.*)"
_MORE_LABELS = r"(?i)[\s,;*](?:ac|hd|hp|mv|ml|att?|atk|xp|dmg|#at|stamina|str|dex|move|morale|hit dice|damage)[*:]+ "
_MORE_FIGURES = r"[,;] \**[A-Z#][A-Za-z0]{1,9}\**:? [-+]?[0-9]"
_WHOLE_BLOCK = r"(?:\b(?:ac|h[dp]|grit|stamina|armou?r class|hit dice)[\s*:.=]{0,6}[-+]?[0-9½]|[0-9] ?(?:hp|grit)\b)"
_FIRST_WORDS = r"[\s>*+_-]{0,12}(#?[^\W\d]+0?\.?)(?: ([A-Za-z]+))?"
_CELL_BREAK = r"\||\t|(?<=\S) {3,}(?=\S)"
_LONGEST_VALUE = 160
_LONGEST_BLOCK = 2_000
_SEARCHED = 240
"""A stat block starts within this many characters of the start of its line."""


class Figures(NamedTuple):
    fields: Fields
    printed: str
    before: str = ""
    """The words in front of them, which may be the monster's name."""
    after: str = ""
    columns: tuple[str, ...] = ()
    """The value of the only field for each variant, if they stand side by side."""


def figures_on(line: str, *, in_block: bool) -> list[Figures]:
    """`in_block` is whether the line before had figures."""
    if (pair := re.match(_PAIR, line)) and (field := field_of(pair[1])):
        value = pair[2]
        if not re.search(_MORE_LABELS, value) and not re.search(_MORE_FIGURES, value):
            return _field(field, pair[1].strip(), value)
    starts_with_label = (in_block or len(line) < _LONGEST_VALUE) and _starts_with_label(line)
    if not starts_with_label and not _has_block(line):
        return []
    blocks = list(blocks_in(line, partial=starts_with_label))
    if starts_with_label and blocks and not is_whole(blocks[0].fields):
        is_sentence = re.search(r"\w", line[: blocks[0].place.start]) or re.search(r"[a-z]{3}[.!]", line)
        return [] if is_sentence else [Figures(blocks[0].fields, line.strip())]
    blocks = [block for block in blocks if is_whole(block.fields)]
    found, at = [], 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        end = len(line)
        if following:  # The next one's name is in the last sentence before it.
            end = max(line.rfind(". ", block.place.stop, following.place.start) + 1, block.place.stop)
        found.append(
            Figures(block.fields, line[block.place], line[at : block.place.start], line[block.place.stop : end])
        )
        at = end
    return found


def is_wrapped(line: str, following: str) -> bool:
    """Whether a line has a stat block that goes on in the next."""
    if len(line) > _LONGEST_BLOCK or not following.strip():
        return False
    is_cut = line.rstrip().endswith((",", ";")) or line.count("(") > line.count(")") or re.match(r"[a-z(]", following)
    if not is_cut and not ("," in line and re.search(_MORE_FIGURES, following) and not _has_block(following)):
        return False
    return _has_block(line) or bool(re.search(_MORE_FIGURES, line))


def _has_block(line: str) -> bool:
    return re.search(_WHOLE_BLOCK, line[:_SEARCHED].lower()) is not None


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(_CELL_BREAK, line.strip(" ").removeprefix("|").removesuffix("|"))]


def _field(field: str, label: str, value: str) -> list[Figures]:
    cells = [re.sub(r"^\*\*(.+)\*\*$", r"\1", cell).replace("\\*", "*") for cell in cells_of(value) if cell]
    if not cells or len(cells[0]) > _LONGEST_VALUE:
        return []
    if not takes_words(field) and len(cells[0].split()) > 4 and not re.match(r"[-−–+]?[0-9½¼]", cells[0]):
        return []  # A trait that shares its name with a figure, such as "Initiative: it always acts last".
    return [Figures({field: cells[0]}, f"{label}: {' | '.join(cells)}", columns=tuple(cells) if cells[1:] else ())]


def _starts_with_label(line: str) -> bool:
    words = re.match(_FIRST_WORDS, line)
    return words is not None and bool(field_of(words[1]) or field_of(f"{words[1]} {words[2]}"))
