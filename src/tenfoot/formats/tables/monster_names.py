"""Where a monster's name ends. Players are shown it, so what the monsters are up to must be cut away."""

import re
from itertools import pairwise

from tenfoot.formats.tables.vocabulary import ARTICLES, PREPOSITIONS, STATES, is_creature, is_verb
from tenfoot.words import plural, singular

_LONGEST_SURE_NAME = 4
"""In words, not counting "of" and "the"."""
_ENDS_A_NAME = PREPOSITIONS | {
    *("and", "or", "but", "plus", "led", "who", "that", "which", "is", "are", "has", "have", "was", "were", "will"),
    *("named", "called"),
    *"-–—+&",
}
_PARTICLES = {"of", "de", "des", "del", "der", "du", "di", "da", "do", "dos", "das", "von", "la", "le", "les"}
_OBJECT_STARTS = ARTICLES | {"all", "some", "his", "her", "its", "their", "your", "you", "each", "every"}
_CLASSES = {"man", "human", "npc", "demi-human", "humanoid", "lycanthrope", "undead", "animal", "insect", "monster"}
"""What an index files others under, as in "Men, Smuggler"."""
_DESCRIBING = {
    *("giant", "great", "greater", "lesser", "dire", "huge", "large", "small", "young", "wild", "normal", "common"),
    *("black", "white", "green", "red", "cave"),
}
_NOUN_IN_ING = re.compile(
    r"(?i)(?:half|change|wyrm|tief|hatch|dark|spider|duck|under|hire|mud|rat)ling|pudding|thing|(?:vi)?king|being"
)
_ONE_IN_S = re.compile(r"(?i)(?:ops|chaos|is|['’]s)$")
_LATIN = re.compile(r"(?:[aeiocps]|[iuy]l|(?:au|e|l|o)r|[acno]t|[ai]n|[aei]m|[mu]b|[an]g|ch)us$")


def monster_in(phrase: str, *, one: bool = False, whole: bool = False) -> str:
    """The name that a phrase starts with, in the singular. It is `whole` if a number or a stat block closes it."""
    if re.match(r"(?i)m[ae]n[- ]at[- ]arms", phrase):
        return "man-at-arms"
    head, _, tail = re.split(r"[.;:()\[!]", re.sub(r"\b(St|Mr|Dr)\.", r"\1", phrase[:100]))[0].partition(",")
    words = name_words(head, one=one, whole=whole)
    name, kind = _singular(words), tail.split()
    if not words or not 0 < len(kind) <= 3 or len(words) < len(head.split()) or not all(map(_may_be_a_kind, kind)):
        return name
    # An index puts "Rat, Giant".
    titled, described = kind[0].istitle(), kind[-1].lower() in _DESCRIBING
    if name.lower() in _CLASSES and (titled or whole) and not described:
        return _singular(kind)
    if (titled and len(kind) < 3) or described or (whole and is_creature(words[-1]) and not is_plural(words[-1])):
        return f"{' '.join(kind)} {name}"
    return f"{name},{tail.rstrip()}" if whole and not is_creature(words[-1]) else name


def name_words(phrase: str, *, one: bool = False, whole: bool = False) -> list[str]:
    """The words at the start of a phrase that are sure to be a name, or cannot be told from one."""
    words = phrase.split()
    if len(words) > 1 and words[0].lower() in ARTICLES:
        words = words[1:]
    end = next((at for at in range(1, len(words)) if _ends_at(words, at, one=one, whole=whole)), len(words))
    return words[:end]


def may_run_on(name: str) -> bool:
    """Whether a name is so long that it may hold more than a name."""
    words = [word for word in name.split() if word.lower() not in _PARTICLES | ARTICLES]
    return len(words) > _LONGEST_SURE_NAME and words[-1].islower()


def is_plural(word: str) -> bool:
    return not _ONE_IN_S.search(word) and singular(word) != word


def one_of_several(name: str) -> str:
    """A name that came after a count. Its "us" is then a plural's ending, unless the word looks Latin or is known."""
    word = name.rpartition(" ")[2].lower()
    return name[:-1] if word.endswith("us") and not (_LATIN.search(word) or is_creature(word)) else name


def _ends_at(words: list[str], at: int, *, one: bool, whole: bool) -> bool:
    """Whether the name ends before this word."""
    before, word, after = words[at - 1], words[at], words[at + 1].lower() if at + 1 < len(words) else ""
    follows_plural = not one and _is_several(before)
    if not word[0].isalpha():
        return word[0].isdigit() or word in _ENDS_A_NAME
    if whole and words[-1].istitle() and not follows_plural:  # As in "Man in Black (1)".
        return False
    if word.lower() in _ENDS_A_NAME:
        return True
    if word.lower() in _PARTICLES or before.lower() in _PARTICLES | ARTICLES | _DESCRIBING - {"giant"}:
        return False
    if word in _OBJECT_STARTS:
        return not (word == "the" and before.istitle() and after and words[at + 1].istitle())
    if follows_plural and whole:
        return is_creature(before) or _says_more(word.lower()) or is_verb(word)
    if follows_plural:
        return not (is_plural(word) or (is_creature(word) and not after))
    return word.islower() and _tells_of_them(words, at, one=one, whole=whole)


def _tells_of_them(words: list[str], at: int, *, one: bool, whole: bool) -> bool:
    """Whether this word is a verb or the like, where no plural before it shows that the name is over."""
    before, word, after = words[at - 1], words[at], words[at + 1].lower() if at + 1 < len(words) else ""
    complete = is_creature(before) and not (before.lower() in _DESCRIBING and _noun_follows(words[at:]))
    leads_on = after in _OBJECT_STARTS or after in PREPOSITIONS
    # Until its chief word has come, a name is unfinished, as "giant dart" is in "2 giant dart frogs".
    counted = one or any(map(is_plural, words[:at]))
    if is_creature(word):  # It may be a verb too, as in "1 ogre guards the door".
        return after in _OBJECT_STARTS and is_verb(word)
    if is_verb(word) and word.endswith("s") == one:
        # It may be a noun too, as in "Men of the night watch".
        return leads_on or (counted and (bool(after) or (one and not whole)))
    if one and is_plural(word):
        goes_on = whole or is_creature(after) or is_plural(after) or not (complete or after)
        return leads_on or not goes_on
    # It may describe a noun that is still to come, as in "goblin raiding parties".
    return _says_more(word) and (not _noun_follows(words[at:]) or (counted and (complete or not one)))


def _says_more(word: str) -> bool:
    return word.lower() in STATES or _is_participle(word)


def _is_participle(word: str) -> bool:
    return word.endswith(("ing", "ed")) and word.islower() and len(word) > 5 and not _NOUN_IN_ING.fullmatch(word)


def _noun_follows(words: list[str]) -> bool:
    return len(words) > 1 and words[1].lower() not in _ENDS_A_NAME | _OBJECT_STARTS


def _is_several(word: str) -> bool:
    """Whether it is a plural, counting those such as "sheep" that are like their singular."""
    return is_plural(word) or (
        word.lower() not in ("dead", "undead", "fish") and plural(word) == word and word[-1] != "s"
    )


def _may_be_a_kind(word: str) -> bool:
    return word.replace("-", "").isalpha() and not (_says_more(word) or word.lower() in _ENDS_A_NAME | _OBJECT_STARTS)


def _singular(words: list[str]) -> str:
    if not words:
        return ""
    name = " ".join(words)
    chief = next((word for word, after in pairwise([*words, "of"]) if after.lower() in _PARTICLES), "")
    # In other languages each word has the plural's ending, as in "Ratos gigantes".
    foreign = chief != words[0] and is_plural(words[0]) and not is_creature(chief)
    return singular(name) if is_plural(chief) and not foreign else name
