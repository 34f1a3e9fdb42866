"""Reads the words after a verb."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import asdict

from tenfoot.dice.notation import parse
from tenfoot.engine.language.controls import Reply
from tenfoot.engine.language.in_play import TypedAttempt, TypedCorrection
from tenfoot.engine.language.times import SPAN, span_of
from tenfoot.errors import Refused
from tenfoot.model import orders
from tenfoot.model.advantage import Advantage
from tenfoot.model.dungeon import WALLS
from tenfoot.model.fields import MAX_TIMER_DAYS, MAX_TURNS
from tenfoot.model.orders import MAX_FEET, Duration, Order
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.core.context import Purpose
from tenfoot.procedures.doors.exits import SIDES
from tenfoot.words import did_you_mean, find, listing, require

MAX_DAYS = 60
MAX_DAYS_AWAY = 3650


# A new thing starts with a number or an article, so "cup and ball" is one.
_AIMS: dict[str, orders.Aim] = {
    "traps": "traps", "treasure": "treasure", "secrets": "secrets", "secret doors": "secrets",
    "hidden doors": "secrets", "doors": "secrets", "room": "", "here": "",
}  # fmt: skip


class Misread(Exception):
    """The words do not fit the verb. The caller adds how it is used."""


def match(pattern: str, words: str) -> re.Match[str]:
    found = re.fullmatch(pattern, words, re.IGNORECASE)
    if not found:
        raise Misread
    return found


def some(words: str) -> str:
    return match(".+", words)[0]


def none(words: str, order: Order) -> Order:
    match("", words)
    return order


def flag(words: str, word: str) -> tuple[str, bool]:
    """The words without this one, and whether it was there."""
    rest, found = re.subn(rf"(?i)(?:^|\s)(?:{word})(?=\s|$)", "", words)
    return rest.strip(), bool(found)


def clause(words: str, opener: str) -> tuple[str, str]:
    """Split "north with axe" at the word that opens its last part."""
    found = re.fullmatch(rf"(?i)(.*?)(?:^|\s)(?:{opener})\s+(.+)", words)
    return (found[1].strip(), found[2]) if found else (words, "")


def duration(words: str, *, unit: str = "turn", most_days: int = MAX_DAYS) -> Duration:
    return checked(span_of(match(rf"(?:for |after )?{SPAN}", words), unit), most_days)


def checked(length: Duration, most_days: int = MAX_DAYS) -> Duration:
    if length == Duration() or length.turns > MAX_TURNS or length.minutes > most_days * MINUTES_A_DAY:
        raise Refused(f"Give from 1 to {MAX_TURNS:,} turns, or at most {most_days:,} days.", code="out_of_range")
    return length


def rolls(words: str) -> dict[str, int]:
    """Read "encounter=1 surprise=6"."""
    pairs = [match(r"([a-z#0-9]+)=(-?[0-9]{1,9})", pair) for pair in re.sub(r"\s*=\s*", "=", some(words)).split()]
    return checked_rolls({pair[1]: int(pair[2]) for pair in pairs})


def checked_rolls(fixed: Mapping[str, int]) -> dict[str, int]:
    purposes = get_args(Purpose)
    for purpose, total in fixed.items():
        if re.sub(r"#[1-9][0-9]{0,3}$", "", purpose.lower()) not in purposes:
            hint = did_you_mean(purpose, purposes) or f" Rolls are for {listing(purposes, 'or')}."
            raise Refused(f'No roll is for "{purpose}".{hint}', code="unknown_name")
        if abs(total) >= 10**9:
            raise Refused(f"No roll can come to {total}.", code="bad_roll")
    return {purpose.lower(): total for purpose, total in fixed.items()}


def go(words: str, *, running: bool = False) -> Order:
    words, hazardous = flag(re.sub(r"(?i)^(to|through) ", "", words), "hazardous")
    words, fast = flag(words, "fast")
    if straight := re.fullmatch(r"(?i)(.+) by a new way", words):
        return orders.Go(straight[1], running or fast, to_room=True, new_way=True)
    first, _, rest = words.partition(" ")
    side, far_words = (first.lower(), rest) if first.lower() in SIDES else ("", words)
    distance = re.fullmatch(r"(?i)(back )?([0-9][0-9,]{0,9}) ?(feet|foot|ft|'|rooms?)( back)?", far_words)
    if not distance:
        if hazardous:
            raise Misread
        several = all(word in SIDES for word in words.lower().split())
        target, *onward = (words.split() if several else [part.strip() for part in words.split(",")]) or [""]
        return orders.Go(target, running or fast, tuple(filter(None, onward)))
    far, in_rooms = int(distance[2].replace(",", "")), distance[3].lower().startswith("room")
    if not 0 < far <= (MAX_TURNS if in_rooms else MAX_FEET):
        raise Refused(f"Give from 1 to {MAX_FEET:,} feet, or at most {MAX_TURNS:,} rooms.", code="out_of_range")
    back = bool(distance[1] or distance[4])
    feet, rooms = (0, far) if in_rooms else (far, 0)
    return orders.Stride(side, running or fast, feet=feet, rooms=rooms, back=back, hazardous=hazardous)


def pace(words: str) -> Order:
    if words.lower().startswith(("stea", "snea")):
        return orders.SetStealth(True)
    return orders.SetPace(some(words).lower())


def at_door(words: str) -> dict[str, Any]:
    words, skill = clause(words, "with|using")
    words, again = flag(words, "again")
    return {"target": words, "again": again, "skill": skill}


def listen(words: str) -> Order:
    door = at_door(words)
    return orders.Listen(around=True) if door["target"].lower() == "around" else orders.Listen(**door)


def at_trap(words: str) -> dict[str, Any]:
    words, again = flag(words, "again")
    return {"target": words, "again": again}


def search(words: str) -> orders.Search:
    words, skill = clause(words, "with|using")
    words, again = flag(words, "again")
    words, by_luck = flag(words, "luck")
    words, sought = clause(words, "for")
    words = words.removeprefix("the ")
    typed, skill = words.lower(), "luck" if by_luck else skill
    aim = require(sought, _AIMS, "aim") if sought else ""
    side, _, noun = typed.partition(" ")
    if stretch := re.fullmatch(r"wall,? (?:stretch )?([0-9]{1,4})", noun):
        if not int(stretch[1]):
            raise Misread
        return orders.Search("secrets", require(side, SIDES, "wall"), skill=skill, stretch=int(stretch[1]))
    if typed == "ceiling" or (typed == "floor" and aim == "secrets"):
        return orders.Search("secrets", "up" if typed == "ceiling" else "down", skill=skill, again=again)
    if typed in ("walls", "all walls", "floor"):
        return orders.Search(aim if typed == "floor" else "secrets", skill=skill, again=again, sweep=True)
    if noun in ("wall", "walls") or (not noun and SIDES.get(side) in WALLS and aim != "traps"):
        return orders.Search("secrets", require(side, SIDES, "wall"), skill=skill, again=again)
    if typed == "wall":
        return orders.Search("secrets", skill=skill, again=again)
    # "search door" means a door that is there, and not the start of "doors".
    stated = find(typed, _AIMS) if typed != "door" and len(typed) > 2 else None
    return orders.Search(stated or aim, target=words if stated is None else "", skill=skill, again=again)


def examine(words: str) -> Order:
    return orders.Examine(**asdict(search(words)))


def _rolled_length(words: str) -> tuple[str, str]:
    """Split "gas for 1d6 turns" into the rest and the dice."""
    found = re.search(r"(?i) (?:in |for )?(\(*[0-9]*d[0-9][0-9d()*/x+-]*)(?: turns?)?(?= on |$)", words)
    return (words[: found.start()] + words[found.end() :], parse(found[1]).text) if found else (words, "")


def cast(words: str) -> Order:
    words, rolled = _rolled_length(words)
    timed, length = re.fullmatch(rf"(?i)(.+?) (?:for )?({SPAN})( on .+)?", some(words)), None
    if timed and (timed[4] or " on " not in timed[1] or " for " in words):
        words, length = timed[1] + (timed[5] or ""), duration(timed[2])
    spell, _, target = words.partition(" on ")
    return orders.Cast(spell.strip(), target.strip(), length, rolled)


def timer(words: str) -> Order:
    words, secret = flag(flag(words, "public")[0], "secret(?:ly)?(?=$)|^secret")
    if long := re.fullmatch(r"(?i)(.+) ((?:minute|hour|day|week|month|year)s?)", words):
        name, rolled = _rolled_length(long[1])
        if rolled:
            return orders.SetTimer(name, duration(f"1 {long[2]}", most_days=MAX_TIMER_DAYS), secret, rolled)
    words, rolled = _rolled_length(words)
    if rolled:
        return orders.SetTimer(words, Duration(), secret, rolled)
    named_first = re.fullmatch(rf"(?i)(.+?) (?:in |for )?({SPAN})", words)
    if named_first:
        return orders.SetTimer(named_first[1], duration(named_first[2], most_days=MAX_TIMER_DAYS), secret)
    timed_first = match(rf"({SPAN}) (.+)", words)
    return orders.SetTimer(timed_first[4], duration(timed_first[1], most_days=MAX_TIMER_DAYS), secret)


def fight(words: str) -> Order:
    words, luck = flag(words, "with luck|luck")
    return orders.Fight(bool(re.fullmatch("(?i)on|out|it out|to the end", words)), luck)


def flee(words: str) -> Order:
    words, bait = clause(words, "dropping|drop")
    baits: dict[str, Any] = {"treasure": "treasure", "coins": "treasure", "food": "food", "provisions": "food"}
    return orders.Flee(words.rstrip(","), require(bait, baits, "bait") if bait else "")


def end(words: str) -> Order:
    what, _, how = some(words).partition(" ")
    if require(what, {"encounter": False, "fight": False, "session": True}, "thing to end called"):
        return none(how, orders.EndSession())
    outcomes: dict[str, Any] = {"settled": "settled", "peace": "peace", "won": "won", "killed": "won", "fight": "won"}
    return orders.EndEncounter(require(how or ("won" if what.lower() == "fight" else "settled"), outcomes, "outcome"))


def amount(words: str) -> tuple[str, str]:
    """Read "Ada 1d6" as who and how much."""
    found = match(r"(.+?) (?:for |by )?(\S+)", words)
    return found[1], parse(found[2]).text


def attempt(words: str) -> Order:
    words, better = flag(words, "(?:with |at )?adv(?:antage)?")
    words, worse = flag(words, "(?:with |at )?disadv(?:antage)?")
    advantage: Advantage = "neither" if better == worse else "advantage" if better else "disadvantage"
    difficulty = re.search(r"(?i) (?:(?:against|vs|at) (?:dc ?|difficulty )?|dc ?|difficulty )([1-9][0-9]?)\b", words)
    words = words.replace(difficulty[0], "", 1) if difficulty else words
    found = match(r"(?:against |vs )?(.+?)(?: ([+-][0-9]{1,2}|enhanced|impaired))?", words)
    edge = (found[2] or "0").lower()
    modifier = {"enhanced": 1, "impaired": -1}.get(edge) or int(edge)
    return TypedAttempt(found[1], modifier, int(difficulty[1]) if difficulty else 0, advantage)


def heal(words: str) -> Order:
    words, magical = flag(words, "magic(?:al(?:ly)?)?|by magic")
    return orders.Heal(*amount(words), magical)


def set_something(words: str) -> Order:
    words = re.sub(r"(?i)^(party )?speed ", "movement.rate ", words)
    if setting := re.fullmatch(r"([\w-]+(?:\.[\w-]+)+)(?: ?= ?| to | )(.+)", some(words)):
        return orders.ChangeRules(setting=setting[1], value=setting[2])
    return TypedCorrection(words)


def roll(words: str) -> Order:
    if not words:
        return Reply(None, is_total=True)
    if re.match(r"(?i)\(*(?:[0-9]|[dw][0-9%])", some(words)):
        if not parse(words).terms:
            raise Misread
        return orders.RollDice(dice=parse(words).text)
    found = match(r"(?:on )?(.+?)(?: (?:at )?([+-]) ?([0-9]{1,3}))?", words)
    return orders.RollDice(table=found[1], modifier=int(found[2] + found[3]) if found[2] else 0)


def table(words: str) -> Order:
    found = match(r"(.+?)(?: for (?:this |the )?(?:(level)(?: ([0-9]{1,5}))?|(room)(?: (.+))?|(road)))?", words)
    source = found[1].strip("\"'")
    place: Any = (found[2] or found[4] or found[6] or "").lower()
    if source.lower() in ("own", "stock", "prompt"):
        if place:
            advice = f'Name a file, or say "table none for {place}" to go back to the usual one.'
            raise Refused(f"{source.title()} is for the whole crawl.", code="not_understood", typing=advice)
        return orders.ChangeRules(setting="meeting.table", value=source)
    level = int(found[3]) if found[3] else None
    return orders.UseTable("" if source.lower() == "none" else source, place, level, (found[5] or "").lower())


def ask(words: str) -> Order:
    found = match(r"(?:((?:un)?likely)[:,]? )?(.+)", words)
    likelihood: Any = (found[1] or "even").lower()
    return orders.Ask(found[2], likelihood)


def session(words: str) -> Order:
    opening = match(r"((?:ends?|until|at)(?: at| in)? )?(.*)", words)
    words, on_the_clock = opening[2], (opening[1] or "").lower().endswith(("at ", "until "))
    if words.lower() in ("end", "over"):
        return orders.EndSession()
    if words.lower() == "off":
        return orders.TimeSession()
    words, extend = flag(words, "extend(?: by)?")
    words = {"midnight": "00:00", "noon": "12 pm"}.get(words.lower(), words)
    clock = re.fullmatch(r"(?i)([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))? ?(am|pm|o'clock)?", words)
    if clock and (clock[2] or clock[3] or on_the_clock) and not extend:
        hour, minute, half = int(clock[1]), int(clock[2] or 0), (clock[3] or "").lower()
        if half in ("am", "pm"):
            return orders.TimeSession(at=(hour % 12 + (12 if half == "pm" else 0), minute))
        # A leading 0, as in 09:30, shows the 24-hour clock.
        return orders.TimeSession(at=(hour, minute), either_half=hour <= 12 and not clock[1].startswith("0"))
    minutes = 0 if on_the_clock else duration(words, unit="minute", most_days=1).minutes
    if not minutes:
        raise Misread
    return orders.TimeSession(minutes=minutes, extend=extend)
