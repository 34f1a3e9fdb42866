"""Events of meeting others: noise, checks, signs, encounters and fights."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.model.dungeon import Temper
from tenfoot.model.events.base import Event
from tenfoot.model.party import Character, Who
from tenfoot.model.state import Encounter, MonsterGroup, Sign, State

Outcome = Literal["settled", "cancelled", "peace", "won", "routed", "fled"]


class NoiseMade(Event, frozen=True, tag="noise"):
    def apply(self, state: State) -> None:
        state.party.loud = True


class CheckFell(Event, frozen=True, tag="check_fell"):
    def apply(self, state: State) -> None:
        state.party.since_check = 0


class Hunted(Event, frozen=True, tag="hunted"):
    until: int
    turns: int
    by_pursuers: bool = False

    def apply(self, state: State) -> None:
        state.party.hunted_until = self.until


class Pursued(Event, frozen=True, tag="pursued"):
    until: int
    turns: int
    effect: str = ""

    def apply(self, state: State) -> None:
        state.party.pursued_until = self.until


class DangerSet(Event, frozen=True, tag="danger"):
    danger: str

    def apply(self, state: State) -> None:
        state.site.danger = self.danger


class SignNoticed(Event, frozen=True, tag="signs"):
    sign: Sign
    text: str

    def apply(self, state: State) -> None:
        state.party.sign = replace(self.sign)


class PartyHid(Event, frozen=True, tag="hid"):
    def apply(self, state: State) -> None:
        if state.party.sign:
            state.party.sign.hidden = True


class SignMissed(Event, frozen=True, tag="signs_missed"):
    """What was coming has gone by. It is still about, and is the next thing met."""

    text: str

    def apply(self, state: State) -> None:
        if state.party.sign:
            state.party.sign.kind = "passed"


class SignEnded(Event, frozen=True, tag="signs_ended"):
    text: str = ""

    def apply(self, state: State) -> None:
        state.party.sign = None


class EncounterBegan(Event, frozen=True, tag="encounter"):
    encounter: Encounter

    def apply(self, state: State) -> None:
        state.party.encounters += state.encounter is None
        state.encounter = self.encounter.copy()


class LairEmptied(Event, frozen=True, tag="lair_emptied"):
    band: MonsterGroup

    def apply(self, state: State) -> None:
        state.site.occupants[self.band.home] = self.band.copy()


class _InEncounter(Event, frozen=True):
    def apply(self, state: State) -> None:
        assert state.encounter, "Only a running encounter emits this"
        self.change(state.encounter, state)

    def change(self, encounter: Encounter, state: State) -> None:
        """What the event does to the running encounter."""


class Reacted(_InEncounter, frozen=True, tag="reaction"):
    stance: str
    temper: Temper

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.band.stance, encounter.band.temper = self.stance, self.temper


class Sighted(_InEncounter, frozen=True, tag="sighted"):
    """The party learns what it met in the dark."""

    title: str

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.band.unseen = False


class FoesRolled(_InEncounter, frozen=True, tag="mustered"):
    foes: tuple[Character, ...]

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.band.foes = [foe.copy() for foe in self.foes]


class RoundBegan(_InEncounter, frozen=True, tag="round"):
    round: int

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.round = self.round


class Tallied(_InEncounter, frozen=True, tag="tallied"):
    key: str
    value: int

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.tallies[self.key] = self.value


class FoeFled(_InEncounter, frozen=True, tag="foe_fled"):
    who: Who

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.band.foes = [foe for foe in encounter.band.foes if foe.id != self.who.id]
        encounter.band.number -= 1


class EncounterEnded(_InEncounter, frozen=True, tag="encounter_ended"):
    outcome: Outcome
    killed: int = 0

    def change(self, encounter: Encounter, state: State) -> None:
        band = encounter.band
        state.encounter = None
        if band.home:
            band.number = band.number if self.outcome in ("peace", "fled", "cancelled") else 0
            band.foes = [foe for foe in band.foes if not foe.dead][: band.number]
            band.at_peace = self.outcome == "peace"
            state.site.occupants[band.home] = band
        elif home := state.site.occupants.get(band.lair):
            left = max(0, home.number - self.killed)
            state.site.occupants[band.lair] = replace(home, number=left, foes=home.foes[:left])
        elif band.lair:
            state.site.losses[band.lair] = state.site.losses.get(band.lair, 0) + self.killed
