"""The log retold as Markdown: a chapter for each place, a paragraph for each turn, and no routine dice."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from tenfoot.engine.history import Record, standing
from tenfoot.model.atlas import is_unmapped
from tenfoot.model.events.party import Joined
from tenfoot.model.events.places import Described, Entered
from tenfoot.views.entries import Entry, entries_of
from tenfoot.views.view import View
from tenfoot.words import capital, count, harmless, listing, sentence

_TABLE_TALK = {
    "turn", "hint", "question", "answer", "stopped", "override", "dice_mode", "session_timed", "solo", "noise",
    "light_low", "round",
}  # fmt: skip
_TURNING_POINTS = {"encounter", "found", "trap_fired", "died", "crawl_ended"}
# Marks of emphasis, links, tables and the like, and the start of a bare link.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|~$^]|=(?==)|%(?=%)|:(?=//)|(?<=www)\.")
_OPENS_A_LIST = re.compile(r"^(\d*)([-+.)])")


class _Beat(NamedTuple):
    kind: Literal["way", "place", "scene", "deed", "aside"]
    turn: int
    text: str


def journal(title: str, records: Iterable[Record], view: View, *, referee: bool) -> str:
    """`view` and `title` must be the same audience's."""
    mapped = count(len(view.explored), "place")
    blocks = [f"# {plain(title)}", f"*{count(view.turn, 'turn')} and {mapped} mapped, under {plain(view.rules)}.*"]
    told_turn = None
    for (kind, turn), group in groupby(_chaptered(_beats(records, referee)), key=lambda beat: beat[:2]):
        texts = [beat.text for beat in group]
        if kind == "place":
            blocks += [f"## {text}" for text in texts]
        elif kind == "scene":
            blocks.append(f"> {' '.join(texts)}")
        elif kind == "aside":
            blocks.append(f"*Behind the screen: {' '.join(texts)}*")
        else:
            blocks.append(" ".join([f"**Turn {turn}.**"] * (turn != told_turn) + texts))
            told_turn = turn
    return "\n\n".join([*blocks, *_reckoning(view)]) + "\n"


def plain(text: str) -> str:
    """Text on one line that Markdown will show and not obey."""
    words = escape(" ".join(harmless(text).split()), quote=False)
    return _OPENS_A_LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))


def _beats(records: Iterable[Record], referee: bool) -> Iterator[_Beat]:
    for number, record in enumerate(standing(records)):
        founders = [event.character.name for event in record.events if isinstance(event, Joined) and not number]
        if founders:
            yield _Beat("deed", 0, plain(f"{listing(founders)} {'set' if founders[1:] else 'sets'} out."))
        # Everyone is told of these two, so the nth entry of each kind is the nth event.
        entered = (event for event in record.events if isinstance(event, Entered))
        described = (event for event in record.events if isinstance(event, Described))
        missed = False
        for entry in entries_of(record, referee=referee):
            if entry.type == "entered":
                place = next(entered)
                if place.way:
                    yield _Beat("way", entry.turn, plain(entry.text))
                numbered = referee and not is_unmapped(place.room)
                yield _Beat("place", entry.turn, plain(capital(place.title if numbered else place.players_title)))
            elif entry.type == "described":
                scene = next(described)
                sights = [scene.text, f"In sight: {listing(scene.items)}" if scene.items else ""]
                yield from (_Beat("scene", entry.turn, plain(sentence(words))) for words in sights if words.strip())
            elif _is_routine(entry, missed) or (founders and entry.type == "joined"):
                pass
            elif text := plain(sentence(entry.text)):
                loud = entry.type in _TURNING_POINTS and not entry.secret
                yield _Beat("aside" if entry.secret else "deed", entry.turn, f"**{text}**" if loud else text)
            missed = entry.details.get("for") == "attack" and entry.details["passed"] is False


def _is_routine(entry: Entry, after_a_miss: bool) -> bool:
    if entry.type == "roll":
        return bool(entry.details["for"] != "roll")
    return entry.type in _TABLE_TALK or (after_a_miss and entry.type == "announced")


def _chaptered(beats: Iterable[_Beat]) -> Iterator[_Beat]:
    """Leave out the heading of a known place that the party only passes through."""
    known: set[str] = set()
    waiting: _Beat | None = None
    for beat in beats:
        if beat.kind == "place":
            waiting = beat if beat.text in known else None
            known.add(beat.text)
        elif waiting and beat.kind != "way":
            yield waiting
            waiting = None
        if beat is not waiting:
            yield beat._replace(kind="deed") if beat.kind == "way" else beat


def _reckoning(view: View) -> Iterator[str]:
    yield "## The reckoning"
    lines = []
    for one in view.characters:
        carrying = [f"carrying {listing(one.carrying)}"] if one.carrying else []
        facts = ", ".join(filter(None, [one.calling, one.status, *one.conditions, *carrying]))
        lines.append(f"- **{plain(one.name)}**: {plain(facts)}.")
    if lines:
        yield "\n".join(lines)
    yield plain(f"The haul: {listing([count(view.coins, 'coin'), *view.treasure])}.")
