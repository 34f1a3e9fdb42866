"""What the players know. They take notes from what they are told, and look again only when they must."""

from collections.abc import Callable, Iterable
from math import inf

from msgspec import Struct

from tenfoot.knowledge.facts import Facts
from tenfoot.model.dungeon import WALLS
from tenfoot.model.events import Event
from tenfoot.model.orders import Kindle, Order
from tenfoot.playtest.bot.chart import HOPELESS, UNTRIED, KnownExit, KnownRoom, Wayfinder
from tenfoot.playtest.bot.news import TOLD
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.surroundings import Member, PartyStatus, Surroundings

_UNEVENTFUL = frozenset(
    ("entered", "turn", "door_opened", "door_closed", "light", "light_low", "light_out", "rest_due", "rested")
)
"""What may come of a walk over known ground, and gives no reason to change the route."""


class KnownEncounter(Struct):
    number: int
    at_home: bool
    """Whether they were there as the party first came in, and so seem to live there."""
    groups: object
    """What the party saw of them at first."""
    temper: str = "unsure"
    fighting: bool = False
    talks: int = 0
    flights: int = 0
    turners: list[str] = []
    """Who has some hope of turning them."""
    have_turned: set[str] = set()
    """Who has tried since the last round."""


class Memory:
    def __init__(
        self,
        known_rules: RulesKnowledge,
        look: Callable[[], PartyStatus],
        look_round: Callable[[], Surroundings | None],
    ) -> None:
        self._known_rules, self._status, self._look_round = known_rules, look, look_round
        self._places: dict[str, KnownRoom] = {}
        self._stale = self._room_stale = self._just_arrived = self._looked_in_the_dark = False
        self._trapped_exits: list[tuple[KnownRoom, str, str]] = []
        status = look()
        self.here = self.home = self._place(status.room or "?", 0)
        self.wayfinder = Wayfinder()
        self.heading: KnownExit | None = None
        """The exit that the party last set out by."""
        self.meeting: KnownEncounter | None = None
        self.lit = status.lit
        self.turn = 0
        self.rest_due = inf
        """The turn of the warning that rest must soon begin."""
        self.outside = self.over = self.something_coming = False
        self.used_up: set[Order] = set()
        """Orders that have stopped doing any good."""
        self.keys: set[str] = set()
        """The names of the keys that have been taken."""
        self.held: dict[str, str] = {}
        """What holds each member who cannot act for a while, such as "paralysed"."""
        self.turns_waited = 0
        """For those who are held now."""
        self.cut_off = False
        """Whether the party has gone one way only, and has yet to find a way back."""
        self.wants_a_tool = False
        """Whether any door has been found to need one."""
        self._lights_lost = 0
        self._written_off = 0
        """How many were lost on earlier expeditions."""
        self._copy(status)

    def read(self, events: Iterable[Event]) -> set[str]:
        """Take note of what players are told of a line's events, and give the tags of those events."""
        kinds = set()
        for event in events:
            if type(event) in _HEEDED:
                tag, is_told, facts_of, note, bare_note = _HEEDED[type(event)]
                if is_told is True or is_told(event):
                    kinds.add(tag)
                    if note:
                        note(self, facts_of(event))
                    elif bare_note:
                        bare_note(self)
        self._just_arrived, self.heading = False, None
        if self._room_stale or not kinds <= _UNEVENTFUL:
            self.wayfinder.think_again()
        if not self.lit and "entered" in kinds:
            self._looked_in_the_dark = True
        if self._stale:
            self._copy(self._status())
        if self._room_stale and (seen := self._look_round()):
            self._survey(seen)
        # A trap may be found on arriving, before the room's exits have been noted.
        while self._trapped_exits:
            room, name, trap = self._trapped_exits.pop()
            if name in room.ways:
                room.ways[name].trap = trap
        return kinds

    def set_out_afresh(self) -> None:
        """The map is kept. Those who were lost are no longer a reason to go home, and monsters are worth a new try."""
        self.used_up.clear()
        self.wayfinder.think_again()
        self._written_off += self.losses
        self.take_stock()
        for place in self._places.values():
            if place.flights:
                place.occupied, place.to_retake, place.flights = True, True, 0
        for way in self._held_ways():
            way.try_afresh()

    def forget(self) -> None:
        """Rooms and their exits refer to one another, and would otherwise wait for the garbage collector."""
        for place in self._places.values():
            place.ways.clear()

    def take_stock(self) -> None:
        """Look at the sheets again. Players are not told each time that gear is used."""
        self._copy(self._status())

    def way_home(self) -> KnownExit | None:
        return self.wayfinder.way_home(self.here, self.home)

    def health_of(self, one: Member) -> int:
        return one.figures.get(self._known_rules.rules.sheet.health, 0)

    def any_shunned(self) -> bool:
        """Whether monsters still hold a room from which the party fled."""
        return any(place.flights or place.to_retake for place in self._places.values())

    def _copy(self, status: PartyStatus) -> None:
        self._stale = False
        self.able = [one for one in status.characters if one.status == "well"]
        if self.held:
            self.held = {one.name: one.status for one in status.characters if self.held.get(one.name) == one.status}
        self.losses = len(status.characters) - len(self.able) - len(self.held) - self._written_off
        self.dying = any(timer.dying for timer in status.timers)
        warnings = self._known_rules.rest_timers
        self.rest_or_suffer_on = min(
            (status.turn + timer.turns - 1 for timer in status.timers if timer.name.startswith(warnings)), default=-1
        )
        """The turn after which the party must rest, or else a timer has its effects."""
        self.fatigue = max((one.fatigue for one in status.characters if one.status != "dead"), default=0)
        self._note_health()
        self.laden = next((one for one in self.able if one.laden), None)
        self.gear: dict[str, int] = {}
        for one in status.characters:
            for name, number in one.gear.items():
                self.gear[name] = self.gear.get(name, 0) + number
        self.dark_at = status.turn + self._light_left(status)
        self._room_stale = True

    def _note_health(self) -> None:
        self.health = min([one.vigour for one in self.able], default=0.0)
        self.patient = min([(one.health, one.name) for one in self.able], default=(1.0, ""))
        """The least share of health that anyone has, and their name."""

    def _light_left(self, status: PartyStatus) -> float:
        if not self._known_rules.rules.light.tracked:
            return inf
        gear, burns = self.gear, self._known_rules.burns
        fuel = gear | {"lantern": gear.get("oil", 0) if gear.get("lantern") else 0}
        burning = sum(light.turns or self._known_rules.light_left(light.kind, light.uses) for light in status.lights)
        expected = burning + sum(turns * fuel.get(kind, 0) for kind, turns in burns.items())
        if self._known_rules.lights_are_timed:
            return expected
        # Where rolls put lights out, the party expects less once it has been losing them sooner than it guessed.
        guess = burns["torch"]
        return expected * min(1, (status.turn + guess) / (guess * (self._lights_lost + 1)))

    def _survey(self, seen: Surroundings) -> None:
        here = self.here
        self._room_stale, self._looked_in_the_dark = False, not self.lit
        here.corridor, here.traps, here.features = seen.corridor, seen.traps, seen.features
        here.items = [name for name in seen.items if name not in here.passed_over] if here.passed_over else seen.items
        if here.snares:
            here.snares = {thing: trap for thing, trap in here.snares.items() if trap in here.traps}
        for one in seen.exits:
            if (way := here.ways.get(one.name)) is None:
                way = here.ways[one.name] = KnownExit(one.name, one.shut, one.out, side=one.side)
            elif way.trap not in here.traps:
                way.trap = ""
            if one.to in self._places and not way.to:
                way.to = self._places[one.to]
                way.try_afresh()

    def _place(self, label: str, depth: int) -> KnownRoom:
        if label not in self._places:
            self._places[label] = KnownRoom(depth)
        return self._places[label]

    def _entered(self, facts: Facts) -> None:
        way, depth = self.heading, self.here.depth + 1
        self.outside = self.something_coming = False
        if way and not facts["walked"]:
            # Something took the party elsewhere, and may again.
            way.appeal, way = HOPELESS, None
        self.cut_off |= not facts["walked"]
        if way and way.to and way.to is self._places.get(facts["room"]):
            self.here, way.to.hurried = way.to, True
        else:
            self._just_arrived = way is None or facts["room"] not in self._places
            self.here = self._place(facts["room"], depth)
            self._room_stale = True
            if way:
                way.to, way.appeal = self.here, UNTRIED
        self.here.depth = min(self.here.depth, depth)

    def _turn(self, facts: Facts) -> None:
        self.turn = facts["number"]
        self._just_arrived = False

    def _found(self, facts: Facts) -> None:
        here = self.here
        if facts["kind"] != "trap":
            self._room_stale = True
            here.draught = "" if facts["kind"] == "door" else here.draught
        elif facts["on"]:
            here.snares[facts["on"]] = facts["name"]
        elif facts["on_exit"]:
            self._trapped_exits.append((here, facts["on_exit"], facts["name"]))

    def _taken(self, facts: Facts) -> None:
        """A key or a tool makes the doors that wanted one worth another try."""
        if facts["key"]:
            self.keys.add(facts["thing"])
        for way in self._held_ways() if facts["key"] or self.wants_a_tool else ():
            if (way.locked and facts["key"]) or (way.tool and way.tool in facts["thing"].lower()):
                way.try_afresh()
        self._stale |= self._known_rules.rules.sheet.counts_load

    def _worked(self) -> None:
        """A lever may have opened any door."""
        for way in self._held_ways():
            way.try_afresh()
        self._room_stale = True

    def _held_ways(self) -> list[KnownExit]:
        return [way for place in self._places.values() for way in place.ways.values() if way.held]

    def _encounter(self, facts: Facts) -> None:
        self.something_coming = False
        here, groups = self.here, facts["groups"]
        here.occupied |= groups == here.fled_from  # As when sleepers have woken in a room that seemed empty.
        self.meeting = KnownEncounter(0, self._just_arrived or here.occupied or bool(here.flights), groups)
        self._count(self.meeting, groups)

    def _group_joined(self, facts: Facts) -> None:
        if self.meeting:
            self._count(self.meeting, facts["groups"])

    def _count(self, meeting: KnownEncounter, groups: list[Facts]) -> None:
        for group in groups:
            meeting.number += group["number"] or 1  # A group that cannot be counted is taken for one.
            meeting.turners += self._known_rules.turners(group["monster"])

    def _foe_gone(self) -> None:
        """Only those that are turned change the party's mind, since it counts them before the first blow."""
        if self.meeting and not self.meeting.fighting:
            self.meeting.number -= 1

    def _reaction(self, facts: Facts) -> None:
        if self.meeting:
            self.meeting.temper = facts["temper"]

    def _round(self) -> None:
        if self.meeting:
            self.meeting.fighting = True
            self.meeting.have_turned.clear()

    def _befell(self, facts: Facts) -> None:
        self._stale = self._stale or not facts["foe"]

    def _died(self, facts: Facts) -> None:
        (self._foe_gone if facts["foe"] else self._changed)()

    def _held(self, facts: Facts) -> None:
        self.held[facts["who"]] = facts["condition"]
        self._stale, self.turns_waited = True, 0

    def _timer_set(self, facts: Facts) -> None:
        if facts["timer"].startswith(self._known_rules.rest_timers):
            self._stale = True
        elif not facts["timer"].startswith(self._known_rules.own_timers):
            self.here.urgent |= not (facts["dying"] or self.held or self.meeting)

    def _health(self, facts: Facts) -> None:
        if facts["foe"]:
            return
        for one in self.able:
            if one.name == facts["who"]:
                one.figures[facts["figure"]] = facts["now"]
                one.weigh_health(self._known_rules.rules.sheet.health)
                self._note_health()
                return
        self._stale = True

    def _timer_ended(self) -> None:
        self._stale |= self.dying or bool(self.held) or self.rest_or_suffer_on >= 0

    def _changed(self) -> None:
        self._stale = True

    def _gear(self) -> None:
        """It may be something to burn."""
        self._stale = True
        self.used_up.discard(Kindle())

    def _light_out(self, facts: Facts) -> None:
        self.lit = not facts["dark"]
        self._lights_lost += "uses" not in facts
        self._stale |= not self._known_rules.lights_are_timed

    def _light(self) -> None:
        self._room_stale |= self._looked_in_the_dark
        self.lit = True

    def _cue(self, facts: Facts) -> None:
        if facts["sense"] == "draught" and facts["bearing"] in WALLS:
            self.here.draught = facts["bearing"]

    def _hazard_met(self) -> None:
        self.here.hazardous |= not self.meeting

    def _still_there(self) -> None:
        """A trap fired, and may have reset."""
        self._room_stale |= not self.meeting

    def _no_way_back(self) -> None:
        self.cut_off |= not self.meeting

    def _tell(self) -> None:
        self.here.tells += 1

    def _signs(self, facts: Facts) -> None:
        self.something_coming = facts["kind"] == "coming"

    def _rest_due(self) -> None:
        self.rest_due = self.turn

    def _rested(self) -> None:
        self.rest_due = inf

    def _encounter_ended(self) -> None:
        self.meeting = None

    def _left(self) -> None:
        self.outside = True

    def _crawl_ended(self) -> None:
        self.over = True


_NOTES: dict[str, Callable[[Memory, Facts], None]] = {
    "entered": Memory._entered,
    "turn": Memory._turn,
    "found": Memory._found,
    "taken": Memory._taken,
    "encounter": Memory._encounter,
    "group_joined": Memory._group_joined,
    "reaction": Memory._reaction,
    "light_out": Memory._light_out,
    "cue": Memory._cue,
    "signs": Memory._signs,
    "wounded": Memory._befell,
    "died": Memory._died,
    "held": Memory._held,
    "timer_set": Memory._timer_set,
    **dict.fromkeys(("harmed", "healed", "figure"), Memory._health),
}
_BARE_NOTES: dict[str, Callable[[Memory], None]] = {
    "round": Memory._round,
    "light": Memory._light,
    "hazard_met": Memory._hazard_met,
    "still_there": Memory._still_there,
    "no_way_back": Memory._no_way_back,
    "tell": Memory._tell,
    "rest_due": Memory._rest_due,
    "rested": Memory._rested,
    "left": Memory._left,
    "foe_fled": Memory._foe_gone,
    "gear": Memory._gear,
    "timer_ended": Memory._timer_ended,
    "encounter_ended": Memory._encounter_ended,
    "crawl_ended": Memory._crawl_ended,
    **dict.fromkeys(("used", "door_moved"), Memory._worked),
    **dict.fromkeys(("fell", "rose", "fatigue", "dropped", "sheet_edited"), Memory._changed),
}
"""For events of which it is enough to know that they happened."""
_HEEDED = {
    kind: (tag, is_told, facts_of, _NOTES.get(tag), _BARE_NOTES.get(tag))
    for kind, (tag, is_told, facts_of) in TOLD.items()
}
