"""A turn sheet to print: a box for each turn, marked with what falls due, and the procedure in brief."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import zip_longest
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from tenfoot.procedures.ruleset import Ruleset
from tenfoot.words import capital, count, harmless

ROWS, COLUMNS = 8, 6
_SECTIONS = (
    "encounters", "triggers", "decks", "counters", "light", "rest", "movement", "doors", "listening", "search", "traps",
    "meeting", "actions",
)  # fmt: skip
_MINOR = {
    "eat", "rest.risk", "rest.collapse", "move.order", "doors.wear", "doors.listen.blocked", "doors.listen.again",
    "traps.advanced", "traps.harm", "traps.stock", "traps.magical", "encounter.table", "encounter.keyed",
    "encounter.flee", "encounter.end", "wandering.lair",
}  # fmt: skip
"""Rules that the sheet can do without."""
_MAX_LETTERS, _LETTERS_A_RULE = 4000, 25
"""What fits the page, and what a rule's last short line wastes."""
_MAX_LIGHTS = 3


class Recurring(NamedTuple):
    """Something that comes round again and again."""

    kind: str
    tag: str
    meaning: str
    every: int
    lasts: int = 1
    """How many turns it takes, ending with the one on which it falls."""
    after: int = 0
    """How many turns pass before it can fall at all."""

    def falls_on(self, turn: int) -> bool:
        return turn > self.after and -turn % self.every < self.lasts


def turn_sheet(rules: Ruleset) -> str:
    source = files("tenfoot.views.handouts").joinpath("sheet.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(source)
    dues = list(dues_of(rules))
    rows = []
    for last in range(COLUMNS, ROWS * COLUMNS + 1, COLUMNS):
        hours, minutes = divmod(last * rules.turn.minutes, 60)
        turns = range(last - COLUMNS + 1, last + 1)
        rows.append((f"{hours}:{minutes:02}", [(turn, [due for due in dues if due.falls_on(turn)]) for turn in turns]))
    page = template.render(
        rules=rules, rows=rows, dues=dues, brief=_brief(rules), minutes=count(rules.turn.minutes, "minute")
    )
    return harmless(page) + "\n"


def dues_of(rules: Ruleset) -> Iterator[Recurring]:
    """What falls due as turns end, for a party that is quiet and lit, and rests when it must."""
    schedule, light, rest = rules.encounters, rules.light, rules.rest
    if schedule.every:
        yield Recurring("check", "Check", "Make the encounter check as this turn ends.", schedule.every)
    elif "lingering" in schedule.on:
        spent = f"more than {count(schedule.linger_after, 'turn')}" if schedule.linger_after else "this turn"
        meaning = f"Make the encounter check if the party spent {spent} in one place."
        yield Recurring("check maybe", "Check?", meaning, 1, after=schedule.linger_after)
    if light.tracked and light.lasts == "turns":
        for name, turns in [one for one in light.sources().items() if light.is_timed(one[0])][:_MAX_LIGHTS]:
            meaning = f"Each {name} lasts {count(turns, 'turn')}, and fails as this turn ends."
            yield Recurring("light", capital(name[:12]), meaning, turns)
    if rest.every:
        meaning = f"{count(rest.turns, 'turn')} of every {rest.every} must be rest, here at the latest."
        yield Recurring("rest", "Rest", meaning, rest.every, rest.turns)


def _brief(rules: Ruleset) -> dict[str, list[str]]:
    """As much as fits. Each procedure gets its first rule before any gets a second."""
    homes: dict[str, str] = {}
    texts: dict[str, str] = {}
    for section in _SECTIONS:
        for rule, text in rules.texts_under(section):
            if rule not in _MINOR:
                homes.setdefault(rule, section)
                texts[rule] = f"{texts.get(rule, '')} {capital(text)}".strip()
    sections = [[texts[rule] for rule in texts if homes[rule] == section] for section in _SECTIONS]
    brief: dict[str, list[str]] = {section: [] for section in _SECTIONS}
    room = _MAX_LETTERS
    for round_ in zip_longest(*sections):
        for section, text in zip(_SECTIONS, round_, strict=True):
            if text and len(text) + _LETTERS_A_RULE <= room:
                brief[section].append(text)
                room -= len(text) + _LETTERS_A_RULE
    return {capital(section): kept for section, kept in brief.items() if kept}
