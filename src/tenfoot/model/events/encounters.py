"""Events of meeting others: noise, checks, signs, encounters and fights."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from tenfoot.model.effects import Temper
from tenfoot.model.events.base import Event
from tenfoot.model.party import Character, Who
from tenfoot.model.state import Encounter, MonsterGroup, Sign, SiteState, State
from tenfoot.model.state.site import group_key

Outcome = Literal["settled", "cancelled", "peace", "won", "routed", "fled", "lost"]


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
    text: str = ""
    words: str = ""
    """The sound, the business or the traces."""

    def apply(self, state: State) -> None:
        state.party.sign = replace(self.sign)


class SignNamed(Event, frozen=True, tag="signs_named"):
    groups: tuple[MonsterGroup, ...]

    def apply(self, state: State) -> None:
        if sign := state.party.sign:
            state.party.sign = replace(sign, group=self.groups[0], others=self.groups[1:])


class PartyHid(Event, frozen=True, tag="hid"):
    def apply(self, state: State) -> None:
        if state.party.sign:
            state.party.sign.hidden = True


class SignMissed(Event, frozen=True, tag="signs_missed"):
    """What was coming has gone by. It is still about, and is the next thing met."""

    text: str = ""
    watched: MonsterGroup | None = None
    """What the party saw go by, if it was there."""
    others: tuple[MonsterGroup, ...] = ()

    def apply(self, state: State) -> None:
        if state.party.sign:
            state.party.sign.kind = "passed"


class SignEnded(Event, frozen=True, tag="signs_ended"):
    text: str = ""

    followed: bool = False

    def apply(self, state: State) -> None:
        state.party.sign = None


class EncounterBegan(Event, frozen=True, tag="encounter"):
    encounter: Encounter

    def apply(self, state: State) -> None:
        if state.encounter is None:
            state.party.encounters += 1
        state.encounter = self.encounter.copy()


class LairEmptied(Event, frozen=True, tag="lair_emptied"):
    group: MonsterGroup = field(name="band")

    def apply(self, state: State) -> None:
        state.site.occupants[self.group.home] = (self.group,)


class Woke(Event, frozen=True, tag="woke"):
    room: str
    groups: tuple[int, ...]
    """Their places among the room's written groups."""
    monsters: tuple[str, ...]
    hidden: bool = False
    """Whether they were all hidden, and not asleep."""

    def apply(self, state: State) -> None:
        state.site.woken.update(group_key(self.room, nth) for nth in self.groups)


class OccupantsRolled(Event, frozen=True, tag="occupants_rolled"):
    """More groups in a room whose occupants have been counted already."""

    room: str
    groups: tuple[MonsterGroup, ...]

    def apply(self, state: State) -> None:
        state.site.occupants[self.room] = (*state.site.occupants.get(self.room, ()), *self.groups)


class AttitudeSet(Event, frozen=True, tag="attitude"):
    faction: str
    temper: Temper

    def apply(self, state: State) -> None:
        state.site.attitudes[self.faction.lower()] = self.temper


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
        for group in encounter.groups:
            group.stance, group.temper = self.stance, self.temper


class PartySurprised(_InEncounter, frozen=True, tag="party_surprised"):
    def change(self, encounter: Encounter, state: State) -> None:
        encounter.party_surprised = True


class GroupJoined(_InEncounter, frozen=True, tag="group_joined"):
    group: MonsterGroup

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.others = (*encounter.others, self.group.copy())


class LevelSet(_InEncounter, frozen=True, tag="level_set"):
    group: int
    monsters: str
    level: int

    def change(self, encounter: Encounter, state: State) -> None:
        group = encounter.groups[self.group]
        group.level, group.guessed = self.level, False
        group.foes = []  # Their sheets were for the old level.


class DisguiseSet(_InEncounter, frozen=True, tag="disguise_set"):
    group: int
    monsters: str
    disguise: str

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.groups[self.group].disguise = self.disguise


class Sighted(_InEncounter, frozen=True, tag="sighted"):
    """The party learns what it met in the dark, or in disguise."""

    title: str = ""
    groups: tuple[MonsterGroup, ...] = ()

    def change(self, encounter: Encounter, state: State) -> None:
        for group in encounter.groups:
            group.unseen = False


class FoesRolled(_InEncounter, frozen=True, tag="mustered"):
    foes: tuple[Character, ...]

    group: int = 0

    def change(self, encounter: Encounter, state: State) -> None:
        encounter.groups[self.group].foes = [foe.copy() for foe in self.foes]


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
        group = encounter.groups[state.someone(self.who).group]
        group.foes = [foe for foe in group.foes if foe.id != self.who.id]
        group.number -= 1


class EncounterEnded(_InEncounter, frozen=True, tag="encounter_ended"):
    outcome: Outcome
    killed: int = 0
    """Of the first group."""
    others_killed: tuple[int, ...] = ()

    def change(self, encounter: Encounter, state: State) -> None:
        state.encounter = None
        homes: dict[str, list[MonsterGroup]] = {}
        for group, killed in zip(encounter.groups, (self.killed, *self.others_killed), strict=True):
            if group.home:
                homes.setdefault(group.home, []).append(self._survivors(group))
            elif group.lair:
                _deplete(state.site, group, killed)
        for home, back in homes.items():
            met = {group.nth for group in back}
            stayed = (group for group in state.site.occupants.get(home, ()) if group.nth not in met)
            state.site.occupants[home] = (*back, *stayed)

    def _survivors(self, group: MonsterGroup) -> MonsterGroup:
        number = group.number if self.outcome in ("peace", "fled", "cancelled", "lost") else 0
        foes = [replace(foe, held="") for foe in group.foes if not foe.dead][:number]
        return replace(group, number=number, foes=foes, at_peace=self.outcome == "peace")


def _deplete(site: SiteState, abroad: MonsterGroup, killed: int) -> None:
    """Those killed abroad are missing from their own group in the lair."""
    if abroad.lair not in site.occupants:
        key = group_key(abroad.lair, abroad.nth)
        site.losses[key] = site.losses.get(key, 0) + killed
        return
    groups = list(site.occupants[abroad.lair])
    for at, group in enumerate(groups):
        if group.nth == abroad.nth:
            left = max(0, group.number - killed)
            groups[at] = replace(group, number=left, foes=group.foes[:left])
            break
    site.occupants[abroad.lair] = tuple(groups)
