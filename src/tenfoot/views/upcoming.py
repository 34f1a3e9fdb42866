"""The coming turns, if the party only waits: when checks fall, lights fail, timers end and rest is due."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.engine.game import Game
from tenfoot.views.view import View

HORIZON = 12


class Due(Struct, frozen=True):
    kind: Literal["check", "light", "timer", "rest"]
    name: str
    turns: int
    """It falls as this many more turns end."""


def upcoming(game: Game, view: View, *, referee: bool) -> list[Due]:
    """Soonest first. It is drawn from the view, and so keeps its secrets. Checks are given as far as the horizon."""
    if view.over or view.room is None:
        return []
    due = [Due("light", light.name, light.turns) for light in view.lights if light.lit and light.turns]
    due += [Due("timer", timer.name, timer.turns) for timer in view.timers]
    if view.rest_due is not None:
        due.append(Due("rest", "rest", max(1, view.rest_due)))
    if referee:
        due += [Due("check", "check", turns) for turns in _checks(game, max(HORIZON, view.next_check or 0))]
    return sorted(due, key=lambda one: one.turns)


def _checks(game: Game, horizon: int) -> Iterator[int]:
    """The interval is asked for afresh each turn, since a noise dies away, a hunt ends and a light fails."""
    state, rules = game.state, game.rules
    since = state.party.since_check
    for passed in range(horizon):
        lights = [one for one in state.party.lights if one.left is None or one.left > passed or rules.light.relight]
        then = replace(
            state,
            turn=state.turn + passed,
            party=replace(state.party, loud=state.party.loud and not passed, lights=lights),
        )
        since += 1
        if 0 < rules.encounters.interval(rules, game.atlas, then) <= since or "lingering" in rules.encounters.on:
            since = 0
            yield passed + 1
