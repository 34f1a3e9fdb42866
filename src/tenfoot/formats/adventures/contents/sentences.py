"""Parts an entry into sentences, with its stat blocks marked so that their figures are not read as prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from tenfoot.formats.adventures.key import Paragraph, text_of
from tenfoot.model.stat_blocks.attacks import unlabelled_attacks
from tenfoot.model.stat_blocks.finding import Fields, FoundBlock, blocks_in

BLOCK = "\ufdd0"
"""Stands for each character of a stat block. Unicode keeps it out of text."""
BOX = "[☐□❏❐❑❒◻▢○◯〇⬜\ue000-\uf8ff]"
"""A box to tick for a hit point. A PDF may draw one from a font of symbols."""
LENT_FIGURES = r" ?\((?:use|(?:treat|stats?|fights?) as) "
"""What opens "(stats as ogre)", which does for a stat block."""
LONGEST_SENTENCE = 1000
"""A longer one is read in pieces, which bounds the work on each."""

_ROWS_OF_BOXES = rf"(?:[\s.]{{0,4}}(?:HP:? ?)?(?:[0-9]{{1,3}} ?)?{BOX}+)+"
_NEXT_LABEL = (
    r"(?:(?<=[\w.,;)\]'’]) (?:[0-9d+]{1,6} (?=[A-Z][\w -]{1,40}(?:s|en)\W*$))?"
    r"(?:[A-Z][a-z'’-]+ ?){1,4}(?:\([0-9d+]{1,6}\))?|[.;] [^.;]{1,60}|,? (?:and|with|led by) [^.;,]{1,60})[ :(]*$"
)
_END = r"""[.!?]["”’)]*\s+|\s*\n\s*"""
_SHORTENED = r"(?i)(?:\b(?:vs|pp?|pg|no|st|mr|dr|approx|lvl|cf|e\.g|i\.e)|\b(?:ft|lbs?|[cegps]\.p|ea)(?=\. [a-z(]))\."
_BULLET = r"[\s•▶►●·*>–—-]*"
_FIGURES_OF_THINGS = {"ac", "aac", "hp", "hd", "save"}


class KeySentence(NamedTuple):
    text: str
    """As it stands in the note."""
    words: str
    """The same, with `BLOCK` for each character of a stat block."""
    paragraph: Paragraph
    under: str
    """The last heading above it in its entry."""
    blocks: tuple[FoundBlock, ...]
    """Their places are in the sentence."""
    quoted: bool = False
    """Whether it starts inside a quotation."""
    stresses_monsters: bool = False
    """Whether its book keeps bold type for the names of monsters."""


def sentences_of(paragraphs: Sequence[Paragraph], *, stresses_monsters: bool = False) -> list[KeySentence]:
    text = text_of(paragraphs)
    blocks = _blocks(text)
    words = _blanked(text, blocks)
    starts = [0, *accumulate(len(paragraph.text) + 2 for paragraph in paragraphs)]
    block_starts = [block.place.start for block in blocks]
    sentences: list[KeySentence] = []
    under = ""
    for start, end in _spans(words):
        paragraph = paragraphs[bisect_right(starts, start) - 1]
        under = paragraph.text if paragraph.kind == "heading" else under
        inside = blocks[bisect_right(block_starts, start - 1) : bisect_right(block_starts, end - 1)]
        own = tuple(FoundBlock(slice(at.start - start, at.stop - start), fields) for at, fields in inside)
        goes_on = bool(sentences) and sentences[-1].paragraph is paragraph
        quoted = goes_on and ends_in_quotation(sentences[-1].words, inside=sentences[-1].quoted)
        sentences.append(
            KeySentence(text[start:end], words[start:end], paragraph, under, own, quoted, stresses_monsters)
        )
    return sentences


def ends_in_quotation(words: str, *, inside: bool) -> bool:
    """`inside` is whether they start in one. A straight mark opens one only before a word, so inches do not."""
    marks = re.findall(r'(“|(?<![\w.,!?])"(?=\w))|[”"]', words)
    return bool(marks[-1]) if marks else inside


def _spans(words: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in re.finditer(_END, f"{words}\n"):
        stop = found.start()
        shortened = re.search(_SHORTENED, words[max(stop - 7, 0) : stop + 3]) if found[0] == ". " else None
        if shortened and shortened.end() == min(stop, 7) + 1:
            continue
        end = stop + len(found[0].rstrip())
        while start < end:
            bullet = re.compile(_BULLET).match(words, start, end)
            start = bullet.end() if bullet else start
            piece = end if end - start <= LONGEST_SENTENCE else _end_of_piece(words, start, end)
            if start < piece:
                yield start, piece
            start = piece
        start = found.end()


def _end_of_piece(words: str, start: int, end: int) -> int:
    """A space near the limit, or the end of a stat block that runs past it."""
    space = words.rfind(" ", start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE)
    block = re.compile(f"{BLOCK}*").match(words, start + LONGEST_SENTENCE, end)
    return space if space > 0 or not block else block.end()


def _blocks(text: str) -> list[FoundBlock]:
    found = list(blocks_in(text)) if re.search("[0-9]", text) else []
    limits = [block.place.start for block in found[1:]] + [len(text)]
    return [
        FoundBlock(slice(block.place.start, _end_of(block, text, limit)), block.fields)
        for block, limit in zip(found, limits, strict=False)
        if not _is_of_a_thing(block.fields, text[max(block.place.start - 12, 0) : block.place.start])
    ]


def _end_of(block: FoundBlock, text: str, limit: int) -> int:
    """A block takes in its rows of boxes, and gives up the name of the next where the two are run together."""
    start, end, _ = block.place.indices(len(text))
    if boxes := re.compile(_ROWS_OF_BOXES).search(text, start, min(limit, end + 12)):
        whole = re.compile(_ROWS_OF_BOXES).match(text, boxes.start(), limit) or boxes
        if whole.end() >= end or limit - end < len(" : ("):
            return whole.end()
    if limit < len(text) and not text[end:limit].strip(" :("):
        label = re.compile(_NEXT_LABEL).search(text, max(start, end - 70), end)
        return label.start() if label else end
    return end


def can_fight(fields: Fields) -> bool:
    """Whether a block has more than a door's or a statue's would."""
    return bool(fields.keys() - _FIGURES_OF_THINGS or unlabelled_attacks(fields))


def _is_of_a_thing(fields: Fields, before: str) -> bool:
    """Whether the figures are part of a sentence, as in "the door has AC 15" or "it attacks as a 2 HD creature"."""
    in_sentence = re.search(r"(?i)\b(?:has|have|is|are|an?|of|as|to|against|vs\.?|hits?) $", before)
    fights = can_fight(fields)
    is_prose = any(len(value.split()) > 6 for value in fields.values())
    return (len(fields) < 2 and not fights) or bool(in_sentence and (is_prose or not fights))


def _blanked(text: str, blocks: list[FoundBlock]) -> str:
    parts, at = [], 0
    for place, _ in blocks:
        parts += [text[at : place.start], BLOCK * (place.stop - place.start)]
        at = place.stop
    return "".join([*parts, text[at:]])
