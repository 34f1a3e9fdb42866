"""Everyone who is met in a row's words: "2d4 goblins (AC 6, HD 1) led by an ogre (AC 5, HD 4+1)"."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.dice.notation import with_d_for_dice
from tenfoot.formats.tables.draft import quoted
from tenfoot.formats.tables.levels import level_in, without_level
from tenfoot.formats.tables.monster_counts import AMOUNT, Appearing, appearing, appearing_after_label
from tenfoot.formats.tables.monster_names import is_plural, may_run_on, monster_in
from tenfoot.formats.tables.vocabulary import is_creature, sort_of
from tenfoot.model.amounts.counts import ROLLED
from tenfoot.model.amounts.numbers import IN_WORDS
from tenfoot.model.monsters import MAX_GROUPS, Group, Monster
from tenfoot.model.stat_blocks import find_blocks, read_block
from tenfoot.model.stat_blocks.armour_class_games import Habits
from tenfoot.model.stat_blocks.attacks import is_attack
from tenfoot.model.stat_blocks.movement import Rate
from tenfoot.words import plural

_BLANK = "\ufdd0"
"""Stands for each character of a stat block. Unicode keeps it out of text."""
_LEADS = r"(?:led|commanded|headed) by|under the command of"
_JOINS = r"and|plus|[&+]|(?:accompanied|escorted|guarded|followed) by|(?:along|together) with"
_BRINGS = r"with|riding(?: on)?|mounted on|leading|escorting|herding"
_JOINT = re.compile(
    rf"(?i)[,;:]? \(?(?:and )?(?:(?P<leads>{_LEADS})|(?P<joins>{_JOINS})|(?P<brings>{_BRINGS})) (?![0-9]+[,;)]|[0-9]+$)"
    rf"|(?P<stop>[.;]) |(?<=[){_BLANK}]), |, (?=[0-9]|d[0-9]|an? )"
)
_JOINING = ("leads", "joins", "brings")
_MOST_JOINTS = 3 * MAX_GROUPS
_MOST_BEFORE_A_NUMBER = 4
"""How many parts may stand before the first group's number."""
_BEFORE_A_BLOCK = " .([:,—–-"
_UNCOUNTED = "{} is not counted among those who are met."
_STARTS_COUNTED = rf"(?i)(?:an?|their|its|his|her|{AMOUNT}|{IN_WORDS}) "
_PROPER = r"[^\W\da-z][\w'’-]+(?: (?:(?:the|of|von) )?[^\W\da-z][\w'’-]+){0,3}"
_NAMED = re.compile(rf" (?:named|called) ({_PROPER})")
_ONE = re.compile(r"(?i)(?:an?|one|their|its|his|her) (?!few |number |lot )")
_COUNT_AND_WORDS = re.compile(rf"(?<![\w-])(?:{AMOUNT}) ([^\W\d]+(?: [^\W\d]+)?)")
_LEAD_IN = (
    r"(?i)(?:(?P<sure>\b(?:meets?|encounters?|(?:attacked|ambushed|surprised|surrounded) by))"
    r"|\b(?:finds?|sees?|spots?|surprises?|disturbs?|there (?:is|are)|(?:stumble|come|run)s? (?:on|upon|across|into))"
    rf"|(?:\b(?:and|comes?)|!)(?= (?:{ROLLED}))) "
)
"""The end of the words that may stand before those who are met, as in "The party meets 2d4 goblins"."""
_DAMAGE = rf"(?P<weapon>[^\W\d]{{1,20}}) \((?:{ROLLED})\)|(?:{ROLLED}) (?:damage|dmg)\b"


class Met(NamedTuple):
    groups: tuple[Group, ...]
    doubts: tuple[str, ...] = ()
    """What a referee should check."""


class _Part(NamedTuple):
    """The words from one joint to the next."""

    joint: str
    """Its kind: leads, joins, brings, stop, or nothing for a comma."""
    start: int
    """Where its joint starts."""
    end: int
    words: str


def groups_in(text: str) -> tuple[Group, ...]:
    """The groups that a row's words count, or give a stat block, each with its own block."""
    return met_in(text).groups


def met_in(text: str, given: Appearing | None = None, rate: Rate = "") -> Met:
    """`given` is the first group, where a file's columns show it. `rate` is how its table gives movement."""
    blocks = _blocks(text)
    words = with_d_for_dice(_blanked(text, blocks))
    parts = list(_parts(words))
    first, taken = (given, 1) if given else _first(parts, words)
    if not first:
        return Met((), ("it has a stat block, but no name is found before that.",) if blocks else ())
    opening = words[: parts[taken - 1].end]
    found, doubts = _with_followers(Group(first.monster, first.number or "1", _name_given(opening)), parts[taken:])
    if uncounted := _creature_counted(opening, skip=bool(first.number)):
        doubts.insert(0, _UNCOUNTED.format(quoted(uncounted)))
    groups = _with_stats(found, blocks, text, rate)
    if not first.number and groups[0].stats and groups[0].stats.number:
        groups[0] = replace(groups[0], number=groups[0].stats.number)
    elif not first.number and is_plural(_last_word(opening)):
        doubts.append(f"it does not say how many {plural(first.monster)} there are, so one is met.")
    doubts += [f"it is not clear where the name {quoted(g.monster)} ends." for g in groups if may_run_on(g.monster)]
    return Met(tuple(groups), tuple(doubts))


def uncounted_in(text: str) -> str:
    """A doubt about a row that has no groups, if it counts creatures all the same."""
    uncounted = _creature_counted(with_d_for_dice(text))
    return _UNCOUNTED.format(quoted(uncounted)) if uncounted else ""


def _blocks(text: str) -> list[slice]:
    """Where the stat blocks stand. One with no brackets round it ends where another group is joined on."""
    places = find_blocks(text)[:MAX_GROUPS] if re.search("[0-9]", text) else ()
    blocks = []
    for place, following in zip_longest(places, places[1:]):
        touches = following and not text[place.stop : following.start].strip(_BEFORE_A_BLOCK)
        ends = (
            place.start + part.start
            for part in islice(_parts(text[place]), 1, None)
            if (met := _counted(part.words))
            and (sort_of(met.monster) == "creature" or (touches and place.start + part.end == place.stop))
        )
        blocks.append(slice(place.start, next(ends, place.stop)))
    return blocks


def _blanked(text: str, blocks: list[slice]) -> str:
    for block in blocks:
        text = text[: block.start] + _BLANK * (block.stop - block.start) + text[block.stop :]
    return text


def _without_blocks(words: str) -> str:
    """The words with a full stop for each block, or with nothing for one that a number may still follow."""
    if _BLANK not in words:
        return words
    words = re.sub(f"{_BLANK}+", _BLANK, words)
    words = re.sub(rf" ?[(\[]{_BLANK}\.?[)\]](?= ?[(\[x×])|[,;] ?{_BLANK}(?=[)\]])", "", words)
    return words.replace(_BLANK, ".")


def _parts(words: str) -> Iterator[_Part]:
    joint, start, begins = "", 0, 0
    for found in islice(_JOINT.finditer(words), _MOST_JOINTS):
        since = words[begins : found.start()]
        bracketed, in_dice = since.count("(") > since.count(")"), found[0] == " + " and since[-1:].isdigit()
        describes_leader = joint == "leads" and re.fullmatch(_PROPER, since) and _ONE.match(words, found.end())
        if not (bracketed or in_dice or (describes_leader and not found.lastgroup)):
            yield _Part(joint, start, found.start(), since)
            joint, start, begins = found.lastgroup or "", found.start(), found.end()
    yield _Part(joint, start, len(words), words[begins:])


def _first(parts: list[_Part], words: str) -> tuple[Appearing | None, int]:
    """The first group, whose number is empty if the words give none, and how many parts it takes up."""
    opening, has_block = without_level(_without_blocks(parts[0].words)), _BLANK in words
    if met := appearing(opening, is_monster=has_block):
        return met, 1
    one = not is_plural(_last_word(parts[0].words))
    name = monster_in(opening.rstrip(_BEFORE_A_BLOCK), one=one, whole=has_block and not _ONE.match(opening))
    # A second group shows that "An ogre" is met. But in "Cat and dog (2d4)" the number may be for both.
    followed = any(part.joint in _JOINING and re.match(_STARTS_COUNTED, part.words) for part in parts[1:2])
    if followed and one and sort_of(name) == "creature" and _follower(parts[1], Group(name), listing_things=True):
        return Appearing(name, ""), 1
    for taken, part in enumerate(parts[:_MOST_BEFORE_A_NUMBER], start=1):
        so_far = _without_blocks(words[: part.end])
        if met := appearing(so_far, is_monster=has_block) or appearing_after_label(so_far):
            return met, taken
    if led_in := _after_lead_in(parts, words):
        return led_in
    if not has_block:
        has_a_figure = level_in(words) or (one and _has_damage(words))
        return (Appearing(name, ""), 1) if has_a_figure and sort_of(name) == "creature" else (None, 0)
    # Words such as "Ambush!" may stand before the monster that has the block.
    before = words[: words.index(_BLANK)]
    taken = sum(part.start < len(before) for part in parts) or 1
    for count in reversed(list(_COUNT_AND_WORDS.finditer(before, max(len(before) - 200, 0)))):
        if met := appearing(before[count.start() :].rstrip(_BEFORE_A_BLOCK)):
            return met, taken
    return (Appearing(name, "") if name[:1].isalpha() else None), taken


def _after_lead_in(parts: list[_Part], words: str) -> tuple[Appearing, int] | None:
    lead = re.search(_LEAD_IN, words[:200].partition(_BLANK)[0])
    # Those in "Tracks of orcs and 1d4 wolves" are not here, and those after "If" may not be.
    if not lead or re.search(r"(?i)\b(?:of|if|unless|chance|not|will|may)\b", words[: lead.start()]):
        return None
    taken = sum(part.start < lead.end() for part in parts)
    met = _counted(words[lead.end() : parts[taken - 1].end])
    sure = met and (sort_of(met.monster) == "creature" or (lead["sure"] and sort_of(met.monster) == "unknown"))
    return (met, taken) if met and sure else None


def _has_damage(words: str) -> bool:
    """Whether its dice are damage, as in "Ogre with a club (1d10)"."""
    found = re.search(_DAMAGE, words)
    return found is not None and (not found["weapon"] or is_attack(found["weapon"], armour_class=True))


def _last_word(words: str) -> str:
    """The last word before any block, unless "a" or "an" shows that there is one of them anyway."""
    return "" if _ONE.match(words) else (re.findall(r"[^\W\d]+", words.partition(_BLANK)[0]) or [""])[-1]


def _counted(words: str) -> Appearing | None:
    """What a part counts, which it may do with "a" or "their"."""
    words = _without_blocks(words).rstrip(_BEFORE_A_BLOCK)
    one = _ONE.match(words)
    rest = words[one.end() :] if one else ""
    met = appearing(words, is_monster=True) or appearing(rest, is_monster=True)
    return met or (appearing(f"1 {rest}", is_monster=True) if one and not is_plural(rest.partition(" ")[0]) else None)


def _with_followers(first: Group, parts: list[_Part]) -> tuple[dict[int, Group], list[str]]:
    """The groups, by where each starts, and what is unsure about them."""
    found, doubts = {0: first}, list[str]()
    listing_things = moved_on = False
    for part in parts:
        last = max(found)
        group = _follower(part, found[last], listing_things=listing_things)
        # Once a new sentence has begun, only a stat block shows that a creature in it is met.
        group = None if moved_on and _BLANK not in part.words else group
        moved_on = not group and (moved_on or (part.joint == "stop" and part.words[:1].isupper()))
        if group and len(found) < MAX_GROUPS:
            found[part.start] = group
            if part.joint == "joins" and sort_of(group.monster) == "unknown" and _BLANK not in part.words:
                doubts.append(f"{quoted(part.words)} is taken as a second group of monsters.")
        elif part.joint == "leads" and (leader := re.match(_PROPER, part.words)):
            found[last] = replace(found[last], leader=leader[0][:100])
        elif uncounted := _uncounted(part, found[last], listing_things=listing_things):
            doubts.append(_UNCOUNTED.format(quoted(uncounted)))
        listing_things = not group and (listing_things or part.joint == "brings")
    return found, doubts


def _follower(part: _Part, before: Group, *, listing_things: bool) -> Group | None:
    """The group that a later part brings. After "with spears", a word that is not known is likely more gear."""
    met = _counted(part.words)
    if not met:
        return _leader(part.words, before) if part.joint == "leads" else None
    sort, is_one, has_block = sort_of(met.monster), bool(_ONE.match(part.words)), _BLANK in part.words
    if sort not in ("creature", "unknown"):
        sure = has_block and part.joint == "leads"
    elif part.joint == "stop":
        another = met.monster.lower() != before.monster.lower()
        sure = another and (has_block or (sort == "creature" and part.words.endswith(")")))
    elif is_one and not part.joint and before.number == "1":
        sure = False  # In "1 ogre, a former knight" there is only the ogre.
    else:
        counted_too = part.joint == "joins" and not is_one and not listing_things
        sure = sort == "creature" or has_block or counted_too or part.joint == "leads"
    return Group(met.monster, met.number, _name_given(part.words)) if sure else None


def _leader(words: str, before: Group) -> Group | None:
    """A leader with no number, if they are not merely one of those whom they lead."""
    proper = re.match(_PROPER, words)
    name, rest = (proper[0][:100], words[proper.end() :]) if proper else ("", words)
    if sort_of(name) == "creature" and (" the " in name or " " not in name):
        leader, _, kind = name.rpartition(" the ")
        return Group(kind, leader=leader)
    described = re.match(r",? ?\(?(?:the|an?) (.*)", _without_blocks(rest))
    if described and sort_of(kind := monster_in(described[1], one=True)) == "creature":
        return Group(kind, leader=name)
    return Group(before.monster, leader=name) if name and _BLANK in words else None


def _name_given(words: str) -> str:
    found = _NAMED.search(words)
    return found[1][:100] if found else ""


def _uncounted(part: _Part, before: Group, *, listing_things: bool) -> str:
    """The words of a part that made no group, if they may be meant for one."""
    met = _counted(part.words)
    if met and met.monster.lower() == before.monster.lower():
        return ""
    unsure = met and part.joint in _JOINING and sort_of(met.monster) == "unknown"
    if unsure and (not _ONE.match(part.words) or (part.joint == "joins" and not listing_things)):
        return _without_blocks(part.words)
    return _creature_counted(part.words)


def _creature_counted(words: str, *, skip: bool = False) -> str:
    """The first number of creatures in the words. `skip` passes over the number that has been read."""
    words = without_level(words)
    own = re.search(AMOUNT, words) if skip else None
    counts = _COUNT_AND_WORDS.finditer(words, own.end() if own else 0)
    return next((count[0] for count in counts if any(map(is_creature, count[1].split()))), "")


def _with_stats(found: dict[int, Group], blocks: list[slice], text: str, rate: Rate) -> list[Group]:
    """The groups with their blocks. A block is for the group that it follows, unless it starts a sentence by name."""
    stats: dict[int, Monster | None] = {}
    for block in blocks:
        earlier = [start for start in found if start <= block.start]
        _, *sentences = re.split(r"[.;] ", text[earlier[-1] : block.start].rstrip(_BEFORE_A_BLOCK))
        label = monster_in(sentences[-1]).lower() if sentences else ""
        owner = next((start for start in earlier if found[start].monster.lower() == label), earlier[-1])
        stats.setdefault(owner, read_block(text[block], Habits(rate=rate)))
    for start, end in pairwise([*found, len(text)]):
        own = stats.get(start) or Monster()
        if not own.level and (level := level_in(text[start:end])):
            stats[start] = replace(own, level=level)
    return [replace(group, stats=stats.get(start)) for start, group in found.items()]
