"""Suggests the ways out that an entry's words describe, and the secret doors that they only mention."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from tenfoot.formats.adventures.contents.room_names import RoomNames
from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.key import RoomEntry
from tenfoot.model.dungeon import OPPOSITE, Passage, Side, Suggestion

_Kind = Literal["opening", "archway", "door", "portcullis", "stairs", "steps"]
_KINDS: dict[_Kind, str] = {
    "portcullis": "portcullis|grate|grille",
    "door": "(?:trap ?)?doors?|gates?|hatch|panel",
    "stairs": "stair(?:s|case|way|well)?|ladder",
    "steps": "steps",
    "archway": "arch(?:way)?",
    "opening": "passage(?:way)?s?|tunnels?|corridors?|hall(?:way)?|doorway|opening|shaft|chute|hole|well|ramp|slope"
    "|path|forks?|crawl(?:way|space)|crack|fissure|gap|bridge|exits?|entrance|slide",
}
_WAY = rf"(?i)\b(?:{'|'.join(_KINDS.values())})\b"
_SECRET = (
    r"(?i)\b(?:secret|concealed|hidden) (?:(?!in|by|under|behind)[\w-]+ )?(?:(?:trap ?)?door|passage|tunnel"
    r"|panel|stair|hatch"
    r"|exit|entrance)|\b(?:door|trapdoor|passage|tunnel) is (?:\w+ )?(?:secret|concealed|hidden)|\(secret\b"
)
_NO_SECRET = (
    r"(?i)\b(?:no|not|for|any) (?:an? )?(?:secret|concealed|hidden)"
    r"|(?:door|passage|tunnel|panel)s? (?:in|at|of) (?:room |area |#)#?\w?[0-9]"
)
_TO = r"(?i)(?:\b(?:to|into|onto|towards?|reach(?:es)?|joins?|(?:connects?|connecting) with)\b|→|->|=>):? ?"
_LEADS = r"(?i)\b(?:lead|open|go|run|descend|ascend|climb|drop|connect|continu|slop|wind|head|exit|ris|spiral|giv)\w*"
_MOVES_SOMEONE = (
    r"(?i)\b(?:flee|fled|retreat|escape|key|see|refer|return|carr|drag|take|sent|send|teleport|similar|identical|next"
    r"|alert|warn|half way|halfway|close|(?:he|she|they|will) (?:run|go))\w*[^,;]*$|\bfrom (?:room |area |#)\w+ to $"
)
_SIDE = (
    r"\b(?:(?i:(?:north|south)[ -]?(?:east|west)|north|south|east|west)(?=(?i:ern|wards?)?\b)|(?:[NS][EW]"
    r"|[NSEW])\b(?!['’]))"
)
_UP_OR_DOWN = r"(?i)\b(?:(up(?:wards?)?|ascend\w*|ris(?:es?|ing))|down(?:wards?)?|descend\w*|drops?)\b"
_LISTS_EXITS = r"(?i)(?:exits?|connections?|connects to|leads to|doors?|ways out)\b ?(?:[:.]|$)"
_SIDES: dict[str, Side] = {side: side for side in OPPOSITE} | {
    "n": "north", "e": "east", "s": "south", "w": "west",
    "ne": "northeast", "se": "southeast", "sw": "southwest", "nw": "northwest",
}  # fmt: skip
_MAY_TELL = r"[0-9]|[sS]ecret|SECRET|oncealed|idden|(?:to|[:>→]) (?:the |room |area )?[A-Z]"
_MOST_EXITS = 30


def exits_in(sentences: Iterable[KeySentence], room: RoomEntry, names: RoomNames) -> list[Suggestion]:
    found: list[Suggestion] = []
    for sentence in sentences:
        if len(found) < _MOST_EXITS:
            found += (Suggestion(sentence.text[:2000], passage=way) for way in _ways(sentence, room, names))
    return found


def one_for_each_way(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """A way that is told of twice, or from both ends, is suggested once, with all that is said of it."""
    kept: dict[tuple[str, ...], tuple[str, Passage]] = {}
    loose: list[tuple[str, Passage]] = []
    for words, way in ((one.words, one.passage) for one in suggestions if one.passage):
        ends = tuple(sorted((way.start, way.end)))
        if not way.end:
            loose.append((words, way))
        elif ends in kept:
            kept[ends] = kept[ends][0], _together(kept[ends][1], way)
        else:
            kept[ends] = words, way
    secrets: dict[str, set[Side]] = {}
    for _, way in kept.values():
        if way.secret:
            for end in (way.start, way.end):
                secrets.setdefault(end, set()).add(way.side_from(end))
    for words, way in loose:
        sides = secrets.setdefault(way.start, set())
        if not (sides and (not way.side or sides & {"", way.side})):
            kept[way.start, "", way.side] = words, way
            sides.add(way.side)
    return [Suggestion(words, passage=way) for words, way in kept.values()]


def passage_of(words: str, start: str, end: str) -> Passage:
    """The way that these words describe."""
    secret = bool(re.search(_SECRET, words) or re.fullmatch(r"(?i)\W*secret\W*", words))
    locked, stuck = (bool(re.search(rf"(?i)(?<!not )\b{state}\b", words)) for state in ("locked", "(?:stuck|jammed)"))
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(rf"(?i)\b(?:{pattern})\b", words))
    kind: _Kind = next(kinds, "opening")
    if (secret and kind == "opening") or ((locked or stuck) and kind != "portcullis"):
        kind = "door"
    return Passage(
        start=start, end=end, side=_side(words), kind=kind, secret=secret, locked=locked, stuck=stuck or None
    )


def _ways(sentence: KeySentence, room: RoomEntry, names: RoomNames) -> Iterator[Passage]:
    text = sentence.words
    is_list = bool(re.match(_LISTS_EXITS, sentence.paragraph.text[:20]) or re.match(_LISTS_EXITS, sentence.under))
    is_list = is_list or bool(re.match(_LISTS_EXITS, text))
    if not (is_list or re.search(_MAY_TELL, text)):
        return
    ends = list(_destinations(text, room, names, is_list=is_list))
    since, is_exit = 0, False
    for nth, (at, end) in enumerate(ends):
        limit = ends[nth + 1][0] if nth + 1 < len(ends) else len(text)
        aside = re.compile(r"[^,;()]{0,30}\([^()]{0,60}\)|[^,;()]{0,40}$").match(text, at, limit)
        stop = aside.end() if aside and (aside[0].endswith(")") or limit == len(text)) else at
        lead, since = text[since:at], stop
        has_way = re.search(_WAY, lead) or (re.search(_SIDE, lead) and (len(lead) < 25 or re.search(_LEADS, lead)))
        goes_on = is_exit and bool(re.search(r"(?:,| and) (?:\w+ )?to $", lead))
        is_exit = is_list or goes_on or bool(has_way and not re.search(_MOVES_SOMEONE, lead))
        if is_exit and end != room.id:
            yield passage_of(lead + text[at:stop], room.id, end)
    if is_list and not ends and len(sentence.paragraph.text) <= len(text) + 10:
        yield from (passage_of(text, room.id, end) for end in sentence.paragraph.links if end != room.id)
    elif (secret := re.search(_SECRET, text[since:])) and not re.search(_NO_SECRET, text):
        clause = re.split("[,;]", text[since : since + secret.start()])[-1] + text[since + secret.start() :]
        if not (ends and since + secret.start() < ends[-1][0]):
            yield passage_of(re.split("[,;]| and ", clause[:200])[0] + f" {secret[0]}", room.id, "")


def _destinations(text: str, room: RoomEntry, names: RoomNames, *, is_list: bool) -> Iterator[tuple[int, str]]:
    """Where each room is named as the end of a way, with its id."""
    label = rf"|(?:{_SIDE}|\b(?:up|down))(?: ?[:=–—-])? " + (r"|[:,;] |\band |^" if is_list else r"(?<=[:=] )")
    for to in re.finditer(_TO + label, text):
        words = text[to.end() : to.end() + 90]
        described = re.match(
            r"(?i)(?:the|an?) (?:(?!from|and)[\w'’-]+,? ){1,4}?(?:\((?:see )?|(?:at|in) )?(?=(?:room|area) |#"
            r"|\w?[0-9]+\))",
            words,
        )
        if end := names.opening(words, room) or (described and names.opening(words[described.end() :], room)):
            yield to.end(), end


def _side(words: str) -> Side:
    if found := re.search(_SIDE, words):
        return _SIDES[re.sub("[ -]", "", found[0].lower())]
    found = re.search(_UP_OR_DOWN, words)
    return "" if not found else "up" if found[1] else "down"


def _together(way: Passage, again: Passage) -> Passage:
    side = way.side or again.side_from(way.start)
    shuts = again.shuts and not way.shuts and (again.secret or again.locked or again.stuck)
    kind = again.kind if way.kind == "opening" or shuts else way.kind
    secret, locked = way.secret or again.secret, way.locked or again.locked
    return replace(way, side=side, kind=kind, secret=secret, locked=locked, stuck=way.stuck or again.stuck)
