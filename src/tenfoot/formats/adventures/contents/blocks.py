"""Says whose each stat block of an entry is, how many they are, and what hit points are listed for them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenfoot.formats.adventures.contents.mentions import Mention, chief_word
from tenfoot.formats.adventures.contents.sentences import BLOCK, BOX, KeySentence, can_fight
from tenfoot.formats.adventures.contents.vocabulary import (
    ADVENTURERS,
    GRAMMAR,
    MAY_WAKE,
    VERBS,
    is_thing,
    is_vague,
    names_creature,
)
from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.bestiaries.words import add_words, is_name
from tenfoot.formats.tables.monster_names import is_plural, monster_in, one_of_several
from tenfoot.formats.tables.vocabulary import is_verb
from tenfoot.model.amounts.counts import count_after, count_before, dice_for, without_article
from tenfoot.model.monsters import Monster
from tenfoot.model.stat_blocks.armour_class_games import Habits
from tenfoot.model.stat_blocks.finding import FoundBlock
from tenfoot.model.stat_blocks.reading import MAX_TEXT, monster_from

UNNAMED = "creature"
_AROUND_LABEL = " \t:.,;([)]-–—|*"
_NOT_NAMES = r"(?i)(?:stats?|stat ?block|statistics|combat|tactics|monsters?|creatures?|encounters?|each|all|both)"
_LISTED = r"(?i)(?:hp|hit points):? ?((?:[0-9]{1,3}(?:, ?and |, ?| and | ?/ ?)){1,60}[0-9]{1,3})(?![0-9d]| [A-Za-z]{3})"
_LISTED_FIRST = r"(?i)\(((?:[0-9]{1,3}(?:, ?|/)){1,60}[0-9]{1,3}) ?hp"
_CLASS = "|".join(sorted(ADVENTURERS))
_CLASS_AND_LEVEL = (
    rf"(?i)\b(?P<before>{_CLASS}),? (?:level |lvl\.? )?[0-9]{{1,2}}\b"
    rf"|\b(?:[0-9]{{1,2}}(?:st|nd|rd|th)[ -]level|level [0-9]{{1,2}}) (?P<after>\w+)"
)
_LEADS_ASIDE = r"\b(?:of|with|in|on|at|from|under|behind|\w+ing) $"
_MOST_WORDS = 6
_MOST_SENTENCES_BACK = 6
_MOST_SENTENCES_ON = 40


class NamedBlock(NamedTuple):
    name: str
    """In the singular."""
    number: str
    """Empty if it is not said beside the block."""
    several: bool
    stats: Monster
    hp: tuple[int, ...] = ()
    at: int = 0
    """Which of the entry's sentences it is in."""
    mention: Mention | None = None
    """The phrase of that sentence that names it, if it has no label."""
    wandering: bool = False


class _Label(NamedTuple):
    name: str
    number: str = ""
    several: bool = False
    wandering: bool = False
    mention: Mention | None = None
    is_heading: bool = False


def named_blocks(
    sentences: Sequence[KeySentence], mentions: Sequence[list[Mention]], heading: str, habits: Habits
) -> Iterator[NamedBlock]:
    """`mentions` are those of each sentence. A block with no other name has that of the entry's `heading`."""
    for at, sentence in enumerate(sentences):
        start = 0
        for block in sentence.blocks:
            label = _beside(sentence, start, block, mentions[at]) or _above(sentences, mentions, at)
            label = label or _label(heading, sure=False) or _Label(UNNAMED)
            printed, start = sentence.text[block.place], block.place.stop
            if is_thing(chief_word(label.name)) and not (can_fight(block.fields) or "hd" in block.fields):
                continue
            entry = MonsterEntry(label.name, "", block.fields, re.sub(rf"\s*{BOX}+", "", printed)[:MAX_TEXT].strip())
            if label.is_heading:
                add_words(entry, list(_description(sentences, at)))
            text = "\n".join(entry.paragraphs)[:MAX_TEXT]
            stats = monster_from(entry.fields, entry.printed, text, entry.traits, habits, name=label.name)
            hp = listed_hit_points(printed)
            yield NamedBlock(label.name, label.number, label.several, stats, hp, at, label.mention, label.wandering)


def read_label(words: str) -> tuple[str, str, bool]:
    """The name and number of "1d6 Wandering Orcs" or "Orcs (4)", and whether they are wandering."""
    label = _label(words) or _Label("")
    return label.name, label.number, label.wandering


def _beside(sentence: KeySentence, start: int, block: FoundBlock, mentions: list[Mention]) -> _Label | None:
    """The name that stands before a block in its sentence."""
    before = sentence.words[start : block.place.start]
    if re.search(r": [^:]*;", before):  # The block opens with fields that have no figure, as in "Ooze: Init last; ".
        before = before[: before.rfind(": ")]
    if before.count("(") > before.count(")"):
        before = before[: before.rfind("(")]
    if label := _label(re.sub(r"^[\s.,;)]*(?:and |with |led by )?", "", before)):
        return label
    own = [one for one in mentions if start <= one.start < start + len(before)]
    # The block of "3 orcs with spears (AC 6)" is not the spears'.
    subjects = [one for one in own if not _only_describes(one, sentence.words)]
    adjoining = [one for one in own[-1:] if one.end + 3 >= start + len(before)]
    close = [one for one in adjoining if one in subjects or (one.known and one.opener != "bare")]
    counted = [one for one in subjects if one.opener == "count"]
    choices = (close, [one for one in subjects if one.known], counted, [one for one in own if one.known], subjects)
    named = next((one for some in choices for one in reversed(some) if not is_vague(one.name)), None)
    named = named or next(reversed(own), None)
    return _of_mention(named)._replace(mention=named) if named else None


def _only_describes(mention: Mention, words: str) -> bool:
    is_gear = not mention.known and is_thing(mention.kind) and mention.kind not in MAY_WAKE
    return is_gear or bool(re.search(_LEADS_ASIDE, words[max(mention.start - 12, 0) : mention.start]))


def _above(sentences: Sequence[KeySentence], mentions: Sequence[list[Mention]], at: int) -> _Label | None:
    """The name on a line of its own above a block, or else the last creature that was spoken of."""
    earlier = []
    for back in range(at - 1, max(at - _MOST_SENTENCES_BACK, 0) - 1, -1):
        if sentences[back].blocks:
            break
        earlier.append(back)
    for back in earlier:
        words, paragraph = sentences[back].words, sentences[back].paragraph
        stands_alone = paragraph.kind == "heading" or is_name(re.sub(r"^[0-9d+]+ ", "", words))
        runs_in = back == at - 1 and paragraph.text.startswith(words) and paragraph is sentences[at].paragraph
        if (stands_alone or runs_in) and (
            label := _label(words, sure=stands_alone or words.isupper() or words.istitle())
        ):
            return label._replace(is_heading=paragraph.kind == "heading")
    for back in earlier:
        named = [one for one in mentions[back] if one.known and not is_vague(one.name)]
        if named := named or [one for one in mentions[back] if sentences[back].words[one.end - 1].isalpha()][-1:]:
            return _of_mention(named[0])
    return None


def _of_mention(mention: Mention) -> _Label:
    return _Label(
        mention.name,
        mention.number if mention.opener == "count" or mention.number != "1" else "",
        mention.number != "1",
    )


def _label(words: str, *, sure: bool = True) -> _Label | None:
    """The label that these words are, unless they are a sentence. One that is not `sure` must name a known creature."""
    if len(words) > 100:
        return None
    words = words.lstrip(_AROUND_LABEL).rstrip(_AROUND_LABEL.replace(")", "")).rpartition(": ")[2]
    if person := _person(words):
        return _Label(person)
    counted = count_before(words) or count_after(re.sub(r"(?i)\(([0-9]+) (?:total|in all)\)", r"(\1)", words))
    number, words = (dice_for(counted.number), counted.name) if counted else ("", words)
    words = re.sub(r" ?\(.*", "", words)
    parts = words.replace(",", "").split()
    if not 0 < len(parts) <= _MOST_WORDS or not words[0].isalpha() or re.fullmatch(_NOT_NAMES, words):
        return None
    if any(_is_prose(part, first=not at) for at, part in enumerate(parts)) or re.search("[0-9]", words):
        return None
    wandering = parts[0].lower() == "wandering" and len(parts) > 1
    words = without_article(words.partition(" ")[2] if wandering else words)
    if not sure:
        words = next((words[: one.end()] for one in re.finditer(r"[\w-]+", words) if names_creature(one[0])), "")
    name = monster_in(words, one=number == "1", whole=True)
    name = name if number in ("", "1") else one_of_several(name)
    several = name.lower() != words.lower() and any(map(is_plural, parts))
    is_common = several or number or any(map(names_creature, name.split()[-1:])) or name.isupper()
    name = name.lower() if is_common or (name[1:].islower() and " " in name) else name
    return _Label(name, "" if number == "0" else number, several, wandering) if chief_word(name) else None


def _person(label: str) -> str:
    """The label of one who has a class and a level, as in "Hedda, Fighter 3", without the level."""
    ranked = re.search(_CLASS_AND_LEVEL, label)
    if not ranked or label[0].isdigit() or label[0].islower():
        return ""
    name = f"{label[: ranked.start()]}{ranked['before'] or ranked['after']}{label[ranked.end() :]}"
    return "" if count_after(name) or is_plural(name.split()[-1]) else name.replace(" (", ", ").rstrip(")")


def _is_prose(word: str, *, first: bool) -> bool:
    if word in ("of", "the") or (first and word == "The"):
        return False
    if first:
        return word.lower() in GRAMMAR
    return word in GRAMMAR or (is_verb(word, VERBS) and not names_creature(word))


def _description(sentences: Sequence[KeySentence], at: int) -> Iterator[str]:
    """The paragraphs after a block that has a heading of its own, as far as the next heading or block."""
    last = sentences[at].paragraph
    for sentence in sentences[at + 1 : at + _MOST_SENTENCES_ON]:
        if sentence.paragraph.kind == "heading" or BLOCK in sentence.words:
            return
        if sentence.paragraph is not last:
            last = sentence.paragraph
            yield last.text[:2000]


def listed_hit_points(printed: str, *, alone: bool = False) -> tuple[int, ...]:
    """Those of "hp 7, 5, 4" or of rows of boxes. One figure is a list only for a creature that is `alone`."""
    if alone and (one := re.search(r"(?i)\bhp:? ?([1-9][0-9]{0,2})\b|\b([1-9][0-9]{0,2}) ?(?:hp|hit points)", printed)):
        return (int(one[1] or one[2]),)
    listed = re.search(_LISTED, printed) or re.search(_LISTED_FIRST, printed)
    figures = re.findall(rf"(?<![0-9])([0-9]{{1,3}}) ?{BOX}", printed) or re.findall(
        "[0-9]+", listed[1] if listed else ""
    )
    return tuple(int(figure) for figure in figures if int(figure))
