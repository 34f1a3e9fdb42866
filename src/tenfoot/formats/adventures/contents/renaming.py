"""Judges an entry's mentions, and makes one of two that stand for the same creatures: "the jailer, an ogre"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenfoot.formats.adventures.contents.mentions import Mention
from tenfoot.formats.adventures.contents.near_words import Presence
from tenfoot.formats.adventures.contents.presence import presences
from tenfoot.formats.adventures.contents.sentences import BLOCK, KeySentence
from tenfoot.formats.adventures.contents.vocabulary import ROLES, is_vague
from tenfoot.model.amounts.counts import COUNT, dice_for

_REALLY = "(?:actually |really |in fact )?"
_SAME_AGAIN = rf" ?\({_REALLY}|,? (?:is|are) {_REALLY}"
_LENDS_FIGURES = r" ?\((?:use |(?:treat |stats )?as )(?:(?:the )?stat\w+ (?:of|for) )?"
_COUNTED_SUBJECT = rf"(?i)(?<![\w#])({COUNT}) (?:[a-z]+ ){{0,7}}are {_REALLY}$"
_COUNTED_PLURAL = rf"(?i)(?<![\w#])({COUNT}) [\"“]?(?:[a-z-]+ ){{0,2}}[a-z]+s\b"
_SO_MANY_OF_THEM = rf"(?i)[^0-9]{{0,60}}?(?:[.!,:] |\()(?:there are )?({COUNT}) (?:of them|in all|in total)\b(?! are)"
_OPENS_A_STORY = r"(?i)\b(?:depict(?:s|ing)?|tells? (?:of|the story|how)|recounts?|scenes?)\b|\b(?:first|one) shows\b"
_OF_THE_ROOM = (
    rf"(?i){BLOCK}|\b(?:here|room|chamber|behind|before|beneath|under|front|floor|ceiling|corner|it|them|party|anyone"
    r"|there (?:is|are)|attacks?|guards?|lurks?|hid\w+|waits?)\b"
)
_ONE_FOR_EACH = rf"(?i)(?:(?:in |on )?each of (?:the )?)?({COUNT}) "


class JudgedMention(NamedTuple):
    at: int
    """Which of the entry's sentences it is in."""
    mention: Mention
    presence: Presence


def judged_mentions(sentences: Sequence[KeySentence], mentions: Sequence[list[Mention]]) -> Iterator[JudgedMention]:
    """`mentions` are those of each sentence."""
    story = None  # A paragraph that has begun to tell what a picture shows or a book says.
    for at, sentence in enumerate(sentences):
        following = sentences[at + 1].words if at + 1 < len(sentences) else ""
        kept: list[JudgedMention] = []
        for mention, presence in presences(sentence, mentions[at], following):
            gap = sentence.words[kept[-1].mention.end : mention.start] if kept else ""
            if kept and _renames(kept[-1].mention, mention, gap):
                earlier = kept.pop()
                mention, presence = _renamed(earlier.mention, mention, gap), max(presence, earlier.presence)
            elif number := _number_told(mention, sentence.words, sentences[at - 1].words if at else "", following):
                mention = mention._replace(number=number, opener="count")
                presence = Presence.LIKELY if presence == Presence.PERHAPS else presence
            if story is sentence.paragraph and not re.search(_OF_THE_ROOM, sentence.words):
                presence = min(presence, Presence.PERHAPS)
            kept.append(JudgedMention(at, mention, presence))
        yield from kept
        story = sentence.paragraph if re.search(_OPENS_A_STORY, sentence.words) else story


def _renames(earlier: Mention, mention: Mention, gap: str) -> bool:
    is_label = gap == ": " and earlier.opener == "bare" and earlier.name.split()[0] in ROLES  # As in "Guards: 4 orcs".
    if is_label or re.fullmatch(_LENDS_FIGURES, gap):
        return True
    if (earlier.number == "1") != (mention.number == "1"):
        return False
    if mention.opener == "count" and mention.number != earlier.number:
        return False
    # After "an orc, " a second name is only the next of a list.
    is_one_person = earlier.opener == "the" or not (earlier.name + mention.name).islower()
    return bool(re.fullmatch(_SAME_AGAIN, gap)) or (gap == ", " and is_one_person and mention.number == "1")


def _renamed(earlier: Mention, mention: Mention, gap: str) -> Mention:
    # In "a sentinel (use the ogre statistics)" the second only lends its figures.
    is_vaguer = mention.name in ROLES or is_vague(mention.name) or re.fullmatch(_LENDS_FIGURES, gap)
    return mention._replace(
        name=earlier.name if is_vaguer else mention.name,
        number=earlier.number if is_vaguer else earlier.number or mention.number,
        opener=earlier.opener if earlier.opener == "count" or mention.opener == "bare" else mention.opener,
        leader=mention.leader or earlier.leader or ("" if earlier.name.islower() or is_vaguer else earlier.name),
        seemed=earlier.name,
    )


def _number_told(mention: Mention, words: str, previous: str, following: str) -> str:
    """A number that is given to something else, as in "Two of the statues are gargoyles" or "They are zombies"."""
    before = words[: mention.start][-80:]
    if mention.number:
        each = words.startswith(" each", mention.end) or re.search(r"(?i)\beach\b", before)
        is_each = each and mention.opener == "a"
        count = (re.match(_ONE_FOR_EACH, before) or re.search(_COUNTED_PLURAL, previous)) if is_each else None
    elif re.fullmatch(rf"(?i)(?:they|these) are {_REALLY}", before):
        count = re.search(_COUNTED_PLURAL, previous)
    else:
        count = re.search(_COUNTED_SUBJECT, before) or re.match(_SO_MANY_OF_THEM, f"{words[mention.end :]} {following}")
    return dice_for(count[1]) if count else ""
