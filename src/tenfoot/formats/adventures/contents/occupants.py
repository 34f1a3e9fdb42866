"""Makes a room's groups of its stat blocks and its prose, so that creatures named twice are met once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tenfoot.formats.adventures.contents.blocks import UNNAMED, NamedBlock, listed_hit_points
from tenfoot.formats.adventures.contents.mentions import Mention, chief_word
from tenfoot.formats.adventures.contents.presence import Presence, presences
from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.vocabulary import ROLES, is_vague, names_creature
from tenfoot.model.amounts.counts import COUNT, dice_for
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.words import singular

_MOST_CANDIDATES = 3 * MAX_GROUPS
_SAME_AGAIN = r" ?\((?:actually |really |in fact |use )?|,? (?:is|are) (?:actually |really |in fact )?"
_COUNTED_SUBJECT = rf"(?i)(?<![\w#])({COUNT}) (?:[a-z]+ ){{0,4}}are (?:actually |really |in fact )?$"


@dataclass
class Candidate:
    """Creatures that an entry may put in its room."""

    name: str
    number: str
    """Empty if there are several, and nothing says how many."""
    presence: Presence
    words: str
    leader: str = ""
    block: NamedBlock | None = None
    counted: bool = False
    """Whether the number was stated, and is not just the 1 of a singular name."""
    is_new: bool = False
    """Whether they are brought in with "a" or "some"."""
    hp: tuple[int, ...] = ()


def candidates_in(
    sentences: Sequence[KeySentence], mentions: Sequence[list[Mention]], blocks: Sequence[NamedBlock], heading: str
) -> list[Candidate]:
    judged = list(_judged(sentences, mentions))
    by_place = {(at, mention.start): presence for at, mention, presence in judged}
    found = [_of_block(block, sentences, by_place) for block in blocks[:_MOST_CANDIDATES]]
    named = {(block.at, block.mention.start) for block in blocks if block.mention}
    elsewhere = {mention.kind for _, mention, presence in judged if presence < Presence.SPOKEN_OF}
    loose: list[Candidate] = []
    for at, mention, presence in judged:
        is_label = sentences[at].blocks and any(
            block.at == at and _is_label(block, mention) for block in blocks[:_MOST_CANDIDATES]
        )
        if presence < Presence.PERHAPS or (at, mention.start) in named or is_label:
            continue
        if mention.opener in ("the", "bare") and mention.kind in elsewhere:
            continue
        one = Candidate(mention.name, mention.number, presence, sentences[at].text, mention.leader)
        one.counted, one.is_new = mention.opener == "count", mention.opener == "a"
        if blocks and not mention.known:
            one.presence = Presence.PERHAPS
        if aside := re.compile(r" \([^()]*").match(sentences[at].words, mention.end):
            one.hp = listed_hit_points(aside[0], alone=mention.number == "1")
        seeming = [other for other in found if other.name == mention.seemed and not other.block]
        if seeming and not _same(mention, found):
            seeming[0].name = mention.name
        if same := _same(mention, found):
            _add_to(same, one, more=mention.more)
        elif len(found) + len(loose) < _MOST_CANDIDATES:
            is_role = mention.kind in ROLES and all(
                word in ROLES for word in mention.name.split() if names_creature(word)
            )
            is_loose = mention.name in ROLES or is_vague(mention.name) or (is_role and blocks)
            if (
                is_loose
                and not (mention.in_book and " " in mention.name)
                and (mention.opener == "the" or is_vague(mention.name) or blocks)
            ):
                loose.append(one)
            else:
                found.append(one)
    _name_vague_block(found)
    _settle_loose(loose, found)
    _weigh(found, heading)
    return found


def _judged(
    sentences: Sequence[KeySentence], mentions: Sequence[list[Mention]]
) -> Iterator[tuple[int, Mention, Presence]]:
    for at, sentence in enumerate(sentences):
        if not mentions[at]:
            continue
        following = sentences[at + 1].words if at + 1 < len(sentences) else ""
        kept: list[tuple[Mention, Presence]] = []
        for mention, presence in presences(sentence, mentions[at], following):
            if kept and _renames(kept[-1][0], mention, sentence.words):
                earlier, its_presence = kept.pop()
                mention, presence = _renamed(earlier, mention), max(presence, its_presence)
            elif number := _number_told(mention, sentence.words, sentences[at - 1].words if at else ""):
                mention = mention._replace(number=number, opener="count")
            kept.append((mention, presence))
        yield from ((at, mention, presence) for mention, presence in kept)


def _number_told(mention: Mention, words: str, previous: str) -> str:
    """A number that is given to something else, as in "Two of the statues are gargoyles" or "They are zombies"."""
    before = words[: mention.start][-80:]
    if mention.number:
        is_each = mention.opener == "a" and (
            words.startswith(" each", mention.end) or re.search(r"(?i)\beach\b", before)
        )
        count = re.match(rf"(?i)(?:(?:in |on )?each of (?:the )?)?({COUNT}) ", before) if is_each else None
    elif re.fullmatch(r"(?i)(?:they|these) are (?:actually |really |in fact )?", before):
        count = re.search(rf"(?<![\w#])({COUNT}) (?:[a-z-]+ ){{0,2}}(?!feet)[a-z]+s\b", previous)
    else:
        count = re.search(_COUNTED_SUBJECT, before)
    return dice_for(count[1]) if count else ""


def _renames(earlier: Mention, mention: Mention, words: str) -> bool:
    """Whether it says again who the earlier one is: "a man (really a werewolf)" or "the jailer, an ogre"."""
    gap = words[earlier.end : mention.start]
    if (
        len(gap) > 30
        or (earlier.number == "1") != (mention.number == "1")
        or (mention.opener == "count" and mention.number != earlier.number)
    ):
        return False
    is_named = earlier.opener == "the" or not earlier.name.islower() or not mention.name.islower()
    return bool(re.fullmatch(_SAME_AGAIN, gap)) or (gap == ", " and is_named and mention.number == "1")


def _renamed(earlier: Mention, mention: Mention) -> Mention:
    is_vaguer = mention.name in ROLES or is_vague(mention.name)
    leader = mention.leader or earlier.leader or ("" if earlier.name.islower() or is_vaguer else earlier.name)
    opener = earlier.opener if earlier.opener == "count" or mention.opener == "bare" else mention.opener
    name = earlier.name if is_vaguer else mention.name
    return mention._replace(
        name=name, number=earlier.number or mention.number, opener=opener, leader=leader, seemed=earlier.name
    )


def _of_block(
    block: NamedBlock, sentences: Sequence[KeySentence], judged: dict[tuple[int, int], Presence]
) -> Candidate:
    said = judged.get((block.at, block.mention.start), Presence.HERE) if block.mention else Presence.HERE
    presence = Presence.PERHAPS if block.wandering or said < Presence.SPOKEN_OF else Presence.HERE
    number = block.number or (str(len(block.hp)) if block.hp[1:] else "")
    words = sentences[block.at].text if block.at < len(sentences) else block.stats.printed
    leader = block.mention.leader if block.mention else ""
    return Candidate(
        block.name, number or ("" if block.several else "1"), presence, words, leader, block, bool(number), hp=block.hp
    )


def _is_label(block: NamedBlock, mention: Mention) -> bool:
    return not block.mention and mention.kind in _words(block.name)


def _words(name: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[\w-]+", name.lower())} - {"of", "the"}


def _same(mention: Mention, found: list[Candidate]) -> Candidate | None:
    """The group that is meant again. "Two orcs" are not the orc chief, but "the orc" may be."""
    words = _words(mention.name)
    own_name = _words(mention.leader)
    is_new = mention.opener in ("count", "a")

    def likeness(other: Candidate) -> int:
        others = _words(other.name)
        if words == others or (own_name and own_name & (others | _words(other.leader))):
            return 4
        agrees = (mention.number == "1") == (other.number == "1")
        if mention.kind != chief_word(other.name) and others < words and not other.block and not agrees:
            return 0  # The bandit captain is not one of the bandits, though the bandit guards may be.
        if mention.kind == chief_word(other.name) and (words < others or others < words):
            return 3 if other.block or not is_new or (not other.counted and agrees) else 0
        if other.block and (words < others or others < words or mention.kind == chief_word(other.name)):
            return 2 if agrees or (not other.counted and others < words) else int(not is_new)
        return int(not is_new and bool(words & others))

    best = max(found, key=likeness, default=None)
    return best if best and likeness(best) else None


def _add_to(group: Candidate, again: Candidate, *, more: bool) -> None:
    if again.counted and not group.counted and (group.block or group.number != "1" or group.presence < again.presence):
        group.number, group.counted = again.number, True
    elif more and not group.block and again.presence == Presence.HERE and (group.number + again.number).isdigit():
        group.number = str(int(group.number or 0) + int(again.number or 0))
    elif not group.counted and not again.number and group.block and not group.block.hp and again.name == group.name:
        group.number = ""
    group.hp = group.hp or again.hp
    group.name = again.name if again.name == group.name.lower() else group.name
    group.leader = group.leader or (again.leader if group.number == "1" and group.name.islower() else "")
    if not group.block:  # What is twice the subject of a sentence is more than spoken of.
        group.presence = Presence.HERE if again.words != group.words else max(group.presence, again.presence)


def _name_vague_block(found: list[Candidate]) -> None:
    """The block of "these flying monsters" is for the one kind that the entry names and gives no block."""
    vague = [one for one in found if one.block and is_vague(one.name) and (one.block.mention or one.name == UNNAMED)]
    named = [one for one in found if not one.block]
    if len(vague) == 1 and len(named) == 1:
        found.remove(named[0])
        vague[0].name = named[0].name
        _add_to(vague[0], named[0], more=False)


def _settle_loose(loose: list[Candidate], found: list[Candidate]) -> None:
    """Words such as "four figures" or "the guards" count the creatures that are named elsewhere, if any are."""
    uncounted = [one for one in found if not one.counted and ((one.block and len(found) == 1) or not one.number)]
    counts = [one for one in loose if one.counted and one.presence == Presence.HERE]
    if len(uncounted) == 1 and counts:
        uncounted[0].number, uncounted[0].counted = counts[0].number, True
    if loose and not found:
        best = max(loose, key=lambda one: (not is_vague(one.name), one.presence))
        if is_vague(best.name):
            best.presence = Presence.PERHAPS
        if best.counted or not is_vague(best.name):
            found.append(best)


def _weigh(found: list[Candidate], heading: str) -> None:
    """A room's heading bears out a doubtful group. Beside stat blocks, "the cat" is one of those again."""
    has_blocks = any(one.block and one.presence == Presence.HERE for one in found)
    titled = _words(re.sub(r"['’]s\b", "", heading))
    for one in found:
        if one.block:
            continue
        if has_blocks and not (one.counted or one.is_new):
            one.presence = Presence.PERHAPS
        elif chief_word(one.name) in titled and one.name not in ROLES:
            one.presence = Presence.HERE
