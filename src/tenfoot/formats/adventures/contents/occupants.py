"""Makes a room's groups of its stat blocks and its prose, so that creatures named twice are met once."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tenfoot.formats.adventures.contents.blocks import UNNAMED, NamedBlock, listed_hit_points
from tenfoot.formats.adventures.contents.mentions import Mention, chief_word
from tenfoot.formats.adventures.contents.near_words import Presence
from tenfoot.formats.adventures.contents.renaming import JudgedMention, judged_mentions
from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.vocabulary import ROLES, is_vague, names_creature
from tenfoot.model.amounts.counts import COUNT, dice_for
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.words import plural, singular

_MOST_CANDIDATES = 3 * MAX_GROUPS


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
    """Whether they are brought in with a number, "a" or "some"."""
    hp: tuple[int, ...] = ()


def candidates_in(
    sentences: Sequence[KeySentence], mentions: Sequence[list[Mention]], blocks: Sequence[NamedBlock], heading: str
) -> list[Candidate]:
    judged, blocks = list(judged_mentions(sentences, mentions)), blocks[:_MOST_CANDIDATES]
    by_place = {(at, mention.start): presence for at, mention, presence in judged}
    found = [_of_block(block, sentences, by_place) for block in blocks]
    loose: list[Candidate] = []
    for at, mention, presence in _besides_blocks(judged, blocks):
        # A book that gives stat blocks would give one for a creature of its own making.
        one = _of_mention(mention, sentences[at], presence if mention.known or not blocks else Presence.PERHAPS)
        same = _same(mention, found)
        if not same and (same := next((old for old in found if old.name == mention.seemed and not old.block), None)):
            same.name = mention.name
        if same:
            _add_to(same, one, more=mention.more)
        elif len(found) + len(loose) < _MOST_CANDIDATES:
            (loose if _is_loose(mention, beside_blocks=bool(blocks)) else found).append(one)
    _name_vague_block(found)
    _settle_loose(loose, found)
    _weigh(found, heading)
    return found


def settle_likely(rooms: Sequence[list[Candidate]]) -> None:
    """Creatures that are likely here are taken to be, unless they are "the orcs" that another room has.

    A book that gives nearly every group a stat block would have given them one.
    """
    here = [one for found in rooms for one in found if one.presence == Presence.HERE]
    gives_blocks = sum(bool(one.block) for one in here) > max(len(here) * 0.8, 3)
    placed = {word for one in here for word in _words(f"{one.name} {one.leader}")}
    likely = [one for found in rooms for one in found if one.presence == Presence.LIKELY]
    rooms_with = Counter(chief_word(one.name) for one in likely)
    for one in likely:
        kind = chief_word(one.name)
        is_here = not gives_blocks and (one.is_new or (kind not in placed and rooms_with[kind] == 1))
        one.presence = Presence.HERE if is_here else Presence.PERHAPS


def _besides_blocks(judged: list[JudgedMention], blocks: Sequence[NamedBlock]) -> Iterator[JudgedMention]:
    """Those that may be here, and are neither the name of a block nor "the orcs" that were said to be elsewhere."""
    named = {(block.at, block.mention.start) for block in blocks if block.mention}
    labels = {(block.at, word) for block in blocks if not block.mention for word in _words(block.name)}
    with_blocks = {block.at for block in blocks}
    elsewhere = {one.mention.kind for one in judged if one.presence < Presence.SPOKEN_OF}
    for one in judged:
        at, mention, presence = one
        is_of_block = (at, mention.start) in named or (at, mention.kind) in labels
        is_of_block = is_of_block or (not mention.known and at in with_blocks)
        if presence >= Presence.PERHAPS and not is_of_block and (mention.is_new or mention.kind not in elsewhere):
            yield one


def _of_mention(mention: Mention, sentence: KeySentence, presence: Presence) -> Candidate:
    aside = re.compile(r" \([^()]*").match(sentence.words, mention.end)
    return Candidate(
        mention.name,
        mention.number,
        presence,
        sentence.text,
        mention.leader,
        counted=mention.opener == "count",
        is_new=mention.is_new,
        hp=listed_hit_points(aside[0], alone=mention.number == "1") if aside else (),
    )


def _is_loose(mention: Mention, *, beside_blocks: bool) -> bool:
    """Whether it may be another word for creatures that the entry names better, as "the guards" may."""
    if mention.in_book and " " in mention.name:
        return False
    if beside_blocks:
        only_roles = all(word in ROLES for word in mention.name.split() if names_creature(word))
        return is_vague(mention.name) or (mention.kind in ROLES and only_roles)
    return is_vague(mention.name) or (mention.name in ROLES and mention.opener == "the")


def _of_block(
    block: NamedBlock, sentences: Sequence[KeySentence], judged: dict[tuple[int, int], Presence]
) -> Candidate:
    said = judged.get((block.at, block.mention.start), Presence.HERE) if block.mention else Presence.HERE
    presence = Presence.PERHAPS if block.wandering or said < Presence.SPOKEN_OF else Presence.HERE
    number = block.number or (str(len(block.hp)) if block.hp[1:] else "") or _count_in_prose(block, sentences)
    words = sentences[block.at].text if block.at < len(sentences) else block.stats.printed
    leader = block.mention.leader if block.mention else ""
    return Candidate(
        block.name, number or ("" if block.several else "1"), presence, words, leader, block, bool(number), hp=block.hp
    )


def _count_in_prose(block: NamedBlock, sentences: Sequence[KeySentence]) -> str:
    """The "three" of "three tentacles", for a name that only its block shows to be a creature's."""
    if names_creature(chief_word(block.name)):
        return ""
    several = f" {plural(block.name.lower())}"
    heads = (one.words.lower().partition(several) for one in sentences[:_MOST_CANDIDATES])
    counts = (re.search(rf"(?<![\w#])({COUNT})(?: [a-z-]+)?$", before[-40:]) for before, found, _ in heads if found)
    return next((dice_for(count[1]) for count in counts if count), "")


def _words(name: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[\w-]+", name.lower())} - {"of", "the"}


def _same(mention: Mention, found: list[Candidate]) -> Candidate | None:
    """The group that is meant again. "Two orcs" are not the orc chief, but "the orc" may be."""
    words = _words(mention.name)
    own_name = _words(mention.leader)
    is_new = mention.is_new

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
    counts = [one for one in loose if one.counted and one.presence >= Presence.LIKELY]
    may_be_several = len(found) == 1 and found[0].block and all(one.words != found[0].words for one in counts)
    uncounted = [one for one in found if not one.counted and (may_be_several or not one.number)]
    if len(uncounted) == 1 and counts:
        uncounted[0].number, uncounted[0].counted = counts[0].number, True
    elif found and all(one.number == "1" for one in found):
        found += [one for one in counts if one.number != "1" and not is_vague(one.name)][:1]
    if loose and not found:
        best = max(loose, key=lambda one: (not is_vague(one.name), one.presence))
        if is_vague(best.name):
            best.presence = Presence.PERHAPS
        if best.counted or not is_vague(best.name):
            found.append(best)
    elif not any(one.block or one.number == "1" for one in found):
        # "The chief" may be one of those who are counted, unless one sentence sets it beside them.
        for one in [one for one in loose if one.number == "1" and one.name in ROLES][:1]:
            if ":" in one.words or all(other.words != one.words for other in found):
                one.presence = Presence.PERHAPS
            found.append(one)


def _weigh(found: list[Candidate], heading: str) -> None:
    """A room's heading bears out a doubtful group. Beside stat blocks, "the cat" is one of those again."""
    has_blocks = any(one.block and one.presence == Presence.HERE for one in found)
    titled = _words(re.sub(r"['’]s\b", "", heading))
    for one in found:
        if one.block:
            continue
        if has_blocks and not (one.is_new and (one.counted or one.presence == Presence.HERE)):
            one.presence = Presence.PERHAPS
        elif chief_word(one.name) in titled and one.name not in ROLES:
            one.presence = Presence.HERE
