"""How a crawl has left the party: who is hurt, who died and how, and what the treasure comes to."""

from collections.abc import Iterable

from tenfoot.views.entries import Entry
from tenfoot.views.text import in_headline
from tenfoot.views.view import CharacterView, View
from tenfoot.words import count, listing


def deaths(entries: Iterable[Entry]) -> dict[str, str]:
    """When, where and how each of the party last died, by name."""
    told, where = {}, ""
    for entry in entries:
        if entry.type == "entered":
            where = f" in {entry.details['title']}"
        elif entry.type == "left":
            where = " outside"
        elif entry.type == "died" and not (death := entry.details)["foe"]:
            how = f", killed by {death['cause']}" if death["cause"] else ""
            told[death["who"]] = f"died on turn {entry.turn}{where}{how}"
    return told


def fate(one: CharacterView, died: dict[str, str]) -> str:
    carrying = [f"carrying {listing(one.carrying)}"] if one.carrying else []
    fares = died.get(one.name, "dead") if one.status == "dead" else health(one)
    return ", ".join(filter(None, [one.calling, fares, *one.conditions, *carrying]))


def haul(view: View) -> str:
    things = [count(view.coins, "coin"), *view.treasure] if view.coins else view.treasure
    worth = f", worth {view.worth:,} in gold" if view.worth and (view.treasure or view.worth != view.coins) else ""
    return f"The haul: {listing(things) or 'nothing'}{worth}."


def health(one: CharacterView) -> str:
    names = [one.health_figure, *(name for name in one.figures if not in_headline(one, name))]
    measures = ((name, one.figures.get(name, 0), one.figures.get(f"max_{name}", 0)) for name in names)
    lost = listing(f"{now} of {most} {name}" for name, now, most in measures if most and now < most)
    return f"{'hurt' if one.status == 'well' else one.status} ({lost})" if lost else one.status
