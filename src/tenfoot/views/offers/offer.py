"""An action on offer, and the situation from which it is drawn."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from tenfoot.model.atlas import Atlas
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.checks import Always, Check, Judged
from tenfoot.procedures.core.context import RollKind, total_of
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.views.view import View
from tenfoot.words import count

OfferGroup = Literal[
    "time", "signs", "search", "move", "door", "exit", "wall", "thing", "trap", "encounter", "outside", "light",
    "conduct", "spell", "referee", "answer", "help",
]  # fmt: skip
_NO_ODDS: tuple[OfferGroup, ...] = ("wall", "light", "conduct", "spell", "referee", "outside", "answer", "help")
_DONE_BY_ONE = ("cast", "examine", "open", "pay", "spring", "take", "talk")


class Offer(Struct, frozen=True):
    group: OfferGroup
    line: str
    label: str
    cost: str = ""
    roll: str = ""
    about: str = ""
    """The exit, wall, thing, trap or light that it acts on."""
    likely: bool = True
    """Whether it is among the first things that a party would try."""
    shared: bool = False
    """Whether one character can do it while the others do something else."""

    @property
    def is_personal(self) -> bool:
        """Whether one character does it, so that a name can be put before it."""
        return self.shared or self.line.partition(" ")[0] in _DONE_BY_ONE

    @property
    def is_gamble(self) -> bool:
        """Whether its odds are worth working out for its button."""
        return self.likely and self.group not in _NO_ODDS


Offers = Iterator[Offer]
Rating = Callable[[Character], int]


class Situation(NamedTuple):
    state: State
    atlas: Atlas
    rules: Ruleset
    view: View
    referee: bool

    def possible(self, check: Check) -> bool:
        return any(map(check.open_to, self.state.party.able()))

    def roll(self, check: Check, roll_kind: RollKind = "check", change: int = 0, rating: Rating | None = None) -> str:
        """What the best of the party rolls, and what is for or against them."""
        best = max(self.state.party.able() or [self.state.party.stand_in], key=rating or check.rating)
        change += total_of(self.rules.penalties(self.state, best, roll_kind))
        return check.brief(best) + f" at {change:+}" * (bool(change) and not isinstance(check, Always | Judged))


def turns(number: int) -> str:
    return count(int(number), "turn") if number else "no turn"
