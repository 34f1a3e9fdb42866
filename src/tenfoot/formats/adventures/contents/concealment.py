"""Reads whether an entry's creatures are out of sight, or pass for something else."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenfoot.formats.adventures.contents.mentions import chief_word
from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.vocabulary import names_creature
from tenfoot.words import plural, singular

THEM = "\x01"
"""Stands in a sentence for the creatures' name, so that each pattern is compiled once."""
_SO_MANY = r"(?:an?|the|this|these|some|[0-9][0-9d+-]{0,5}|two|three|four|five|six)"
_NAMED = rf"(?:[\w'’-]+ ){{0,3}}?{THEM}"
_AND_THEN = rf"{THEM}(?: ?\([^()]{{0,200}}\))?,? (?:(?:who|which|that) )?"
_TRULY = r"(?:actually|really|in fact|in reality|in truth|secretly)"
_PASSING_FOR = (
    r"(?:(?:disguised|posing|poses?|masquerad\w+) as|pretend\w* to be|appears? as|in the (?:guise|form|shape) of)"
)
_DISGUISES = (
    rf"(?i)\b{_SO_MANY} (?P<seems>(?:(?!{_SO_MANY} )[a-z-]+ ){{0,2}}?[a-z-]+)[ ,(]+(?:(?:who|which|that) )?"
    rf"(?:(?:is|are) )?{_TRULY},? {_NAMED}",
    rf"(?i){_AND_THEN}(?:\w+ ){{0,3}}?{_PASSING_FOR} (?:{_SO_MANY} )?(?P<seems>[a-z-]+(?: [a-z-]+){{0,2}})",
)
_CONTAINER = r"(?:barrel|box|cask|cauldron|chest|coffin|crate|cupboard|jar|sarcophag|tub|urn|vat|wardrobe)(?:e?s|us|i)?"
_COVER = r"(?:under(?:neath)?|beneath|behind|among|above|inside|within)"
_HIDINGS = (
    rf"(?i){_AND_THEN}(?:(?:is|are|lies?|sits?|waits?|will|remains?|still|currently|here|well) ){{0,3}}"
    rf"(?:hid(?:ing|den|es?)(?! (?:armou?r|an?|the|their|his|her|its|[0-9]+)\b)"
    rf"|concealed|camouflaged|invisible|disguised|buried|submerged|in (?:wait|ambush)"
    rf"|(?:waiting )?to ambush|lurk\w* (?:{_COVER}|unseen|on the ceiling|in the shadows))\b",
    rf"(?i)^\W*(?:hiding|hidden|concealed|buried|lurking {_COVER})\b[^.;:]{{0,80}}?"
    rf"(?:\b(?:is|are|lies?|waits?)|,) {_NAMED}",
    rf"(?i)\b{_COVER} [^.;:]{{1,60}} (?:lurks?|hides?) {_NAMED}",
    rf"(?i)\b(?:hidden|hiding|concealed|camouflaged|invisible|disguised) {THEM}",
    rf"(?i)\b(?:hides|conceals|{_TRULY},?) {_SO_MANY} {_NAMED}|\b(?:is|are) {_TRULY} {_NAMED}",
    rf"(?i){THEM}[^.;]{{0,60}}\b(?:a?round the corner|out of sight)",
    rf"(?i){_AND_THEN}(?:\w+ ){{0,2}}?(?:in|inside) (?:the|an?|each) (?:\w+ )?{_CONTAINER}\b",
    rf"(?i)^\W*(?:in|inside) (?:the|an?|each) (?:\w+ )?{_CONTAINER}(?:,| is| are| lies?) (?:{_SO_MANY} )?{_NAMED}",
)
_INSIDE = rf"(?i)^\W*inside(?: it)?(?:,| is| are| lies?) (?:{_SO_MANY} )?{_NAMED}"


class Concealment(NamedTuple):
    hidden: bool = False
    disguise: str = ""


def concealment_of(name: str, sentences: Sequence[KeySentence]) -> Concealment:
    """Those that pass for a thing, such as a statue, are hidden. So are those whose disguise cannot be read."""
    about = list(sentences_about(name, sentences))
    for _, words in about:
        for pattern in _DISGUISES:
            if found := re.search(pattern, words):
                creature = _creature_in(found["seems"])
                return Concealment(hidden=not creature, disguise=creature)
    for at, words in about:
        if any(re.search(pattern, words) for pattern in _HIDINGS):
            return Concealment(hidden=True)
        if re.search(_INSIDE, words) and any(re.search(rf"(?i)\b{_CONTAINER}\b", one.words) for one in sentences[:at]):
            return Concealment(hidden=True)
    return Concealment()


def sentences_about(name: str, sentences: Sequence[KeySentence]) -> Iterator[tuple[int, str]]:
    """The sentences that name them, and any that goes on with "they"."""
    kind = chief_word(name).lower()
    forms, named = (kind, plural(kind)), False
    for at, sentence in enumerate(sentences if kind else ()):
        words = re.sub(r"(?i)^(?:they|he|she)\b", THEM, sentence.words) if named else sentence.words
        named = any(form in words.lower() for form in forms)
        if named:
            words = re.sub(r"[\w-]+(?:['’]s)?", lambda word: THEM if word[0].lower() in forms else word[0], words)
        if THEM in words:
            yield at, words


def _creature_in(phrase: str) -> str:
    """The phrase as far as its first run of words for a creature: "old woman", of "old woman sits here"."""
    words = phrase.lower().split()
    kinds = [at for at, word in enumerate(words) if names_creature(singular(word))]
    return singular(" ".join(words[: kinds[-1] + 1])) if kinds else ""
