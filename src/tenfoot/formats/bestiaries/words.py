"""The words round a stat block: a name, a description and named traits."""

import re

from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.tables.markup import unlinked, unstyled, without_html
from tenfoot.model.stat_blocks.powers import Trait

_BULLET = re.compile(r"[\s>]*(?:[-+*•▶►●·] +)?")
_TRAIT = re.compile(
    r"(?:(?P<mark>\*\*\*?|__)(?P<bold>[^*_]{1,60}?)(?:[:.](?P=mark)|(?P=mark)[:.]|(?P=mark) [-–—])"
    r"|(?P<plain>[A-Z][^\s:.,*]*(?:(?: [^\s:.,*]+){0,3}(?=:)|[a-z]{3}(?: [A-Z(][^\s:.,*]*){0,3}))[:.]) +(?P<words>.+)"
)
_SIZE_AND_KIND = r"(?i)(?:tiny|small|medium|large|huge|gargantuan) [^,]+, .*(?:good|evil|neutral|aligned|alignment)"
_STARRED_WORDS = re.compile(r"\*(?<![\w*\\]\*)(\*?)([A-Za-z][A-Za-z ]{0,60})(?<! )\*\1(?![\w*])")
"""The simplest bold and italics, which are found much faster than the rest."""
_MOST_WORDS = 7


def plain(text: str) -> str:
    """The words, without the marks of Markdown or HTML."""
    if text[:1] == text[-1:] == "_":  # A description is often all in italics.
        text = text.strip("_")
    if "*" in text:
        text = _STARRED_WORDS.sub(lambda found: found[2], text)
    if any(map(text.__contains__, "*_=\\<&[{`#")):
        return unlinked(unstyled(without_html(text)))[0]
    text = text.strip().replace("  ", " ")
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def as_name(line: str) -> str:
    """Basic Fantasy stars the name of a monster that ordinary weapons cannot hurt. Its armour class says so too."""
    return re.sub(r"(?i)^(?:name|monster): ", "", plain(line)).rstrip("*: ")


def is_name(line: str) -> bool:
    """Whether a line could be a monster's name and nothing else."""
    if len(line) > 100 or line.lstrip().startswith(("- ", "* ", "+ ", "_")):
        return False
    words = as_name(line)
    is_phrase = not re.search(r"[.!?,;]$|[:|]|^[0-9]+\W* ", words) and not re.match(_SIZE_AND_KIND, words)
    return is_phrase and 0 < len(words.split()) <= _MOST_WORDS and not words[0].islower()


def name_before(words: str) -> str | None:
    """The name in front of a stat block on its line: nothing if there are no words, and None if they are a sentence."""
    name = re.sub(r"^[\W_]*(?:[0-9]+[.)] +)?", "", plain(words[-400:])).rstrip(" :.,-–—([*_")
    if len(name.split()) > _MOST_WORDS or re.search(r"(?i)\b(?:is|are|has|have|with|as|to|gains?|becomes?)$|: ", name):
        return None
    return name


def add_words(entry: MonsterEntry, lines: list[str], *, first: bool = False) -> None:
    """Add lines to an entry's traits and description. With `first`, they stood before what it already has."""
    paragraphs: list[str] = []
    traits: list[Trait] = []
    in_trait = False
    for line in lines:
        line = _BULLET.sub("", line, count=1)
        if trait := _TRAIT.match(line):
            traits.append(Trait(plain(trait["bold"] or trait["plain"]), plain(trait["words"])))
            in_trait = True
        elif in_trait and _goes_on(traits[-1].text, line):
            traits[-1] = Trait(traits[-1].name, f"{traits[-1].text} {plain(line)}")
        elif paragraphs and not in_trait and _goes_on(paragraphs[-1], line):
            paragraphs[-1] += f" {plain(line)}"
        elif words := plain(line):
            paragraphs.append(words)
            in_trait = False
    entry.paragraphs = paragraphs + entry.paragraphs if first else entry.paragraphs + paragraphs
    entry.traits = traits + entry.traits if first else entry.traits + traits


def _goes_on(before: str, line: str) -> bool:
    """Whether a line is the rest of a sentence that was wrapped."""
    return 30 < len(before) < 10_000 and before[-1] not in ".!?" and not re.match(r"[0-9]+[.):]? +[A-Z]|\|", line)
