"""The moments at which procedures and effects have their say. `procedures/moments.py` says what happens at each."""

from typing import ClassVar, Literal

from msgspec import Struct

from tenfoot.model.dungeon import Room
from tenfoot.model.events.encounters import Outcome
from tenfoot.model.party import Character
from tenfoot.model.state import Activity, Encounter


class Moment(Struct, frozen=True, gc=False):
    needs_party: ClassVar[bool] = False
    """Whether the rest of it is dropped once the party is dead, or is to be moved elsewhere."""


class Arriving(Moment, frozen=True):
    room: Room
    walked: bool
    """False when the party is simply there: at the start, on a return, by an effect or by the referee's word."""
    hazardous: bool
    rushing: bool
    mapping: bool

    needs_party = True


class Crossing(Moment, frozen=True):
    """The party goes further into its room than the threshold."""

    heedless: bool

    needs_party = True


class Leaving(Moment, frozen=True):
    """The party is about to go into another room."""


class Handling(Moment, frozen=True):
    """Someone does something to a door, a thing or a feature."""

    key: str
    names: tuple[str, ...]
    """What its author calls it."""
    who: Character


class OpeningThing(Handling, frozen=True):
    """Someone opens a door, or takes or opens a thing."""


class Using(Handling, frozen=True):
    pass


class Examining(Handling, frozen=True):
    pass


class SearchingThing(Handling, frozen=True):
    """However the search's own roll falls."""


class Passing(Handling, frozen=True):
    """The party is about to go through a passage, with `who` in front."""


class LightComing(Moment, frozen=True):
    """A light has been lit."""


class DarkFalling(Moment, frozen=True):
    """The party's last light has gone out or been doused, or it has gone in with none."""


Deed = Literal["bash", "cast", "eat", "force", "listen", "pick", "search"]


class Doing(Moment, frozen=True):
    """Someone has had one try at something, or spent one turn on it."""

    deed: Deed
    who: Character


class Falling(Moment, frozen=True):
    """One of the party is down, but alive."""

    who: Character


class DayEnding(Moment, frozen=True):
    """Another 24 hours have passed since the crawl began, inside or out."""


class RestFinishing(Moment, frozen=True):
    """A rest in the dungeon is complete."""


class Noise(Moment, frozen=True):
    din: bool
    first: bool = True
    """Whether the turn was quiet until now."""


class TurnClosing(Moment, frozen=True):
    activity: Activity
    loud: bool
    interval: int
    """Turns between checks, as things stood during the turn."""


class EncounterStarting(Moment, frozen=True):
    encounter: Encounter


class Joining(Moment, frozen=True):
    """Another group has come into the encounter."""

    encounter: Encounter
    place: int


class RoundStarting(Moment, frozen=True):
    encounter: Encounter


class Hitting(Moment, frozen=True):
    """A blow has landed in a fight."""

    attacker: Character
    target: Character
    attack: str = ""
    """Which of a monster's attacks it was. Empty stands for them all."""


class FoeHarmed(Moment, frozen=True):
    """It may be dead of it."""

    foe: Character
    by: Character | None = None


class RoundEnding(Moment, frozen=True):
    """The fight goes on."""

    deaths: int
    """In the party, during the round."""


class EncounterEnding(Moment, frozen=True):
    encounter: Encounter
    """It is no longer running."""
    outcome: Outcome

    @property
    def fought(self) -> bool:
        return self.encounter.round > 0 or self.outcome == "won"


class ComingOut(Moment, frozen=True):
    """The party has left the dungeon, and its haul has been counted."""


class TimePassedOutside(Moment, frozen=True):
    minutes: int


class GoingIn(Moment, frozen=True):
    """The party is about to enter a dungeon from outside."""


class GoneIn(Moment, frozen=True):
    """The party has come from outside into its first room."""
