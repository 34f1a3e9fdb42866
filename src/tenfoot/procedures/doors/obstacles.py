"""What holds a door, and what would get past it."""

from tenfoot.model.atlas import Exit
from tenfoot.model.orders import AtDoor, BashDoor, BreakLock, ForceDoor, PickLock
from tenfoot.model.party import gear_name
from tenfoot.model.state import Door, Obstacle
from tenfoot.procedures.core.actors import on_paper, stock
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import capital, listing


def obstacle_at(now: Situation, way: Exit, door: Door) -> Obstacle | None:
    """None if the door will open."""
    rule, passage, tool = now.rules.doors, way.passage, missing_tool(now, way)
    if door.locked and (missing := keys_missing(now, way)):
        wrong_keys = missing == passage.keys and any(loot.key for loot in now.state.party.loot)
        return Obstacle("locked", ways_past_a_lock(now), tool, passage.keys, missing, wrong_keys)
    by_strength = ("force", "bash") if rule.bash else ("force",)
    if door.barred and door.lifts_from(passage) != now.state.site.room:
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
    if not (tool := way.passage.tool.lower()):
        return ""
    # A party on paper is not taken to have an unusual tool, unless there is no referee to say whether it does.
    carried = stock(now.state.party.members, gear_name(tool)) or (now.solo and on_paper(now))
    if carried or now.state.site.door(way.passage).breakable:
        return ""
    return "" if any(tool in loot.name.lower() and not loot.banked for loot in now.state.party.loot) else tool


def obstacle_words(title: str, obstacle: Obstacle) -> str:
    """For the log the first time that a door is tried, and for the refusal after that."""
    state = "barred from the far side" if obstacle.kind == "barred" else obstacle.kind
    parts = [f"{capital(title)} is {state}."]
    if obstacle.keys > 1:
        missing = obstacle.keys_missing
        parts.append(f"It needs {obstacle.keys} keys, and {missing} {'is' if missing == 1 else 'are'} missing.")
    if obstacle.wrong_keys:
        parts.append("No key that the party has fits it.")
    if obstacle.tool:
        parts.append(f"It takes a tool: {obstacle.tool}.")
    return " ".join(parts)


def obstacle_advice(obstacle: Obstacle) -> str:
    if obstacle.kind == "locked":
        return advice_at_a_lock(obstacle.ways_past)
    return "" if obstacle.tool else f"Try {listing(obstacle.ways_past, 'or')}."


def orders_past(way: Exit, ways_past: tuple[str, ...]) -> list[AtDoor]:
    orders = {"pick": PickLock, "force": ForceDoor, "break": BreakLock, "bash": BashDoor}
    return [orders[how](way.name) for how in ways_past]


def advice_at_a_lock(ways_past: tuple[str, ...]) -> str:
    return f"Try {listing([*ways_past, 'a key'], 'or')}."
