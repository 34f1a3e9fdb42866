"""What is measured, and how it is read from the referee's log of a delve."""

from collections import Counter
from collections.abc import Callable
from itertools import compress, takewhile
from typing import Any, NamedTuple

from tenfoot.model.atlas import Atlas, room_title
from tenfoot.model.causes import CauseKind
from tenfoot.model.dungeon import OUTSIDE, Dungeon
from tenfoot.model.events import Event
from tenfoot.model.events.clock import LightChanged, LightFailed, PartyReturned, TimeAway, TurnPassed
from tenfoot.model.events.encounters import EncounterBegan, EncounterEnded, RoundBegan
from tenfoot.model.events.party import Died, Fatigued, FigureChanged, Harmed, Healed, Joined, Wounded
from tenfoot.model.events.places import Entered, Found, TrapFired
from tenfoot.model.state import State
from tenfoot.playtest.barriers import MUCH_UNSEEN, Marks, barrier_marks
from tenfoot.playtest.delve import Delve, Variant

WOUND_POINTS = 2
"""What a wound counts as, in games where it steps a die down."""


_HARM_FROM: dict[CauseKind | None, str] = {"monster": "harm_monsters", "trap": "harm_traps", "door": "harm_doors"}


class Metric(NamedTuple):
    title: str
    means: str
    is_rate: bool = False
    """Whether a delve scores 0 or 1, so that the mean is a share of delves."""
    subject: str = "The delve"
    """What a summary lists it under."""
    part_of: str = ""
    """A metric that says enough for both, where the two move the same way."""


METRICS = {
    "turns": Metric("Turns", "Turns from going in to coming out."),
    "rooms": Metric("Rooms seen", "Rooms and corridors entered."),
    "encounters": Metric("Encounters", "Meetings with wanderers or occupants.", subject="Monsters"),
    "wanderers": Metric("Wanderers", "Those of them that were with wandering monsters.", subject="Monsters"),
    "occupants": Metric(
        "Occupants", "Those that were with a room's own monsters.", subject="Monsters", part_of="encounters"
    ),
    "fights": Metric("Fights", "Encounters that came to blows.", subject="Monsters"),
    "flights": Metric("Flights", "Encounters that the party ran or backed away from.", subject="Monsters"),
    "fuel": Metric("Fuel burned", "Torches, flasks of oil and other lights begun.", subject="Light"),
    "torches": Metric("Torches burned", "The torches among them.", subject="Light", part_of="fuel"),
    "oil": Metric("Oil burned", "The flasks among them.", subject="Light"),
    "torches_needed": Metric(
        "Torches needed", "Torches that would light the whole delve, with no other light.", subject="Light"
    ),
    "dark_turns": Metric("Turns in the dark", "Turns that passed with no light burning.", subject="Light"),
    "fatigue": Metric("Fatigue", "The highest level that anyone reached.", subject="Danger"),
    "harm": Metric(
        "Harm",
        f"Damage to the party, up to what kills. A wound that shrinks a die counts {WOUND_POINTS}.",
        subject="Danger",
    ),
    "harm_monsters": Metric("Harm from monsters", "The part of it taken in fights.", subject="Danger", part_of="harm"),
    "harm_traps": Metric(
        "Harm from traps",
        "The part dealt by traps. One that kills outright deals none.",
        subject="Danger",
        part_of="harm",
    ),
    "harm_doors": Metric(
        "Harm from doors", "The part taken in forcing doors and breaking locks.", subject="Danger", part_of="harm"
    ),
    "harm_hazards": Metric(
        "Harm from hazards",
        "The rest of it: hazardous ground, and a room's features.",
        subject="Danger",
        part_of="harm",
    ),
    "traps_fired": Metric("Traps fired", "Times that a trap went off.", subject="Danger"),
    "deaths": Metric("Deaths", "Characters dead, or lost with a party that never came out.", subject="Danger"),
    "wipes": Metric("Wipes", "Delves from which nobody came out.", is_rate=True, subject="Danger"),
    "secrets": Metric("Secrets found", "Secret doors and hidden things found.", subject="Finds"),
    "treasure": Metric("Treasure", "Coins, and the worth of valuables, brought out.", subject="Finds"),
    "expeditions": Metric("Expeditions", "Times that the party set out from town."),
    "cleared": Metric("Cleared", "Delves that saw most of the rooms and left nothing to try.", is_rate=True),
    "stuck": Metric("Stuck", "Delves that the simulated party could not finish. They count as they stood.", True),
}
CHIEF_METRICS = ("turns", "encounters", "harm", "deaths", "treasure")


class Score(NamedTuple):
    figures: dict[str, int]
    marks: Marks
    """Counts by kind and subject: the ending, each room's visit, harm and deaths, secrets found, and barriers."""


class Secret(NamedTuple):
    id: str
    name: str
    rooms: tuple[str, ...]
    """Where it can be found from."""


def secrets_of(dungeon: Dungeon) -> list[Secret]:
    atlas, state = Atlas(dungeon), State()
    secrets = [
        Secret(key, f"{item.name}, in {room_title(room)}", (room.id,))
        for room in dungeon.rooms
        for key, item in atlas.items(state, room).items()
        if item.hidden
    ]
    for way in dungeon.passages:
        if way.secret:
            rooms = tuple(end for end in (way.start, way.end) if end != OUTSIDE)
            secrets.append(Secret(way.id, f"secret {way.kind}, from {way.start} to {way.end}", rooms))
    return secrets


def score(delve: Delve, variant: Variant) -> Score:
    log = _LogReader(delve)
    figures, marks = log.figures, log.marks
    state = delve.state
    wiped, fuel, light = delve.ending == "wiped", _fuel_burned(delve), variant.rules.light
    by_turns = -(-state.turn // variant.known_rules.burns["torch"])
    unseen = 1 - len(state.site.visited) / len(delve.plan.dungeon.rooms)
    ending = "blocked" if delve.ending == "explored" and unseen > MUCH_UNSEEN else delve.ending
    ending = "explored" if ending == "left" and unseen <= 0 else ending
    figures |= {
        "turns": state.turn,
        "rooms": len(state.site.visited),
        "encounters": state.party.encounters,
        "fuel": sum(fuel.values()),
        "torches": fuel.get("torch", 0),
        "oil": fuel.get("oil", 0),
        "torches_needed": max(by_turns, 1) if light.tracked and light.is_timed("torch") else sum(fuel.values()),
        "deaths": sum(wiped or one.dead for one in state.party.members),
        "wipes": int(wiped),
        "treasure": state.party.haul(variant.rules.town.platinum) if ending not in ("wiped", "stuck") else 0,
        "cleared": int(ending == "explored"),
        "stuck": int(delve.ending == "stuck"),
    }
    marks.update([("visited", room) for room in state.site.visited])
    marks.update(barrier_marks(delve.plan.atlas, state, ending) if unseen > 0 else ())
    marks["ending", ending] = 1
    return Score(figures, marks)


def _fuel_burned(delve: Delve) -> Counter[str]:
    """A light that is lit as an evening ends belongs to the next."""
    fuel = Counter(delve.state.party.fuel_used)
    if delve.state.turn == delve.plan.turns:
        last = takewhile(lambda event: type(event) is not TurnPassed, reversed(delve.events))
        fuel.subtract(event.fuel for event in last if isinstance(event, LightChanged) and event.fuel)
    return fuel


class _LogReader:
    """Adds up what only a delve's events can tell."""

    def __init__(self, delve: Delve) -> None:
        self.figures, self.marks = dict.fromkeys(METRICS, 0) | {"expeditions": 1}, Marks()
        self._room, self._dark, self._in_town = "", delve.variant.rules.light.tracked, False
        self._sheets: dict[int, dict[str, int]] = {}
        # Most events are of no kind that is read, and this passes over them without a step of Python.
        for event in compress(delve.events, map(_READERS.__contains__, map(type, delve.events))):
            _READERS[type(event)](self, event)

    def turn_passed(self, event: TurnPassed) -> None:
        if self._dark:
            self.figures["dark_turns"] += 1

    def entered(self, event: Entered) -> None:
        self._room = event.room

    def joined(self, event: Joined) -> None:
        self._sheets[event.character.id] = dict(event.character.figures)

    def figure_changed(self, event: Healed | FigureChanged) -> None:
        if event.who.id in self._sheets:
            self._sheets[event.who.id][event.figure] = event.now

    def harmed(self, event: Harmed | Wounded) -> None:
        if event.who.id in self._sheets:
            points = _points(event, self._sheets[event.who.id])
            self.figures[_HARM_FROM.get(event.source, "harm_hazards")] += points
            self.figures["harm"] += points
            self.marks["harm", self._room] += points

    def light_changed(self, event: LightChanged) -> None:
        self._dark = self._dark and not event.light.lit

    def light_failed(self, event: LightFailed) -> None:
        self._dark = event.dark

    def encounter_began(self, event: EncounterBegan) -> None:
        self.figures["occupants" if event.encounter.first.home else "wanderers"] += 1

    def time_away(self, event: TimeAway) -> None:
        self._in_town = True

    def returned(self, event: PartyReturned) -> None:
        self.figures["expeditions"] += self._in_town
        self._in_town = False

    def round_began(self, event: RoundBegan) -> None:
        self.figures["fights"] += event.round == 1

    def encounter_ended(self, event: EncounterEnded) -> None:
        self.figures["flights"] += event.outcome == "fled"

    def found(self, event: Found) -> None:
        if event.kind != "trap":
            self.figures["secrets"] += 1
            self.marks["found", event.secret] = 1

    def trap_fired(self, event: TrapFired) -> None:
        self.figures["traps_fired"] += 1

    def fatigued(self, event: Fatigued) -> None:
        self.figures["fatigue"] = max(self.figures["fatigue"], event.level)

    def died(self, event: Died) -> None:
        if not event.who.is_foe:
            self.marks["deaths", self._room] += 1


def _points(blow: Harmed | Wounded, figures: dict[str, int]) -> int:
    """What a blow takes from a sheet, which is no more than was left. It brings the sheet up to date."""
    left, figures[blow.figure] = figures.get(blow.figure, 0), blow.now
    return min(blow.amount, max(left, 0)) if isinstance(blow, Harmed) else WOUND_POINTS


_READERS: dict[type[Event], Callable[[_LogReader, Any], None]] = {
    TurnPassed: _LogReader.turn_passed,
    Entered: _LogReader.entered,
    Joined: _LogReader.joined,
    Healed: _LogReader.figure_changed,
    FigureChanged: _LogReader.figure_changed,
    Harmed: _LogReader.harmed,
    Wounded: _LogReader.harmed,
    LightChanged: _LogReader.light_changed,
    LightFailed: _LogReader.light_failed,
    EncounterBegan: _LogReader.encounter_began,
    TimeAway: _LogReader.time_away,
    PartyReturned: _LogReader.returned,
    RoundBegan: _LogReader.round_began,
    EncounterEnded: _LogReader.encounter_ended,
    Found: _LogReader.found,
    TrapFired: _LogReader.trap_fired,
    Fatigued: _LogReader.fatigued,
    Died: _LogReader.died,
}
