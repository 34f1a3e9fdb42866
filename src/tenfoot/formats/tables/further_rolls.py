"""The words by which a row asks for more rolls: "roll twice", or "roll on Treasure at +2"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

MAX_TIMES = 10
_MAX_PHRASES = 5
"""How many phrases such as "roll on" are followed up in one row."""

_NUMBERS = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4, "five": 5}
_COUNT = r"(?:one|two|three|four|five|[1-9][0-9]?)(?=(?: more)? times?)"
_TIMES = rf"(?P<times>once|twice|thrice|{_COUNT})(?: more)?(?: times?)?"
_ROLL = rf"(?:re-?)?roll(?P<more>(?: again)?(?: {_TIMES})?(?: again| more)?)"
_CALL = (
    rf"(?i)\b(?:(?P<roll>{_ROLL}(?: (?:an? )?[0-9]*d[0-9]+(?P<added> ?[-+−] ?[0-9]{{1,3}})?)?"
    r"(?: (?:at|with) (?P<before>[-+−][0-9]{1,3}))?(?: each)? (?:on|from))|see|consult|use|go to) "
    r"(?:both |each of )?(?:the )?(?=(?P<rest>[^.;:]{1,160}))"
)
_HERE = r"(?:this|the same) (?:table|list|chart|column)"
_AGAIN = (
    rf"(?i)(?:^|[.;:,!(+&—–-] ?|\b(?:and|then|plus) )(?P<order>{_ROLL})(?: on {_HERE})?"
    r"(?=$|[.;:,!)]| [-–—(]| (?:and|but|&) (?:combine|use both|apply both|keep both|add|mix|merge|ignore|re-?roll|they)"
    r"| (?:ignoring|combining|re-?rolling)\b)"
)
_ONLY_SOMETIMES = r"(?i)\b(?:if|unless|when|whenever|otherwise|or|may|can|choose|pick|higher|lower|worse|better|best)\b"
_SPEAKS_OF_AGAIN = r"(?i)\broll (?:again|twice|thrice|\w+ (?:more )?times)\b|\bre-?roll\b"
_MODIFIER = (
    r"(?i),? ?\(?(?:(?:at|with|using) (?:an? )?(?:(?:bonus|penalty|modifier) of )?)?(?:[0-9]*d[0-9]+ ?)?"
    r"(?:(?P<sign>[-+−–])|(?:and )?(?P<word>add(?:ing)?|plus|subtract(?:ing)?|minus)) ?(?P<size>[0-9]{1,3})"
    r"(?![\w%-])(?: (?:bonus|penalty|modifier|to the (?:roll|result)))?(?=$|[),!]| (?:and|then|for|to|on|instead)\b)\)?"
)


class CallPhrase(NamedTuple):
    rest: str
    """The words after it, which may start with a table's name."""
    says_roll: bool
    """Whether it says "roll on", where "see" or "use" may mean something else."""
    times: int = 1
    modifier: int = 0


def call_phrases(text: str) -> Iterator[CallPhrase]:
    for found in islice(re.finditer(_CALL, text), _MAX_PHRASES):
        if not re.match(f"(?i)(?:{_HERE}|same table)", found["rest"]):
            added = (found["added"] or found["before"] or "0").replace(" ", "").replace("−", "-")
            yield CallPhrase(found["rest"], bool(found["roll"]), times_in(found["times"]), int(added))


def times_in(word: str | None) -> int:
    return min(_NUMBERS.get(word.lower()) or int(word), MAX_TIMES) if word else 1


def modifier_at_start(words: str) -> tuple[int, str]:
    """The modifier that these words open with, if any, and the words after it."""
    found = re.match(_MODIFIER, words)
    if not found:
        return 0, words
    adds = (found["sign"] or found["word"])[0].lower() in "+ap"
    return int(found["size"]) * (1 if adds else -1), words[found.end() :]


def rolls_again(text: str) -> int:
    """How many more rolls on its own table a row asks for, always and in so many words."""
    if "roll" not in text.lower():
        return 0
    for sentence in re.split(r"[.!?] ", text):
        found = re.search(_AGAIN, sentence)
        if not found or not (found["more"] or found["order"].lower().startswith("re")):
            continue
        # "Ignoring 11 or 12" sets no condition, and nor does "reroll if this comes up again".
        order = re.split(r"(?i)\b(?:ignor|re-?roll)", sentence[found.end() :])[0]
        if not re.search(_ONLY_SOMETIMES, sentence[: found.end()] + order) and not re.search(r"[-+−][0-9]", order):
            return times_in(found["times"])
    return 0


def speaks_of_rolling_again(text: str) -> bool:
    return bool(re.search(_SPEAKS_OF_AGAIN, text))
