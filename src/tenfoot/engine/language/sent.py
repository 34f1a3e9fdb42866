"""Orders that come as orders, from a page or a simulated party. A name in one is only a name."""

from functools import lru_cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import replace

from tenfoot.engine.language import controls, phrases
from tenfoot.engine.language.lines import MAX_LINE, Line, line_from, read_words, verb_named
from tenfoot.engine.language.writing import WRITERS, line_for
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.orders import Order
from tenfoot.words import harmless


class Words(Order, frozen=True):
    """What was typed into the field of one verb, such as "300 coins" beside Take."""

    verb: str
    words: str


_ANY_ORDER: Any = reduce(or_, (*WRITERS, Words))


def read_sent(data: Any) -> Line:
    """Check a list of orders, given as JSON's values. A form's numbers may come as text."""
    try:
        orders = msgspec.convert(_tidied(data), list[_ANY_ORDER], strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refused(f"That is not an order that can be carried out: {error}.", code="not_understood") from None
    texts = [f"{one.verb} {one.words}".strip() if isinstance(one, Words) else line_for([one]) for one in orders]
    if len(text := "; ".join(texts)) > MAX_LINE:
        raise Refused(f"A line can have at most {MAX_LINE:,} characters.", code="out_of_range")
    return line_from(text, [_checked(one) for one in orders], {}, msgspec.json.encode(orders).decode())


@lru_cache(maxsize=4096)
def line_of(*orders: Order) -> Line:
    """For orders that our own code has made."""
    return line_from(line_for(orders), orders, {}, msgspec.json.encode(orders).decode())


def _tidied(value: Any) -> Any:
    """Text in an order is held to what a typed line could hold."""
    if isinstance(value, str):
        return harmless(" ".join(value.split()))
    if isinstance(value, dict):
        return {key: _tidied(inner) for key, inner in value.items()}
    return [_tidied(inner) for inner in value] if isinstance(value, list) else value


def _checked(order: Order) -> Order:
    match order:
        case Words():
            return replace(read_words(verb_named(order.verb), order.words), who=order.who)
        case controls.Override():
            return controls.Override(phrases.checked_rolls(order.rolls))
        case o.UseTable():
            return replace(order, table=None)
        case o.Return() if order.span != o.Duration():
            phrases.checked(order.span, phrases.MAX_DAYS_AWAY)
        case o.Rest() if order.span == o.Duration():
            pass
        case o.Wait() | o.SetTimer() | o.Cast() if order.span:
            phrases.checked(order.span)
        case o.Stride() if not (order.feet or order.rooms):
            raise Refused("Give a distance of 1 or more.", code="out_of_range")
    return order
