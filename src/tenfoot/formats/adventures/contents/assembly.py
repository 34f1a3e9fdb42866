"""Makes a dungeon of a key."""

import re
from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.formats.adventures.contents.bestiary import BookMonsters
from tenfoot.formats.adventures.contents.blocks import UNNAMED, NamedBlock
from tenfoot.formats.adventures.contents.concealment import concealment_of
from tenfoot.formats.adventures.contents.exits import exits_in, one_for_each_way
from tenfoot.formats.adventures.contents.graphs import graph_exits
from tenfoot.formats.adventures.contents.mentions import chief_word, mentions_in
from tenfoot.formats.adventures.contents.near_words import Presence
from tenfoot.formats.adventures.contents.occupants import Candidate, candidates_in, settle_likely
from tenfoot.formats.adventures.contents.parts import (
    ParsedEntry,
    is_english,
    keeps_stress_for_monsters,
    part_of,
    room_blocks,
    section_blocks,
)
from tenfoot.formats.adventures.contents.room_names import RoomNames
from tenfoot.formats.adventures.contents.sentences import sentences_of
from tenfoot.formats.adventures.contents.sleep import is_asleep
from tenfoot.formats.adventures.contents.traps import traps_in
from tenfoot.formats.adventures.contents.treasure import Treasure, treasure_in
from tenfoot.formats.adventures.contents.vocabulary import kind_of, names_creature
from tenfoot.formats.adventures.contents.wandering import PlacedTable, table_of, with_tables
from tenfoot.formats.adventures.key import AdventureKey, Paragraph, RoomEntry, text_of
from tenfoot.formats.bestiaries.entries import habits_of
from tenfoot.formats.text import notify
from tenfoot.model.dungeon import OUTSIDE, Dungeon, KeySection, Level, Occupants, Room, Suggestion
from tenfoot.model.monsters import MAX_GROUPS, Monster
from tenfoot.model.stat_blocks.armour_class_games import Habits
from tenfoot.words import listing

SEVERAL = "1d6"
"""How many are met where the book says only that there are some."""
_LONGEST_NAME = 200
_LONGEST_WORDS = 2000
_MOST_ROOMS_NAMED = 8


def dungeon_from(key: AdventureKey) -> Dungeon:
    """Every word stays the referee's: nothing that players are shown is taken from the book's sentences."""
    key = key._replace(rooms=tuple(map(_with_free_id, key.rooms)))
    stresses_monsters = keeps_stress_for_monsters(key.rooms)
    parts = [part_of(room.heading, room.paragraphs, stresses_monsters=stresses_monsters) for room in key.rooms]
    sections = [part_of(section.name, section.paragraphs) for section in key.sections]
    habits = habits_of([block.fields for part in (*parts, *sections) for one in part.sentences for block in one.blocks])
    gathered = [section_blocks(section, (), habits) for section in sections]
    names = {block.name.lower() for blocks in gathered for block in blocks}
    tables = list(_tables(key, parts, sections, gathered))
    names |= {
        group.monster.lower() for one in tables if one.wandering for row in one.table.rows for group in row.groups
    }
    kinds = names | set(map(chief_word, names))
    english = is_english(parts)
    candidates = _candidates_of_all(parts, kinds, habits, english=english)
    book = BookMonsters(
        _monsters([block for blocks in gathered for block in blocks if not block.wandering]),
        _monsters([one.block for found in candidates for one in found if one.block]),
    )
    ways = _ways(key, parts)
    rooms = tuple(
        _room(entry, part, found, ways.get(entry.id, []), book, english=english)
        for entry, part, found in zip(key.rooms, parts, candidates, strict=True)
    )
    _tell_of_guesses(key, candidates)
    _tell_of_secrets(rooms)
    dungeon = Dungeon(
        title=key.title[:_LONGEST_NAME].strip(),
        start=rooms[0].id if rooms else "",
        levels=_levels(key),
        rooms=rooms,
        monsters=dict(sorted(book.gathered.items())),
        sections=tuple(KeySection(section.name, text_of(section.paragraphs)) for section in key.sections),
        partial=True,
    )
    return with_tables(dungeon, tables)


def _with_free_id(room: RoomEntry) -> RoomEntry:
    """A book may call a place Outside, which a dungeon keeps for where its passages leave it."""
    return room._replace(id=f"the-{room.id}") if room.id.lower() == OUTSIDE else room


def _candidates_of_all(
    parts: Sequence[ParsedEntry], kinds: set[str], habits: Habits, *, english: bool
) -> list[list[Candidate]]:
    """A stat block in one room shows that a name is a creature's, so the rooms that use it are read again."""
    candidates = [_candidates(part, kinds, habits, english=english) for part in parts]
    with_blocks = {chief_word(one.name) for found in candidates for one in found if one.block}
    if learnt := {kind for kind in with_blocks - kinds if not names_creature(kind)}:
        for at, part in enumerate(parts):
            unexplained = learnt - {chief_word(one.name) for one in candidates[at] if one.counted}
            if not unexplained.isdisjoint(map(kind_of, re.findall(r"[\w-]+", text_of(part.paragraphs)))):
                candidates[at] = _candidates(part, kinds | learnt, habits, english=english)
    settle_likely(candidates)
    return candidates


def _candidates(part: ParsedEntry, kinds: Container[str], habits: Habits, *, english: bool) -> list[Candidate]:
    heading = sentences_of([Paragraph(part.heading)])[:1]
    mentions = [mentions_in(sentence, kinds) for sentence in part.sentences]
    # A heading such as "Goblins (4)" may be all that counts them, but "Goblin Kitchen" puts nobody here.
    mentions += ([one for one in mentions_in(sentence, kinds) if one.opener == "count"] for sentence in heading)
    if not english:  # Its grammar is not known, so only a number with one of the book's own monsters proves anything.
        mentions = [[one for one in own if one.opener == "count" and one.kind in kinds] for own in mentions]
    return candidates_in([*part.sentences, *heading], mentions, room_blocks(part, mentions, habits), part.heading)


def _monsters(blocks: Sequence[NamedBlock]) -> list[Monster]:
    return [replace(block.stats, name=block.name) for block in blocks if block.name != UNNAMED]


def _ways(key: AdventureKey, parts: Sequence[ParsedEntry]) -> dict[str, list[Suggestion]]:
    """The ways that are suggested in each room."""
    names = RoomNames(key.rooms)
    found = [way for room, part in zip(key.rooms, parts, strict=True) for way in exits_in(part.sentences, room, names)]
    for paragraphs in (*(room.paragraphs for room in key.rooms), *(section.paragraphs for section in key.sections)):
        found += graph_exits(paragraphs, names)
    ways: dict[str, list[Suggestion]] = {}
    for suggestion in one_for_each_way(found):
        if suggestion.passage:
            ways.setdefault(suggestion.passage.start, []).append(suggestion)
    return ways


def _room(
    entry: RoomEntry,
    part: ParsedEntry,
    found: list[Candidate],
    ways: list[Suggestion],
    book: BookMonsters,
    *,
    english: bool,
) -> Room:
    groups: list[Occupants] = []
    doubtful: list[Suggestion] = []
    for candidate in found:
        hidden, disguise = concealment_of(candidate.name, part.sentences if english else ())
        group = replace(_group(candidate, book), hidden=hidden, disguise=disguise[:_LONGEST_NAME])
        if english and is_asleep(candidate.name, part.sentences):
            group = replace(group, asleep=True, noise_wakes=True, solo_wakes=True)
        if candidate.presence == Presence.HERE and len(groups) < MAX_GROUPS:
            groups.append(group)
        else:
            doubtful.append(Suggestion(candidate.words[:_LONGEST_WORDS].strip(), occupants=group))
    traps = traps_in(part.sentences, entry.heading) if english else ()
    treasure = treasure_in(part.sentences) if english else Treasure()
    room = Room(
        entry.id,
        level=entry.level,
        note=text_of(entry.paragraphs),
        items=treasure.items,
        heading=entry.heading[:_LONGEST_NAME].strip(),
        printed=entry.printed,
        section=entry.section,
        suggestions=(*doubtful, *traps, *ways, *treasure.suggestions),
    )
    return room.with_groups(*groups)


def _group(candidate: Candidate, book: BookMonsters) -> Occupants:
    name = candidate.name[:_LONGEST_NAME]
    stats = candidate.block.stats if candidate.block else book.stats_for(name)
    number = candidate.number or (stats and stats.number) or SEVERAL
    if not candidate.block and name.lower() in book.gathered:
        stats = None
    return Occupants(
        name,
        number,
        candidate.leader[:_LONGEST_NAME],
        hp=candidate.hp[: max(parse(number).bounds()[1], 1)],
        stats=stats,
    )


def _tell_of_guesses(key: AdventureKey, candidates: Sequence[list[Candidate]]) -> None:
    rooms = [
        room.id
        for room, found in zip(key.rooms, candidates, strict=True)
        if any(one.presence == Presence.HERE and not one.number for one in found)
    ]
    if rooms:
        where = _in_words(rooms)
        notify(
            f"The key does not say how many monsters are in {where}, so their usual number is met, or else {SEVERAL}."
        )


def _tell_of_secrets(rooms: Sequence[Room]) -> None:
    if kept := [room.id for room in rooms if any(group.hidden or group.disguise for group in room.groups)]:
        notify(
            f"Monsters in {_in_words(kept)} seem to be hidden or disguised, so players are not told what they are "
            "until you reveal them. Any others are named on entering."
        )


def _in_words(rooms: list[str]) -> str:
    if len(rooms) > _MOST_ROOMS_NAMED:
        rooms = [*rooms[: _MOST_ROOMS_NAMED - 1], f"{len(rooms) - _MOST_ROOMS_NAMED + 1} more"]
    return f"room{'s' if rooms[1:] else ''} {listing(rooms)}"


def _tables(
    key: AdventureKey,
    parts: Sequence[ParsedEntry],
    sections: Sequence[ParsedEntry],
    gathered: Sequence[list[NamedBlock]],
) -> Iterator[PlacedTable]:
    for section, part, blocks in zip(key.sections, sections, gathered, strict=True):
        yield from (PlacedTable(found.table, found.wandering, section) for found in part.tables)
        if wanderers := [block for block in blocks if block.wandering]:
            yield PlacedTable(table_of(wanderers, section.name), True, section)
    for room, part in zip(key.rooms, parts, strict=True):
        yield from (PlacedTable(found.table, found.wandering, room=room.id) for found in part.tables)


def _levels(key: AdventureKey) -> tuple[Level, ...]:
    names = dict(key.levels)
    numbers = sorted({room.level for room in key.rooms})
    return tuple(Level(number, names.get(number, "")[:_LONGEST_NAME].strip()) for number in numbers)
