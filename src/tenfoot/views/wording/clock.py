"""The words for turns, lights, timers and rest."""

from datetime import datetime
from typing import Any

from tenfoot.views.phrasing import days_and_hours, duration
from tenfoot.views.wording.templates import Wording
from tenfoot.words import capital, count

_CANCELLED = {
    "": "called off",
    "revealed": "the players are told",
    "tended": "the danger is past",
    "spared": "nothing comes of it",
}


def _flame(name: str) -> str:
    return capital(name if name[-1:].isdigit() else f"the {name}")


def _lasts(f: Any) -> str:
    if f.until:
        return f"until {datetime.fromisoformat(f.until):%H:%M}"
    return "until it is put out" if f.turns is None else f"for {count(f.turns, 'turn')}"


def _light(f: Any) -> str:
    name = _flame(f.light)
    if f.how == "paused":
        return f"{name} keeps what it has left until play goes on."
    if f.how == "resumed":
        return f"{name} burns on." if f.veiled else f"{name} burns on, {_lasts(f)}."
    if f.how == "burned":
        return f"{name} burns lower, and has {count(f.uses, 'use')} left."
    if f.uses is not None and f.turns is None and not f.until:
        return f"{name} is {f.how}, and has {count(f.uses, 'use') if f.uses else 'no uses'} left."
    if f.magical and f.how != "doused":
        return f"{name} shines." if f.veiled else f"{name} shines {_lasts(f)}."
    if f.how == "doused" or f.veiled:
        return f"{name} is {f.how}."
    return f"{name} will burn {_lasts(f)}." if f.how == "set" else f"{name} is {f.how}, and will burn {_lasts(f)}."


def _light_out(f: Any) -> str:
    again = f", and can be lit {count(f.uses, 'more time')}" if f.uses else ""
    return f"{_flame(f.light)} goes out{again}.{' The party is in the dark.' if f.dark else ''}"


def _timer_set(f: Any) -> str:
    left = days_and_hours(f.minutes) if f.minutes else count(f.turns, "turn")
    return f"{f.dying} will die in {left} without help." if f.dying else f"{capital(f.timer)}: {left} to run."


def _returned(f: Any) -> str:
    after = f" after {duration(f.minutes)}" if f.minutes else ""
    return f"The party {'goes in' if f.first else 'returns'}{after}."


WORDING: dict[str, Wording] = {
    "turn": lambda f: f"Turn {f.number} ends{', at rest' if f.activity == 'resting' else ''}.",
    "clock_set": "The clock is set to turn {number}.",
    "calendar_set": "It is day {day}, at {hour}.",
    "light": _light,
    "light_low": lambda f: f"{_flame(f.light)} is burning low.",
    "light_out": _light_out,
    "timer_set": _timer_set,
    "timer_ended": lambda f: f"{capital(f.timer)}: {_CANCELLED[f.why] if f.cancelled else 'time is up'}.",
    "rest_due": "Rest is due: {turns:turn} of the next {within} must be rest.",
    "rest_broken": "The rest is broken, and must be begun again.",
    "rested": "The party is rested.",
    "left": "The party leaves the dungeon.",
    "returned": _returned,
    "time_away": lambda f: f"The party {f.doing} for {duration(f.minutes)}.",
    "crawl_ended": (
        "The whole party is dead, after {turns:turn}, {rooms:room} and {encounters:encounter}. "
        "It brought out {treasure:coin}."
    ),
}
