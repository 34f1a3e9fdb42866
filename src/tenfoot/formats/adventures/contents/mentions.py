"""Finds each phrase of a sentence that may name creatures, with their number. Whether they are here is not judged."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from tenfoot.formats.adventures.contents.heads import ONLY_DESCRIBES, Head, WordRow, head_of
from tenfoot.formats.adventures.contents.sentences import BLOCK, KeySentence
from tenfoot.formats.adventures.contents.vocabulary import (
    GATHERINGS,
    GRAMMAR,
    PASSING_LOOKS,
    VAGUE_KINDS,
    is_thing,
    names_creature,
)
from tenfoot.formats.tables.monster_names import is_plural, one_of_several
from tenfoot.formats.tables.vocabulary import COME_ALIVE, is_verb
from tenfoot.model.amounts.counts import COUNT, dice_for
from tenfoot.words import singular

Opener = Literal["count", "a", "the", "bare"]

_WORD = r"(?<![\w'’-])[^\W\d_][^\W\d]*(?:['’-]-?[^\W\d]+)*(?!\w)(?:(?<=s)['’](?= ))?"
_DESCRIBING = (
    r"(?:(?:very |[0-9]{1,2}\w\w[ -](?:level )?|level [0-9]+ )|[a-z-]+(?<!s)(?:, |,? and | but )(?=[a-z]|$)){0,3}"
)
_OPENER = (
    rf"(?i)(?<![\w#'’.,/+-])(?:(?P<the>the|these|those|this|their|his|her|its|both) )?"
    rf"(?:(?P<a>an?|another|some|several|many|a few|dozens of|hundreds of|countless|numerous) )??"
    rf"(?:[({{]?(?P<count>{COUNT})[)}}]?(?: ?[x×])? (?:(?P<more>more|other|additional|further) "
    r"|(?P<part>of the(?:se)?) )?)?"
    rf"(?:(?:[a-z]+ )?(?P<company>{'|'.join(sorted(GATHERINGS))}|suit|patch)(?:e?s)? of (?:(?P<size>{COUNT}) )?)?"
    rf"{_DESCRIBING}$"
)
_COUNT_AFTER = (
    rf"(?i) ?[(\[][x×]?(?P<a>{COUNT})(?: in all| total)?(?:[)\]]|[,;:] )| ?[x×] ?(?P<b>{COUNT})\b"
    rf"|(?::| [-–—]) (?P<c>{COUNT})(?=[.,;]|$| \()"
)
_BY_THE_PARTY = r"(?i) (?:per|for (?:each|every)) (?:\w+ )?(?:character|pc|player|party member|adventurer)"
_SO_MANY = {"pair": "2", "couple": "2", "brace": "2", "trio": "3"}
_PROPER = r"[A-Z][\w'’-]+(?: (?:the |of )?[A-Z][\w'’-]+){0,2}"
_OF_THE_DEAD = ("ghost", "mummy", "phantom", "shade", "specter", "spectre", "spirit", "wraith")
_MOST_WORDS = 4


class Mention(NamedTuple):
    name: str
    """In the singular, and without what only describes them."""
    number: str
    """Empty if there are several, and the words do not say how many."""
    opener: Opener
    start: int
    end: int
    known: bool = True
    """Whether its chief word is known to name a creature."""
    leader: str = ""
    """The name of the one that is meant."""
    more: bool = False
    """Whether they are besides others of their kind."""
    in_book: bool = False
    """Whether the book has a monster of this very name."""
    seemed: str = ""
    """What they were called first, as in "the wolves are worgs"."""

    @property
    def kind(self) -> str:
        return chief_word(self.name)

    @property
    def is_new(self) -> bool:
        """Whether the reader is not expected to know of them yet."""
        return self.opener in ("count", "a")


@lru_cache(maxsize=1024)
def chief_word(name: str) -> str:
    words = re.split(r" of | the |[,(]", name.lower())[0].split()
    return singular(words[-1]) if words else ""


def mentions_in(sentence: KeySentence, kinds: Container[str]) -> list[Mention]:
    """`kinds` are the names and chief words of the book's own monsters."""
    mentions: list[Mention] = []
    for run in _runs(sentence.words):
        while run and (head := head_of(run, sentence.words, kinds)):
            if head.words and not (mentions and head.words[0].start() < mentions[-1].end):
                mention = _mention(head, sentence)
                mention = mention._replace(in_book=mention.name.lower() in kinds)
                # In "Queen Maeve (wight)" the first is only the name of the second.
                mentions[len(mentions) - bool(mentions and mention.start <= mentions[-1].start) :] = [mention]
            run = head.rest[1:] if head.words and head.rest and is_verb(head.rest[0][0]) else head.rest
    return mentions


def _runs(text: str) -> Iterator[WordRow]:
    """Each row of words that has no mark, figure or word of grammar in it."""
    run: WordRow = []
    for word in re.finditer(_WORD, text):
        is_grammar = _is_grammar(word[0])
        if run and (is_grammar or text[run[-1].end() : word.start()] != " "):
            yield run
            run = []
        if not is_grammar:
            run.append(word)
    if run:
        yield run


@lru_cache(maxsize=8192)
def _is_grammar(word: str) -> bool:
    return GRAMMAR.issuperset(word.lower().replace("’", "'").split("-"))


def _mention(head: Head, sentence: KeySentence) -> Mention:
    text, start, end = sentence.words, head.words[0].start(), head.words[-1].end()
    name, several = _name(head, sentence), is_plural(head.words[-1][0]) or head.words[-1][0].lower().endswith("folk")
    if swarm := re.compile(r"(?i)(?<=swarm)(?: of(?: giant)? [a-z]+)|(?<=swarms) of(?: giant)? [a-z]+").match(
        text, end
    ):
        name, end = name + swarm[0].lower(), swarm.end()
    opening = re.compile(_OPENER).search(text, max(start - 70, 0), start)
    parts = opening.groupdict("") if opening else {}
    if opening and _opens(opening, several=several):
        start = opening.start()
    else:
        parts = {}
    company = parts.get("company", "").lower()
    number = _SO_MANY.get(company) or dice_for(parts.get("size", ""))
    if not number and company not in GATHERINGS:
        number = dice_for(parts.get("count", ""))
    if not number and (after := re.compile(_COUNT_AFTER).match(text, end)):
        number = dice_for(after["a"] or after["b"] or after["c"])
        end = after.end() if not after[0].endswith(" ") else end
    opener: Opener = "count" if number else "a" if parts.get("a") or company else "bare"
    if parts.get("part") or (parts.get("the") and not number):
        opener = "the"
    if number == "0" or re.compile(_BY_THE_PARTY).match(text, end):
        number, several = "", True
    if number not in ("", "1"):
        name = one_of_several(name)
    number = number or ("" if several or company in GATHERINGS else "1")
    mention = Mention(
        name if number == "1" else name.lower(), number, opener, start, end, head.known, more=bool(parts.get("more"))
    )
    return _with_own_name(mention, text) if number == "1" else mention


def _opens(opening: re.Match[str], *, several: bool) -> bool:
    """Whether these words belong to the name after them, which the "a table and" of "a table and rats" does not."""
    words, before = opening[0], opening.string[max(opening.start() - 8, 0) : opening.start()]
    if not any(opening.groups()) or (opening["count"] and re.search(r"(?i)\b(?:room|area|level|page|dc) $", before)):
        return False
    listed = re.findall(r"([a-z-]+)(?:,| and) ", words.lower())
    if any(is_thing(word) or names_creature(word) or word in GRAMMAR for word in listed):
        return False
    return not (listed and several and (opening["a"] or "").lower() in ("a", "an"))


def _name(head: Head, sentence: KeySentence) -> str:
    *first, last = (word[0] for word in head.words)
    if singular(last) in VAGUE_KINDS and sentence.words.endswith("of these ", 0, head.words[0].start()):
        first = []  # "4 of these shrill monsters" only describes some that are named elsewhere.
    first = first[max((at + 1 for at, word in enumerate(first) if _cuts_name(word)), default=0) :]
    stressed = " ".join(sentence.paragraph.stressed[:100]).split()
    kept = [word for word in first if _is_part_of_name(word, marked=word in stressed or word.istitle())]
    name = " ".join([*kept[1 - _MOST_WORDS :], last])
    return name if head.proper else singular(name.lower())


def _cuts_name(word: str) -> bool:
    return word.lower() in ONLY_DESCRIBES or word.endswith(("'s", "’s"))


def _is_part_of_name(word: str, *, marked: bool) -> bool:
    word = word.lower()
    if word in PASSING_LOOKS or word in ("wandering", "sleeping", "level"):
        return False
    return word in COME_ALIVE or marked or len(word) < 5 or not re.fullmatch(r"[a-z]+(?:ing|ed|ly)", word)


def _with_own_name(mention: Mention, text: str) -> Mention:
    """The mention with the name of "an ogre named Thud", "the ghost of Azkhar" or "Old Meg, a hag"."""
    whose = " of |" if mention.kind in _OF_THE_DEAD else ""
    after = rf"(?:{whose},? (?:named|called) |(?<=[a-z]) (?=[A-Z][a-z]))({_PROPER})"
    if named := re.compile(after).match(text, mention.end):
        return mention._replace(leader=named[1], end=named.end())
    joint = {"a": r"(?:, | \(| is )", "the": ",? ", "bare": r" \(", "count": BLOCK}[mention.opener]
    named = re.compile(rf"(?<![\w'’-])({_PROPER}){joint}$").search(text, max(mention.start - 60, 0), mention.start)
    words = named[1].lower().split() if named else []
    if not named or words[0] in GRAMMAR or is_thing(words[-1]) or names_creature(words[-1]):
        return mention
    # At the start of a sentence any word has a capital, so the description must be closed as it was opened.
    closed = text[mention.end : mention.end + 2].lstrip()[:1] in (",", ")", "(") or named[0].endswith(" is ")
    if words[0].endswith(("ing", "ly")) or not (named.start() or closed or named[0] == f"{named[1]} "):
        return mention
    closing = text.startswith((",", ")"), mention.end)
    return mention._replace(leader=named[1], start=named.start(), end=mention.end + closing, opener="a")
