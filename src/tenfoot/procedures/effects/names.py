"""What the names in an effect stand for.

A dungeon's own names are checked as it is read, but rules and tables can be used with any dungeon.
"""

from tenfoot.model.dungeon import Passage, Room, passage_named
from tenfoot.model.events.notices.table import EffectMisnamed
from tenfoot.model.tables import Linked
from tenfoot.procedures.core.context import Context, Origin


def door_named(ctx: Context, name: str, origin: Origin) -> Passage | None:
    passage = ctx.atlas.passage(ctx.state, name) or passage_named(ctx.atlas.dungeon, name)
    if passage and passage.shuts:
        return passage
    _misnamed(ctx, origin, "door", name)
    return None


def room_meant(ctx: Context, room: str, origin: Origin) -> Room | None:
    if room in ctx.atlas.room_ids(ctx.state):
        return ctx.atlas.room(ctx.state, room)
    _misnamed(ctx, origin, "room", room)
    return None


def table_meant(ctx: Context, name: str, origin: Origin) -> Linked | None:
    """A rule's own effects mean the ruleset's table, where a dungeon's mean its own."""
    key, local = name.lower(), ctx.atlas.dungeon.tables
    if origin.rule == "effects" and key in local:
        return Linked(local[key], local if any(row.calls for row in local[key].rows) else {})
    if key in ctx.rules.tables:
        return Linked(ctx.rules.tables[key])
    _misnamed(ctx, origin, "table", name)
    return None


def _misnamed(ctx: Context, origin: Origin, kind: str, name: str) -> None:
    ctx.tell_referee(EffectMisnamed(origin.cause.name or "a table", kind, name))
