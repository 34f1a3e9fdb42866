"""The labels that books put on figures, and the field that each stands for."""

import re
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

_FIGURES = {
    "ac": "ac, dac, armor class, armour class",
    "aac": "aac, ascending ac",
    "hd": "hd, hit dice, hit die, hitdice",
    "hp": "hp, hit points, hit point, hit protection, hitpoints",
    "level": "lv, lvl, level",
    "challenge": "cr, challenge, challenge rating",
    "thac0": "thac0, thaco",
    "bonus": "ab, bab, attack bonus, to hit, to-hit",
    "morale": "ml, morale, moral, mor",
    "xp": "xp, xp value, experience",
    "challenge and xp": "cl/xp, challenge level/xp",
    "skill": "skill",
    "stamina": "stamina",
    "initiative": "initiative, init",
    "armour": "armor, armour",
    "grit": "grit",
    "strength": "str, strength",
    "dexterity": "dex, dexterity",
    "will": "wil, will, willpower",
}
_WORDS = {
    "attacks": "att, atk, atks, attack, attacks",
    "number of attacks": "#at, #att, #atk, #attacks, # at, # of attacks, no. of attacks, no of attacks, "
    "number of attacks",
    "damage": "dam, dmg, damage, damage/attack",
    "move": "mv, move, movement",
    "speed": "speed, spd",
    "save": "save, saves, saving throw, saving throws",
    "save as": "sv, save as",
    "number": "na, no. appearing, no appearing, number appearing, no. enc, no. encountered, # appearing, #app",
    "alignment": "al, align, alignment",
    "treasure": "tt, treasure, treasure type, hoard class",
    "special": "special, sa, special attacks, special abilities",
    "moods": "mien, miens, moods",
}
_HEADINGS = {
    "number": "no, #, number, nbr, appearing, qty",
    "armour": "arm",
    "attacks": "at, weapon",
    "damage": "d",
    "type": "type, kind, tags, creature type",
    "game": "game, system, layout",
}
"""Those that are labels only over a column or as a key, since a sentence uses them for other things."""
_SHORT_FORMS = {"skill": "sk, skl", "stamina": "st, sta, stm, stam", "initiative": "in, ini", "armour": "ar, arm"}
"""Troika!'s. They are words too, so all but Skill's are labels only just after another of these figures."""


def _by_spelling(fields: dict[str, str]) -> dict[str, str]:
    return {spelling: field for field, spellings in fields.items() for spelling in spellings.split(", ")}


_FIELD = _by_spelling(_FIGURES | _WORDS)
_HEADING = _FIELD | _by_spelling(_HEADINGS)
_SHORT = _by_spelling(_SHORT_FORMS)

_FIGURE = r"[-−–+<]?[0-9½¼]{1,6}|d[0-9]{1,2}"
_WORN = r"(?:as|leather|chain|plate|unarmou?red|none)\b"
_AFTER_FIGURE = "hp|hit protection|hit points|hd|hit dice|armou?r|grit|str|dex|wil|skill|stamina"
# Grouped by first letter, which makes the search several times faster.
_SPELLINGS = "|".join(
    f"{letter}(?:{'|'.join(spelling[1:] for spelling in spellings)})".replace(".", r"\.")
    for letter, spellings in groupby(sorted(_FIELD | _SHORT, reverse=True), key=itemgetter(0))
)
_LABEL = (
    rf"(?<![\w#])(?:(?P<label>{_SPELLINGS})(?![a-z])"
    rf"(?P<gap>\.?[ \t\xa0]*(?:[:=|][ \t\xa0]*)?)(?P<figure>{_FIGURE})?"
    # In "2 HP 4" the figure follows its label, and in "2 HP 4 STR" it comes first.
    rf"|(?<![-+/])(?<!/ )(?P<first>d?[0-9]{{1,3}}) ?(?P<then>{_AFTER_FIGURE})\b"
    rf"(?! class| per |:? ?d?[0-9]+\b(?! (?:{_AFTER_FIGURE})\b(?!:? ?d?[0-9]+(?:[,;)]|$))))"
    r"|(?P<d>d)[:.]? (?=[0-9]{0,2}[-d][0-9])(?!-))"
)
_STARRED_FIGURE = r"\*(?:(?<=[0-9½¼\\]\*)|(?<=[0-9] \*)(?![*\w]))"
_EMPHASIS = r"(?<![\w*\\])(\*\*|\*|__|_)([^\s*_][^*_\n]{0,200}?)\1"


class Label(Struct, frozen=True, gc=False):
    field: str
    start: int
    value: int
    """Where its value starts."""
    figure: str
    """The start of its value, if that is a number or a die."""
    after_figure: bool = False
    """Whether it is written like "4 HP"."""


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str:
    """The field that a column's heading or a key stands for, or nothing."""
    return _HEADING.get(" ".join(heading.lower().replace("_", " ").strip("*:. \t").split()), "")


def takes_words(field: str) -> bool:
    """Whether its value may be words, and need not be a figure."""
    return field in _WORDS


def unmarked(text: str) -> str:
    """The text with spaces for its marks of bold and italic, so that every word keeps its place."""
    if "_" not in text and not re.search(_STARRED_FIGURE, text):
        return text.replace("*", " ")
    return re.sub(_EMPHASIS, lambda marked: marked[2].center(len(marked[0])), text)


def labels_in(text: str) -> list[Label]:
    lowered = text.replace("İ", "I").lower()  # The one letter that grows when it is lowered.
    labels = []
    for found in re.finditer(_LABEL, lowered):
        label, gap, figure, first, then, d = found.groups("")
        start = found.start()
        if first:
            labels.append(Label(_FIELD[then], start, start, first, after_figure=True))
        elif d:
            labels.append(Label("damage", start, found.end(), ""))
        elif label in _SHORT:
            follows = labels and labels[-1].field in _SHORT_FORMS and start - labels[-1].value <= len("12 / ")
            if figure and text[start].isupper() and (follows or _SHORT[label] == "skill"):
                labels.append(Label(_SHORT[label], start, found.end("gap"), figure))
        elif figure or _is_label_of_words(_FIELD[label], text, start, gap, found.end()):
            labels.append(Label(_FIELD[label], start, found.end("gap"), figure))
    return labels


def _is_label_of_words(field: str, text: str, start: int, gap: str, end: int) -> bool:
    """Whether a word with no figure after it is a label all the same, as in "MV near" or "AC as chain"."""
    if field in ("ac", "armour"):
        return re.match(_WORN, text[end : end + 12].lower()) is not None
    if field not in _WORDS or not gap:
        return False
    begins_clause = text[max(start - 4, 0) : start].rstrip(" ")[-1:] in ",;(|\n"
    return begins_clause or gap.strip() in (":", "=", "|") or text[start:end].isupper()
