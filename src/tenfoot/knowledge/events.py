"""Who is told of each event, and which of its facts. An event that is not listed is bookkeeping, and nobody is told.

The log's words are made from these facts alone, so they can give nothing else away. The fact `sentence` is a whole
sentence that format 1 stored, and `phrase` is a part of one.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from tenfoot.knowledge import format_1
from tenfoot.knowledge.facts import NO_FACTS, Facts, FactsOf, named, plain
from tenfoot.knowledge.groups import encounter_facts, seen_groups
from tenfoot.knowledge.sites import journey_facts, restocking_facts, site_facts
from tenfoot.knowledge.state import is_asked
from tenfoot.model.coins import cheapest
from tenfoot.model.events import (
    Event,
    advancement,
    clock,
    edits,
    encounters,
    kinds,
    party,
    places,
    sessions,
    sites,
    table,
)
from tenfoot.model.events.base import Notice
from tenfoot.model.progress import StopCause
from tenfoot.model.state import site_number
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.words import hour_of

Test = Callable[[Any], object]


class Disclosure(NamedTuple):
    players: bool | Test
    """Whether players are told."""
    facts: FactsOf = NO_FACTS
    """What anyone who is told learns."""
    secrets: FactsOf = NO_FACTS
    """What the referee learns besides, or instead."""
    referee: bool | Test = True
    """Whether the referee is told."""


def _public(facts: FactsOf = NO_FACTS, secrets: FactsOf = NO_FACTS, *, when: bool | Test = True) -> Disclosure:
    return Disclosure(when, facts, secrets, referee=when)


def _secret(facts: FactsOf = NO_FACTS, *, when: bool | Test = True) -> Disclosure:
    return Disclosure(False, facts, referee=when)


def _stored(sentence: str) -> Facts:
    return {"sentence": sentence} if sentence else {}


def _phrase(phrase: str) -> Facts:
    return {"phrase": phrase} if phrase else {}


# The table

_PLAIN_TO_SEE: frozenset[StopCause] = frozenset((
    "encounter", "signs", "trap", "find", "tell", "door", "dark", "question", "death", "fall", "long fight",
    "long task", "effect",
))  # fmt: skip


def _roll(roll: table.Rolled) -> Facts:
    return {
        "for": roll.purpose,
        "rule": roll.rule,
        "dice": roll.dice,
        "total": roll.total,
        "by": roll.by,
        "faces": list(roll.faces),
        "who": roll.roller or None,
        "modifiers": [{"cause": cause, "amount": amount} for cause, amount in roll.modifiers],
        "passed": roll.passed,
        "aim": roll.aim,
        "result": roll.result,
    }


def _question(event: table.Asked) -> Facts:
    question = event.pending.question
    facts: Facts = {"question": question.text, "who": question.player or None, "dice": question.dice or None}
    return facts | {"ways": list(question.ways)} if question.ways else facts


def _note(event: table.Noted) -> Facts:
    facts = {"words": event.text, "told": event.public or event.to is not None}
    return facts | {"to": event.name} if event.name else facts


def _stop(event: table.Stopped) -> Facts:
    left = plain(event.remainder) | {"amount": 0} if event.unwalked else plain(event.remainder)
    facts = {"left": left, "cause": None} | _phrase(event.left)
    plain_to_see = (
        event.interruption.cause in _PLAIN_TO_SEE if event.interruption else not format_1.stopped_secretly(event)
    )
    return facts | _cause_of_stop(event) if plain_to_see else facts


def _cause_of_stop(event: table.Stopped) -> Facts:
    return plain(event.interruption) or {"cause_phrase": event.reason}


def _table_chosen(event: table.TableChosen) -> Facts:
    place, _, which = event.place.partition(" ")
    chosen = event.table and event.table.table
    return {"place": place, "which": which, "table": chosen and chosen.name, "dice": chosen and chosen.dice}


def _hint(key: str) -> Facts:
    return {"hint": key.split("/")[1]} if key else {}


def _notice(kind: type[Notice]) -> Disclosure:
    fields = named(*(name for name in kind.__struct_fields__ if name not in Notice.__struct_fields__))
    code = {"code": kind.__struct_config__.tag}
    return Disclosure(lambda e: e.public, lambda e: code | fields(e) | _hint(e.once))


_TABLE: dict[type[Event], Disclosure] = {
    # A roll's target can give away an enemy's figures.
    table.Rolled: Disclosure(lambda e: not e.secret, _roll, named("at_most", "at_least")),
    table.Asked: Disclosure(lambda e: is_asked(PLAYERS, e.pending.question), _question),
    table.Answered: Disclosure(lambda e: e.said and e.player, named(answer="said"), referee=lambda e: e.said),
    table.Noted: Disclosure(lambda e: e.public, _note),
    table.PrivateNoteWritten: _secret(named("who", "number", words="text")),
    table.Announced: _public(lambda e: {"sentence": e.text}),
    table.Explained: _secret(lambda e: {"sentence": e.text}),
    table.Hinted: _secret(lambda e: {"sentence": e.text} | _hint(e.key)),
    table.Stopped: _public(_stop, lambda e: _cause_of_stop(e) | {"left": plain(e.remainder)}),
    table.Overridden: _secret(named("rolls")),
    table.LinesLost: _secret(named("lines")),
    table.DiceModeSet: _public(named("mode")),
    table.SoloSet: _public(named("on")),
    table.TableChosen: _secret(_table_chosen),
    table.BestiaryAdded: _secret(named("count", bestiary="name")),
    table.RulesChanged: _public(named(changes="public"), named("summary")),
    table.SessionTimed: _public(
        lambda e: {"ends": e.ends and e.ends.isoformat(), "minutes": e.minutes}, when=lambda e: not e.over
    ),
    sessions.SessionBegan: _public(
        lambda e: {"number": e.number, "date": e.start.at and e.start.at.date().isoformat()},
        when=lambda e: e.number > 1,
    ),
    sessions.PlayPaused: _public(lambda e: {"minutes": e.seconds_left and ceil(e.seconds_left / 60)}),
    sessions.PlayResumed: _public(lambda e: {"ends": e.ends and e.ends.isoformat()}),
}

# The clock


def _burn_time(event: clock.LightChanged) -> Facts:
    light = event.light
    return {"veiled": False, "turns": light.left, "until": light.until and light.until.isoformat()}


def _light(event: clock.LightChanged) -> Facts:
    light = event.light
    facts = {"light": light.name, "kind": light.kind, "magical": light.magical, "lit": light.lit, "how": event.how}
    if light.uses is not None:
        facts["uses"] = light.uses
    return facts | ({"veiled": True} if event.veiled or event.how in ("doused", "paused") else _burn_time(event))


def _timer(event: clock.TimerSet) -> Facts:
    timer = event.timer
    dying = (timer.patient or format_1.patient(event)) if timer.effect == "dying" else None
    return {"timer": timer.name, "turns": timer.left, "dying": dying, "minutes": event.minutes or None}


_CLOCK: dict[type[Event], Disclosure] = {
    clock.TurnPassed: _public(lambda e: {"activity": e.activity, "number": e.turn}),
    clock.ClockSet: _public(named(number="turn")),
    clock.CalendarSet: _public(lambda e: {"day": e.day, "hour": hour_of(e.minute)}),
    clock.LightChanged: Disclosure(lambda e: not (e.veiled and e.how == "set"), _light, _burn_time),
    clock.LightLow: Disclosure(lambda e: not e.secret, named(light="name")),
    clock.LightFailed: _public(lambda e: {"dark": e.dark, "light": e.name} | ({"uses": e.uses} if e.uses else {})),
    clock.TimerSet: Disclosure(lambda e: not e.timer.secret, _timer),
    clock.TimerEnded: Disclosure(lambda e: not e.secret, named("cancelled", "why", timer="name")),
    clock.RestDue: _public(named("turns", "within")),
    clock.RestBroken: _public(when=lambda e: not e.spoiled),
    clock.RestCompleted: _public(when=lambda e: not e.again),
    clock.PartyLeft: _public(),
    clock.PartyReturned: _public(named("minutes", "first")),
    clock.TimeAway: _public(named("minutes", "doing")),
    clock.CrawlEnded: _public(named("turns", "rooms", "encounters", "treasure")),
}

# The party


def _figure(event: party.FigureEvent) -> Facts:
    """A foe's figures are the referee's."""
    foe = event.who.is_foe
    return {"who": event.who.name, "foe": foe, "figure": event.figure, "now": None if foe else event.now}


def _usable(event: party.FigureChanged) -> Facts:
    return {} if event.usable is None else {"now": event.usable}


def _blow(event: party.Harmed | party.Wounded | party.Died) -> Facts:
    return {"who": event.who.name, "foe": event.who.is_foe, "cause": event.cause, "source": event.source}


def _healed(event: party.Healed) -> Facts:
    die = format_1.healed_a_die(event) if event.die is None else event.die
    return _figure(event) | {"amount": event.amount, "die": die}


def _coins(event: party.Taken | party.Dropped) -> Facts:
    coins = sum(share for _, share in event.shares)
    return {"coins": coins, "metals": cheapest(coins, event.metals, coins)}


def _taken(event: party.Taken) -> Facts:
    loot = event.loot
    return _coins(event) | {
        "who": event.who.name,
        "thing": event.name,
        "words": event.text,
        "loose": format_1.took_loose_coins(event) if event.loose is None else event.loose,
        "kept": loot is not None or event.bare_gear,
        "worth": loot.value if loot else 0,
        "coin": event.coin,
        "key": bool(loot and loot.key),
    }


_NOW = named("now")
_PARTY: dict[type[Event], Disclosure] = {
    party.Joined: _public(lambda e: {"who": e.character.name, "hireling": e.character.hireling}),
    party.Departed: _public(named("who")),
    party.SheetEdited: _public(lambda e: {"who": e.who.name, "edits": plain(e.edits)} | _phrase(e.changes)),
    party.OrderSet: _public(named("order")),
    party.FigureChanged: _public(lambda e: _figure(e) | _usable(e), lambda e: _NOW(e) | _usable(e)),
    party.Harmed: _public(lambda e: _figure(e) | _blow(e) | {"amount": e.amount}, _NOW),
    party.Wounded: _public(lambda e: _figure(e) | _blow(e), _NOW),
    party.Healed: _public(_healed, _NOW),
    party.Fatigued: _public(named("who", "level", "effect")),
    party.Fell: _public(named("who", "how")),
    party.Held: _public(named("who", "condition")),
    party.Rose: _public(named("who")),
    party.Died: _public(_blow),
    party.ConditionGained: _public(named("who", "condition")),
    party.ConditionLost: _public(named("who", "condition")),
    party.GearChanged: _public(named("who", "gear", "by", "now")),
    party.MealBegun: _public(named("who")),
    party.MealsEnded: _public(when=lambda e: e.lost),
    party.Taken: _public(_taken, named(id="item")),
    party.Dropped: _public(lambda e: _coins(e) | {"thing": e.thing} | _phrase(e.name)),
    party.HandedOver: _public(named("who", "to", "coins", "metals", "thing")),
    advancement.ExperienceAwarded: _public(named("gains", "treasure", "monsters")),
    advancement.LevelGained: _public(named("who", "level", "rises")),
    advancement.Ticked: _public(named("who", "skill"), when=lambda e: e.awarded),
    advancement.TicksChosen: _public(named("who", "skills")),
    advancement.TicksSpent: _public(named("who", "tried", "raised")),
    party.Banked: _public(named("coins", "metals", "things")),
}

# Places. An id holds its room's number, so players are never given one.


def _entered(event: places.Entered) -> Facts:
    return {"room": event.label, "title": event.players_title, "exit": event.way, "walked": bool(event.passage)}


def _described(event: places.Described) -> Facts:
    facts = {"words": event.text, "sight": event.sight, "exits": plain(event.ways)}
    facts |= {"things": list(event.items), "features": list(event.features)}
    return facts | {"exit_phrases": list(event.exits)} if event.exits else facts


def _added(event: places.RoomWritten | places.PassageWritten) -> Facts:
    return plain(event.added) or _phrase(event.summary)


def _door(event: Any, *more: str) -> Facts:
    facts = {"exit": event.exit, "title": event.title, "open": event.door.open}
    return facts | {name: plain(getattr(event, name)) for name in more}


def _opened(event: places.DoorOpened) -> Facts:
    return _door(event, "who") | {"how": "raises" if format_1.raised_a_portcullis(event) else event.how}


_PASSAGE = named("passage")
_TRAP_ID = named(id="trap")
_PLACES: dict[type[Event], Disclosure] = {
    places.Entered: _public(_entered, named("room", "title")),
    places.Described: _public(_described),
    places.PaceSet: _public(lambda e: {"pace": e.own or e.pace}),
    places.StealthSet: _public(named("on")),
    places.RoomWritten: _secret(_added, when=lambda e: e.added or e.summary),
    edits.DungeonEdited: _secret(named("summary")),
    places.PassageWritten: _secret(_added, when=lambda e: e.added or e.summary),
    places.DoorOpened: _public(_opened, _PASSAGE),
    places.DoorUnlocked: _public(lambda e: _door(e, "who", "picked"), _PASSAGE),
    places.DoorHeld: _public(lambda e: _door(e, "who", "tried", "obstacle") | _stored(e.text), _PASSAGE),
    places.DoorMoved: Disclosure(lambda e: not e.unseen, _door, _PASSAGE),
    places.DoorClosed: _public(lambda e: _door(e, "swung"), _PASSAGE),
    places.DoorSpiked: _public(_door, _PASSAGE),
    places.DoorCorrected: _secret(lambda e: _door(e, "how", "passage")),
    places.Listened: _public(named("who", "heard", title="where")),
    places.Searched: _public(lambda e: named("who", "area", "aim", "manner")(e) | _phrase(e.what)),
    places.NothingFound: _public(),
    places.Found: _public(lambda e: {"kind": e.kind} | (plain(e.find) or _phrase(e.text)), named(id="secret")),
    places.FeatureUsed: _public(named("who", feature="name", words="text"), named(id="feature")),
    places.ThingOpened: _public(named("who", "thing")),
    places.Sensed: _public(lambda e: {"sense": e.sense, "words": e.words, "bearing": e.bearing} | _stored(e.text)),
    places.TellNoticed: _public(lambda e: {"words": e.words or e.text}),
    places.TrapFired: _public(named("on", trap="name", words="text"), _TRAP_ID),
    places.TrapMisfired: _secret(named("worn_out", id="trap", trap="name")),
    places.TrapDisarmed: _public(named("who", trap="name"), _TRAP_ID),
}

# Encounters


def _groups(*groups: Any, viewer: Viewer = PLAYERS) -> Facts:
    return {"groups": plain(seen_groups(filter(None, groups), viewer))}


_ENCOUNTERS: dict[type[Event], Disclosure] = {
    encounters.NoiseMade: _public(),
    encounters.Hunted: _secret(named("turns"), when=lambda e: not e.by_pursuers),
    encounters.Pursued: _public(named("turns", "effect")),
    encounters.DangerSet: _secret(named("danger")),
    encounters.SignNoticed: _public(lambda e: {"kind": e.sign.kind, "words": e.words} | _stored(e.text)),
    encounters.SignMissed: _public(lambda e: _groups(e.watched, *e.others) | _stored(e.text)),
    encounters.SignEnded: _public(lambda e: _stored(e.text), when=lambda e: e.followed or e.text),
    encounters.PartyHid: _public(),
    encounters.EncounterBegan: _public(
        lambda e: encounter_facts(e.encounter, PLAYERS), lambda e: encounter_facts(e.encounter, REFEREE)
    ),
    encounters.GroupJoined: _public(lambda e: _groups(e.group), lambda e: _groups(e.group, viewer=REFEREE)),
    encounters.LevelSet: _secret(named("monsters", "level")),
    encounters.DisguiseSet: _secret(named("monsters", "disguise")),
    encounters.LairEmptied: _secret(),
    encounters.Woke: _secret(named("room", "monsters", "hidden")),
    encounters.AttitudeSet: _secret(named("faction", "temper")),
    encounters.PartySurprised: _public(),
    encounters.Sighted: _public(lambda e: _groups(*e.groups) | _phrase(e.title)),
    encounters.Reacted: _public(named("stance", "temper")),
    encounters.RoundBegan: _public(named("round")),
    encounters.FoeFled: _public(named("who")),
    encounters.EncounterEnded: _public(named("outcome")),
}

# Other dungeons. A title may give a secret away.

_SITES: dict[type[Event], Disclosure] = {
    sites.SiteAdded: _secret(lambda e: {"site": site_number(e.site), "title": e.entry.title}),
    sites.JourneyBegun: _public(journey_facts, named("title"), when=lambda e: e.journey.hours_left),
    sites.SiteReached: _public(site_facts, named("title")),
    sites.RestockingProposed: _secret(lambda e: restocking_facts(e.restocking) | {"minutes": e.minutes}),
    sites.Restocked: _secret(lambda e: restocking_facts(e.done) | {"waiting": bool(e.waiting)}),
}

DISCLOSURES = _TABLE | _CLOCK | _PARTY | _PLACES | _ENCOUNTERS | _SITES
DISCLOSURES |= {kind: _notice(kind) for kind in kinds() if issubclass(kind, Notice)}


@lru_cache(maxsize=64)
def audience(viewer: Viewer) -> Mapping[type[Event], bool | Test]:
    """Whether a viewer is told of each kind of event, or the test that decides it."""
    tests: dict[type[Event], bool | Test] = dict.fromkeys(kinds(), False)
    for kind, disclosure in DISCLOSURES.items():
        tests[kind] = disclosure.referee if viewer.referee else disclosure.players
    if viewer.character is not None:
        tests[table.Noted] = lambda note: note.public or viewer.may_read(note.to, note.at)
        tests[table.PrivateNoteWritten] = lambda note: viewer.may_read(note.who.id, note.at)
    return tests


def is_told(event: Event, viewer: Viewer) -> bool:
    test = audience(viewer)[type(event)]
    return test if isinstance(test, bool) else bool(test(event))


def facts_of(event: Event, viewer: Viewer) -> Facts:
    """For an event of which the viewer is told."""
    disclosure = DISCLOSURES[type(event)]
    return disclosure.facts(event) | disclosure.secrets(event) if viewer.referee else disclosure.facts(event)
