"""What is to blame for harm."""

from typing import Literal, NamedTuple

CauseKind = Literal[
    "monster", "party", "trap", "door", "hazard", "feature", "spell", "table", "timer", "action", "other"
]


class Cause(NamedTuple):
    kind: CauseKind
    name: str = ""
    """As it stands in the middle of a sentence: "the door", "goblin 2"."""


NO_CAUSE = Cause("other")
ILL_FORTUNE = Cause("table", "ill fortune")
