"""What happened in a session, by topic. Each topic is made from the facts of the viewer's entries."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from tenfoot.model.atlas import is_unmapped
from tenfoot.model.coins import in_words, sum_in_words
from tenfoot.model.events.places import Entered
from tenfoot.model.party import one_of
from tenfoot.views.entries import Entry, kind_of
from tenfoot.views.handouts import outcome
from tenfoot.views.phrasing import duration
from tenfoot.views.recap.lines import RecapLine, listed
from tenfoot.views.wording.sites import site_title
from tenfoot.views.wording.templates import Known
from tenfoot.words import count, listing

MOST_NOTES = 20
LONGEST_NOTE = 400

_OUTCOMES = {"won": "beaten", "routed": "routed", "fled": "fled from", "peace": "left in peace", "lost": "who won"}


def happenings(entries: Sequence[Entry]) -> list[RecapLine]:
    news = [entry for entry in entries if entry.type != "roll"]
    return [line for label, topic in _TOPICS.items() for line in listed(label, topic(news))]


def notes(entries: Sequence[Entry]) -> list[RecapLine]:
    """What was told to everyone is cut to the latest by itself, so that it cannot crowd out the referee's own."""
    noted = [entry for entry in entries if entry.type == "note"]
    kinds = {
        "Note": [entry for entry in noted if not entry.details["told"]],
        "Whispered": [entry for entry in noted if entry.details["told"] and entry.secret],
        "Told": [entry for entry in noted if not entry.secret],
    }
    lines = []
    for label, its in kinds.items():
        if earlier := its[:-MOST_NOTES]:
            lines.append(RecapLine(label, f"The journal has {count(len(earlier), 'earlier one')}.", its[0].secret))
        for entry in its[-MOST_NOTES:]:
            note = Known(entry.details)
            lines.append(RecapLine(f"{label} to {note.to}" if note.to else label, _cut(note.words), entry.secret))
    return lines


def _cut(words: str) -> str:
    line = " ".join(words.split())
    return line if len(line) <= LONGEST_NOTE else f"{line[:LONGEST_NOTE]}…"


def _facts(entries: Iterable[Entry], *kinds: str) -> Iterator[Known]:
    """Those of each entry of these types, or notice of these codes."""
    return (Known(entry.details) for entry in entries if kind_of(entry) in kinds)


def _time(entries: Sequence[Entry]) -> Iterator[str]:
    if turns := sum(entry.type == "turn" for entry in entries):
        yield f"{count(turns, 'turn')} in the dungeon"
    if minutes := sum(away.minutes for away in _facts(entries, "time_away", "returned")):
        yield f"{duration(minutes)} outside"


def _journeys(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.type == "journey_begun":
            way = Known(entry.details)
            doing = "turned back to" if way.turned_back else "set out for"
            yield f"{doing} {site_title(way)}, {duration(60 * way.hours)} away"
        elif entry.type == "site_reached":
            yield f"reached {site_title(Known(entry.details))}"


def _places(entries: Sequence[Entry]) -> Iterator[str]:
    """Each by its latest title. Another dungeon is named before the first of its rooms."""
    site, here = None, None
    openings: dict[int | None, str] = {}
    titles: dict[tuple[int | None, str], str] = {}
    for entry in entries:
        if entry.type == "site_reached":
            site = entry.details["site"]
            openings[site] = f"in {site_title(Known(entry.details))}, "
        elif entry.type == "entered":
            here = (site, entry.details["room"] or entry.details["title"])
            titles[here] = "" if _has_only_a_letter(entry) else entry.details["title"]
        elif kind_of(entry) == "room_now_called":
            titles[here or (site, "")] = entry.details["title"]
    for site, its in groupby(titles, key=itemgetter(0)):
        rooms = [titles[room] for room in its]
        if unnumbered := rooms.count(""):
            rooms.append(f"{count(unnumbered, 'place')} with no number")
        first, *others = dict.fromkeys(filter(None, rooms))
        yield openings.get(site, "") + first
        yield from others


def _has_only_a_letter(entered: Entry) -> bool:
    """For the referee, whose book has no such letters. Players know every room by one."""
    event = entered._event
    return isinstance(event, Entered) and is_unmapped(entered.details["room"]) and event.title == event.players_title


def _encounters(entries: Sequence[Entry]) -> Iterator[str]:
    met: list[str] = []
    for entry in entries:
        if entry.type in ("encounter", "sighted", "group_joined"):
            titles = [group["title"] for group in entry.details["groups"]]
            met = met + titles if entry.type == "group_joined" else titles or met
        elif entry.type == "encounter_ended":
            if met and (how := entry.details["outcome"]) != "cancelled":
                yield ", ".join(filter(None, (listing(met), _OUTCOMES.get(how))))
            met = []
    yield listing(met)


def _deaths(entries: Sequence[Entry]) -> Iterator[str]:
    yield from (f"{name} {how}" for name, how in outcome.deaths(entries).items())
    for entry in entries:
        if kind_of(entry) == "death_on_paper":
            death = Known(entry.details)
            yield f"{one_of(death.who)} died on turn {entry.turn}{f', killed by {death.cause}' if death.cause else ''}"


def _company(entries: Sequence[Entry]) -> Iterator[str]:
    for kind, verb in (("joined", "joined"), ("departed", "left")):
        if names := listing(one.who for one in _facts(entries, kind)):
            yield f"{names} {verb}"


def _finds(entries: Sequence[Entry]) -> Iterator[str]:
    for find in _facts(entries, "found"):
        if find.kind == "door":
            yield "a secret door"
        elif find.name:
            yield f"a trap ({find.name})" if find.kind == "trap" else find.name


def _traps(entries: Sequence[Entry]) -> Iterable[str]:
    return dict.fromkeys(fired.trap for fired in _facts(entries, "trap_fired"))


def _treasure(entries: Sequence[Entry]) -> Iterator[str]:
    taken = list(_facts(entries, "taken"))
    yield from (one.thing for one in taken if one.kept and not one.loose)
    if coins := sum(one.coins for one in taken):
        yield in_words(coins, sum((Counter(one.metals) for one in taken), Counter()))
    yield from (f"the prize, {won.prize}, was brought out" for won in _facts(entries, "prize_won"))


def _advancement(entries: Sequence[Entry]) -> Iterator[str]:
    earned = Counter[str]()
    for gain in (gain for award in _facts(entries, "experience") for gain in award.gains):
        earned[gain["who"]] += gain["amount"]
    for xp in dict.fromkeys(xp for xp in earned.values() if xp > 0):
        names = [name for name in earned if earned[name] == xp]
        yield f"{xp:,} XP{' each' if names[1:] else ''} to {listing(names)}"
    yield from (f"{one.who} reached level {one.level}" for one in _facts(entries, "level_gained"))
    for one in _facts(entries, "ticks_spent"):
        yield from (f"{one.who} raised {skill.title()} to {rank}" for skill, rank in one.raised.items())


def _dealings(entries: Sequence[Entry]) -> Iterator[str]:
    yield from (f"sold {listing(one.things)} for {_price(one)}" for one in _facts(entries, "sold"))
    yield from (f"bought {count(one.number, one.gear)} for {_price(one)}" for one in _facts(entries, "bought"))
    yield from (f"paid {_price(one)}{f' for {one.on}' if one.on else ''}" for one in _facts(entries, "spent"))
    yield from (f"resupplied for {_price(one)}" for one in _facts(entries, "resupplied") if one.coppers)
    for shared in _facts(entries, "shared"):
        yield f"shared out {sum_in_words(sum(coppers for _, coppers in shared.shares), shared.coin)}"


def _price(dealing: Known) -> str:
    return sum_in_words(dealing.coppers, dealing.coin)


_TOPICS: dict[str, Callable[[Sequence[Entry]], Iterable[str]]] = {
    "Time": _time,
    "Company": _company,
    "Journeys": _journeys,
    "Places": _places,
    "Encounters": _encounters,
    "Deaths": _deaths,
    "Found": _finds,
    "Traps sprung": _traps,
    "Treasure": _treasure,
    "Experience": _advancement,
    "In town": _dealings,
}
