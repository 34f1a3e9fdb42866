"""What the players know. They take notes from what they are told, and ask for a whole view only when they must."""

import re
from collections.abc import Callable, Iterable
from math import inf

from msgspec import Struct

from tenfoot.playtest.bot.chart import UNTRIED, KnownExit, KnownRoom
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.views.entries import Entry
from tenfoot.views.view import CharacterView, PlaceView, View

_NUMBER = re.compile(r"Encounter: ([0-9]+) ")
_SNARE = re.compile(r"Found a trap: (.+?), on the (.+?)(?:, .*|\.|\. It is magical\.)", re.DOTALL)
_HEALTH = re.compile(r"(.+?) (?:takes [0-9]+ damage.* \(|regains .* \(now )([0-9]+)(?: \w+ left)?\)\.")
_DRAUGHT = re.compile(r"draught comes from the (north|east|south|west)\.")


class KnownEncounter(Struct):
    number: int
    at_home: bool
    """Whether they were there as the party first came in, and so seem to live there."""
    temper: str = "unsure"
    fighting: bool = False
    talks: int = 0
    flights: int = 0


class Memory:
    def __init__(
        self, known_rules: RulesKnowledge, look: Callable[[], View], look_round: Callable[[], PlaceView | None]
    ) -> None:
        self._known_rules, self._view, self._look_round = known_rules, look, look_round
        self._places: dict[str, KnownRoom] = {}
        self._stale = self._room_stale = self._just_arrived = self._looked_in_the_dark = False
        view = look()
        assert view.place, "A crawl begins inside"
        self.here = self.home = self._place(view.place, 0)
        self.heading: KnownExit | None = None
        """The exit that the party last set out by."""
        self.meeting: KnownEncounter | None = None
        self.lit = view.lit
        self.turn = 0
        self.rest_due = inf
        """The turn of the warning that rest must soon begin."""
        self.outside = self.over = self.something_coming = False
        self.used_up: set[str] = set()
        """Lines that have stopped doing any good."""
        self._copy(view)

    def read(self, entries: Iterable[Entry]) -> set[str]:
        """Take note of what a line brought, and give the kinds of thing that happened."""
        kinds = set()
        for entry in entries:
            kinds.add(entry.type)
            if note := _NOTES.get(entry.type):
                note(self, entry)
        self._just_arrived, self.heading = False, None
        self._looked_in_the_dark |= "entered" in kinds and not self.lit
        if self._stale:
            self._copy(self._view())
        elif self._room_stale and (seen := self._look_round()):
            self._survey(seen)
        return kinds

    def health_of(self, one: CharacterView) -> int:
        return one.figures.get(self._known_rules.rules.sheet.health, 0)

    def any_shunned(self) -> bool:
        """Whether monsters still hold a room from which the party fled."""
        return any(place.flights for place in self._places.values())

    def _copy(self, view: View) -> None:
        self._stale = False
        self.able = [one for one in view.characters if one.status == "well"]
        self.losses = len(view.characters) - len(self.able)
        self.dying = any(timer.name.endswith(" dying") for timer in view.timers)
        self.fatigue = max((one.figures["fatigue"] for one in view.characters if one.status != "dead"), default=0)
        self._take_pulses()
        self.laden = next((one for one in self.able if any(it.startswith("load ") for it in one.penalties)), None)
        self.gear: dict[str, int] = {}
        for one in view.characters:
            for name, number in one.gear.items():
                self.gear[name] = self.gear.get(name, 0) + number
        self.dark_at = view.turn + self._light_left(view)
        if view.place:
            self._survey(view.place)

    def _take_pulses(self) -> None:
        health = self._known_rules.rules.sheet.health
        # Where wounds come off Strength, it counts as health too, though nothing in the dungeon heals it.
        self.health = min((_share(one, health, "strength") for one in self.able), default=0.0)
        self.patient = min(((_share(one, health), one.name) for one in self.able), default=(1.0, ""))
        """The least share of health that anyone has, and their name."""

    def _light_left(self, view: View) -> float:
        if not self._known_rules.rules.light.tracked:
            return inf
        gear, burns = self.gear, self._known_rules.burns
        fuel = gear | {"lantern": gear.get("oil", 0) if gear.get("lantern") else 0}
        burning = sum(light.turns or burns["torch"] for light in view.lights)
        return burning + sum(turns * fuel.get(kind, 0) for kind, turns in burns.items())

    def _survey(self, seen: PlaceView) -> None:
        here = self.here
        self._room_stale, self._looked_in_the_dark = False, not self.lit
        here.items = [name for name in seen.items if name not in here.passed_over]
        here.traps = seen.traps
        here.snares = {thing: trap for thing, trap in here.snares.items() if trap in seen.traps}
        for one in seen.exits:
            if one.name not in here.ways:
                words = one.state.replace(",", "").split()
                shut = "door" in words and not ("open" in words or "broken" in words)
                here.ways[one.name] = KnownExit(one.name, shut, one.state.endswith("the way out"))
            if one.to in self._places and not (way := here.ways[one.name]).to:
                way.to, way.held, way.appeal = self._places[one.to], False, UNTRIED

    def _place(self, seen: PlaceView, depth: int) -> KnownRoom:
        return self._places.setdefault(seen.label, KnownRoom(seen.title.startswith("corridor"), depth))

    def _entered(self, entry: Entry) -> None:
        way, depth = self.heading, self.here.depth + 1
        self.outside = self.something_coming = False
        if way and way.to:
            self.here, way.to.hurried = way.to, True
        elif seen := self._look_round():
            self._just_arrived = way is None or seen.label not in self._places
            self.here = self._place(seen, depth)
            self._survey(seen)
            if way:
                way.to, way.appeal = self.here, UNTRIED
        self.here.depth = min(self.here.depth, depth)

    def _turn(self, entry: Entry) -> None:
        self.turn = entry.turn
        self._just_arrived = False

    def _found(self, entry: Entry) -> None:
        if snare := _SNARE.fullmatch(entry.text):
            self.here.snares[snare[2]] = snare[1]
        elif not entry.text.startswith("Found a trap"):
            self._room_stale, self.here.draught = True, "" if "secret door" in entry.text else self.here.draught

    def _taken(self, entry: Entry) -> None:
        """A key or a tool makes the doors that wanted one worth another try."""
        taken = entry.text.partition(". ")[0].lower()
        for place in self._places.values():
            for way in place.ways.values():
                if way.held and way.wants and way.wants in taken:
                    way.held, way.appeal = False, UNTRIED
        self._stale |= self._known_rules.counts_load

    def _encounter(self, entry: Entry) -> None:
        number, self.something_coming = _NUMBER.match(entry.text), False
        self.meeting = KnownEncounter(int(number[1]) if number else 1, self._just_arrived or bool(self.here.flights))

    def _reaction(self, entry: Entry) -> None:
        if self.meeting:
            self.meeting.temper = self._known_rules.tempers.get(entry.text, "unsure")

    def _round(self, entry: Entry) -> None:
        if self.meeting:
            self.meeting.fighting = True

    def _befell(self, entry: Entry) -> None:
        self._stale = self._stale or entry.text.startswith(self._known_rules.names)

    def _health(self, entry: Entry) -> None:
        if not (text := entry.text).startswith(self._known_rules.names):
            return
        told = _HEALTH.fullmatch(text)
        if told and (one := next((one for one in self.able if one.name == told[1]), None)):
            one.figures[self._known_rules.rules.sheet.health] = int(told[2])
            self._take_pulses()
        else:
            self._stale = True

    def _changed(self, entry: Entry) -> None:
        self._stale = True

    def _light_out(self, entry: Entry) -> None:
        self.lit = not entry.text.endswith("in the dark.")
        self._stale |= self._known_rules.rules.light.lasts == "event"

    def _light(self, entry: Entry) -> None:
        self._room_stale |= self._looked_in_the_dark
        self.lit = True

    def _cue(self, entry: Entry) -> None:
        if draught := _DRAUGHT.search(entry.text):
            self.here.draught = draught[1]

    def _announced(self, entry: Entry) -> None:
        text = entry.text
        self.here.hazardous |= text.startswith("The going is hazardous")
        self._room_stale |= text.endswith("is still there.")  # A trap fired, and may have reset.

    def _tell(self, entry: Entry) -> None:
        self.here.tells += 1

    def _signs(self, entry: Entry) -> None:
        self.something_coming = entry.text.startswith("Something is coming")

    def _rest_due(self, entry: Entry) -> None:
        self.rest_due = entry.turn

    def _rested(self, entry: Entry) -> None:
        self.rest_due = inf

    def _encounter_ended(self, entry: Entry) -> None:
        self.meeting = None

    def _left(self, entry: Entry) -> None:
        self.outside = True

    def _crawl_ended(self, entry: Entry) -> None:
        self.over = True


_NOTES: dict[str, Callable[[Memory, Entry], None]] = {
    "entered": Memory._entered, "turn": Memory._turn, "found": Memory._found, "taken": Memory._taken,
    "encounter": Memory._encounter, "reaction": Memory._reaction, "round": Memory._round, "light": Memory._light,
    "light_out": Memory._light_out, "cue": Memory._cue, "announced": Memory._announced, "tell": Memory._tell,
    "signs": Memory._signs, "rest_due": Memory._rest_due, "rested": Memory._rested, "left": Memory._left,
    "encounter_ended": Memory._encounter_ended, "crawl_ended": Memory._crawl_ended,
    **dict.fromkeys(("harmed", "healed"), Memory._health),
    **dict.fromkeys(("wounded", "died", "timer_ended"), Memory._befell),
    **dict.fromkeys(("fell", "rose", "fatigue", "gear", "dropped"), Memory._changed),
}  # fmt: skip


def _share(one: CharacterView, *names: str) -> float:
    """What is left of those of these figures that have a full value."""
    figures = one.figures
    left = full = 0
    for name in names:
        if most := figures.get(f"max_{name}"):
            left, full = left + figures[name], full + most
    return left / full if full else 1.0
