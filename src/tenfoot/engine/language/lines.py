"""Turns a typed line into orders."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.engine.language import phrases
from tenfoot.engine.language.controls import Control, Reply
from tenfoot.engine.language.verbs import VERBS, Verb
from tenfoot.errors import Refused
from tenfoot.model.orders import Order
from tenfoot.procedures.doors.exits import SIDES
from tenfoot.words import did_you_mean, harmless, listing, singular

MAX_LINE = 2000

_FREE_TEXT = ("note", "amend", "tell", "whisper", "ask", "rules", "table", "prices", "describe")
_SHORT_FORMS = {"resu": "resupply", "hi": "hide", "ch": "check"}
"""Those that a later verb would have made ambiguous."""
_ROLL = re.compile(r"\s--roll[ =](\S+)", re.IGNORECASE)
_ACTORS = re.compile(r"([^:=]+):(?![0-9\\/])\s*(.*)")


class Line(Struct, frozen=True):
    text: str
    orders: tuple[Order, ...]
    rolls: dict[str, int]
    plain: bool = False
    """Whether the procedures can take it as it stands, with no file to read and no part for the journal."""

    sent: str = ""
    """The orders as JSON, if they came as orders. The text then only describes them, and is never read."""


@lru_cache(maxsize=512)
def read_line(typed: str) -> Line:
    if len(typed) > MAX_LINE:
        raise Refused(f"A line can have at most {MAX_LINE:,} characters.", code="out_of_range")
    text = harmless(" ".join(typed.split()))
    if not text:
        raise Refused(
            'Say what the party does, such as "wait" or "search traps". "help" lists it all.', code="not_understood"
        )
    if text.partition(" ")[0].lower() in _FREE_TEXT or text.lower().startswith("add bestiary "):
        return Line(text, (_order(text),), {})
    try:
        fixed = phrases.rolls(" ".join(given)) if (given := _ROLL.findall(text)) else {}
    except phrases.Misread:
        raise Refused("Give a roll as --roll FOR=TOTAL, such as --roll encounter=1.", code="not_understood") from None
    orders = [order for part in _ROLL.sub("", text).split(";") if part.strip() for order in _orders(part.strip())]
    return line_from(text, orders, fixed)


def line_from(text: str, orders: Sequence[Order], rolls: dict[str, int], sent: str = "") -> Line:
    if not orders or (len(orders) > 1 and any(order.alone for order in orders)):
        raise Refused(
            "That cannot share a line: moving, resting, undo and the like are for the whole party.",
            code="not_understood",
        )
    orders = tuple(sorted(orders, key=lambda order: order.last))
    return Line(text, orders, rolls, not (isinstance(orders[0], Control) or orders[0].reads_files), sent)


def verb_named(typed: str) -> Verb:
    word = _SHORT_FORMS.get(typed.lower(), typed.lower())
    if word in VERBS:
        return VERBS[word]
    fits = [name for name in VERBS if name.startswith(word)]
    if len({VERBS[name].name for name in fits}) == 1:
        return VERBS[fits[0]]
    if fits:
        raise Refused(f'"{typed}" could be {listing(fits, "or")}. Say which.', code="ambiguous")
    hint = did_you_mean(word, VERBS) or ' Say "help" for the list.'
    raise Refused(f'There is no command "{typed}".{hint}', code="unknown_name")


def _orders(part: str) -> list[Order]:
    named = _ACTORS.fullmatch(part)
    if not named or _is_a_verbs_own_colon(named[1], named[2]):
        return [_order(part)]
    if not named[2]:
        raise Refused(f'Say what {named[1]} does, as in "{named[1]}: search traps".', code="not_understood")
    order = _order(named[2])
    return [replace(order, who=name.strip()) for name in re.split(r",| and ", named[1]) if name.strip()]


def _is_a_verbs_own_colon(before: str, after: str) -> bool:
    """As in "spend reading: the mural", but not in "Light Fingers: listen"."""
    first, *others = before.lower().split() or [""]
    return bool(others) and first in VERBS and not (before.istitle() and after.partition(" ")[0].lower() in VERBS)


def _order(part: str) -> Order:
    if re.fullmatch(r"-?[0-9]{1,9}", part):
        return Reply(int(part), is_total=True)
    first, _, words = part.partition(" ")
    if not any(name.startswith(first.lower()) for name in VERBS) and singular(words.partition(" ")[0]) in VERBS:
        raise Refused(
            f'There is no command "{first}". To say who acts, use a colon, as in "{first}: search traps".',
            code="not_understood",
        )
    return read_words(*((VERBS["go"], part) if first.lower() in (*SIDES, "back") else (verb_named(first), words)))


def read_words(verb: Verb, words: str) -> Order:
    try:
        return verb.read(words)
    except phrases.Misread:
        usage = f"{verb.name} {verb.usage}".strip()
        typing = f'Use it like this: {usage}. For example, "{verb.example}".'
        raise Refused("That could not be read.", code="not_understood", typing=typing) from None


def is_one_line(arguments: tuple[str, ...]) -> bool:
    """Whether these are the words of one line (go, north) rather than several lines (wait, wait)."""
    first, *others = (argument.lower() for argument in arguments)
    if not others or " " in first:
        return False
    takes_words = first in VERBS and bool(VERBS[first].usage)
    if first in (*_FREE_TEXT, "end", "cancel", "help", "cast", "timer", "set", "add") or first.endswith(":"):
        return True
    return takes_words and others[0].partition(" ")[0] not in VERBS and ":" not in others[0]
