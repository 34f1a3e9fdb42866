"""The coming turns, if the party only waits: when checks fall, lights fail, timers end and rest must be taken."""

from typing import Literal

from msgspec import Struct

from tenfoot.procedures.core.situation import Situation
from tenfoot.views.view import View

HORIZON = 6


class Due(Struct, frozen=True):
    kind: Literal["check", "light", "timer", "rest"]
    name: str
    turns: int
    """Which turn from now: it falls as that turn ends, or for a rest, that turn must be spent on it."""


def upcoming(now: Situation, view: View, horizon: int = HORIZON) -> list[Due]:
    """Soonest first. It is drawn from the view, and so keeps its secrets. Checks are given as far as the horizon."""
    if view.over or view.room is None:
        return []
    due = [Due("light", light.name, light.turns) for light in view.lights if light.lit and light.turns]
    due += [Due("timer", timer.name, timer.turns) for timer in view.timers]
    if view.rest_due is not None:
        first, needed = max(0, view.rest_due) + 1, max(1, now.rules.rest.turns - now.state.party.rested)
        due += [Due("rest", "rest", turns) for turns in range(first, first + needed)]
    checks = now.knowledge.secret(now.rules.encounters.coming_checks(now, max(horizon, view.next_check or 0)))
    due += [Due("check", "check", turns) for turns in checks or ()]
    return sorted(due, key=lambda one: one.turns)
