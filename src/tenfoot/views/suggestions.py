"""What a room's words suggest, in a few words of our own."""

from tenfoot.model.dungeon import Occupants, Passage, Suggestion
from tenfoot.model.monsters import Group
from tenfoot.words import capital, plural


def suggestion_title(suggestion: Suggestion) -> str:
    if trap := suggestion.trap:
        return f"Trap: {trap.name}" + (f" ({trap.effect.damage})" if trap.effect and trap.effect.damage else "")
    if way := suggestion.passage:
        return capital(_way(way))
    if group := suggestion.occupants:
        return f"Monsters: {group_title(group)}"
    return f"Thing: {suggestion.item.name}" if suggestion.item else ""


def group_title(group: Group) -> str:
    return f"{group.number} {group.monster if group.number == '1' else plural(group.monster)}"


def _way(way: Passage) -> str:
    words = ("secret" if way.secret else "", "locked" if way.locked else "", way.kind, way.side)
    return " ".join(filter(None, words)) + (f", to {way.end}" if way.end else "")


def group_marks(group: Occupants) -> list[str]:
    """Whatever keeps the party from meeting them as they are."""
    marks = {"asleep": group.asleep, "hidden": group.hidden, f"seen as {group.disguise}": group.disguise}
    return [mark for mark, holds in marks.items() if holds]
