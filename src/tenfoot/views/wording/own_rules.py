"""The words for the actions, counters and decks that a ruleset adds."""

from typing import Any

from tenfoot.views.wording.templates import Wording
from tenfoot.words import capital, count


def _counted(f: Any) -> str:
    towards = f" of {f.limit}" if f.limit and 0 <= f.now <= f.limit else ""
    return f"{capital(f.counter)}: {f.now}{towards}."


WORDING: dict[str, Wording] = {
    "action_taken": lambda f: f"{f.who} tries to {f.action}{f' {f.at}' if f.at else ''}.",
    "counted": _counted,
    "card_drawn": lambda f: f"From the {f.deck}: {f.card}, with {f.left or 'none'} left.",
    "cards_added": lambda f: f"The {f.deck} {'gains' if f.number > 0 else 'loses'} {count(abs(f.number), f.card)}.",
    "deck_shuffled": "The {deck} is shuffled, and holds {cards}.",
    "table_reset": "The {table} table starts afresh.",
}
