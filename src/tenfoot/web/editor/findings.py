"""What `dungeon check` finds, sorted by the part of the page that shows it."""

from collections import defaultdict
from typing import NamedTuple

from tenfoot.formats.dungeon_check import Flaw, FlawKind, flaws, missing_tables, unstocked_traps
from tenfoot.model.edits import Address
from tenfoot.web.editor.editable import EditorState
from tenfoot.words import capital

_MENDS: dict[FlawKind, str] = {
    "unreachable": "Add a door to it, or delete it.",
    "barred": "Add another way there, or bar it from the other room.",
    "no_key": "To add one, give the door and a thing the same Key, under More.",
    "no_lever": "To add a lever, give its room as Barred, under More.",
    "no_lock": "Give a locked door the same Key, under More.",
    "no_tell": "Write one, or the game will use a stock one.",
    "never_wakes": "Give something the effect Wake, or let noise wake them.",
    "no_sleepers": "Mark some monsters there as asleep, or remove the effect.",
    "no_members": "Give some monsters this faction, under More.",
}
"""In place of those that speak of a file's keys."""


class Finding(NamedTuple):
    is_fault: bool
    problem: str
    mend: str


Findings = dict[Address, list[Finding]]


def findings_of(state: EditorState) -> Findings:
    dungeon, found = state.dungeon, defaultdict(list)
    for flaw in (
        *unstocked_traps(dungeon, state.stock.traps),
        *missing_tables(dungeon, state.stock.tables),
        *flaws(dungeon),
    ):
        found[_shown_at(flaw.at)].append(_finding(flaw))
    return dict(found)


def _shown_at(at: Address) -> Address:
    """The card that can be seen without unfolding anything, or else the room or the dungeon."""
    match at:
        case ("room", _, "item" | "trap" | "feature" | "occupants", int(), *_):
            return at[:4]
        case (_, _, *_):
            return at[:2]
    return ()


def _finding(flaw: Flaw) -> Finding:
    is_its_trap = flaw.kind == "no_tell" and flaw.at[-1] == "trap"
    problem = "its trap has no tell." if is_its_trap else flaw.problem
    return Finding(flaw.severity == "fault", capital(problem), _MENDS.get(flaw.kind, flaw.mend))
