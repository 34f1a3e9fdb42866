"""Reads one room or section as far as it can be read without the rest of the book."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.formats.adventures.contents.bestiary import blocks_laid_out
from tenfoot.formats.adventures.contents.blocks import NamedBlock, named_blocks
from tenfoot.formats.adventures.contents.book_tables import BookTable, tables_in
from tenfoot.formats.adventures.contents.mentions import Mention, mentions_in
from tenfoot.formats.adventures.contents.sentences import KeySentence, sentences_of
from tenfoot.formats.adventures.contents.vocabulary import names_creature
from tenfoot.formats.adventures.key import Paragraph, RoomEntry
from tenfoot.model.stat_blocks.armour_class_games import Habits

_ENGLISH = frozenset({"the", "and", "of", "is", "are", "with", "to", "they", "this", "here", "from"})
_FOREIGN = frozenset({
    "der", "das", "und", "ein", "eine", "ist", "mit", "le", "les", "une", "est", "et", "dans", "el", "los", "las",
    "una", "que", "con", "il", "di", "che", "het", "een", "och", "att", "og", "um", "uma", "com", "się", "jest",
})  # fmt: skip
_SAMPLE = 20_000


class ParsedEntry(NamedTuple):
    heading: str
    paragraphs: list[Paragraph]
    """All but code and the rows of tables to roll on, whose creatures are not here."""
    sentences: list[KeySentence]
    tables: list[BookTable]


def part_of(heading: str, paragraphs: Sequence[Paragraph], *, stresses_monsters: bool = False) -> ParsedEntry:
    tables = list(tables_in(paragraphs, heading))
    rows = {at for table in tables for at in table.places}
    rest = [
        one for at, one in enumerate(paragraphs) if at not in rows and not re.match(r"(?:flowchart|graph) ", one.text)
    ]
    return ParsedEntry(heading, rest, sentences_of(rest, stresses_monsters=stresses_monsters), tables)


def keeps_stress_for_monsters(rooms: Iterable[RoomEntry]) -> bool:
    """Whether most of the short phrases that are stressed inside its sentences name creatures."""
    paragraphs = (paragraph for room in rooms for paragraph in room.paragraphs)
    runs = [run.split() for one in paragraphs for run in one.stressed if not one.text.startswith(run)]
    chief_words = [words[-1] for words in runs if 0 < len(words) < 4]
    return 2 * sum(map(names_creature, chief_words)) > len(chief_words)


def is_english(parts: Iterable[ParsedEntry]) -> bool:
    """Terse notes may have no small words at all, so English is assumed unless another language shows itself."""
    sample = " ".join(paragraph.text for part in parts for paragraph in part.paragraphs)[:_SAMPLE]
    words = sample.lower().split()
    return sum(word in _FOREIGN for word in words) <= sum(word in _ENGLISH for word in words)


def room_blocks(part: ParsedEntry, mentions: Sequence[list[Mention]], habits: Habits) -> list[NamedBlock]:
    blocks = list(named_blocks(part.sentences, mentions, part.heading, habits))
    with_blocks = {id(sentence.paragraph) for sentence in part.sentences if sentence.blocks}
    for at, paragraph in enumerate(part.paragraphs):
        if paragraph.kind in ("table", "code") and id(paragraph) not in with_blocks:
            title = part.paragraphs[at - 1].text if at and len(part.paragraphs[at - 1].text) < 60 else part.heading
            blocks += map(_counted_by_column, blocks_laid_out(title, [paragraph]))
    return blocks


def section_blocks(part: ParsedEntry, kinds: Container[str], habits: Habits) -> list[NamedBlock]:
    """Those laid out as in a bestiary come first, since they have their descriptions and traits."""
    has_grid = any(paragraph.kind in ("table", "code") for paragraph in part.paragraphs)
    if not (has_grid or any(sentence.blocks for sentence in part.sentences)):
        return []
    near = {at - back for at, sentence in enumerate(part.sentences) if sentence.blocks for back in range(3)}
    mentions = [mentions_in(one, kinds) if at in near else [] for at, one in enumerate(part.sentences)]
    in_prose = list(named_blocks(part.sentences, mentions, part.heading, habits))
    laid_out = list(blocks_laid_out(part.heading, part.paragraphs))
    names = {block.name.lower() for block in laid_out}
    printed = {block.stats.printed for block in laid_out}
    return laid_out + [one for one in in_prose if one.name.lower() not in names and one.stats.printed not in printed]


def _counted_by_column(block: NamedBlock) -> NamedBlock:
    number = block.number or (block.stats.number if block.stats.number.isdigit() else "")
    return block._replace(number=number, several=False, stats=replace(block.stats, number=""))
