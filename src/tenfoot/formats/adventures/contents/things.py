"""Finds the thing that a price is for, or that holds some coins. Players are shown its name, so that is kept short."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.formats.adventures.contents.vocabulary import (
    CONTAINERS,
    GRAMMAR,
    MATERIALS,
    VALUABLES,
    VERBS,
    is_thing,
    kind_of,
    names_creature,
)
from tenfoot.formats.tables.monster_names import is_plural
from tenfoot.formats.tables.vocabulary import is_verb, sort_of
from tenfoot.model.amounts.numbers import WHOLE, whole_number

WORD = r"[^\W\d][\w'’-]*"
_TOKEN = rf"(?P<number>{WHOLE})(?!['’\w-])|{WORD}|\w+|[^\w\s]|$"
_ADORNS = ("with", "of", "for")
_LEADS_ASIDE = (*_ADORNS, "on", "in", "from", "under", "inside", "at", "to", "about", "around", "among")
_GIVES_AWAY = r"hidden|secret|concealed|cursed|magic(?:al)?|fake|false|trapped|poison(?:ed|ous)?|enchanted|\w+['’]s"
_MOST_WORDS = 3
_SEARCHED = 200


class NamedThing(NamedTuple):
    name: str
    number: int = 1
    lead: str = ""
    """The word that leads to it, such as "with"."""

    @property
    def kind(self) -> str:
        return kind_of(self.name.rpartition(" ")[2])

    @property
    def is_precious(self) -> bool:
        return self.kind in VALUABLES or not MATERIALS.isdisjoint(self.name.split()[:-1])


def priced_thing(words: str) -> NamedThing | None:
    """The last thing that these words name, unless that only adorns or holds another."""
    things = list(_things(words[-_SEARCHED:]))
    valuable = [one for one in things if one.kind in VALUABLES]
    chief = [one for one in things if one.lead not in _LEADS_ASIDE]
    portable = [one for one in chief if one.kind not in CONTAINERS and sort_of(one.kind) != "scenery"]
    choices = (
        [one for one in valuable if one in chief],
        [one for one in valuable if one.lead not in _ADORNS],
        [one for one in things[-1:] if one in chief and is_plural(one.name)],
        [one for one in portable if one.is_precious],
        [one for one in portable if is_thing(one.kind)],
        valuable,
        chief,
        things,
    )
    return next((some[-1] for some in choices if some), None)


def container_in(words: str) -> NamedThing | None:
    return next((one for one in reversed([*_things(words[-_SEARCHED:])]) if one.kind in CONTAINERS), None)


def thing_opening(words: str) -> NamedThing | None:
    """The thing that follows its price, as in "a 50 gp garnet" or "20 gp worth of silk"."""
    found = re.match(r"( worth of)?(?: in)? (?=[^\W\d])", words)
    first = next(_things(words[found.end() :]), None) if found else None
    if not (found and first and words[found.end() :].lower().startswith(first.name)):
        return None
    return first if found[1] or first.kind in VALUABLES else None


def _things(text: str) -> Iterator[NamedThing]:
    number, lead, opener, words = 1, "", "", list[str]()
    for token in re.finditer(_TOKEN, text):
        word = token[0].lower()
        if not token["number"] and _goes_on(words, word, opener):
            words += [] if re.fullmatch(_GIVES_AWAY, word) else [word]
            continue
        while words[1:] and words[-1].endswith("ed") and not is_thing(words[-1]):
            words.pop()
        if words and _may_be_a_thing(words, opener):
            yield NamedThing(" ".join(words[-_MOST_WORDS:])[:60], number if is_plural(words[-1]) else 1, lead)
        # The comma of "three fine, red shrouds" does not part the number from its thing.
        if words and (word != "," or _is_noun(words[-1])):
            number, lead = 1, ""
        opener, words = word, []
        if token["number"]:
            number, lead = whole_number(token["number"]), "" if lead == "about" else lead
        elif word in _LEADS_ASIDE or word in ("is", "are", "and"):
            lead = word


def _goes_on(words: list[str], word: str, opener: str) -> bool:
    """Whether this is the next word of a name, and not a verb or the like."""
    if not word[:1].isalpha() or word in GRAMMAR or (words and opener in ("a", "an") and is_plural(word)):
        return False
    if kind_of(word) in VALUABLES or kind_of(word) in CONTAINERS:
        return True
    if words and _is_noun(words[-1]):
        return not is_verb(word, VERBS) and (is_thing(word) or not word.endswith(("ed", "ing")))
    return bool(words) or is_thing(word) or not is_verb(word, VERBS)


def _is_noun(word: str) -> bool:
    return is_thing(word) or is_plural(word) or names_creature(word)


def _may_be_a_thing(words: list[str], opener: str) -> bool:
    """A golden bird may be, but a bird is not, nor is the "silver" of "it is silver"."""
    last = words[-1]
    if names_creature(last):
        return not MATERIALS.isdisjoint(words)
    if last in MATERIALS - VALUABLES:
        return False
    return is_thing(last) or not (opener in ("is", "are") or last.endswith(("ed", "ly", "ing")))
