"""What players learn from the rules and their own sheets before they set out."""

from collections.abc import Sequence

from tenfoot.dice.notation import parse
from tenfoot.model.orders import Cast, Eat, Order, Rest
from tenfoot.model.party import Character
from tenfoot.model.state import MonsterGroup
from tenfoot.procedures.core.checks import Check
from tenfoot.procedures.ruleset import Ruleset

_LONGEST_REST = 6
"""In turns. A party that needs a longer one to heal goes home for it."""


class RulesKnowledge:
    def __init__(self, rules: Ruleset, party: Sequence[Character]) -> None:
        def best_at(check: Check) -> list[str]:
            return [one.name for one in sorted(party, key=check.rating, reverse=True) if check.open_to(one)]

        search, doors = rules.search, rules.doors
        self.rules = rules
        self.forcers, self.pickers = best_at(doors.force), best_at(doors.pick)
        self.disarmers = best_at(rules.traps.disarm)
        self.checkers = best_at(search.of_things()) if search.searches_things_apart() else []
        """Who can search a thing for traps, where that is not part of searching the room."""
        self.searches = search.thorough()
        self.force_harm, self.break_harm = _worst(doors.force_damage), _worst(doors.break_damage)
        cures = [Cast(name) for name, spell in rules.magic.spells.items() if spell.heals_harm]
        quick = rules.rest.turns <= _LONGEST_REST
        remedies = [order for order in rules.sheet.remedies() if quick or not isinstance(order, Rest)]
        free = [order for order in remedies if not isinstance(order, Eat)]
        self.remedies: list[Order] = [*free, *cures, *(order for order in remedies if order not in free)]
        """The orders that heal in the dungeon. Provisions are spent last."""
        self.can_outrun = bool(rules.meeting.pursuit) or not rules.meeting.escapes_by_speed
        """Whether a party that is chased can get away with no bait."""
        turn = rules.turn.minutes if rules.light.lasts == "minutes" else 1
        self.burns = {kind: -(-span // turn) for kind, span in rules.light.sources().items()}
        """The turns that each kind of light is good for."""
        clerics = [one for one in party if one.calling.lower() in map(str.lower, rules.turning.classes)]
        self._clerics = sorted(clerics, key=lambda one: -one.level)

    def turners(self, name: str) -> list[str]:
        """Who could turn a monster of this name, if it is as the rules describe it. A dungeon's own are not known."""
        monster = self.rules.monsters.get(name.lower())
        if not (monster and monster.undead):
            return []
        group = MonsterGroup(name, monster, 1, monster.level or 1)
        return [one.name for one in self._clerics if self.rules.turning.need(one.level, group)]


def _worst(damage: str) -> int:
    return parse(damage).bounds()[1] if damage else 0
