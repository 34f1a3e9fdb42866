"""The coming turns, if nothing changes: when checks fall, lights fail, timers end and rest is due."""

from typing import Literal

from msgspec import Struct

from tenfoot.engine.game import Game
from tenfoot.views.view import View

HORIZON = 12


class Due(Struct, frozen=True):
    kind: Literal["check", "light", "timer", "rest"]
    name: str
    turns: int
    """It falls as this many more turns end."""


def outlook(game: Game, view: View, *, referee: bool) -> list[Due]:
    """Soonest first. It is drawn from the view, and so keeps its secrets. Checks are given as far as the horizon."""
    if view.over or view.room is None:
        return []
    due = [Due("light", light.name, light.turns) for light in view.lights if light.lit and light.turns]
    due += [Due("timer", timer.name, timer.turns) for timer in view.timers]
    if view.rest_due is not None:
        due.append(Due("rest", "rest", max(1, view.rest_due)))
    if referee:
        schedule = game.rules.encounters
        every = 1 if "lingering" in schedule.on else schedule.interval(game.rules, game.atlas, game.state)
        first = 1 if "lingering" in schedule.on else view.next_check
        due += [Due("check", "check", turns) for turns in range(first, max(first, HORIZON) + 1, every)] if first else []
    return sorted(due, key=lambda one: one.turns)
