"""Why a long action stopped, and how much of it was left."""

from typing import Literal

from msgspec import Struct

StopCause = Literal[
    "encounter", "signs", "happening", "trap", "find", "tell", "door", "dark", "question", "death", "fall",
    "long fight", "long task", "effect",
]  # fmt: skip


class Interruption(Struct, frozen=True, omit_defaults=True):
    cause: StopCause
    who: str = ""
    """The name of whoever died or fell."""


class Remainder(Struct, frozen=True, omit_defaults=True):
    of: Literal[
        "turns", "hours", "feet", "rooms", "passage", "route", "door", "wall", "floor", "fight", "task"
    ]  # fmt: skip
    amount: int = 0
