"""Whether a guard holds."""

from collections.abc import Callable, Iterable, Sequence

from tenfoot.model.guards import GUARD_MEANINGS, Guard
from tenfoot.procedures.core.context import Context
from tenfoot.words import listing


def _spent_on(*activities: str) -> Callable[[Context], bool]:
    return lambda ctx: (ctx.closing or ctx.spent) in activities


def _anyone_hurt(ctx: Context) -> bool:
    sheet = ctx.rules.sheet
    return any(sheet.lost(one, sheet.health) > 0 for one in ctx.state.party.living())


_TESTS: dict[Guard, Callable[[Context], object]] = {
    "resting": _spent_on("resting"),
    "moving": _spent_on("moving", "rushing"),
    "rushing": lambda ctx: ctx.rushing,
    "lingering": _spent_on("lingering", "resting", "skipping"),
    "dark": lambda ctx: not (ctx.rules.light.lit(ctx.state) or ctx.room.glow),
    "loud": lambda ctx: ctx.state.party.loud or ctx.was_loud,
    "pursued": lambda ctx: ctx.state.pursued,
    "hazard": lambda ctx: ctx.room.hazard and not ctx.state.party.outside,
    "encounter": lambda ctx: ctx.state.encounter,
    "signs": lambda ctx: ctx.state.party.sign,
    "hurt": _anyone_hurt,
    "tired": lambda ctx: any(one.fatigue for one in ctx.state.party.living()),
    "new ground": lambda ctx: ctx.state.site.first_visit and not ctx.state.party.outside,
    "outside": lambda ctx: ctx.state.party.outside,
}


def holds(ctx: Context, guard: Guard) -> bool:
    return bool(_TESTS[guard](ctx))


def first_holding(ctx: Context, guards: Iterable[Guard]) -> Guard | None:
    return next((guard for guard in guards if holds(ctx, guard)), None)


def allow(ctx: Context, when: Iterable[Guard], unless: Iterable[Guard]) -> bool:
    return all(holds(ctx, guard) for guard in when) and not first_holding(ctx, unless)


def guards_in_words(when: Sequence[Guard], unless: Sequence[Guard]) -> list[str]:
    clauses = {"only if": listing(map(GUARD_MEANINGS.__getitem__, when))}
    clauses["but not if"] = listing(map(GUARD_MEANINGS.__getitem__, unless), "or")
    return [f"{word} {clause}" for word, clause in clauses.items() if clause]
