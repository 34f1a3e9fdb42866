"""The log retold as Markdown: a chapter for each place, a paragraph for each turn, and no routine dice."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from tenfoot.engine.history import Record, standing
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import Entry, entries_of, log_of
from tenfoot.views.handouts import outcome
from tenfoot.views.view import View
from tenfoot.views.wording.places import scene_words, search_words
from tenfoot.views.wording.templates import Known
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
    kind: Literal["expedition", "way", "place", "scene", "deed", "search", "in vain", "aside"]
    turn: int
    text: str
    search: Known | None = None


def journal(title: str, records: Iterable[Record], view: View, viewer: Viewer) -> str:
    """`view` and `title` must be the same audience's."""
    mapped = count(len(view.explored), "place")
    blocks = [f"# {plain(title)}", f"*{count(view.turn, 'turn')} and {mapped} mapped, under {plain(view.rules)}.*"]
    told, told_turn = list(standing(records)), None
    for (kind, turn), group in groupby(_chaptered(_folded(_beats(told, viewer))), key=lambda beat: beat[:2]):
        texts = [beat.text for beat in group]
        if kind in ("place", "expedition"):
            blocks += [f"## {text}" for text in texts]
        elif kind == "scene":
            blocks.append(f"> {' '.join(texts)}")
        elif kind == "aside":
            blocks.append(f"*Behind the screen: {' '.join(texts)}*")
        else:
            blocks.append(" ".join(texts if turn == told_turn else [f"**Turn {turn}.**", *texts]))
            told_turn = turn
    return "\n\n".join([*blocks, *_outcome(view, outcome.deaths(log_of(told, viewer)))]) + "\n"


def plain(text: str) -> str:
    """Text on one line that Markdown will show and not obey."""
    words = escape(" ".join(harmless(text).split()), quote=False)
    return _OPENS_A_LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))


def _beats(records: Iterable[Record], viewer: Viewer) -> Iterator[_Beat]:
    expedition = 1
    for number, record in enumerate(records):
        entries = entries_of(record, viewer)
        founders = [entry.details["who"] for entry in entries if entry.type == "joined" and not number]
        if founders:
            yield _Beat("deed", 0, plain(f"{listing(founders)} {'set' if founders[1:] else 'sets'} out."))
        missed = False
        for entry in entries:
            facts = Known(entry.details)
            if entry.type == "entered":
                if facts.exit:
                    yield _Beat("way", entry.turn, plain(entry.text))
                yield _Beat("place", entry.turn, plain(capital(facts.title)))
            elif entry.type == "described":
                yield from (_Beat("scene", entry.turn, plain(words)) for words in scene_words(facts))
            elif entry.type == "searched":
                yield _Beat("search", entry.turn, plain(entry.text), facts)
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
            missed = getattr(facts, "for") == "attack" and facts.passed is False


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


def _in_vain(searches: list[Known], turns: int) -> str:
    names = list(dict.fromkeys(search.who for search in searches))
    by_place = sorted(searches, key=lambda search: not _names_a_place(search))
    places_first = dict.fromkeys(search_words(search, by_stretch=False) for search in by_place)
    deed = f"{listing(names)} {'search' if names[1:] else 'searches'} {listing(places_first)}"
    return f"{f'Over {turns} turns, ' if turns > 1 else ''}{deed}. Nothing is found."


def _names_a_place(search: Known) -> bool:
    area = Known(search.area or {})
    return bool(area.nth) if area.kind == "floor" else bool(area.kind)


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


def _outcome(view: View, died: dict[str, str]) -> Iterator[str]:
    yield "## The reckoning"
    if view.characters:
        yield "\n".join(f"- **{plain(one.name)}**: {plain(outcome.fate(one, died))}." for one in view.characters)
    yield plain(outcome.haul(view))
