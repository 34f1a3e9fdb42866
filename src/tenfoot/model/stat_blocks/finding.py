"""Finds the stat blocks in some text, and cuts each into its fields."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tenfoot.model.stat_blocks.attacks import has_armour_class, is_attack, name_first, unlabelled_attacks
from tenfoot.model.stat_blocks.labels import Label, labels_in, unmarked
from tenfoot.model.stat_blocks.numbers import AMOUNT

Fields = dict[str, str]
"""The printed value of each field. Words with no label, such as "hook (d6)", are at the end of the value before."""

_SURE = frozenset({"ac", "aac", "hd", "thac0"})
_SURE_TOGETHER = (
    {"skill", "stamina"}, {"grit", "strength"}, {"grit", "armour"}, {"grit", "will"}, {"hp", "strength"},
    {"hp", "will"}, {"hp", "armour"}, {"hp", "morale"}, {"hd", "hp"}, {"hd", "armour"}, {"hd", "morale"},
)  # fmt: skip
_ONCE = _SURE | {"skill", "grit"}
"""A second of any of these starts another block."""
_FIRST = _ONCE | {"hp", "stamina"}
"""Those that a block may start with, even if a bracket or a colon follows."""
_MARK = r"[()\[\].\n](?:(?<![.\n])|(?<=\.)(?<!\bft\.)(?=\s+[A-Z]|\s*$)|(?<=\n)[ \t]*\n)"
"""A bracket, the end of a sentence, or a blank line."""
_CLOSE = 20
"""The most characters from one figure to the next, where neither is sure by itself."""
_TRIMMED = " \t\n\xa0,;|"
_NAME = r"(?!(?:and|with|or|roll|for|in|an?|the)\b)[a-z-]{2,20}(?: [a-z-]{2,20})?"
_ATTACK_AFTER = (
    rf"(?i)(?P<bracket>[)\]])?[.,;:]? {{1,5}}"
    rf"(?P<attack>{_NAME} {{1,3}}(?:\({AMOUNT}[^()\n]{{0,60}}\)|{AMOUNT})|{AMOUNT} {_NAME})"
    r"(?=[.,;]| and | with | *(?:\n|$))"
)
"""An attack that stands just outside a block's brackets or sentence."""


class FoundBlock(NamedTuple):
    place: slice
    fields: Fields


def find_block(text: str) -> slice:
    """Where the first stat block stands: from its first figure to the end of its last one's brackets or sentence."""
    places = find_blocks(text)
    return places[0] if places else slice(0, 0)


@lru_cache(maxsize=1024)
def find_blocks(text: str) -> tuple[slice, ...]:
    """Where each stat block stands, in a text that may have several monsters."""
    return tuple(block.place for block in blocks_in(text))


def blocks_in(text: str, *, partial: bool = False) -> Iterator[FoundBlock]:
    """With `partial`, any labelled figures will do, since the rest of their block may be on other lines."""
    plain = unmarked(text)
    labels = labels_in(plain)
    run: list[Label] = []
    fields: set[str] = set()
    depth = 0
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if label.field not in fields:
            run.append(label)
            fields.add(label.field)
        limit = following.start if following else len(plain)
        words = plain[label.value : limit]
        length, depth = _extent(words, depth)
        if following and _goes_on(words, length, depth, following, fields):
            continue
        end = label.value + len(_first_line(words[:length]).rstrip(_TRIMMED))
        if partial or _is_sure(run, plain) or _is_short_block(run, plain, end):
            yield _with_attack_after(_block(text, plain, run, end), plain, limit)
        run, fields, depth = [], set(), 0


def is_whole(fields: Fields) -> bool:
    """Whether these fields are enough to make a monster of."""
    return (len(fields) > 1 and not _SURE.isdisjoint(fields)) or any(pair <= fields.keys() for pair in _SURE_TOGETHER)


def starts_another(fields: Fields, more: Fields) -> bool:
    """Whether the second fields cannot be of the same monster as the first."""
    return any(field in fields for field in more if field in _FIRST) and not (more.keys() == {"hp"} and "ac" in fields)


def _extent(words: str, depth: int) -> tuple[int, int]:
    """How much of what follows a label is its value, and how many of the block's own brackets are then open."""
    if words.strip(" ,;+-*'").isalnum():  # Most values are a bare figure.
        return len(words), depth
    for mark in re.finditer(_MARK, words):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0 or mark[0][0] == "\n" or (mark[0] == "." and not depth):
            return mark.start(), 0
    return len(words), depth


def _goes_on(words: str, length: int, depth: int, following: Label, fields: set[str]) -> bool:
    """Whether the next label is of the same block."""
    if following.field in fields and following.field in _ONCE:
        return False
    if between := words[length:]:
        if not re.search(r"[\w(\[]", between):
            return following.field not in fields
        return between[0] == "." and following.field in _SURE and not re.search(r"[:(\[]", between)
    if following.field in _FIRST and _FIRST.isdisjoint(fields):
        return not (depth or words.rstrip().endswith((":", "-", "—", "–")))
    return True


def _first_line(words: str) -> str:
    """A value ends with its line, unless a comma shows that the line was wrapped."""
    end = re.search(r"[^,\s][ \t]*\n", words) if "\n" in words else None
    return words[: end.end()] if end else words


def _is_sure(run: list[Label], text: str) -> bool:
    """Whether these are a monster's figures, and not words such as "heals 4 hp" or "foes of 2 HD"."""
    for label in run:
        if label.field in _SURE and not label.after_figure:
            return True
        if label.figure and text[label.start : label.value].lower().strip(" :.=") in ("mv", "ml"):
            return True
    close = (pair for pair in pairwise(run) if pair[1].start - pair[0].value <= _CLOSE)
    fields = {label.field for pair in close for label in pair if label.figure}
    return any(pair <= fields for pair in _SURE_TOGETHER)


def _is_short_block(run: list[Label], text: str, end: int) -> bool:
    """Whether it is hit points and an attack, set off from the words before as in "Boar (4 HP, tusks d8)"."""
    before = text[max(run[0].start - 8, 0) : run[0].start].rstrip()
    if run[0].field not in ("hp", "grit") or before[-1:].isalnum():
        return False
    return bool(re.search(AMOUNT, text[run[0].start : end])) and _has_attack(_fields(text, run, end))


def _has_attack(fields: Fields) -> bool:
    return "attacks" in fields or "damage" in fields or bool(unlabelled_attacks(fields))


def _with_attack_after(block: FoundBlock, plain: str, limit: int) -> FoundBlock:
    """The block, taking in the attack of "(8 HP, 9 STR), barbed fingers (d8)" if it has none of its own."""
    place, fields = block
    after = re.compile(_ATTACK_AFTER).match(plain, place.stop, limit)
    if not after or _has_attack(fields):
        return block
    attack = name_first(after["attack"])
    if re.match(AMOUNT, attack) or not is_attack(attack, armour_class=has_armour_class(fields)):
        return block
    opens = after["bracket"] and plain.endswith(("(", "["), 0, place.start)
    start = place.start - 1 if opens else place.start
    return FoundBlock(slice(start, after.end()), fields | {"attacks": attack})


def _fields(plain: str, run: list[Label], end: int) -> Fields:
    fields = {}
    for label, stop in zip(run, [*(label.start for label in run[1:]), end], strict=True):
        value = plain[label.value : stop]
        if value.rstrip(" |").endswith("\n"):  # Any lines between two that start with labels are other fields.
            value = _first_line(value)
        fields[label.field] = value.strip(_TRIMMED)
    return fields


def _block(text: str, plain: str, run: list[Label], end: int) -> FoundBlock:
    fields = _fields(plain, run, end)
    start = run[0].start
    while start and text[start - 1] != plain[start - 1]:  # The marks of a bold label are part of the block.
        start -= 1
    return FoundBlock(slice(start, end), fields)
