"""The errors that a user can cause. Each message says what to do next."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal


class TenfootError(Exception):
    """Something that the user can mend. Front ends show the message and no traceback."""


RefusalCode = Literal[
    "not_understood", "unknown_name", "ambiguous", "name_taken", "out_of_range", "bad_dice", "bad_roll", "bad_rules",
    "referee_only", "not_yours", "secret", "question_waiting", "not_asked", "stale", "history", "unavailable",
    "in_encounter", "no_encounter", "outside", "inside", "party_dead", "cannot_act", "busy", "not_in_rules",
    "on_paper", "needs_map", "on_the_map", "needs_time", "no_route", "nothing_there", "already_so", "lacks_gear",
    "too_laden", "dark", "too_loud", "door_held", "needs_tool", "no_door", "past_talking", "taken_back", "lacks_money",
    "gave_up", "other",
]  # fmt: skip


class Refused(TenfootError):
    """A line that was not taken. It changed nothing.

    `code` says what kind of refusal it is, and `facts` has whatever a program would otherwise read from the message.
    `reason` is the message without `typing`, which is advice on what to type. A page offers `remedies` in its place:
    they are orders that would clear the way.
    """

    def __init__(
        self,
        message: str,
        aside: str = "",
        *,
        code: RefusalCode = "other",
        facts: Mapping[str, Any] | None = None,
        typing: str = "",
        remedies: Iterable[Any] = (),
    ) -> None:
        super().__init__(f"{message} {typing}".strip())
        self.reason = message
        # Kept apart from the message because it may tell a secret: only the referee is shown it.
        self.aside = aside
        self.code = code
        self.facts = dict(facts or {})
        self.typing = typing
        self.remedies = tuple(remedies)


class BadRoll(Refused):
    """A total given by hand that the dice cannot make."""


class TakenBack(Refused):
    """A point in the log whose entry, or one before it, has been undone or overridden."""


class BadFile(TenfootError):
    """A file that cannot be read or written. The message names the file, the place and the mend."""


class ArmourEitherWay(BadFile):
    """A spreadsheet whose only fault is that its armour classes could count up or down. `figure` is the lowest."""

    def __init__(self, message: str, figure: int = 0) -> None:
        super().__init__(message)
        self.figure = figure
