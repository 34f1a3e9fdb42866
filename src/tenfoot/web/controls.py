"""What a button or a form carries: the order that it sends, and the key that presses it."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tenfoot.model import orders as o
from tenfoot.model.orders import Order

HOTKEYS: dict[Order, str] = {
    o.Wait(): "t", o.Rest(o.Duration()): "r", o.Go(): "m", o.Search(): "s", o.Search("traps"): "s",
    o.Search("secrets"): "w", o.Listen(): "l", o.ForceDoor(): "f", o.Talk(): "p", o.Fight(): "f",
    o.Fight(to_the_end=True): "F", o.Flee(): "x", o.EndEncounter(): "e", o.Hide(): "h", o.Seek(): "k",
}  # fmt: skip


def as_sent(order: Order | Mapping[str, Any]) -> str:
    """An order, or the part of one that a form starts from, as JSON. It is also the key of the order's odds."""
    return msgspec.json.encode(msgspec.to_builtins(order), order="sorted").decode()
