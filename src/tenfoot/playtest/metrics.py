"""What is measured, and how it is read from the referee's log of a delve."""

from collections import Counter
from itertools import compress, takewhile
from typing import NamedTuple

from tenfoot.model.atlas import Atlas, room_title
from tenfoot.model.causes import CauseKind
from tenfoot.model.dungeon import OUTSIDE, Dungeon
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


METRICS = {
    "turns": Metric("Turns", "Turns from going in to coming out."),
    "rooms": Metric("Rooms seen", "Rooms and corridors entered."),
    "encounters": Metric("Encounters", "Meetings with wanderers or occupants."),
    "wanderers": Metric("Wanderers", "Those of them that were with wandering monsters."),
    "occupants": Metric("Occupants", "Those that were with a room's own monsters."),
    "fights": Metric("Fights", "Encounters that came to blows."),
    "flights": Metric("Flights", "Encounters that the party ran or backed away from."),
    "fuel": Metric("Fuel burned", "Torches, flasks of oil and other lights begun."),
    "torches": Metric("Torches burned", "The torches among them."),
    "oil": Metric("Oil burned", "The flasks among them."),
    "torches_needed": Metric("Torches needed", "Torches that would light the whole delve, with no other light."),
    "dark_turns": Metric("Turns in the dark", "Turns that passed with no light burning."),
    "fatigue": Metric("Fatigue", "The highest level that anyone reached."),
    "harm": Metric("Harm", f"Damage to the party, up to what kills. A wound that shrinks a die counts {WOUND_POINTS}."),
    "harm_monsters": Metric("Harm from monsters", "The part of it taken in fights."),
    "harm_traps": Metric("Harm from traps", "The part dealt by traps. One that kills outright deals none."),
    "harm_doors": Metric("Harm from doors", "The part taken in forcing doors and breaking locks."),
    "harm_hazards": Metric("Harm from hazards", "The rest of it: hazardous ground, and a room's features."),
    "traps_fired": Metric("Traps fired", "Times that a trap went off."),
    "deaths": Metric("Deaths", "Characters dead, or lost with a party that never came out."),
    "wipes": Metric("Wipes", "Delves from which nobody came out.", is_rate=True),
    "secrets": Metric("Secrets found", "Secret doors and hidden things found."),
    "treasure": Metric("Treasure", "Coins, and the worth of valuables, brought out."),
    "expeditions": Metric("Expeditions", "Times that the party set out from town."),
    "cleared": Metric("Cleared", "Delves that saw most of the rooms and left nothing to try.", is_rate=True),
    "stuck": Metric("Stuck", "Delves that the simulated party could not finish. They count as they stood.", True),
}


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
    figures, marks = _read_log(delve)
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
        "treasure": state.party.haul() if ending not in ("wiped", "stuck") else 0,
        "cleared": int(ending == "explored"),
        "stuck": int(delve.ending == "stuck"),
    }
    marks.update(("visited", room) for room in state.site.visited)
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


def _read_log(delve: Delve) -> Score:
    figures, marks = dict.fromkeys(METRICS, 0), Marks()
    room, dark, in_town = "", delve.variant.rules.light.tracked, False
    sheets: dict[int, dict[str, int]] = {}
    figures["expeditions"] = 1
    for event in compress(delve.events, map(_SCORED.__contains__, map(type, delve.events))):
        match event:
            case TurnPassed():
                figures["dark_turns"] += dark
            case Entered():
                room = event.room
            case Joined():
                sheets[event.character.id] = dict(event.character.figures)
            case Healed() | FigureChanged() if event.who.id in sheets:
                sheets[event.who.id][event.figure] = event.now
            case Harmed() | Wounded() if event.who.id in sheets:
                points = _points(event, sheets[event.who.id])
                figures[_HARM_FROM.get(event.source, "harm_hazards")] += points
                figures["harm"] += points
                marks["harm", room] += points
            case LightChanged() if event.light.lit:
                dark = False
            case LightFailed():
                dark = event.dark
            case EncounterBegan():
                figures["occupants" if event.encounter.first.home else "wanderers"] += 1
            case TimeAway():
                in_town = True
            case PartyReturned():
                figures["expeditions"] += in_town
                in_town = False
            case RoundBegan():
                figures["fights"] += event.round == 1
            case EncounterEnded():
                figures["flights"] += event.outcome == "fled"
            case Found() if event.kind != "trap":
                figures["secrets"] += 1
                marks["found", event.secret] = 1
            case TrapFired():
                figures["traps_fired"] += 1
            case Fatigued():
                figures["fatigue"] = max(figures["fatigue"], event.level)
            case Died() if not event.who.is_foe:
                marks["deaths", room] += 1
    return Score(figures, marks)


def _points(blow: Harmed | Wounded, figures: dict[str, int]) -> int:
    """What a blow takes from a sheet, which is no more than was left. It brings the sheet up to date."""
    left, figures[blow.figure] = figures.get(blow.figure, 0), blow.now
    return min(blow.amount, max(left, 0)) if isinstance(blow, Harmed) else WOUND_POINTS


# Most events are none of these, and one look-up is quicker than failing every case.
_SCORED = frozenset((
    TurnPassed, Entered, Harmed, Wounded, LightChanged, LightFailed, RoundBegan, EncounterEnded, Found, TrapFired,
    Fatigued, Died, EncounterBegan, TimeAway, PartyReturned, Joined, Healed, FigureChanged,
))  # fmt: skip
