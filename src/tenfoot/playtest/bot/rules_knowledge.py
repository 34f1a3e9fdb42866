"""What players learn from the rules and their own sheets before they set out."""

from collections.abc import Sequence

from tenfoot.dice.notation import parse
from tenfoot.model.party import Character
from tenfoot.procedures.core.checks import Check, Never
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.search.aimed import Aimed
from tenfoot.procedures.search.base import Searching
from tenfoot.procedures.search.rolled import RolledSearch
from tenfoot.procedures.search.tells import Tells
from tenfoot.procedures.sheets.attributes import Attributes
from tenfoot.procedures.sheets.skills import Skills
from tenfoot.words import capital


class RulesKnowledge:
    def __init__(self, rules: Ruleset, party: Sequence[Character]) -> None:
        def best_at(check: Check) -> list[str]:
            return [one.name for one in sorted(party, key=check.rating, reverse=True) if check.open_to(one)]

        search, doors = rules.search, rules.doors
        self.rules = rules
        self.names = tuple(f"{capital(one.name)} " for one in party)
        """How an entry about one of the party begins."""
        self.forcers, self.pickers = best_at(doors.force), best_at(doors.pick)
        self.disarmers = best_at(rules.traps.disarm)
        self.checkers = best_at(search.things) if isinstance(search, RolledSearch) and not search.one_roll else []
        """Who can search a thing for traps, where that is not part of searching the room."""
        self.searches = _searches(search)
        self.by_tells = isinstance(search, Tells)
        self.haste_spoils = isinstance(search, RolledSearch) and search.haste_spoils
        self.force_harm, self.break_harm = _worst(doors.force_damage), _worst(doors.break_damage)
        self.remedies = _remedies(rules)
        self.counts_load = isinstance(rules.sheet, Skills)
        self.tempers = {f"Their mood: {band.stance}.": band.temper for band in rules.meeting.reactions}
        self.can_outrun = bool(rules.meeting.pursuit) or not isinstance(rules.meeting.escape, Never)
        """Whether a party that is chased can get away with no bait."""
        turn = rules.turn.minutes if rules.light.lasts == "minutes" else 1
        self.burns = {kind: -(-span // turn) for kind, span in rules.light.sources().items()}
        """The turns that each kind of light is good for."""


def _searches(search: Searching) -> tuple[str, ...]:
    """The lines that between them look for everything. Some must be given a wall."""
    if isinstance(search, Aimed):
        return "search traps", "search treasure", "search secrets"
    if isinstance(search, RolledSearch):
        return ("search",) if search.one_roll else ("search", "search {wall} wall")
    if isinstance(search, Tells):
        return ()
    return tuple(f"search {words}".strip() for words, _, _ in search.of_room())


def _remedies(rules: Ruleset) -> tuple[str, ...]:
    """The lines that heal in the dungeon. A spell's line ends where the patient's name goes."""
    spells = [f"cast {name} on " for name, spell in rules.magic.spells.items() if spell.effect == "cure"]
    meal = isinstance(rules.sheet, Skills) and bool(rules.sheet.meal)
    return (*["rest"] * isinstance(rules.sheet, Attributes), *spells, *["eat"] * meal)


def _worst(damage: str) -> int:
    return parse(damage).bounds()[1] if damage else 0
