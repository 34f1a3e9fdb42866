"""Reads the figures on one line of a text: a whole stat block, a part of one, or a row of a table of variants."""

import re
from functools import lru_cache

from msgspec import Struct

from tenfoot.model.stat_blocks.finding import Fields, blocks_in, is_whole
from tenfoot.model.stat_blocks.labels import field_of, takes_words

_PAIR = re.compile(
    r"[\s>*+|-]{0,12}([^\W_][^:|\t*]{0,24}|#[^:|\t*]{1,20})[*_]{0,3} {0,40}[:|\t](?:[*_]{1,3}(?= |$))?(.*)"
)
_MORE_LABELS = re.compile(
    r"(?i)[\s,;*](?:ac|hd|hp|mv|ml|att?|atk|xp|dmg|#at|stamina|str|dex|move|morale|hit dice|damage)[*:]+ "
)
_MORE_FIGURES = re.compile(r"[,;] \**[A-Z#][A-Za-z0]{1,9}\**:? [-+]?[0-9]")
# With no word boundary in front, the search can skip to the first letters.
_WHOLE_BLOCK = re.compile(r"(?:ac|h[dp]|grit|stamina|class|hit dice)(?:[\s*:.=]{0,6}[-+]?[0-9½]|(?<=hp)\b|(?<=grit)\b)")
_FIRST_WORDS = re.compile(r"[\s>*+_-]{0,12}(#?[^\W\d]+0?\.?)(?: ([A-Za-z]+))?")
_DIGIT = re.compile("[0-9½]")
_LONGEST_VALUE = 160
_LONGEST_BLOCK = 2_000
_SEARCHED = 160
"""A stat block starts within this many characters of the start of its line."""


class Figures(Struct, frozen=True, gc=False):
    fields: Fields
    printed: str
    before: str = ""
    """The words in front of them, which may be the monster's name."""
    after: str = ""
    columns: tuple[str, ...] = ()
    """The value of the only field for each variant, if they stand side by side."""


def figures_on(line: str, *, in_block: bool) -> list[Figures]:
    """`in_block` is whether the line before had figures."""
    if len(line) < _LONGEST_BLOCK and (pair := _as_pair(line)) is not None:
        return pair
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
        before, after = line[at : block.place.start], line[block.place.stop : end]
        found.append(Figures(block.fields, line[block.place], before, after))
        at = end
    return found


def is_wrapped(line: str, following: str) -> bool:
    """Whether a line has a stat block that goes on in the next."""
    if len(line) > _LONGEST_BLOCK or not following.strip():
        return False
    stops_short = line.rstrip().endswith((",", ";")) or ("(" in line and line.count("(") > line.count(")"))
    starts_midway = following[0].islower() or following[0] == "("
    if stops_short or starts_midway or ("," in line and _has_later_figures(following)):
        return _has_block(line) or bool(_MORE_FIGURES.search(line))
    return False


def _has_later_figures(line: str) -> bool:
    """Whether it has figures, but none that a block would start with."""
    return bool(_MORE_FIGURES.search(line[:_SEARCHED])) and not _has_block(line)


def _has_block(line: str) -> bool:
    return bool(_DIGIT.search(line, 0, _SEARCHED) and _WHOLE_BLOCK.search(line[:_SEARCHED].lower()))


def has_cells(line: str) -> bool:
    return "|" in line or "\t" in line or "   " in line.strip()


def cells_of(line: str) -> list[str]:
    """Cells are parted by pipes, or else by tabs and runs of spaces."""
    if "|" in line:
        if "[[" in line:  # The pipe of a wikilink parts its target from its label.
            line = re.sub(r"\[\[[^\[\]|]{1,200}\|", "[[", line)
        return [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]
    return [cell.strip() for cell in re.split(r"\t| {3,}", line.strip(" "))]


@lru_cache(maxsize=4096)
def _as_pair(line: str) -> list[Figures] | None:
    """The one field of a line such as "Morale: 8", or None if it is another kind of line."""
    pair = _PAIR.match(line)
    if not pair or not (field := field_of(pair[1])):
        return None
    label, value = pair[1].strip(), pair[2].strip(" \t|")
    if value[:1] == value[-1:] == '"':
        value = value[1:-1]
    if ((":" in value or "* " in value) and _MORE_LABELS.search(value)) or _MORE_FIGURES.search(value):
        return None
    cells = [cell for cell in cells_of(value) if cell] if has_cells(value) else [value]
    if "*" in value:
        cells = [re.sub(r"^\*\*(.+)\*\*$", r"\1", cell).replace("\\*", "*") for cell in cells]
    if not any(cells) or len(cells[0]) > _LONGEST_VALUE:
        return []
    if not takes_words(field) and len(cells[0].split()) > 4 and not re.match(r"[-−–+]?[0-9½¼]", cells[0]):
        return []  # A trait that shares its name with a figure, such as "Initiative: it always acts last".
    return [Figures({field: cells[0]}, f"{label}: {' | '.join(cells)}", columns=tuple(cells) if cells[1:] else ())]


def _starts_with_label(line: str) -> bool:
    words = _FIRST_WORDS.match(line)
    return words is not None and bool(field_of(words[1]) or field_of(f"{words[1]} {words[2]}"))
