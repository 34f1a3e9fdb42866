"""Reads what a trap is set on: a door, a thing, or else the room itself."""

import re
from collections.abc import Iterator, Sequence

from tenfoot.formats.adventures.contents.vocabulary import CONTAINERS, GRAMMAR, VALUABLES, kind_of
from tenfoot.model.dungeon import OPPOSITE, Side, TrapPlace

_DOORS = frozenset(("door", "gate", "portcullis", "hatch", "trapdoor"))
_WITH_LIDS = CONTAINERS | {"wardrobe", "case", "reliquary"}
_TO_TAKE = VALUABLES | {"book", "key", "skull", "statue", "sword"}
_NAME = r"((?:[a-z'’-]+ ){0,3}[a-z]+)"
_HANDLES = r"\b(?:(?:open|unlock|touch|lift|disturb|pick|pull)(?:s|ing)?|(?:tak|mov|remov|forc|rais)(?:es?|ing))"
_HANDLED = r"(?:opened|unlocked|touched|lifted|disturbed|picked|taken|moved|removed|forced|trapped|warded)"
_OBJECTS = (
    rf"{_HANDLES} (?:the|this|these|that|an?|either|any|its) {_NAME}",
    rf"\b(?:trap(?:ped)?|glyph|ward|runes?|needle) (?:\w+ )?(?:on|in|inside|guards|protects) (?:the|this|its) {_NAME}",
    rf"\btrapped {_NAME}",
)
"""Each is followed by the words that open with the name of what is trapped."""
_SUBJECT = (
    rf"\b(?:is|are) (?:\w+ ){{0,2}}(?:{_HANDLED}|(?:guarded|protected|fitted|rigged) (?:by|with))\b"
    r"|\b(?:with|has|have|hides?|conceals?) (?:[\w-]+ ){0,4}(?:trap|needle|glyph)\b"
)
_NAMED_EARLIER = (
    rf"{_HANDLES} (?:it|them|one)\b|\b(?:lock|lid|handle|latch|keyhole)\b|\b(?:when|if|on) open(?:ed|ing)\b"
)
_UNDERFOOT = r"\b(?:pits?|pitfall|trip ?wires?|pressure plates?|flagstones?|floor|step(?:s|ping)? on)\b"


def place_of(telling: Sequence[str], earlier: Sequence[str]) -> TrapPlace | None:
    """From the sentences that tell of a trap and those before them, in lower case. None is the room."""
    is_underfoot = re.search(_UNDERFOOT, telling[0])
    for at, words in enumerate(telling):
        before = [*earlier[-3:], *telling[:at]]
        for pattern in _OBJECTS[:1] if is_underfoot else _OBJECTS:
            for handled in re.finditer(pattern, words):
                name = re.split(rf"\b(?:{'|'.join(GRAMMAR)})\b(?!-)", handled[1])[0]
                if place := next(_places(name, _TO_TAKE), None):
                    return place
        if is_underfoot:
            return None
        if found := re.search(_SUBJECT, words) or re.search(_NAMED_EARLIER, words):
            own = [*_places(words[: found.start()], ())] or [*_places(words[: found.start()], _TO_TAKE)]
            own = own or [*_places(words[found.start() :], ())][:1]
            if named := own or [place for one in before for place in _places(one, ())]:
                return named[-1]
            if re.search(r"\blid\b", words):
                return TrapPlace(thing="chest")
    return None


def _places(words: str, other_things: frozenset[str] | tuple[()]) -> Iterator[TrapPlace]:
    """Each door or thing that is named, less one that only says where another is, as in "a box by the door"."""
    named = False
    for found in re.finditer("[a-z]+", words):
        kind, lead = kind_of(found[0]), words[max(found.start() - 40, 0) : found.start()]
        if named and re.search(r"\b(?:by|beside|near|behind|before|under|beneath|on|opposite) (?:\w+ ){1,3}$", lead):
            continue
        if kind in _DOORS:
            near = re.findall(r"([a-z]+?)(?:ern)?\b", lead)[-2:]
            near += re.findall(r"^ (?:to|in|on) the ([a-z]+?)(?:ern)?\b", words[found.end() :])
            side: Side = next((side for side in OPPOSITE if side in near and side not in ("up", "down")), "")
            yield TrapPlace(side=side, secret=not {"secret", "concealed", "hidden"}.isdisjoint(near))
        elif kind in _WITH_LIDS or kind in other_things:
            yield TrapPlace(thing=kind)
        else:
            continue
        named = True
