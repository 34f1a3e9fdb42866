"""Reads whether an entry's creatures are asleep when the party comes."""

import re
from collections.abc import Sequence

from tenfoot.formats.adventures.contents.concealment import THEM, sentences_about
from tenfoot.formats.adventures.contents.near_words import ASIDE
from tenfoot.formats.adventures.contents.sentences import KeySentence

_ASLEEP = r"(?:asleep|(?:sleep|slumber|hibernat|snor|doz|napp?)(?:e|e?s|ing)?)"
_SLEEPS = (
    rf"(?i){THEM}{ASIDE}(?:[,:]? | ?\()(?:(?:who|which|is|are|lies?|lying|all|both|fast|sound|here|\w+ly) ){{0,4}}"
    rf"{_ASLEEP}\b(?! (?:gas|spell|poison|potion|quarters|area|mat|fur|pallet|roll|bag)s?\b)"
    rf"|\b(?:sleeping|slumbering|snoring|dozing) (?:[\w-]+ )?{THEM}"
    rf"|^\W*(?:asleep|sleeping|snoring|dozing)\b[^.;:]{{0,60}}? (?:is|are|lies?) (?:[\w-]+ ){{0,3}}{THEM}"
)
_NOT_ALL_OR_ALWAYS = (
    r"(?i)\b(?:if|when|unless|while|during|night|day|daytime|chance|usually|often|sometimes|never|not|or|pretend\w*"
    r"|feign\w*|seem\w*|appear\w*|apparently|awake|others?|rest|half|shifts|turns)\b|%"
)


def is_asleep(name: str, sentences: Sequence[KeySentence]) -> bool:
    """Only if all of them are, whenever the party comes."""
    told = [words for _, words in sentences_about(name, sentences) if re.search("(?i)sle|slu|hib|sno|doz|nap", words)]
    told = [words for words in told if re.search(_SLEEPS, words)]
    if not told or any(re.search(_NOT_ALL_OR_ALWAYS, words) for words in told):
        return False
    # Others of their kind that are counted apart may be up and about.
    counted = rf"(?i)\b(?:[0-9]+|an?|one|two|three|four|five|six|another) (?:[\w-]+ ){{0,2}}{THEM}"
    return sum(len(re.findall(counted, words)) for _, words in sentences_about(name, sentences)) < 2
