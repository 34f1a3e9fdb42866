"""Tells a row where something happens from one that names somebody to meet."""

import re
from itertools import pairwise
from typing import Literal

from tenfoot.formats.tables.monster_counts import AMOUNT
from tenfoot.formats.tables.monster_names import is_plural, name_words
from tenfoot.formats.tables.vocabulary import ARTICLES, DEEDS, MISHAPS, is_creature, is_verb, sort_of
from tenfoot.model.amounts.numbers import IN_WORDS

_NO_ENCOUNTER = r"no (?:random |wandering )?(?:encounter|event|result|monster)s?|nothing happens"
_NOBODY = (
    rf"(?:{_NO_ENCOUNTER}|nothing|none|nobody|no[ -]one|n/a|empty|silence|(?:all(?: is|['’]s)? )?(?:quiet|clear|calm))"
    r"(?: here| at all| for now| this (?:time|turn))?"
)
_NOTHING = rf"(?i)[-–—]\.?$|(?:.*[.!?] )?{_NOBODY}(?:[.!]*$|[.!] )"
_HINTS_AT_NOTHING = rf"(?i)\b(?:{_NO_ENCOUNTER})\b|^{_NOBODY}(?:[,;:]| [-–—(])|^nothing (?!but|except)"
_ABOUT_THE_PARTY = (
    r"(?i)(?:you|your|it|there|something|everyone|everything|save|lose|one of (?:you|the)"
    r"|(?:the|a|a random|one|each|every|all) (?:party(?! of)|pcs?|characters?|players?))\b"
)
_OPENING = r"(?i)^(?:(?:suddenly|somewhere|far off|in the distance|nearby|ahead|overhead),? )?"


def says_nobody_comes(text: str) -> bool:
    """Whether one of its sentences says so outright, which outweighs any number in it."""
    return bool(re.match(_NOTHING, text))


def is_happening(text: str) -> Literal["yes", "perhaps", "no"]:
    """Whether a row that counts no monsters has nobody to meet. A name that is not known is taken for a monster's."""
    if says_nobody_comes(text) or re.search(_HINTS_AT_NOTHING, text):
        return "yes"
    text = re.sub(_OPENING, "", text[:500])
    text, counted = re.subn(rf"^(?:{AMOUNT}|(?!(?i:one) ){IN_WORDS}) ", "", text)
    clause = re.split(r"[.,;:(!?]", text)[0]
    has_article = clause.partition(" ")[0].lower() in ARTICLES
    subject = _subject(clause)
    rest = clause.split()[has_article + len(subject) :]
    sort = sort_of(" ".join(subject))
    said = text.partition(" ".join(subject))[2] if subject and sort != "unknown" else text
    if _brings_a_creature(said.removeprefix(" fly ")):  # After its subject, this is a verb.
        return "no"
    if counted and sort in ("scenery", "belonging"):
        return "yes" if rest and is_verb(rest[0], MISHAPS) else "perhaps"
    if sort == "scenery" or re.match(_ABOUT_THE_PARTY, text) or (sort == "belonging" and (has_article or rest)):
        return "yes"
    if sort == "creature" or not rest or is_verb(rest[0], DEEDS):
        return "no"
    # After "a", a word in s is a verb, even one that is not known.
    return "perhaps" if is_verb(rest[0], MISHAPS) or (has_article and is_plural(rest[0])) else "no"


def _subject(clause: str) -> list[str]:
    """What a clause is about, which is several in "The torches gutter" and one in "The roof falls"."""
    clause = re.sub(" of [0-9].*", "", clause)
    one, several = name_words(clause, one=True), name_words(clause)
    if clause.lower().startswith(("a ", "an ")) or not several:
        return one
    is_one = sort_of(" ".join(one)) != "unknown" or is_verb(several[-1])
    return one if is_one and sort_of(" ".join(several)) == "unknown" else several


def _brings_a_creature(text: str) -> bool:
    """Whether it speaks of a creature other than as the owner of something, as "tracks of a bear" does."""
    for clause in re.split(r"[.,;:!?]| and ", text.lower()):
        words = re.findall(r"[\w'’-]+", re.split(r"\b(?:of|left by|like)\b", clause)[0])
        if any(
            is_creature(word) and sort_of(after) in ("unknown", "creature") for word, after in pairwise([*words, ""])
        ):
            return True
    return False
