"""Where the party is, and how it is faring."""

from tenfoot.views.handouts import outcome
from tenfoot.views.phrasing import days_and_hours
from tenfoot.views.recap.lines import RecapLine, listed
from tenfoot.views.text import whereabouts
from tenfoot.views.view import CharacterView, LightView, TimerView, View
from tenfoot.words import count, listing


def how_things_stand(view: View, timers: list[TimerView]) -> list[RecapLine]:
    """`timers` are those that the party knows of. The others are loose ends."""
    troubles = [trouble for one in view.characters if (trouble := _trouble(one))]
    lights = [_light(light) for light in view.lights] + ([] if view.lit else ["the party is in the dark"])
    pressing = (
        f"facing {view.encounter.title}" if view.encounter else "",
        "pursued" if view.pursued else "",
        "due a rest" if view.rest_due is not None and view.rest_due <= 0 else "",
    )
    return [
        *listed("Where", [f"{_where(view)}, on day {view.day} at {view.hour}", *pressing]),
        *listed("The party", troubles or ["all are well" if any(one.figures for one in view.characters) else ""]),
        *listed("Light", lights if view.place else ()),
        *listed("Timers", map(timer_left, timers)),
        *listed("Carrying", [f"treasure worth {view.carried.worth:,} in gold" if view.carried.worth else ""]),
    ]


def timer_left(timer: TimerView) -> str:
    return f"{timer.name}, {days_and_hours(timer.minutes) if timer.minutes else count(timer.turns, 'turn')} left"


def _where(view: View) -> str:
    if not view.place:
        return whereabouts(view)
    return f"in {view.place.title}, in {view.site.title}" if view.site and view.sites[1:] else f"in {view.place.title}"


def _trouble(one: CharacterView) -> str:
    if one.status == "dead":
        return f"{one.name} is dead"
    health = outcome.health(one)
    troubles = [health if health != "well" else "", *one.conditions, "fatigued" if one.figures["fatigue"] else ""]
    return f"{one.name} is {listing(filter(None, troubles))}" if any(troubles) else ""


def _light(light: LightView) -> str:
    left = count(light.minutes, "minute") if light.minutes else count(light.turns, "turn") if light.turns else ""
    return ", ".join(filter(None, (light.name, "" if light.lit else "doused", left and f"{left} left")))
