"""A book's words as the referee reads them in play: in passages that can be sent on, with links to rooms."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from textwrap import wrap

from msgspec import Struct

from tenfoot.engine.language.lines import MAX_LINE
from tenfoot.errors import Refused
from tenfoot.model.atlas import shown_number
from tenfoot.model.dungeon import Room
from tenfoot.model.orders import Tell
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.room_links import RoomLinker, Run

_LONGEST_PASSAGE = MAX_LINE - len("tell ")
_SENTENCE_END = r"""([.!?…][)"'”’]{0,3} ++(?![a-z])|\n)"""
_QUOTATION = r"""(?<![^\s(])["“][^"“”\n]{1,200}["”]"""
"""A short one is kept whole. The mark for inches opens none."""
_WORDS_LISTED = 7


class BookPassage(Struct, frozen=True):
    runs: tuple[Run, ...]
    send: Tell
    aloud: bool = False
    """Whether players are told it on entering."""

    @property
    def sentences(self) -> list[list[Run]]:
        """Its runs again, parted so that one sentence can be sent without the secret in the next."""
        sentences: list[list[Run]] = [[]]
        quotations = [found.span() for found in re.finditer(_QUOTATION, "".join(run.text for run in self.runs))]
        at = 0
        for run in self.runs:
            *whole, rest = [run.text] if run.room else re.split(_SENTENCE_END, run.text)
            for words, end in zip(whole[::2], whole[1::2], strict=True):
                sentences[-1].append(Run(words + end))
                at += len(words + end)
                if not any(opens < at < closes for opens, closes in quotations):
                    sentences.append([])
            at += len(rest)
            sentences[-1] += [Run(rest, run.room)] if rest else []
        return list(filter(None, sentences))


class ListedRoom(Struct, frozen=True):
    room: str
    """Its id."""
    number: str
    name: str
    visited: bool
    here: bool


class ListedPart(Struct, frozen=True):
    """Some rooms that stand together in the key, or a section that has none."""

    title: str
    section: int | None
    """The place of the section whose own words go with it, if it has any."""
    rooms: tuple[ListedRoom, ...] = ()


def passages_of(now: Situation, words: str, room: Room | None = None, series: str = "") -> tuple[BookPassage, ...]:
    """With the `room` whose note they are, or else the `series` of the rooms that they introduce."""
    must_be_referee(now)
    own, aloud = (room.id, room.text) if room else ("", "")
    linker = linker_of(now, room.series if room else series)
    return tuple(BookPassage(linker.runs(one, own), Tell(one), one in aloud) for one in _paragraphs(words))


def section_passages(now: Situation, nth: int) -> tuple[str, tuple[BookPassage, ...]]:
    """A section's name and words."""
    must_be_referee(now)
    sections = now.atlas.dungeon.sections
    if nth >= len(sections):
        raise Refused("There is no such section.", code="unknown_name")
    series = next((room.series for room in now.atlas.dungeon.rooms if room.section == sections[nth].name), "")
    return sections[nth].name, passages_of(now, sections[nth].text, series=series)


def section_with_words(now: Situation, name: str) -> int | None:
    return next((nth for nth, one in enumerate(now.atlas.dungeon.sections) if one.name == name and one.text), None)


def contents_of(now: Situation) -> list[ListedPart]:
    """The rooms in the key's order, and then the sections that have none."""
    must_be_referee(now)
    state, atlas = now.state, now.atlas
    rooms = [atlas.room(state, room) for room in atlas.room_ids(state) if atlas.number(state, room)]
    several_levels = len({room.level for room in rooms}) > 1
    parts = []
    for (section, level), together in groupby(rooms, key=lambda room: (room.section, room.level)):
        title = section or atlas.level(Room("", level=level)).name or (f"Level {level}" if several_levels else "")
        parts.append(ListedPart(title, section_with_words(now, section), tuple(_listed(now, one) for one in together)))
    with_rooms = {room.section for room in rooms}
    others = enumerate(atlas.dungeon.sections)
    return parts + [ListedPart(one.name, nth) for nth, one in others if one.text and one.name not in with_rooms]


def linker_of(now: Situation, series: str = "") -> RoomLinker:
    """For words in which a bare number means a room of that series, where it has one."""
    state, atlas = now.state, now.atlas
    rooms = [atlas.room(state, room) for room in atlas.room_ids(state)]
    numbers = [(room.id, atlas.number(state, room.id), room.referees_name) for room in rooms]
    near = [(room.id, room.printed, "") for room in rooms if series and room.series == series]
    return _linker((*numbers, *near))


def must_be_referee(now: Situation) -> None:
    if not now.referee:
        raise Refused("Only the referee can read a room's key.", code="referee_only")


def _listed(now: Situation, room: Room) -> ListedRoom:
    site = now.state.site
    here = room.id == site.room and not now.state.party.outside
    name = site.called.get(room.id, ("", ""))[1] or listed_name(room)
    number = shown_number(now.atlas.number(now.state, room.id), name)
    return ListedRoom(room.id, number, name, room.id in site.visited, here)


def _paragraphs(words: str) -> Iterator[str]:
    for paragraph in filter(None, map(str.strip, words.split("\n\n"))):
        yield from [paragraph] if len(paragraph) <= _LONGEST_PASSAGE else wrap(paragraph, _LONGEST_PASSAGE)


@lru_cache(maxsize=8)
def _linker(rooms: tuple[tuple[str, str, str], ...]) -> RoomLinker:
    """From each room's id, number and name. The story is drawn again at every tap, so its links are remembered."""
    names = Counter(name for _, _, name in rooms)
    return RoomLinker(
        {number: room for room, number, _ in rooms}, {name: room for room, _, name in rooms if names[name] == 1}
    )


def listed_name(room: Room) -> str:
    """What tells a room from the others, for the referee: its name, or else the first words of its entry."""
    entry = room.note or room.text
    opening = " ".join(entry[:60].split()[:_WORDS_LISTED]).rstrip(".,:;")
    is_cut = len(opening) < len(entry.rstrip(".,:;"))
    return room.referees_name or (f"{opening}…" if is_cut else opening)
