"""An action on offer."""

from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from msgspec import Struct

from tenfoot.engine.language.writing import line_for
from tenfoot.model import orders as o
from tenfoot.model.orders import Order
from tenfoot.procedures.core.checks import BaseCheck
from tenfoot.procedures.core.situation import Situation

OfferGroup = Literal[
    "time", "signs", "search", "move", "door", "exit", "wall", "thing", "feature", "trap", "encounter", "outside",
    "light", "conduct", "spell", "referee", "answer", "help", "turning", "town", "action", "monster", "sleeper",
    "all things",
]  # fmt: skip
_NO_ODDS: tuple[OfferGroup, ...] = (
    "wall", "light", "conduct", "spell", "referee", "outside", "town", "answer", "help", "monster", "sleeper",
)  # fmt: skip
_DONE_BY_ONE = (o.Cast, o.Examine, o.OpenDoor, o.PayCost, o.Spring, o.Take, o.Talk, o.TurnUndead, o.Use, o.Withdraw)
_MAY_KILL = (o.Act, o.BreakLock, o.Disarm, o.Fight, o.Flee, o.ForceDoor, o.Go, o.OpenDoor, o.PayCost, o.Spring)


class OfferedLine(TypedDict):
    """Something that can be done now."""

    group: OfferGroup
    label: str
    """The words on its button."""
    cost: str
    """Its time, or whatever else it uses up, in words."""
    roll: str
    """Its roll, or what it does, in words."""
    about: str
    """The exit, wall, thing, feature, trap or light that it acts on."""
    likely: bool
    """Whether it is among the first things that a party would try."""
    shared: bool
    """Whether one character can do it while the others do something else."""
    line: str
    """What to send to `api/do`."""
    actor: str
    """Who will do it, if one character does."""


class Offer(Struct, frozen=True):
    group: OfferGroup
    order: Order
    label: str
    cost: str = ""
    """Its time, which a rehearsal gives, or else whatever it uses up."""
    roll: str = ""
    """Its roll, which a rehearsal gives, or else a few words on what it does."""
    subject: str = ""
    """The name of the exit, wall, thing, feature, trap or light that it acts on."""
    likely: bool = True
    """Whether it is among the first things that a party would try."""
    shared: bool = False
    """Whether one character can do it while the others do something else."""
    unfound: bool = False
    """Whether its subject is a thing, feature or trap that only the referee knows to be there."""
    actor: str = ""
    """Who will do it, if one character does."""
    why_not: str = ""
    """Why it cannot work just now, if it cannot."""
    remedies: tuple["Offer", ...] = ()
    """What would let it work."""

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
        return {key: getattr(self, key) for key in OfferedLine.__annotations__}

    @property
    def is_personal(self) -> bool:
        """Whether one character does it, so that it can be given to someone by name."""
        return self.shared or (isinstance(self.order, _DONE_BY_ONE) and not self.order.who)

    @property
    def is_move(self) -> bool:
        return isinstance(self.order, o.Go)

    @property
    def is_fight(self) -> bool:
        return isinstance(self.order, o.Fight)

    @property
    def is_gamble(self) -> bool:
        """Whether its odds are worth working out for its button."""
        if self.group == "feature" and isinstance(self.order, o.Examine):
            return False  # It needs no roll, and a player's odds could only say that it finds nothing.
        return not self.why_not and self.group not in _NO_ODDS and (self.likely or isinstance(self.order, _MAY_KILL))


Offers = Iterator[Offer]


def possible(now: Situation, check: BaseCheck, *, or_on_paper: bool = False) -> bool:
    party = now.state.party
    return any(map(check.open_to, [*party.able(), *party.others_on_paper()] if or_on_paper else party.able()))


def thing_title(kind: str, name: str, *, found: bool) -> str:
    why = {"trap": "unfound", "sleeper": "asleep"}.get(kind, "hidden")
    return name if found else f"{name} ({why})"
