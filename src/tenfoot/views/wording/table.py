"""The words for dice, questions, notes and changes of rules."""

from datetime import datetime
from typing import Any

from tenfoot.views.phrasing import duration
from tenfoot.views.wording.templates import Wording, joined, worded
from tenfoot.words import capital, count, listing

_AIMS = {
    verb: f"to {verb}"
    for verb in ("attack", "disarm", "escape", "force", "heal", "hide", "listen", "save", "search", "talk")
}
_AIMS |= {
    "pick": "to pick the lock",
    "table": "on the table",
    "create": "up",
    "check": "a check",
    "improve": "to improve",
}
_DICE_MODES = {
    "engine": "The engine rolls everything.",
    "players": "Players roll their own open rolls. The engine keeps the secret ones.",
    "all": "Every roll is made at the table.",
}
_STOPS = {
    "encounter": "an encounter", "signs": "signs of an encounter", "happening": "something happening",
    "trap": "a trap", "find": "a find", "tell": "a tell", "door": "a door", "dark": "the dark",
    "question": "a question", "death": "{who}'s death", "fall": "{who}'s fall", "long fight": "a long fight",
    "long task": "the size of the task", "effect": "what has happened",
}  # fmt: skip
_REMAINDERS: dict[str, Wording] = {
    "turns": "{amount:turn} left",
    "hours": lambda f: f"{duration(60 * f.amount)} left",
    "feet": "{amount:foot} left",
    "rooms": "{amount:room} left",
    "passage": lambda f: f"{count(f.amount, 'foot')} to the next room" if f.amount else "the way goes on",
    "route": lambda f: f"{f.amount} moves left" if f.amount > 1 else "the party has not moved on",
    "door": "{amount:turn} of work left on the door",
    "wall": "{amount:stretch of wall} left to search",
    "floor": "{amount:square} left to search",
    "fight": "the fight is not over",
    "task": "it is unfinished",
}


def roll_words(f: Any) -> str:
    """A roll, without the id of its rule."""
    purpose, modifiers = getattr(f, "for"), f.modifiers
    if purpose in ("roll", "ask"):
        opening = f"{capital(f.who)} rolls" if f.who else "Roll"
    elif purpose == "table" and modifiers:
        table, modifiers = modifiers[0]["cause"], modifiers[1:]
        opening = f"{capital(f.who)} rolls on {table}" if f.who else f"Roll on {table}"
    elif f.aim == "oppose":
        opening = "The other side rolls"
    elif f.who and f.aim:
        opening = f"{capital(f.who)} rolls to {f.aim}"
    elif f.who:
        opening = f"{capital(f.who)} rolls {_AIMS.get(purpose, f'for {purpose}')}"
    else:
        opening = f"{capital(purpose)} roll"
    faces = f" ({' '.join(map(str, f.faces))})" if len(f.faces) > 1 else ""
    details = [f"{one['cause']} {one['amount']:+}" if one["amount"] else one["cause"] for one in modifiers]
    if f.at_least is not None:
        details.append(f"needs {f.at_least} or more")
    elif f.at_most is not None:
        details.append(f"needs {f.at_most} or less")
    if f.by == "hand":
        details.append("by hand")
    outcome = f": {f.result}" if f.result else {None: "", True: ": yes", False: ": no"}[f.passed]
    return f"{opening}, {f.dice} = {f.total}{faces}{''.join(f', {detail}' for detail in details)}{outcome}"


def _stopped(f: Any) -> str:
    left = f.phrase or worded(_REMAINDERS[f.left["of"]], f.left)
    cause = _STOPS[f.cause].format(who=f.who) if f.cause else f.cause_phrase
    return f"Stopped by {cause}: {left}." if cause else f"The party pauses: {left}."


def _table_chosen(f: Any) -> str:
    where = f"Encounters {'on' if f.place == 'level' else 'in'} {f.place} {f.which}" if f.place else "Encounters"
    where = "Encounters on the road" if f.place == "road" else where
    if f.dice is None:
        return f"{where} come from the usual table again."
    return f"{where} now come from {f.table or 'your table'} ({f.dice})."


def _session_timed(f: Any) -> str:
    if not f.ends:
        return "No end of session is set."
    left = f", in {duration(f.minutes)}" if f.minutes else ""
    return f"The session ends at {datetime.fromisoformat(f.ends):%H:%M}{left}."


WORDING: dict[str, Wording] = {
    "roll": roll_words,
    "question": "{question}",
    "answer": "{answer!s}",
    "note": lambda f: f"Whispered to {f.to}: {f.words}" if f.to else f.words if f.told else f"Note: {f.words}",
    "private_note": lambda f: f"{f.who} notes: {f.words}" if f.words else f"{f.who} erases a note.",
    "stopped": _stopped,
    "override": lambda f: f"Played again with {listing(f'{name}={total}' for name, total in f.rolls.items())}.",
    "lines_lost": lambda f: f"The crawl's file was damaged here, and lost {count(f.lines, 'line')}.",
    "dice_mode": lambda f: _DICE_MODES[f.mode],
    "solo": lambda f: "Tenfoot is the referee." if f.on else "There is a referee again.",
    "bestiary_added": lambda f: f"This crawl now knows {count(f.count, 'monster')} from {f.bestiary}.",
    "table_chosen": _table_chosen,
    "rules_changed": lambda f: joined("The rules have changed.", f.changes) if f.summary is None else f.summary,
    "session_timed": _session_timed,
    "session_began": "Session {number} begins.",
    "paused": lambda f: f"Play is paused{f', with {duration(f.minutes)} left' if f.minutes else ''}.",
    "resumed": lambda f: f"Play goes on{f', until {datetime.fromisoformat(f.ends):%H:%M}' if f.ends else ''}.",
}
