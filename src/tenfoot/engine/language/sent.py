"""Orders that come as orders, from a page or a simulated party. A name in one is only a name."""

from functools import lru_cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import astuple

from tenfoot.engine.language import controls, phrases
from tenfoot.engine.language.forms import FORMS, Newcomer, Words
from tenfoot.engine.language.lines import MAX_LINE, Line, line_from
from tenfoot.engine.language.writing import WRITERS, line_for
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.dungeon import WALLS
from tenfoot.model.fields import MAX_TIMER_DAYS
from tenfoot.model.orders import Order
from tenfoot.procedures.doors.exits import SIDES
from tenfoot.words import harmless

SENDABLE: tuple[type[Order], ...] = (*WRITERS, *FORMS)
_ANY_ORDER: Any = reduce(or_, SENDABLE)


def read_sent(data: Any) -> Line:
    """Check a list of orders, given as JSON's values. A form's numbers may come as text."""
    try:
        orders = msgspec.convert(_tidied(data), list[_ANY_ORDER], strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refused(f"That is not an order that can be carried out: {error}.", code="not_understood") from None
    if not orders:
        raise Refused("Nothing was chosen. Give someone a task.", code="not_understood")
    # The readers of words are written for no more than a line's worth, so that is checked before they run.
    _check_length(*(text for one in orders for text in astuple(one) if isinstance(text, str)))
    meant = [_meant(one) for one in orders]
    _check_length(text := "; ".join(map(_described, orders, meant)))
    return line_from(text, meant, {}, msgspec.json.encode(orders).decode())


@lru_cache(maxsize=4096)
def line_of(*orders: Order) -> Line:
    """For orders that our own code has made."""
    return line_from(line_for(orders), orders, {}, msgspec.json.encode(orders).decode())


def _tidied(value: Any) -> Any:
    """Text in an order is held to what a typed line could hold."""
    if isinstance(value, str):
        return harmless(" ".join(value.split()))
    if isinstance(value, dict) and value.get("do") == o.EditDungeon.__struct_config__.tag:
        return value  # Its text is a file's, with its lines and paragraphs.
    if isinstance(value, dict):
        return {key: _tidied(inner) for key, inner in value.items()}
    return [_tidied(inner) for inner in value] if isinstance(value, list) else value


def _check_length(*texts: str) -> None:
    if sum(map(len, texts)) > MAX_LINE:
        raise Refused(f"A line can have at most {MAX_LINE:,} characters.", code="out_of_range")


def _described(sent: Order, meant: Order) -> str:
    if not isinstance(sent, Words):
        return line_for([meant])
    words = f"{sent.verb} {sent.words}".strip()
    return f"{sent.who}: {words}" if sent.who else words


def _meant(order: Order) -> Order:
    if read := FORMS.get(type(order)):
        if not isinstance(order, Newcomer):
            return read(order)
        order = read(order)  # Its name is checked as that of any `Enlist` is.
    if isinstance(order, controls.Override) and order.rolls:
        return controls.Override(phrases.checked_rolls(order.rolls))
    if _is_blank(order):
        raise Refused("Something that it needs was left blank. Fill it in.", code="not_understood")
    if not _could_be_typed(order):
        raise Refused("That order has parts that do not go together.", code="not_understood")
    _check_amounts(order)
    return order


def _is_blank(order: Order) -> bool:
    match order:
        case o.Note(text="") | o.Ask(question="") | o.SetTimer(name="") | o.Cast(spell="") | o.Drop(target=""):
            return True
        case o.Attempt(figure="") | o.Marshal(names=()) | o.NameRoom(number="", name="") | controls.Override():
            return True
        case o.Act(action="") | o.Reset(target="") | o.SetPace(pace="") | o.SetCounter(target=""):
            return True
        case o.Spend(money="") | o.Fetch(money="", thing=""):
            return True
        case o.Visit():
            return not (order.name or order.kind == "generated")
        case o.ChangeRules():
            return not (order.source or (order.setting and order.value))
        case o.Enlist():
            return not all(key for key, _ in order.sheet)
    return False


def _could_be_typed(order: Order) -> bool:
    """Whether some line says it. The procedures are written for no others, and the history could not describe them."""
    match order:
        case o.Sleep():
            return order == o.Sleep(who=order.who)
        case o.Wait() if order.doing:
            return order == o.Wait(doing=order.doing, who=order.who)
        case o.Stride():
            return (
                not (order.feet and order.rooms)
                and not (order.onward or order.new_way)
                and order.target in ("", *SIDES)
            )
        case o.Go() if order.new_way:
            return order.to_room and not order.onward
        case o.Search() if order.stretch and order.wall not in WALLS:
            return False
        case o.Search() if order.sweep:
            return not (order.wall or order.target)
        case o.Search() if order.wall:
            return order.aim == "secrets" and not order.target
        case o.Kindle() if order.refill:
            return order.target == "lantern"
        case o.SetTimer() | o.Cast():
            return not order.rolled  # No page rolls a length.
        case o.SetTimerLeft():
            return not (order.turns and order.minutes)
        case o.Drop():
            return not order.gear
        case o.Enlist():
            return not (order.calling or (order.rolled and order.hireling))
        case o.UseTable():
            return order.table is None
        case o.Act():
            return not (order.target and order.again)
        case controls.Reply() if order.way:
            return order.value is None and not order.is_total
        case controls.Reply() if not order.is_total:
            return order.value in (0, 1)
    return True


def _check_amounts(order: Order) -> None:
    match order:
        case o.Return() | o.Rest() if order.span == o.Duration():
            pass
        case o.Return() | o.Stay():
            phrases.checked(order.span, phrases.MAX_DAYS_AWAY)
        case o.SetTimer():
            phrases.checked(order.span, MAX_TIMER_DAYS)
        case o.Wait() | o.Cast() if order.span:
            phrases.checked(order.span)
        case o.Travel() | o.Visit() if order.hours:
            phrases.checked(o.Duration(minutes=60 * order.hours))
        case o.Stride() if not (order.feet or order.rooms):
            raise Refused("Give a distance of 1 or more.", code="out_of_range")
