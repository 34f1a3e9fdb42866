"""The log as one audience reads it."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from tenfoot.engine.history import Record, standing
from tenfoot.model.events.table import Rolled
from tenfoot.views.wording import PUBLIC, REFEREE

Role = Literal["referee", "player"]


class Entry(Struct, frozen=True):
    """One event, in words."""

    type: str
    turn: int
    text: str
    secret: bool = False
    """Whether players are told nothing of it."""
    details: dict[str, Any] = {}
    """For a roll: for, rule, dice, total, by, faces, who, modifiers and passed."""

    def as_dict(self) -> dict[str, Any]:
        return {"type": self.type, "turn": self.turn, "text": self.text, "secret": self.secret, **self.details}


def entries(records: Iterable[Record], *, referee: bool) -> list[Entry]:
    told = []
    for record in standing(records):
        if record.overrides and referee:
            told.append(Entry("override", record.turn, f"Played again with {record.overrides}.", secret=True))
        for turn, event in record.timed():
            kind = type(event)
            public = PUBLIC[kind](event) if kind in PUBLIC else None
            text = REFEREE[kind](event) if referee and kind in REFEREE else public
            if text:
                details = _roll(event) if isinstance(event, Rolled) else {}
                told.append(Entry(str(kind.__struct_config__.tag), turn, text, not public, details))
    return told


def _roll(roll: Rolled) -> dict[str, Any]:
    return {
        "for": roll.purpose,
        "rule": roll.rule,
        "dice": roll.dice,
        "total": roll.total,
        "by": roll.by,
        "faces": list(roll.faces),
        "who": roll.roller or None,
        "modifiers": [{"cause": cause, "amount": amount} for cause, amount in roll.modifiers],
        "passed": roll.passed,
    }
