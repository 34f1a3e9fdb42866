"""The words round a mention of creatures, from which it is judged."""

import re
from enum import IntEnum
from typing import NamedTuple

from tenfoot.formats.adventures.contents.mentions import Mention
from tenfoot.formats.adventures.contents.sentences import BLOCK, KeySentence
from tenfoot.formats.adventures.contents.vocabulary import GRAMMAR, VERBS, is_form_of

ASIDE = rf"(?: ?\([^()]{{0,400}}\)|:? ?{BLOCK}+)?"
"""A pattern for any brackets or stat block between a name and its verb."""
_VERB = (
    rf"{ASIDE}(?: that \w+ \w+| of the \w+)?(?:,| \()? ?"
    r"(?:(?:\w+ly|is|are|will|be|now|also|still|always|who|that) )*([a-z]+)"
)
_LONGEST_STRESSED_NAME = 50
"""A longer run is stressed to be read aloud."""


class Presence(IntEnum):
    ELSEWHERE = -2
    """Said to be in another room."""
    BY_CHANCE = -1
    """Said to come only at times."""
    SPOKEN_OF = 0
    PERHAPS = 1
    LIKELY = 2
    """Here, unless the rest of the book speaks against it."""
    HERE = 3


class NearWords(NamedTuple):
    """Its words are in lower case."""

    mention: Mention
    sentence: KeySentence
    before: str
    phrase: str
    after: str
    following: str
    """The next sentence, which may say that what seems lifeless is not."""
    verb: str
    """The one that follows the name, if it is known."""
    stressed: bool

    @property
    def is_subject(self) -> bool:
        """Whether a verb in the present follows the name, as its ending shows even if it is in no list."""
        found = re.match(_VERB, self.after)
        word = found[1] if found else ""
        if self.verb or re.match(rf"{ASIDE} (?:is|are|will|has|have)\b", self.after):
            return True
        agrees = word.endswith("s") == (self.mention.number == "1")
        return bool(word) and agrees and word not in GRAMMAR and not word.endswith("ed") and self.after[0] != ","


def words_near(mention: Mention, sentence: KeySentence, following: str) -> NearWords:
    words, start, end = sentence.words, mention.start, mention.end
    before, phrase, after = words[max(start - 200, 0) : start], words[start:end], words[end : end + 500].lower()
    found = re.match(_VERB, after)
    verb = found[1] if found and is_form_of(found[1], VERBS) else ""
    runs = (run.strip(" .,:") for run in sentence.paragraph.stressed[:100] if len(run) < _LONGEST_STRESSED_NAME)
    stressed = any(mention.kind[:-2] in run.lower() and run and (run in phrase or phrase in run) for run in runs)
    return NearWords(mention, sentence, before.lower(), phrase.lower(), after, following.lower(), verb, stressed)
