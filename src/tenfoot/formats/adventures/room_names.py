"""Parts a room's name from the words of its entry."""

import re
from dataclasses import replace

from tenfoot.formats.adventures.lines import BULLET, PLAIN, BookLine, ends_sentence, is_figures
from tenfoot.formats.adventures.openings import Opening

MOST_LETTERS = 120
_BETWEEN = " .:-–—|\n"
_CAPITALS = re.compile(r"[^\Wa-zß-ÿ\d][^a-zß-ÿ.:|]{2,70}?(?: \([^()]{1,30}\))?(?=[.:]| [-–—|] |\n|$| [A-Z][a-z]| \()")
_LABEL = re.compile(r"[^\W\d][^.:!?|\n]{1,45}?(?=: | [-–—|] |—|\n)")
_SENTENCE = re.compile(r"[^\W\d][^.,:!?|\n]{1,35}(?=\. )")
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "at", "in", "of", "on", "or", "the", "to", "with", "for", "from", "der", "des")
)


def is_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS for word in text.split()) and not text[0].islower()


def opens_with_a_phrase(paragraphs: list[BookLine], opening: Opening | None) -> bool:
    """Whether an entry's first sentence is short enough to be its name. It is one if most entries have the like."""
    found = _SENTENCE.match(_after_key(paragraphs[0], opening).text)
    return found is not None and found[0].count(" ") < 4


def name_and_words(
    paragraphs: list[BookLine], opening: Opening | None, *, by_phrase: bool
) -> tuple[str, list[BookLine]]:
    first, rest = _after_key(paragraphs[0], opening), paragraphs[1:]
    is_bare = not first.text
    if is_bare and rest and not first.note and _is_only_a_name(rest[0]):
        first, rest = rest[0], rest[1:]
    whole = first.kind == "heading" or (bool(rest) and _is_only_a_name(first))
    # Stress that starts after the key may be only the entry's first thing of note, unless a mark ends it.
    key_is_stressed = opening is None or paragraphs[0].stress[max(0, (opening.words.start or 0) - 1)] != PLAIN
    length = len(first.text) if whole else _name_length(first, key_is_stressed, by_phrase)
    if length > MOST_LETTERS:
        length = 0
    name = " ".join(first.text[:length].strip(_BETWEEN).split())
    left = first.part(len(first.text) - len(first.text[length:].lstrip(_BETWEEN if length else " ")))
    words = [*_cells(left), *rest]
    if name and not words:
        words = [replace(first, kind="prose")]
    return name, words


def _after_key(paragraph: BookLine, opening: Opening | None) -> BookLine:
    if opening:
        return paragraph.part(opening.words.start, opening.words.stop)
    bullet = BULLET.match(paragraph.text)
    return paragraph.part(bullet.end() if bullet else 0)


def _is_only_a_name(line: BookLine) -> bool:
    text = line.text
    is_short = 0 < len(text) < 50 and text.count(" ") < 7 and not re.search(r"[.:,|] ", text)
    return line.kind == "heading" or (is_short and not ends_sentence(text) and not is_figures(text))


def _name_length(line: BookLine, key_is_stressed: bool, by_phrase: bool) -> int:
    text = line.text
    stressed = len(line.stress) - len(line.stress.lstrip(line.stress[:1].strip()))
    if stressed and not text[0].islower():
        is_ended = re.search(r"[.:–—|\n]| - |^.?$", text[stressed - 1 : stressed + 2])
        if is_ended or key_is_stressed or re.match(r" [A-Z(]", text[stressed:]):
            return stressed
    if (found := _CAPITALS.match(text)) and not is_figures(text) and found[0][:2].isupper():
        return found.end()
    if (found := _LABEL.match(text)) and found[0].count(" ") < 6 and not is_figures(text[found.end() + 2 :]):
        return found.end()
    found = _SENTENCE.match(text)
    return found.end() if found and by_phrase and (found[0].count(" ") < 4 or is_title_case(found[0])) else 0


def _cells(line: BookLine) -> list[BookLine]:
    """What is left of an entry's first paragraph, as prose. If it was a table's row, each cell is a paragraph."""
    cuts = [found.start() for found in re.finditer(r"\|", line.text)] if line.kind == "table" else []
    cells = [line.part(start + 1, stop) for start, stop in zip([-1, *cuts], [*cuts, None], strict=True)]
    return [replace(cell, kind="prose") for cell in cells if cell.text]
