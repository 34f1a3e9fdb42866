"""What players learn from the rules and their own sheets before they set out."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from tenfoot.dice.notation import parse
from tenfoot.model.effects import ChoiceWay, TimerEffect
from tenfoot.model.orders import Cast, Eat, Order
from tenfoot.model.party import Character
from tenfoot.model.state import MonsterGroup
from tenfoot.playtest.bot.styles import Style
from tenfoot.procedures.core.checks import NEVER, Check
from tenfoot.procedures.ruleset import Ruleset

_QUICK_REST = 6
"""In turns."""
_TURNS_A_USE = 6
"""What the party expects of a light that has no timer, as if a d6 put it out."""


class RulesKnowledge:
    def __init__(self, rules: Ruleset, party: Sequence[Character]) -> None:
        def best_at(check: Check) -> list[str]:
            return [one.name for one in sorted(party, key=check.rating, reverse=True) if check.open_to(one)]

        search, doors, meeting = rules.search, rules.doors, rules.meeting
        self.rules = rules
        self.forcers, self.pickers = best_at(doors.force), best_at(doors.pick)
        self.disarmers = best_at(rules.traps.disarm)
        self.checkers = best_at(search.of_things()) if search.searches_things_apart() else []
        """Who can search a thing for traps, where that is not part of searching the room."""
        self.searches = search.thorough()
        self.force_harm, self.break_harm = _worst(doors.force_damage), _worst(doors.break_damage)
        cures = [Cast(name) for name, spell in rules.magic.spells.items() if spell.heals_harm]
        quick = rules.rest.turns <= _QUICK_REST
        free = [order for order in rules.sheet.remedies() if quick and not isinstance(order, Eat)]
        self.remedies: list[Order] = [*free, *cures, *(order for order in rules.sheet.remedies() if order not in free)]
        """The orders that heal in the dungeon. Provisions and long rests come last."""
        self.can_outrun = bool(meeting.pursuit) or not meeting.escapes_by_speed or meeting.escape != NEVER
        """Whether a party that is chased can get away with no bait."""
        turn = rules.turn.minutes if rules.light.lasts == "minutes" else 1
        self._spans = {kind: -(-span // turn) for kind, span in rules.light.sources().items()}
        self.burns = {kind: self.light_left(kind, rules.light.uses.get(kind)) for kind in self._spans}
        """The turns that each kind of light is good for."""
        self.lights_are_timed = all(map(rules.light.is_timed, self._spans)) and not rules.light.uses
        longest = max(doors.bash_barred, *doors.bash.values(), 1)
        self.bash_costs = {figure: cost * longest for figure, cost in doors.bash_costs.items()}
        """The most that breaking one door down may take off a sheet."""
        parts = [*_parts_of(replace(rules, tables={}, monsters={}))]  # Players cannot read those two.
        self.ways = {way.name: way.effects for way in parts if isinstance(way, ChoiceWay)}
        """What each way of a choice does, by its name."""
        timers = [timer for timer in parts if isinstance(timer, TimerEffect) and timer.name]
        self.own_timers = tuple(timer.name for timer in timers)
        """The names of the rules' timers, which nothing in a room will stop."""
        self.rest_timers = tuple(timer.name for timer in timers if "resting" in timer.unless)
        """Those of them that spare a party that is resting."""
        clerics = [one for one in party if one.calling.lower() in map(str.lower, rules.turning.classes)]
        self._clerics = sorted(clerics, key=lambda one: -one.level)

    def light_left(self, kind: str, uses: int | None) -> int:
        """The turns that a light is good for, if it does not say. It is a guess where a roll puts it out."""
        light = self.rules.light
        if not light.is_timed(kind):
            return _TURNS_A_USE * (uses or 1)
        return self._spans.get(kind, _TURNS_A_USE)

    def pace_for(self, style: Style) -> str:
        """The name of the pace that it sets, or nothing for the one that a party sets out at."""
        if style.careless:
            return "careless"
        paces = self.rules.movement.paces.items() if style.wary else ()
        return next((name for name, pace in paces if pace.finds_traps and pace.counts_as != "rushing"), "")

    def turners(self, name: str) -> list[str]:
        """Who could turn a monster of this name, if it is as the rules describe it. A dungeon's own are not known."""
        monster = self.rules.monsters.get(name.lower())
        if not (monster and monster.undead):
            return []
        group = MonsterGroup(name, monster, 1, monster.level or 1)
        return [one.name for one in self._clerics if self.rules.turning.need(one.level, group)]


def _parts_of(value: Any) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = astuple(value)
    if isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _parts_of(part)


def _worst(damage: str) -> int:
    return parse(damage).bounds()[1] if damage else 0
