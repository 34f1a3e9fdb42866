"""Picks sentences out of a description, and tells which of them are about the monster itself."""

import re
from collections.abc import Iterable

from tenfoot.words import plural

MONSTER = "<monster>"
"""What stands for its own name in a sentence."""
CONDITION = r"\b(?:if|when|whenever|unless|while|during|at night|by day)\b"

_END = r" (?<=[.!?] )(?<!\bvs\. ) *(?=[A-Z])"
_LONGEST = 400
_WORD = r"[^\W\d]+"
_OPENING = r"(?:(?:like|unlike|as|being|due to|because of|(?:al)?though|despite) [^,]+|in \w+ form), "
_PRONOUN = r"(?:it|they|he|she) "
_NOUN = rf"(?:(?:an?|the|all|this|these) )?{MONSTER} |(?:the|this|these) (?:creature|monster|beast)s? "
_VERB = r"(?:is|are|has|have|can|cannot|may|makes?|immune) "
_EARLIER = r"(?:(?!\b(?:who|whose|which|that|since|because|if|when|while|nor)\b).)*(?:,| and| but) "
_HELPING = r"(?:(?:is|are|be|can|may|will|also|always|normally|thus|as such|completely|able to|capable of) )*"
_OWN = rf"(?:{_OPENING})?(?:{_PRONOUN}(?:{_EARLIER})?|(?:{_NOUN})?(?:{_VERB}{_EARLIER})?){_HELPING}"
"""All that may stand before something that is said of the monster. Any other subject, or a "not", does not fit."""


def sentences_with(text: str, cues: Iterable[str]) -> list[str]:
    """The sentences that have any of these, in any case. Most text has none, and is not cut up."""
    lowered = text.replace("İ", "I").lower()  # The one letter that grows when it is lowered.
    present = list(filter(lowered.__contains__, cues))
    lines = set()
    for cue in present:
        end = 0
        while (at := lowered.find(cue, end)) >= 0:
            end = lowered.find("\n", at) + 1 or len(lowered)
            lines.add((lowered.rfind("\n", 0, at) + 1, end))
    sentences = [sentence for start, end in sorted(lines) for sentence in re.split(_END, text[start:end].rstrip())]
    return [sentence for sentence in sentences if has_any(sentence, present)]


def has_any(words: str, cues: Iterable[str]) -> bool:
    lowered = words.lower()
    for cue in cues:  # noqa: SIM110  # It is called very often, and a loop is twice as fast as any().
        if cue in lowered:
            return True
    return False


def said_of(name: str, pattern: str, sentence: str) -> re.Match[str] | None:
    """Where a sentence in lower case says this of the monster, with no denial. One with no subject is about it."""
    found = re.search(pattern, sentence[:_LONGEST])
    if not found or not found.start():
        return found
    before = sentence[: found.start()]
    return found if re.fullmatch(_OWN, before) or re.fullmatch(_OWN, with_name_marked(name, before)) else None


def with_name_marked(name: str, words: str) -> str:
    """A sentence may call the "Fish, Giant Pike" a fish or a pike, with or without the other words in front."""
    parts = re.split("[,(]", name.lower().partition(" of ")[0])
    nouns = [found[-1] for part in parts if (found := re.findall(_WORD, part)) and found[-1][:2] in words]
    if not nouns:
        return words
    marks = dict.fromkeys(re.findall(_WORD, name.lower()), "<part>")
    marks |= dict.fromkeys([*nouns, *map(plural, nouns)], MONSTER)
    marked = "".join([marks.get(piece, piece) for piece in re.split(f"({_WORD})", words)])
    return re.sub(rf"<(?:part|monster)>[ -](?=(?:<part>[ -])*{MONSTER})", "", marked)
