"""Reads a new character's name and sheet, as they are typed."""

import re
from typing import NamedTuple

from tenfoot.dice.inline import DICE
from tenfoot.engine.language.in_play import TypedEnlist
from tenfoot.engine.language.phrases import Misread, some
from tenfoot.model.amounts.lists import QUOTED, unquoted
from tenfoot.model.amounts.money import MONEY
from tenfoot.model.amounts.numbers import IN_WORDS
from tenfoot.model.orders import Order
from tenfoot.model.party import SUPPLIES
from tenfoot.procedures.party.sheet_keys import LIST_ENTRIES, UNLABELLED, WORD_ENTRIES, meaning
from tenfoot.words import singular

_ENDS = r"(?=[\s,]|$)"
_NUMBER = r"[-−+]?[dD]?[0-9]+(?:,[0-9]{3})*"
_FIGURE = rf"(?:{DICE}{_ENDS}|{_NUMBER}(?:['%]| ?/ ?{_NUMBER}| of {_NUMBER})?(?: ?[\[(][-−+0-9' ]+[\])])?{_ENDS})"
_TOKEN = (
    rf"(?P<comma>,)|(?P<label>=|:(?![^\s=]*[^\W\d]=))|(?P<money>(?=[0-9]){MONEY}{_ENDS}(?! ?[=:]))"
    rf"|(?P<figure>{_FIGURE})|(?P<word>{QUOTED}|\([^()]*\)|(?:[^\s,=:]|:(?=[^\s=]*[^\W\d]=))+)"
)
_BEFORE_A_NUMBER = ("a", "an", "at", "and", "of", "worth", "x")
"""Words after which a number carries on the same entry."""
_WORDED = (*WORD_ENTRIES, "armour", "armor", "gear", "skills", "notes")
"""The entries whose value may be words."""


class _Entry(NamedTuple):
    key: str
    words: list[str]


def enlist(words: str, *, hireling: bool = False, rolled: bool = False) -> Order:
    """Read "Old Tom class=thief level 3, HP: 5/8, 3 torches". The game's sheet judges the entries later."""
    entries = [_Entry("name", [])]
    tokens = [(found.lastgroup or "", found[0]) for found in re.finditer(_TOKEN, some(words))]
    for (kind, token), (following, _) in zip(tokens, [*tokens[1:], ("", "")], strict=True):
        if kind == "comma":
            entries.append(_Entry(entries[-1].key if _is_list(entries[-1].key) else UNLABELLED, []))
        elif kind == "label":
            _label(entries)
        elif kind == "word":
            _word(entries, token, labels=following in ("label", "figure"))
        else:
            _figure(entries, token, is_money=kind == "money", ends=following == "comma")
    name, *sheet = ((key, unquoted(" ".join(parts))) for key, parts in _lists_joined(entries))
    if sheet and all(
        key == UNLABELLED and not re.match(rf"(?i)an? |{IN_WORDS}|.*[0-9]", value) for key, value in sheet
    ):
        return TypedEnlist(words, (), hireling, rolled)  # Nothing in it is sure to be an entry.
    return TypedEnlist(name[1], tuple(sheet), hireling, rolled)


def _label(entries: list[_Entry]) -> None:
    """The words before an equals sign or a colon are a key."""
    last = entries[-1]
    if not last.words and last.key not in ("name", UNLABELLED):  # As in "class: thief", where "class" was enough.
        return
    length = 1 if last.words[-1:] == [UNLABELLED] else _known_key(last) or _unknown_key(last)
    if not length or (len(entries) == 1 and length == len(last.words)):
        raise Misread
    entries.append(_Entry(_taken_off(last, length), []))


def _word(entries: list[_Entry], word: str, *, labels: bool) -> None:
    """`labels` says that a figure or an equals sign follows, so that the word may be a key."""
    last = entries[-1]
    previous = last.words[-1] if last.words else ""
    if _opens_entry(last) and not meaning(f"{previous} {word}"):
        entries.append(_Entry(_taken_off(last, 1), [word]))
    elif last.key == "name" and last.words[1:] and previous.isdigit() and _is_counted(word, labels=labels):
        entries.append(_Entry(UNLABELLED, [last.words.pop(), word]))
    else:
        last.words.append(word)


def _figure(entries: list[_Entry], figure: str, *, is_money: bool, ends: bool) -> None:
    last = entries[-1]
    carries_on = not last.words or last.words[-1].lower() in _BEFORE_A_NUMBER
    length = 0 if carries_on else _key_before_figure(last, is_money=is_money, ends=ends)
    if length:
        last = _Entry(_taken_off(last, length), [])
        entries.append(last)
    elif not carries_on and (last.key == UNLABELLED or (is_money and not _is_list(last.key))):
        last = _Entry(UNLABELLED, [])
        entries.append(last)
    last.words.append(figure)
    complete = last.key not in ("name", UNLABELLED, *WORD_ENTRIES) and not _is_list(last.key)
    if complete and last.words == [figure]:
        entries.append(_Entry(UNLABELLED, []))


def _key_before_figure(entry: _Entry, *, is_money: bool, ends: bool) -> int:
    """How many of its last words are the key of the figure that follows."""
    length = _known_key(entry)
    key = meaning(" ".join(entry.words[-length:])) if length else ""
    first_word = length == len(entry.words) and entry.key != UNLABELLED and not _is_list(entry.key)
    if is_money:
        return length if key in ("coins", "pence", "gear") and not first_word else 0
    if _is_list(entry.key) or _has_count(entry):
        return 0 if key in SUPPLIES or (_has_count(entry) and length + 1 >= len(entry.words)) else length
    if entry.key == UNLABELLED:
        return len(entry.words)
    if length and key not in WORD_ENTRIES:
        return 0 if first_word else length
    # A capital and a number may end a name, as in "Town Guard 2", so they are an entry only among others.
    in_name = entry.key == "name" and not (ends or entry.words[-1].islower())
    length = _unknown_key(entry)
    return length if length < len(entry.words) and not in_name and entry.words[-1][0].isalpha() else 0


def _known_key(entry: _Entry) -> int:
    """How many of its last words are the name of an entry in some game."""
    lengths = range(min(3, len(entry.words)), 0, -1)
    return next((n for n in lengths if entry.words[-n][0].isalpha() and meaning(" ".join(entry.words[-n:]))), 0)


def _unknown_key(entry: _Entry) -> int:
    """How many of its last words are taken for the name of a skill."""
    words = [word.lower() for word in entry.words]
    if entry.key == UNLABELLED and not _has_count(entry):
        return len(words)
    return 2 if words[2:] and (words[-1] == "fighting" or words[-2] in ("rank", "own")) else min(1, len(words))


def _opens_entry(entry: _Entry) -> bool:
    """Whether its last word is a key that needs no equals sign, as in "class thief". In a name it has no capital."""
    if not entry.words or (key := entry.words[-1]).lower() not in _WORDED:
        return False
    if entry.key == UNLABELLED:
        return len(entry.words) == 1 or (key.islower() and not key.startswith("armo"))
    return entry.key in ("name", "class", "alignment", "weapon") and len(entry.words) > 1 and key.islower()


def _is_counted(word: str, *, labels: bool) -> bool:
    """Whether a number before this word counts it, as in "Edda 3 torches", and is no part of the name."""
    key = meaning(word)
    several = word.islower() and singular(word) != word
    return (several and key in ("", *SUPPLIES)) or bool(key and key not in _WORDED and not labels)


def _has_count(entry: _Entry) -> bool:
    return entry.key == UNLABELLED and bool(re.match(r"(?i)[0-9]|an?$", "".join(entry.words[:1])))


def _is_list(key: str) -> bool:
    return meaning(key) in LIST_ENTRIES


def _taken_off(entry: _Entry, length: int) -> str:
    """A colon stands for a space in a key, so that a line in the history can be typed again."""
    key = " ".join(entry.words[-length:]).replace(":", " ")
    del entry.words[-length:]
    return key.lower() if key.lower() in (*_WORDED, UNLABELLED) else key


def _lists_joined(entries: list[_Entry]) -> list[_Entry]:
    """The entries that hold anything, with a list that commas have parted made whole again."""
    joined = entries[:1]
    for entry in entries[1:]:
        if entry.words and _is_list(entry.key) and entry.key == joined[-1].key and joined[-1].words:
            joined[-1].words[-1] += ","
            joined[-1].words.extend(entry.words)
        elif entry.words or not (entry.key == UNLABELLED or _is_list(entry.key)):
            joined.append(entry)
    return joined
