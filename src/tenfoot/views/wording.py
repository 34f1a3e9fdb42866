"""The words for each event. Players are told only what is listed in PUBLIC, and only in those words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tenfoot.model.coins import told
from tenfoot.model.dungeon import LOOSE_COINS
from tenfoot.model.events import Event, clock, encounters, party, places, table
from tenfoot.model.state import Light
from tenfoot.views.phrasing import duration, encounter_text, figure_name, roll_text
from tenfoot.words import capital, count, definite, listing, sentence

Wording = Callable[[Any], str]


class OnlyIf(NamedTuple):
    """Words for an event that is told only sometimes."""

    told: Callable[[Any], object]
    wording: Wording


_OPENINGS = {
    "opens": "{} opens {}.", "forces": "{} forces {} open.", "breaks": "{} breaks the lock of {}.",
    "bashes": "{} breaks down {}.", "lifts": "{} lifts the bar and opens {}.", "knocks": "At {}'s word, {} flies open.",
}  # fmt: skip
_OUTCOMES = {
    "settled": "The encounter is settled.", "cancelled": "The encounter is called off.",
    "peace": "They part in peace.", "won": "The fight is won.", "routed": "The monsters break and run.",
    "fled": "The party flees.",
}  # fmt: skip
_DICE_MODES = {
    "engine": "The engine rolls everything.",
    "players": "Players roll their own open rolls. The engine keeps the secret ones.",
    "all": "Every roll is made at the table.",
}
_SECRET_REASONS = ("something happening",)
_DICE_FIGURES = ("strength", "dexterity", "will")
"""Only where these are dice are they ever lost and healed."""
_ORDINALS = {"2": "second", "3": "third", "4": "fourth", "5": "fifth", "6": "sixth"}
_FINDS = {"door": "Found a secret door", "trap": "Found a trap:", "item": "Found:"}


def _flame(name: str) -> str:
    return capital(name if name[-1:].isdigit() else f"the {name}")


def _lasts(light: Light) -> str:
    if light.until:
        return f"until {light.until:%H:%M}"
    return "until it is put out" if light.left is None else f"for {count(light.left, 'turn')}"


def _light(event: clock.LightChanged, *, exact: bool) -> str:
    name = _flame(event.light.name)
    if event.light.magical and event.how != "doused":
        return f"{name} shines{f' {_lasts(event.light)}' if exact else ''}."
    if event.how == "doused" or not exact:
        return f"{name} is {event.how}."
    return f"{name} {'will burn' if event.how == 'set' else f'is {event.how}, and will burn'} {_lasts(event.light)}."


def _light_low(event: clock.LightLow) -> str:
    return f"{_flame(event.name)} is burning low."


def _timer_set(event: clock.TimerSet) -> str:
    if event.timer.effect == "dying":
        return f"{event.timer.name.removesuffix(' dying')} will die in {count(event.timer.left, 'turn')} without help."
    return f"{capital(event.timer.name)}: {count(event.timer.left, 'turn')} to run."


def _timer_ended(event: clock.TimerEnded) -> str:
    return f"{capital(event.name)}: {'called off' if event.cancelled else 'time is up'}."


def _entered(event: places.Entered, title: str) -> str:
    side, _, number = event.way.partition(" ")
    way = (
        f"{side} by {f'the {_ORDINALS[number]} exit' if number in _ORDINALS else f'exit {number}'}" if number else side
    )
    return f"The party goes {way}, to {title}." if way else f"The party is in {title}."


def _opened(event: places.DoorOpened) -> str:
    raised = event.how == "lifts" and "portcullis" in event.title
    return capital(("{} raises {}." if raised else _OPENINGS[event.how]).format(event.who.mention, event.title))


def _stopped(event: table.Stopped) -> str:
    return f"Stopped by {event.reason}: {event.left}."


def _pursued(event: encounters.Pursued) -> str:
    meanwhile = f" Meanwhile {event.effect}." if event.effect else ""
    return f"The party is pursued for {count(event.turns, 'turn')}.{meanwhile}" if event.turns else "The pursuit ends."


def _described(event: places.Described) -> str:
    items = f"In sight: {listing(event.items)}." if event.items else ""
    exits = f"Exits: {'; '.join(event.exits)}." if event.exits else ""
    return "\n".join(filter(None, (sentence(event.text), items, exits)))


def _listened(event: places.Listened) -> str:
    opening = f"{capital(event.who.name)} listens {f'at {event.where}' if event.where else 'all round'}"
    if event.heard is None:
        return f"{opening}."
    return f"{opening}, and hears: {event.heard.rstrip('.')}." if event.heard else f"{opening}, and hears nothing."


def _harmed(event: party.Harmed, *, exact: bool) -> str:
    figure = figure_name(event.figure)
    left = (
        "" if not exact else f" ({figure} falls to {event.now})" if event.now < 0 else f" ({event.now} {figure} left)"
    )
    cause = f" from {event.cause}" if event.cause else ""
    return f"{capital(event.who.name)} takes {event.amount} damage{cause}{left}."


def _wounded(event: party.Wounded, *, exact: bool) -> str:
    now = f": {figure_name(event.figure)} is {f'now d{event.now}' if event.now else 'gone'}" if exact else ""
    return f"{capital(event.who.name)} is wounded{f' by {event.cause}' if event.cause else ''}{now}."


def _healed(event: party.Healed, *, exact: bool) -> str:
    if event.figure in _DICE_FIGURES:
        return f"{capital(event.who.name)} recovers from a wound: {figure_name(event.figure)} is now d{event.now}."
    now = f" (now {event.now})" if exact else ""
    return f"{capital(event.who.name)} regains {event.amount} {figure_name(event.figure, event.amount)}{now}."


def _fatigued(event: party.Fatigued) -> str:
    names = listing(who.name for who in event.who)
    return f"{names}: fatigue level {event.level} ({event.effect})." if event.level else f"{names}: no more fatigue."


def _taken(event: party.Taken) -> str:
    if event.name.startswith(LOOSE_COINS):
        return f"The party takes {event.coins_told}."
    thing, value = definite(event.name), event.loot.value if event.loot else 0
    worth = f", worth {count(value, 'coin')}{' in all' * (thing == event.name)}" if value else ""
    parts = [f"{event.who.name} {'takes' if event.loot else 'empties'} {thing}{worth}.", sentence(event.text)]
    if event.shares:
        parts.append(f"The party gains {event.coins_told}.")
    return " ".join(filter(None, parts))


def _banked(event: party.Banked) -> str:
    return f"Left safe in town: {listing([*told(event.coins, event.metals), *event.things])}."


def _crawl_ended(event: clock.CrawlEnded) -> str:
    return (
        f"The whole party is dead, after {count(event.turns, 'turn')}, {count(event.rooms, 'room')} and "
        f"{count(event.encounters, 'encounter')}. It brought out {count(event.treasure, 'coin')}."
    )


def _table_chosen(event: table.TableChosen) -> str:
    where = (
        f"Encounters {'on' if event.place.startswith('level') else 'in'} {event.place}" if event.place else "Encounters"
    )
    if event.table is None:
        return f"{where} come from the usual table again."
    return f"{where} now come from {event.table.table.name or 'your table'} ({event.table.table.dice})."


def _question(event: table.Asked) -> str:
    question = event.pending.question
    return f"{question.text} {'Type the total, or roll.' if question.dice else '(yes or no)'}"


PUBLIC: dict[type[Event], Wording | OnlyIf] = {
    table.Rolled: OnlyIf(lambda e: not e.secret, lambda e: roll_text(e, with_target=False)),
    table.Asked: OnlyIf(lambda e: e.pending.question.player, _question),
    table.Answered: OnlyIf(lambda e: e.said and e.player, lambda e: sentence(e.said)),
    table.Noted: OnlyIf(lambda e: e.public, lambda e: e.text),
    table.Announced: lambda e: e.text,
    table.Stopped: lambda e: f"The party pauses: {e.left}." if e.reason in _SECRET_REASONS else _stopped(e),
    table.DiceModeSet: lambda e: _DICE_MODES[e.mode],
    table.SoloSet: lambda e: "Tenfoot is the referee." if e.on else "There is a referee again.",
    table.RulesChanged: lambda e: f"The rules have changed. {e.public}".strip(),
    table.SessionTimed: OnlyIf(
        lambda e: not e.over,
        lambda e: f"The session ends at {e.ends:%H:%M}." if e.ends else "No end of session is set.",
    ),
    clock.TurnPassed: lambda e: f"Turn {e.turn} ends{', at rest' if e.activity == 'resting' else ''}.",
    clock.ClockSet: lambda e: f"The clock is set to turn {e.turn}.",
    clock.LightChanged: OnlyIf(lambda e: not (e.veiled and e.how == "set"), lambda e: _light(e, exact=not e.veiled)),
    clock.LightLow: OnlyIf(lambda e: not e.secret, _light_low),
    clock.LightFailed: lambda e: f"{_flame(e.name)} goes out." + (" The party is in the dark." if e.dark else ""),
    clock.TimerSet: OnlyIf(lambda e: not e.timer.secret, _timer_set),
    clock.TimerEnded: OnlyIf(lambda e: not e.secret, _timer_ended),
    clock.RestDue: lambda e: f"Rest is due: {count(e.turns, 'turn')} of the next {e.within} must be rest.",
    clock.RestBroken: lambda e: "The rest is broken, and must be begun again.",
    clock.RestCompleted: lambda e: "The party is rested.",
    clock.PartyLeft: lambda e: "The party leaves the dungeon.",
    clock.PartyReturned: lambda e: f"The party returns{f' after {duration(e.minutes)}' if e.minutes else ''}.",
    clock.TimeAway: lambda e: f"The party {e.doing} for {duration(e.minutes)}.",
    clock.CrawlEnded: _crawl_ended,
    party.Joined: lambda e: f"{e.character.name} joins the party{' as a hireling' if e.character.hireling else ''}.",
    party.Departed: lambda e: f"{e.who.name} leaves the party.",
    party.SheetEdited: lambda e: f"{e.who.name}: {e.changes}.",
    party.OrderSet: lambda e: f"The marching order is {listing(who.name for who in e.order)}.",
    party.FigureChanged: lambda e: f"{e.who.name} is down to {e.now} {figure_name(e.figure, e.now)}.",
    party.Harmed: lambda e: _harmed(e, exact=not e.who.is_foe),
    party.Wounded: lambda e: _wounded(e, exact=not e.who.is_foe),
    party.Healed: lambda e: _healed(e, exact=not e.who.is_foe),
    party.Fatigued: _fatigued,
    party.Fell: lambda e: f"{e.who.name} {'has' if e.how == 'collapsed' else 'is'} {e.how}.",
    party.Rose: lambda e: f"{e.who.name} is on their feet again.",
    party.Died: lambda e: f"{capital(e.who.name)} {'falls' if e.who.is_foe else 'dies'}.",
    party.ConditionGained: lambda e: f"{e.who.name} is now {e.condition}.",
    party.ConditionLost: lambda e: f"{e.who.name} is no longer {e.condition}.",
    party.GearChanged: lambda e: f"{e.who.name} {'gains' if e.by > 0 else 'gives up'} {count(abs(e.by), e.gear)}.",
    party.MealBegun: lambda e: f"{e.who.name} eats.",
    party.MealsEnded: OnlyIf(lambda e: e.lost, lambda e: "A meal is left behind."),
    party.Taken: _taken,
    party.Dropped: lambda e: f"The party drops {e.name}.",
    party.Banked: _banked,
    places.Entered: lambda e: _entered(e, e.players_title),
    places.Described: _described,
    places.PaceSet: lambda e: f"The pace is {e.pace}.",
    places.StealthSet: lambda e: f"The party {'moves' if e.on else 'no longer moves'} with stealth.",
    places.DoorOpened: _opened,
    places.DoorUnlocked: lambda e: f"{e.who.name} {'picks the lock of' if e.picked else 'unlocks'} {e.title}.",
    places.DoorHeld: lambda e: e.text,
    places.DoorClosed: lambda e: f"{capital(e.title)} {'swings shut behind the party' if e.swung else 'is closed'}.",
    places.DoorSpiked: lambda e: f"{capital(e.title)} is spiked {'open' if e.door.open else 'shut'}.",
    places.Listened: _listened,
    places.Searched: lambda e: f"{e.who.name} searches {e.what}.",
    places.NothingFound: lambda e: "Nothing is found.",
    places.Found: lambda e: f"{_FINDS[e.kind]} {e.text}",
    places.Sensed: lambda e: e.text,
    places.TellNoticed: lambda e: f"A tell: {e.text}",
    places.TrapFired: lambda e: f"A trap fires: {e.name}. {sentence(e.text)}".strip(),
    places.TrapDisarmed: lambda e: f"{e.who.name} makes the {e.name} safe for good.",
    encounters.NoiseMade: lambda e: "The noise carries.",
    encounters.Pursued: _pursued,
    encounters.SignNoticed: lambda e: e.text,
    encounters.SignMissed: lambda e: e.text,
    encounters.SignEnded: OnlyIf(lambda e: e.text, lambda e: e.text),
    encounters.PartyHid: lambda e: "The party hides.",
    encounters.EncounterBegan: lambda e: encounter_text(e.encounter, referee=False),
    encounters.Sighted: lambda e: f"The party now knows what it faces: {e.title}.",
    encounters.Reacted: lambda e: f"Their mood: {e.stance}.",
    encounters.RoundBegan: lambda e: f"Round {e.round}.",
    encounters.FoeFled: lambda e: f"{capital(e.who.name)} runs away.",
    encounters.EncounterEnded: lambda e: _OUTCOMES[e.outcome],
}

REFEREE: dict[type[Event], Wording | OnlyIf] = {
    table.Rolled: lambda e: roll_text(e, with_target=True),
    table.Asked: _question,
    table.Answered: OnlyIf(lambda e: e.said, lambda e: sentence(e.said)),
    table.Noted: lambda e: e.text if e.public else f"Note: {e.text}",
    table.Stopped: _stopped,
    table.Explained: lambda e: e.text,
    table.Overridden: lambda e: f"Played again with {listing(f'{name}={total}' for name, total in e.rolls.items())}.",
    table.TableChosen: _table_chosen,
    table.Hinted: lambda e: e.text,
    table.RulesChanged: lambda e: e.summary,
    clock.LightChanged: lambda e: _light(e, exact=True),
    clock.LightLow: _light_low,
    clock.TimerSet: _timer_set,
    clock.TimerEnded: _timer_ended,
    party.Harmed: lambda e: _harmed(e, exact=True),
    party.Wounded: lambda e: _wounded(e, exact=True),
    party.Healed: lambda e: _healed(e, exact=True),
    places.Entered: lambda e: _entered(e, e.title),
    places.RoomWritten: OnlyIf(lambda e: e.summary, lambda e: f"Added {e.summary}."),
    places.PassageWritten: OnlyIf(lambda e: e.summary, lambda e: f"Added {e.summary}."),
    places.DoorCorrected: lambda e: f"{capital(e.title)} is now {e.how}.",
    places.TrapMisfired: lambda e: f"The {e.name} misfires{', and its trigger is worn out' if e.worn_out else ''}.",
    encounters.Hunted: OnlyIf(
        lambda e: not e.by_pursuers,
        lambda e: f"The party is hunted for {count(e.turns, 'turn')}." if e.turns else "The hunt is off.",
    ),
    encounters.DangerSet: lambda e: f"The danger level is {e.danger or 'as the dungeon gives it'}.",
    encounters.EncounterBegan: lambda e: encounter_text(e.encounter, referee=True),
    encounters.LairEmptied: lambda e: "Everyone who lived here was killed abroad.",
}
"""Where the referee is told more, or told at all. An event in neither table is bookkeeping."""
