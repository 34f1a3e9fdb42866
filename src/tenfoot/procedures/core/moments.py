"""The moments at which procedures and effects have their say. `procedures/moments.py` says what happens at each."""

from typing import ClassVar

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


class OpeningThing(Moment, frozen=True):
    """Someone opens a door, or takes or opens a thing."""

    key: str
    names: tuple[str, ...]
    """What its author calls it."""
    who: Character


class Using(Moment, frozen=True):
    feature: str
    who: Character


class LightComing(Moment, frozen=True):
    """A light has been lit."""


class Noise(Moment, frozen=True):
    din: bool


class TurnClosing(Moment, frozen=True):
    activity: Activity
    loud: bool
    interval: int
    """Turns between checks, as things stood during the turn."""


class EncounterStarting(Moment, frozen=True):
    encounter: Encounter


class Hitting(Moment, frozen=True):
    """A blow has landed in a fight."""

    attacker: Character
    target: Character


class EncounterEnding(Moment, frozen=True):
    encounter: Encounter
    """It is no longer running."""
    outcome: Outcome

    @property
    def fought(self) -> bool:
        return self.encounter.round > 0 or self.outcome == "won"
