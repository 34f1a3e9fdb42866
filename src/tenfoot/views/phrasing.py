"""Phrases that the log and the views share."""

from fractions import Fraction

from tenfoot.model.events.table import Rolled
from tenfoot.model.state import MINUTES_A_DAY, Encounter
from tenfoot.words import capital, count, listing

_AIMS = {
    verb: f"to {verb}"
    for verb in ("attack", "disarm", "escape", "force", "heal", "hide", "listen", "save", "search", "talk")
}
_AIMS |= {"pick": "to pick the lock", "table": "on the table", "create": "up", "check": "a check"}


def roll_text(roll: Rolled, *, with_target: bool) -> str:
    """The target stays with the referee, since it can give away an enemy's figures."""
    opening = (
        f"{capital(roll.roller)} rolls {_AIMS.get(roll.purpose, f'for {roll.purpose}')}"
        if roll.roller
        else f"{capital(roll.purpose)} roll"
    )
    modifiers = roll.modifiers
    if roll.purpose == "table" and modifiers:
        (table, _), modifiers = modifiers[0], modifiers[1:]
        opening = f"{capital(roll.roller)} rolls on {table}" if roll.roller else f"Roll on {table}"
    if roll.purpose in ("roll", "ask"):
        opening = "Roll"
    faces = f" ({' '.join(map(str, roll.faces))})" if len(roll.faces) > 1 else ""
    details = [f"{cause} {amount:+}" if amount else cause for cause, amount in modifiers]
    if with_target and roll.passed is not None:
        details.append(f"needs {roll.at_most} or less" if roll.at_least is None else f"needs {roll.at_least} or more")
    if roll.by == "hand":
        details.append("by hand")
    outcome = {None: "", True: ": yes", False: ": no"}[roll.passed]
    return f"{opening}, {roll.dice} = {roll.total}{faces}{''.join(f', {d}' for d in details)}{outcome} [{roll.rule}]"


def encounter_text(encounter: Encounter, *, referee: bool) -> str:
    band = encounter.band
    seen = referee or not band.unseen
    parts = [band.title if referee else band.players_title]
    if referee and band.number and not (band.untold and band.guessed):
        parts[0] += f" (level {band.level}{', a guess' if band.guessed else ''})"
    parts += [f"{encounter.distance} feet away"] * (encounter.distance is not None and seen)
    parts += ["in their lair"] * (encounter.in_lair and seen)
    surprise = {
        (True, True): " Both sides are surprised.",
        (True, False): " The party is surprised.",
        (False, True): " They are surprised.",
    }.get((encounter.party_surprised, encounter.foes_surprised), "")
    return f"Encounter: {', '.join(parts)}.{surprise}"


def figure_name(figure: str, number: int = 0) -> str:
    return {"hp": "hp", "slots": "spell slot" + "s" * (number != 1)}.get(figure, figure.replace("_", " ").title())


def duration(minutes: int) -> str:
    days, minutes = divmod(minutes, MINUTES_A_DAY)
    parts = zip((days, *divmod(minutes, 60)), ("day", "hour", "minute"), strict=True)
    return listing(count(number, unit) for number, unit in parts if number) or "no time"


def percent(chance: Fraction, places: int = 0) -> str:
    """It never rounds a doubt to a certainty."""
    least = 10**-places
    if 0 < 100 * chance < least:
        return f"<{least}%"
    if 100 - least < 100 * chance < 100:
        return f">{100 - least}%"
    return f"{int(chance * 100 * 10**places + Fraction(1, 2)) / 10**places:.{places}f}%"
