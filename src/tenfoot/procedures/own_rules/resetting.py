"""Putting a counter, a deck or a table's memory back as it began."""

from collections.abc import Callable
from functools import partial

from tenfoot.model.effects import ResetEffect
from tenfoot.model.events.notices.own_rules import TableReset
from tenfoot.model.events.notices.table import EffectMisnamed
from tenfoot.model.orders import Reset
from tenfoot.model.tables import Table, memory_key
from tenfoot.procedures.core.context import TIMES_ROLLED, Context, Origin
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.own_rules import counters, decks
from tenfoot.words import require


def resettable(now: Situation) -> dict[str, Callable[[Context], None]]:
    rules = now.rules
    tables = rules.tables | now.atlas.dungeon.tables
    return {
        **{name: partial(_forget, name=name, table=table) for name, table in tables.items() if table.memory},
        **{name: partial(decks.reset, name=name) for name in rules.decks},
        **{name: partial(counters.reset, name=name) for name in rules.counters},
    }


def by_effect(ctx: Context, effect: ResetEffect, origin: Origin) -> None:
    if reset := resettable(ctx).get(effect.name.lower()):
        reset(ctx)
    else:
        ctx.tell_referee(EffectMisnamed(origin.cause.name or "a table", "counter, deck or table", effect.name))


def by_referee(ctx: Context, order: Reset) -> None:
    require(order.target, resettable(ctx), "counter, deck or table with a memory")(ctx)


def _forget(ctx: Context, name: str, table: Table) -> None:
    if ctx.marked(TIMES_ROLLED, memory_key(table)):
        ctx.mark(TIMES_ROLLED, memory_key(table), to=0)
        ctx.tell_referee(TableReset(name))
