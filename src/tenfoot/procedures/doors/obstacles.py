"""What holds a door, and what would get past it."""

from tenfoot.model.atlas import Exit
from tenfoot.model.party import gear_name
from tenfoot.model.state import Door, Obstacle
from tenfoot.procedures.core.actors import has
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import capital, listing


def obstacle_at(now: Situation, way: Exit, door: Door) -> Obstacle | None:
    """None if the door will open."""
    rule, passage, tool = now.rules.doors, way.passage, missing_tool(now, way)
    if door.locked and (missing := keys_missing(now, way)):
        wrong_keys = missing == passage.keys and any(loot.key for loot in now.state.party.loot)
        return Obstacle("locked", ways_past_a_lock(now), tool, passage.keys, missing, wrong_keys)
    by_strength = ("force", "bash") if rule.bash else ("force",)
    if door.barred and passage.barred != now.state.site.room:
        return Obstacle("down" if passage.kind == "portcullis" else "barred", by_strength, tool)
    return Obstacle("stuck", by_strength, tool) if door.stuck else None


def ways_past_a_lock(now: Situation) -> tuple[str, ...]:
    rule = now.rules.doors
    ways = {"pick": rule.pick.possible, "force": rule.force_locked, "break": rule.break_damage, "bash": rule.bash}
    return tuple(name for name, allowed in ways.items() if allowed)


def keys_missing(now: Situation, way: Exit) -> int:
    lock = way.passage.key.casefold()
    keys = [loot for loot in now.state.party.loot if lock and loot.key.casefold() == lock]
    return max(0, way.passage.keys - len(keys))


def missing_tool(now: Situation, way: Exit) -> str:
    tool = way.passage.tool.lower()
    if not tool or has(now, gear_name(tool)):
        return ""
    return "" if any(tool in loot.name.lower() and not loot.banked for loot in now.state.party.loot) else tool


def obstacle_words(title: str, obstacle: Obstacle) -> str:
    """For the log the first time that a door is tried, and for the refusal after that."""
    tool = f"It takes a tool: {obstacle.tool}." if obstacle.tool else ""
    if obstacle.kind != "locked":
        state = "barred from the far side" if obstacle.kind == "barred" else obstacle.kind
        advice = tool or f"Try {listing(obstacle.ways_past, 'or')}."
        return f"{capital(title)} is {state}. {advice}"
    parts = [f"{capital(title)} is locked."]
    if obstacle.keys > 1:
        missing = obstacle.keys_missing
        parts.append(f"It needs {obstacle.keys} keys, and {missing} {'is' if missing == 1 else 'are'} missing.")
    if obstacle.wrong_keys:
        parts.append("No key that the party has fits it.")
    return " ".join([*parts, advice_at_a_lock(obstacle.ways_past), tool]).strip()


def advice_at_a_lock(ways_past: tuple[str, ...]) -> str:
    return f"Try {listing([*ways_past, 'a key'], 'or')}."
