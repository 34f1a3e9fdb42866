"""An action on offer."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

from tenfoot.engine.language.writing import line_for
from tenfoot.model import orders as o
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.procedures.core.checks import Check
from tenfoot.procedures.core.context import RollKind, total_of
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import count

OfferGroup = Literal[
    "time", "signs", "search", "move", "door", "exit", "wall", "thing", "feature", "trap", "encounter", "outside",
    "light", "conduct", "spell", "referee", "answer", "help",
]  # fmt: skip
_NO_ODDS: tuple[OfferGroup, ...] = ("wall", "light", "conduct", "spell", "referee", "outside", "answer", "help")
_PUBLIC = ("group", "label", "cost", "roll", "about", "likely", "shared", "line")
_DONE_BY_ONE = (o.Cast, o.Examine, o.OpenDoor, o.PayCost, o.Spring, o.Take, o.Talk, o.Use)


class Offer(Struct, frozen=True):
    group: OfferGroup
    order: Order
    label: str
    cost: str = ""
    roll: str = ""
    subject: str = ""
    """The name of the exit, wall, thing, feature, trap or light that it acts on."""
    likely: bool = True
    """Whether it is among the first things that a party would try."""
    shared: bool = False
    """Whether one character can do it while the others do something else."""
    unfound: bool = False
    """Whether its subject is a thing, feature or trap that only the referee knows to be there."""

    @property
    def about(self) -> str:
        """Its subject in words."""
        return thing_title(self.group, self.subject, found=not self.unfound)

    @property
    def line(self) -> str:
        """What someone would type for it."""
        return line_for([self.order])

    def as_dict(self) -> dict[str, Any]:
        """As the JSON interface gives it."""
        return {key: getattr(self, key) for key in _PUBLIC}

    @property
    def is_personal(self) -> bool:
        """Whether one character does it, so that it can be given to someone by name."""
        return self.shared or (isinstance(self.order, _DONE_BY_ONE) and not self.order.who)

    @property
    def is_move(self) -> bool:
        return isinstance(self.order, o.Go)

    @property
    def is_gamble(self) -> bool:
        """Whether its odds are worth working out for its button."""
        return self.likely and self.group not in _NO_ODDS


Offers = Iterator[Offer]
Rating = Callable[[Character], int]


def possible(now: Situation, check: Check) -> bool:
    return any(map(check.open_to, now.state.party.able()))


def roll_of(
    now: Situation, check: Check, roll_kind: RollKind = "check", change: int = 0, rating: Rating | None = None
) -> str:
    """What the best of the party rolls, and what is for or against them."""
    best = max(now.state.party.able() or [now.state.party.stand_in], key=rating or check.rating)
    change += total_of(now.rules.penalties(now.state, best, roll_kind))
    return f"{check.brief(best)} at {change:+}" if change and check.modifiable else check.brief(best)


def thing_title(kind: str, name: str, *, found: bool) -> str:
    return name if found else f"{name} ({'unfound' if kind == 'trap' else 'hidden'})"


def turns(number: int) -> str:
    return count(int(number), "turn") if number else "no turn"
