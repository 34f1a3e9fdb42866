"""Phrases that the log and the views share."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from tenfoot.knowledge.facts import Facts
from tenfoot.model.events.places import SeenExit
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.words import count, listing

_SURPRISE = {
    (True, True): " Both sides are surprised.",
    (True, False): " The party is surprised.",
    (False, True): " They are surprised.",
}


@lru_cache(maxsize=1024)
def exit_state(way: SeenExit) -> str:
    """An exit in a few words, such as "locked door"."""
    words = list(way.held)
    if way.spiked:
        words.append("spiked")
    if way.door in ("open", "broken"):
        words.append(way.door)
    if way.secret:
        words.append("secret" if way.found else "unfound secret")
    return " ".join([*words, way.kind]) + (", the way out" if way.way_out else "")


def groups_text(groups: Iterable[Facts]) -> str:
    def level(group: Facts) -> str:
        return f" (level {group['level']}{', a guess' if group['guessed'] else ''})" if group["level"] else ""

    return listing(group["title"] + level(group) for group in groups)


def encounter_text(facts: Facts) -> str:
    parts = [groups_text(facts["groups"])]
    feet = "" if facts["distance"] is None else f"{facts['distance']} feet away"
    if word := facts.get("range"):
        parts.append(f"{word} ({feet})" if feet else word)
    elif feet:
        parts.append(feet)
    if facts["in_lair"]:
        parts.append("in their lair")
    surprise = _SURPRISE.get((facts["party_surprised"], facts["monsters_surprised"]), "")
    return f"Encounter: {', '.join(parts)}.{surprise}"


def figure_name(figure: str, number: int = 0) -> str:
    slots = "spell slot" if number == 1 else "spell slots"
    return {"hp": "hp", "ac": "AC", "xp": "XP", "slots": slots}.get(figure, figure.replace("_", " ").title())


def duration(minutes: int) -> str:
    days, minutes = divmod(minutes, MINUTES_A_DAY)
    parts = zip((days, *divmod(minutes, 60)), ("day", "hour", "minute"), strict=True)
    return listing(count(number, unit) for number, unit in parts if number) or "no time"


def days_and_hours(minutes: int) -> str:
    """A long time, without its odd minutes."""
    return duration(minutes - minutes % 60)


def percent(chance: Fraction, places: int = 0) -> str:
    """It never rounds a doubt to a certainty."""
    least = 10**-places
    if 0 < 100 * chance < least:
        return f"<{least}%"
    if 100 - least < 100 * chance < 100:
        return f">{100 - least}%"
    return f"{int(chance * 100 * 10**places + Fraction(1, 2)) / 10**places:.{places}f}%"
