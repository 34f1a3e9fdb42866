"""The log retold as Markdown: a part for each session, a chapter for each place, a paragraph for each turn."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain, groupby
from itertools import count as count_from
from typing import Literal, NamedTuple

from tenfoot.engine.game import Game
from tenfoot.engine.history import standing
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import Entry, entries_of, kind_of
from tenfoot.views.handouts import outcome
from tenfoot.views.recap.happenings import happenings
from tenfoot.views.recap.spans import SessionSpan
from tenfoot.views.view import View
from tenfoot.views.view_building import view_of
from tenfoot.views.wording.places import scene_words, search_words
from tenfoot.views.wording.sites import site_title
from tenfoot.views.wording.templates import Known
from tenfoot.words import capital, count, harmless, listing, sentence

_TABLE_TALK = {
    "turn", "hint", "question", "answer", "stopped", "override", "dice_mode", "session_timed", "solo", "noise",
    "light_low", "round", "session_began", "session_ending", "session_over", "paused", "resumed",
    "restocking_proposed", "supplies_offered",
}  # fmt: skip
_TURNING_POINTS = {"encounter", "found", "trap_fired", "died", "crawl_ended"}
# Marks of emphasis, links, tables and the like, and the start of a bare link.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|~$^@]|=(?==)|%(?=%)|:(?=//)|(?<=www)\.")
_OPENS_A_LIST = re.compile(r"^(\d*)([-+.)])")


class _Beat(NamedTuple):
    kind: Literal["site", "expedition", "way", "place", "scene", "deed", "search", "in vain", "aside"]
    turn: int
    text: str
    search: Known | None = None


def journal_for(game: Game, viewer: Viewer, spans: list[SessionSpan], one: SessionSpan | None = None) -> str:
    """That of one session, or of them all. A crawl that is still in its first session is not parted."""
    view = view_of(game.situation_after((one or spans[-1]).last, viewer), game.journal.now)
    only_dungeon = "" if game.state.sites else game.atlas.dungeon.title
    title = (only_dungeon or "The referee's journal") if viewer.referee else "The party's journal"
    mapped = count(len(view.explored) + sum(site.explored for site in view.sites if not site.present), "place")
    blocks = [f"# {plain(title)}", f"*{count(view.turn, 'turn')} and {mapped} mapped, under {plain(view.rules)}.*"]
    parted, expeditions, log = bool(one or spans[0].over), count_from(2), list[Entry]()
    aside = "Behind the screen" if viewer.referee else "In private"
    # The sessions before say which expedition this is, and how anyone died.
    for span in spans[: one.number] if one else spans:
        lines = [entries_of(record, viewer) for record in standing(game.journal.records(span.first, span.last))]
        entries, beats = list(chain(*lines)), list(_beats(lines, expeditions, from_the_start=not span.first))
        log += entries
        if not parted:
            blocks += _story(beats, "##", aside)
        elif one in (None, span):
            summary = "\n".join(f"- **{line.label}:** {plain(line.text)}" for line in happenings(entries))
            blocks += [f"## {span.title}", summary, *_story(beats, "###", aside)]
    return "\n\n".join(filter(None, [*blocks, *_outcome(view, outcome.deaths(log))])) + "\n"


def _story(beats: Iterable[_Beat], heading: str, aside: str) -> Iterator[str]:
    told_turn = None
    for (kind, turn), group in groupby(_chaptered(_folded(beats)), key=lambda beat: beat[:2]):
        texts = [beat.text for beat in group]
        if kind in ("site", "place", "expedition"):
            yield from (f"{heading} {text}" for text in texts)
        elif kind == "scene":
            yield f"> {' '.join(texts)}"
        elif kind == "aside":
            yield f"*{aside}: {' '.join(texts)}*"
        else:
            yield " ".join(texts if turn == told_turn else [f"**Turn {turn}.**", *texts])
            told_turn = turn


def plain(text: str) -> str:
    """Text on one line that Markdown will show and not obey."""
    words = escape(" ".join(harmless(text).split()), quote=False)
    return _OPENS_A_LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))


def _beats(lines: Iterable[list[Entry]], expeditions: Iterator[int], *, from_the_start: bool) -> Iterator[_Beat]:
    for number, entries in enumerate(lines):
        sets_out = from_the_start and not number
        founders = [entry.details["who"] for entry in entries if entry.type == "joined" and sets_out]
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
            elif entry.type == "site_reached":
                yield _Beat("site", entry.turn, plain(f"Outside {site_title(facts)}"))
            elif entry.type == "returned":
                yield _Beat("expedition", entry.turn, f"Expedition {next(expeditions)}")
                yield _Beat("deed", entry.turn, plain(entry.text))
            elif _is_routine(entry, missed) or (founders and entry.type == "joined"):
                pass
            elif text := plain(" ".join(map(sentence, entry.words.splitlines()))):
                loud = entry.type in _TURNING_POINTS and not entry.secret
                yield _Beat("aside" if entry.secret else "deed", entry.turn, f"**{text}**" if loud else text)
            missed = getattr(facts, "for") == "attack" and facts.passed is False


def _is_routine(entry: Entry, after_a_miss: bool) -> bool:
    if entry.type == "roll":
        return bool(entry.details["for"] != "roll")
    if entry.type == "light":
        return entry.details["how"] in ("paused", "resumed")
    return entry.type in _TABLE_TALK or kind_of(entry) in _TABLE_TALK or (after_a_miss and entry.type == "announced")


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
        if beat.kind == "site":
            known, waiting = set(), None
        elif beat.kind == "expedition":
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
