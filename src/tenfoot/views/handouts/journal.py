"""The log retold as Markdown: a chapter for each place, a paragraph for each turn, and no routine dice."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from tenfoot.engine.history import Record, standing
from tenfoot.model.events.party import Joined
from tenfoot.model.events.places import Described, Entered, Searched
from tenfoot.views.entries import Entry, entries_of
from tenfoot.views.handouts import outcome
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
_STRETCH = re.compile(r",? stretch [0-9]+ of [0-9]+")


class _Beat(NamedTuple):
    kind: Literal["expedition", "way", "place", "scene", "deed", "search", "in vain", "aside"]
    turn: int
    text: str
    search: Searched | None = None


def journal(title: str, records: Iterable[Record], view: View, *, referee: bool) -> str:
    """`view` and `title` must be the same audience's."""
    mapped = count(len(view.explored), "place")
    blocks = [f"# {plain(title)}", f"*{count(view.turn, 'turn')} and {mapped} mapped, under {plain(view.rules)}.*"]
    told, told_turn = list(standing(records)), None
    for (kind, turn), group in groupby(_chaptered(_folded(_beats(told, referee))), key=lambda beat: beat[:2]):
        texts = [beat.text for beat in group]
        if kind in ("place", "expedition"):
            blocks += [f"## {text}" for text in texts]
        elif kind == "scene":
            blocks.append(f"> {' '.join(texts)}")
        elif kind == "aside":
            blocks.append(f"*Behind the screen: {' '.join(texts)}*")
        else:
            blocks.append(" ".join([f"**Turn {turn}.**"] * (turn != told_turn) + texts))
            told_turn = turn
    return "\n\n".join([*blocks, *_reckoning(view, outcome.deaths(told, referee=referee))]) + "\n"


def plain(text: str) -> str:
    """Text on one line that Markdown will show and not obey."""
    words = escape(" ".join(harmless(text).split()), quote=False)
    return _OPENS_A_LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))


def _beats(records: Iterable[Record], referee: bool) -> Iterator[_Beat]:
    expedition = 1
    for number, record in enumerate(records):
        founders = [event.character.name for event in record.events if isinstance(event, Joined) and not number]
        if founders:
            yield _Beat("deed", 0, plain(f"{listing(founders)} {'set' if founders[1:] else 'sets'} out."))
        # Everyone is told of these three, so the nth entry of each kind is the nth event.
        entered = (event for event in record.events if isinstance(event, Entered))
        described = (event for event in record.events if isinstance(event, Described))
        searched = (event for event in record.events if isinstance(event, Searched))
        missed = False
        for entry in entries_of(record, referee=referee):
            if entry.type == "entered":
                place = next(entered)
                if place.way:
                    yield _Beat("way", entry.turn, plain(entry.text))
                yield _Beat("place", entry.turn, plain(capital(outcome.place_title(place, referee=referee))))
            elif entry.type == "described":
                scene = next(described)
                sights = [scene.text, f"In sight: {listing(scene.items)}" if scene.items else ""]
                yield from (_Beat("scene", entry.turn, plain(sentence(words))) for words in sights if words.strip())
            elif entry.type == "searched":
                yield _Beat("search", entry.turn, plain(entry.text), next(searched))
            elif entry.type == "nothing_found":
                yield _Beat("in vain", entry.turn, plain(entry.text))
            elif entry.type == "returned":
                expedition += 1
                yield _Beat("expedition", entry.turn, f"Expedition {expedition}")
                yield _Beat("deed", entry.turn, plain(entry.text))
            elif _is_routine(entry, missed) or (founders and entry.type == "joined"):
                pass
            elif text := plain(" ".join(map(sentence, entry.text.splitlines()))):
                loud = entry.type in _TURNING_POINTS and not entry.secret
                yield _Beat("aside" if entry.secret else "deed", entry.turn, f"**{text}**" if loud else text)
            missed = entry.details.get("for") == "attack" and entry.details["passed"] is False


def _is_routine(entry: Entry, after_a_miss: bool) -> bool:
    if entry.type == "roll":
        return bool(entry.details["for"] != "roll")
    return entry.type in _TABLE_TALK or (after_a_miss and entry.type == "announced")


def _folded(beats: Iterable[_Beat]) -> Iterator[_Beat]:
    """Tell a run of searches that find nothing as one."""
    for searching, group in groupby(beats, key=lambda beat: beat.kind in ("search", "in vain")):
        if not searching:
            yield from group
            continue
        run = list(group)
        # Any searches after the last "nothing" led to something, and are told in full.
        end = max((at + 1 for at, beat in enumerate(run) if beat.kind == "in vain"), default=0)
        searches = [beat.search for beat in run[:end] if beat.search]
        if searches[1:]:
            run[:end] = [_Beat("deed", run[0].turn, plain(_in_vain(searches, run[end - 1].turn - run[0].turn + 1)))]
        yield from (beat._replace(kind="deed") for beat in run)


def _in_vain(searches: list[Searched], turns: int) -> str:
    names = list(dict.fromkeys(search.who.name for search in searches))
    aims = dict.fromkeys(_STRETCH.sub("", search.what) for search in searches)
    places_first = sorted(aims, key=lambda aim: aim.startswith("for "))
    deed = f"{listing(names)} {'search' if names[1:] else 'searches'} {listing(places_first)}"
    return f"{f'Over {turns} turns, ' if turns > 1 else ''}{deed}. Nothing is found."


def _chaptered(beats: Iterable[_Beat]) -> Iterator[_Beat]:
    """Leave out the heading of a known place that the party only passes through."""
    known: set[str] = set()
    waiting: _Beat | None = None
    for beat in beats:
        if beat.kind == "expedition":
            waiting = None
        elif beat.kind == "place":
            waiting = beat if beat.text in known else None
            known.add(beat.text)
        elif waiting and beat.kind != "way":
            yield waiting
            waiting = None
        if beat is not waiting:
            yield beat._replace(kind="deed") if beat.kind == "way" else beat


def _reckoning(view: View, died: dict[str, str]) -> Iterator[str]:
    yield "## The reckoning"
    if view.characters:
        yield "\n".join(f"- **{plain(one.name)}**: {plain(outcome.fate(one, died))}." for one in view.characters)
    yield plain(outcome.haul(view))
