"""Finds the name in a row of words: "orc chief" in "wily orc chief resides", and none in "orc temple"."""

import re
from collections.abc import Container
from typing import NamedTuple

from tenfoot.formats.adventures.contents.sentences import BLOCK, LENT_FIGURES
from tenfoot.formats.adventures.contents.vocabulary import (
    ACTS,
    GATHERINGS,
    MAY_WAKE,
    PASSING_LOOKS,
    VERBS,
    is_thing,
    kind_of,
    names_creature,
    names_doer,
)
from tenfoot.formats.tables.monster_names import is_plural
from tenfoot.formats.tables.vocabulary import COME_ALIVE, STATES, is_verb
from tenfoot.model.amounts.numbers import IN_WORDS

WordRow = list[re.Match[str]]
"""Words that follow each other with only spaces between."""

_MOST_WORDS = 12
_ONE = frozenset({"a", "an", "one", "another", "each", "this", "1"})
_SEVERAL = re.compile(rf"[({{]?[0-9d][0-9d+–-]*(?<=[0-9])[)}}x×]?|{IN_WORDS}|several|few|many|these")
_OBJECT_AFTER = r" (?:the|an?|one|no|this|these|it|its|his|her|their|them|any\w*|every\w*|here|over)\b"
_OWN_FIGURES = re.compile(rf"[ :(\[]{{1,3}}{BLOCK}| ?\([0-9]{{0,2}}d?[0-9]{{1,2}}\)| [x×] ?[0-9]|{LENT_FIGURES}")
_PLACE_AFTER = r" (?:on|onto|from|down|out|up|into|at|toward|towards)\b"
_WAKES = re.compile(r" (?:will )?(?:animates?|attacks?|(?:comes?|springs?) to life)\b")
ONLY_DESCRIBES = ("sized", "shaped", "headed", "faced", "made", "size")
"""After one of these, the creature before it is not what is named."""
_STATES = STATES | {"bound", "caught", "clad", "frozen", "held", "hidden", "kept", "known", "left", "sent", "stuck"}
_TITLES = ("captain", "chief", "king", "lady", "lord", "master", "queen", "sergeant")


class Head(NamedTuple):
    words: WordRow
    """The name, with the words that describe it. Empty if what is named is no creature."""
    rest: WordRow
    known: bool = True
    proper: bool = False
    """Whether it is one person's, as "Captain Roake" is."""


def head_of(run: WordRow, text: str, kinds: Container[str]) -> Head | None:
    words = [word[0] for word in run[:_MOST_WORDS]]
    known_at = (at for at, word in enumerate(words) if _is_known(word, kinds) or _is_known_here(run, at, text))
    first = next((at for at in known_at if _is_named(run, at, text)), None)
    if first is None:
        return _unknown(run, words, text)
    start = _start_of_name(words, first)
    how_many = _how_many(text, run[start].start())
    last, known = first, True
    while last + 1 < len(words) and not _is_several(words[last]):
        following = words[last + 1]
        if _ends_name(run, last + 1, text, how_many):
            break
        if words[last].lower() in _TITLES and words[last].istitle() and following.istitle() and not is_thing(following):
            return Head(run[start : last + 2], run[last + 2 :], proper=not _is_known(following, kinds))
        last += 1
        known = _is_known(following, kinds) or (known and (names_doer(following) or words[last - 1] == "giant"))
    chief = words[last]
    if chief.endswith(("'s", "’s", "'", "’")) or (last > first and _is_lifeless(run[last], text, kinds)):
        return Head([], run[last + 1 :])
    if last > first and kind_of(chief) in GATHERINGS - {"swarm"}:
        return Head(run[start:last], run[last + 1 :])
    return Head(run[start : last + 1], run[last + 1 :], known)


def _is_known(word: str, kinds: Container[str]) -> bool:
    return names_creature(word) or (kind_of(word) in kinds and not is_thing(word))


def _is_named(run: WordRow, at: int, text: str) -> bool:
    """Whether a creature's word stands for one, as it does not in "man sized" or "the door bears a sign"."""
    if at and is_plural(run[at - 1][0]) and is_verb(run[at][0], VERBS):
        return False
    if at + 1 < len(run):
        return run[at + 1][0].lower() not in ONLY_DESCRIBES
    start, word = run[0].start(), run[at][0]
    has_subject = at or text.endswith((", ", " and "), 0, start)
    acts = has_subject and is_plural(word) and is_verb(word, VERBS) and _how_many(text, start) != "several"
    return not (acts and re.compile(rf"{_OBJECT_AFTER}| from the\b").match(text, run[at].end()))


def _is_known_here(run: WordRow, at: int, text: str) -> bool:
    """Whether the words beside it make it a creature, as in "living statue" or "the statue attacks"."""
    kind, before = kind_of(run[at][0]), (word[0].lower() for word in run[:at])
    if kind in MAY_WAKE:
        return not COME_ALIVE.isdisjoint(before) or bool(_WAKES.match(text, run[at].end()))
    return kind == "user" and "magic" in before


def _is_lifeless(word: re.Match[str], text: str, kinds: Container[str]) -> bool:
    if _is_known(word[0], kinds) or kind_of(word[0]) in GATHERINGS - {"nest"}:
        return False
    return is_thing(word[0]) and not re.compile(rf"[ :(\[]{{1,3}}{BLOCK}").match(text, word.end())


def _how_many(text: str, start: int) -> str:
    """Whether the words before this place count "one" or "several", or neither."""
    *_, earlier, last = ["", "", *text[max(start - 24, 0) : start].lower().split()]
    if last in _ONE:
        return "one"
    return "several" if (last == "of" and earlier in GATHERINGS) or _SEVERAL.fullmatch(last) else ""


def _is_several(word: str) -> bool:
    return is_plural(word) or word.lower().endswith("folk")


def _start_of_name(words: list[str], chief: int) -> int:
    """The words before a creature describe it, as far back as a verb or a plural."""
    for at in reversed(range(chief)):
        word = words[at]
        acts = is_verb(word, VERBS) and (word.endswith("s") or (at and _is_several(words[at - 1])))
        is_participle = at and word.endswith("ing") and word not in COME_ALIVE
        governs = is_participle and (is_thing(words[at - 1]) or _is_several(words[at - 1]))
        if acts or governs or (is_plural(word) and not word.endswith(("'s", "’s"))):
            return at + 1
    return 0


def _ends_name(run: WordRow, at: int, text: str, how_many: str) -> bool:
    """Whether this word says what the creature before it does, and is not the next word of a name."""
    word, before = run[at][0], run[at - 1][0]
    if not word.islower():
        return before.islower()
    if word in _STATES or (word in PASSING_LOOKS and before != "giant") or (word.endswith("ly") and len(word) > 5):
        return True
    takes_object = bool(re.compile(_OBJECT_AFTER).match(text, run[at].end()))
    if names_creature(word):
        return is_plural(word) and (how_many == "one" or (not how_many and takes_object and is_verb(word, VERBS)))
    if word.endswith(("ing", "ed")) and len(word) > 4 and not is_thing(word) and not names_doer(word):
        describes = at + 1 < len(run) and (before == "giant" or (not how_many and is_thing(run[at + 1][0])))
        return not describes
    is_placed = word.endswith("s") and how_many != "several" and re.compile(_PLACE_AFTER).match(text, run[at].end())
    if is_placed and is_verb(word, VERBS):
        return True
    if not is_plural(word):
        # After "two", a name with no plural still to come has had it, as in "two drow hammer".
        is_over = how_many == "several" and not any(_is_several(later[0]) for later in run[at:])
        is_deed = (takes_object and is_verb(word, VERBS)) or (is_verb(word, ACTS) and not is_thing(word))
        is_deed = is_deed or (takes_object and not is_thing(word) and not names_doer(word))
        return before != "giant" and (is_over or is_deed)
    if how_many:
        return how_many == "one"
    return takes_object or not (
        is_thing(word) or (not is_verb(word, VERBS) and (names_doer(word) or before == "giant"))
    )


def _unknown(run: WordRow, words: list[str], text: str) -> Head | None:
    """A name with no known creature in it, if it is counted or has figures of its own."""
    if _OWN_FIGURES.match(text, run[-1].end()) and len(run) == len(words):
        has_block = BLOCK in text[run[-1].end() : run[-1].end() + 4]
        start = _start_of_name(words, len(words) - 1)
        if not is_verb(words[-1], VERBS) and words[-1] not in _STATES and (has_block or not is_thing(words[-1])):
            proper = words[-1].istitle() and not _how_many(text, run[0].start()) and not is_plural(words[-1])
            return Head(run[start:], [], known=False, proper=proper)
    how_many = _how_many(text, run[0].start())
    if how_many == "several":
        is_times = re.search("[0-9][x×] $", text[: run[0].start()][-3:])  # "2x Salt Licker" has no plural.
        last = next((at for at, word in enumerate(words) if _is_several(word)), len(words) - 1 if is_times else None)
    elif how_many:
        last = next((at for at in range(1, len(words)) if _ends_unknown(words, at)), len(words)) - 1
    else:
        return None
    chief = "" if last is None else kind_of(words[last])
    if (
        last is None
        or words[last].endswith(("'s", "’s"))
        or chief in GATHERINGS
        or (is_thing(chief) and chief not in MAY_WAKE)
    ):
        return None
    return Head(run[: last + 1], run[last + 1 :], known=False)


def _ends_unknown(words: list[str], at: int) -> bool:
    word = words[at]
    is_participle = word.endswith(("ing", "ed", "ly")) and not names_doer(word) and words[at - 1] not in PASSING_LOOKS
    return word.isalpha() and word.islower() and (is_plural(word) or is_participle or word in _STATES)
