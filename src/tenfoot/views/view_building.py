"""Makes a view of the state, from what one viewer may know."""

from datetime import datetime
from math import ceil
from typing import Literal

from msgspec.structs import replace

from tenfoot.dice.sources import Question
from tenfoot.knowledge import Knowledge
from tenfoot.knowledge.groups import encounter_facts, unbeaten
from tenfoot.model.atlas import Exit
from tenfoot.model.coins import GOLD, metals_of
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, Encounter, Light, MonsterGroup, State, Timer
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.core.advantage import sways_in_words
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.fights import foes
from tenfoot.procedures.movement.rates import feet_left
from tenfoot.procedures.party.armour_class import descending
from tenfoot.procedures.party.treasure import stands_open
from tenfoot.procedures.party.wearing import wearable
from tenfoot.procedures.time import breaks, calendar
from tenfoot.procedures.time.light import Lighting
from tenfoot.procedures.town.days import days_served
from tenfoot.procedures.town.haul import prize_won
from tenfoot.views.own_rules import counter_views, deck_views
from tenfoot.views.phrasing import encounter_text, exit_state
from tenfoot.views.sites import (
    journey_view,
    restocking_view,
    site_view,
    site_views,
)
from tenfoot.views.stat_block import stat_block_in_play
from tenfoot.views.view import (
    CharacterView,
    EncounterView,
    ExitView,
    GroupView,
    LightView,
    PlaceView,
    PrivateNoteView,
    QuestionView,
    ThingView,
    TimerView,
    TreasureView,
    View,
)
from tenfoot.words import hour_of, listing


def view_of(now: Situation, time: datetime | None) -> View:
    state, rules, known = now.state, now.rules, now.knowledge
    speed, interval, question = rules.movement.speed(now), rules.encounters.interval(now), known.question()
    elapsed, (day, minute) = now.minutes_passed, calendar.day_and_minute(now)
    sessions, between = state.table.sessions, breaks.is_between_sessions(now, time)
    days, minutes = divmod(elapsed, MINUTES_A_DAY)
    return View(
        rules=rules.name,
        turn=state.turn,
        time=f"{f'day {days + 1}, ' if days else ''}{hour_of(minutes)}",
        lit=rules.light.lit(state),
        speed=speed,
        feet_left=feet_left(state, speed) if speed else None,
        pace=(rules.movement.pace_name(state) or state.party.pace) + (", with stealth" if state.party.stealth else ""),
        room=None if state.party.outside else known.room_key(state.site.room) or "?",
        place=None if state.party.outside else place_view(now),
        charted=now.charted,
        explored=[known.room_key(room) for room, label in state.site.visited.items() if label],
        encounter=_encounter(now, known, state.encounter) if state.encounter else None,
        asking=_question(question) if question else None,
        characters=[character_view(now, one) for one in state.party.members],
        lights=light_views(now, known, breaks.walked_away_at(now, time) or time),
        fuel_used=dict(state.party.fuel_used),
        timers=[timer_view(now, timer) for timer in known.timers()],
        rest_due=rules.rest.every - state.party.since_rest - rules.rest.turns + state.party.rested
        if rules.rest.every
        else None,
        next_check=known.secret(max(1, interval - state.party.since_check)) if interval else None,
        hunted=known.secret(state.hunted),
        pursued=state.pursued,
        coins=state.party.in_town().total() + state.party.in_packs().total(),
        treasure=[loot.name for loot in state.party.loot],
        session_minutes=_session_minutes(now, time),
        dice=state.table.dice,
        over=state.party.over,
        solo=state.table.solo,
        worth=state.party.haul(now.rules.town.platinum),
        minutes=elapsed,
        site=site_view(now, state.site_id),
        sites=site_views(now),
        journey=journey_view(now),
        restocking=restocking_view(now),
        day=day,
        hour=hour_of(minute),
        session=sessions.number if sessions else None,
        paused=bool(sessions and sessions.paused and not between),
        between_sessions=between,
        stealth=state.party.stealth,
        game=rules.title or rules.name,
        carried=_treasure(now, banked=False),
        in_town=_treasure(now, banked=True),
        prize=prize_won(now),
        counters=counter_views(now),
        decks=deck_views(now),
    )


def _question(question: Question) -> QuestionView:
    return QuestionView(question.text, question.player or None, question.dice or None, list(question.ways))


def _treasure(now: Situation, *, banked: bool) -> TreasureView:
    party = now.state.party
    coins = party.in_town() if banked else party.in_packs()
    things = [loot for loot in party.loot if loot.banked == banked]
    total = now.rules.town.coppers(coins) // GOLD + sum(loot.value for loot in things)
    lore = now.knowledge.secret([loot.lore for loot in things]) or []
    return TreasureView(coins.total(), metals_of(coins), [loot.name for loot in things], total, lore)


def place_view(now: Situation) -> PlaceView:
    room, known, found = now.room, now.knowledge, now.state.site.found

    def thing(kind: Literal["item", "feature", "trap"], key: str, name: str, *, hidden: bool) -> ThingView:
        return ThingView(kind, name, not hidden or key in found, known.secret(key))

    items = [
        replace(
            thing("item", key, one.name, hidden=one.hidden),
            opened=stands_open(now, key, one),
            lore=known.secret(one.lore) or "",
        )
        for key, one in known.things(room).items()
    ]
    features = [thing("feature", key, one.name, hidden=one.hidden) for key, one in known.features(room).items()]
    traps = [thing("trap", one.id, one.trap.name, hidden=True) for one in known.traps(room)]
    return PlaceView(
        title=known.room_title(room),
        label=now.state.site.visited.get(room.id, ""),
        text=room.text if known.sees(room) else "",
        exits=[_exit(now, known, way) for way in known.exits(room.id)],
        items=[one.name if one.found else f"{one.name} (hidden)" for one in items],
        traps=[one.name if one.found else f"{one.name} (unfound)" for one in traps],
        note=known.secret(room.notes) or "",
        kind=room.kind,
        things=[*items, *features, *traps],
        hidden_monsters=known.secret([group.monster for group in now.atlas.hidden(now.state, room)]) or [],
    )


def _exit(now: Situation, known: Knowledge, way: Exit) -> ExitView:
    site, seen = now.state.site, known.exit(way)
    beyond = known.beyond(way.passage, site.room)
    # A room off the map goes by the book's number if the referee has given one, and else by the players' letter.
    to = known.secret(now.atlas.number(now.state, beyond)) or site.visited.get(beyond)
    return ExitView(
        name=seen.name,
        state=exit_state(seen),
        to=None if beyond == OUTSIDE else to or None,
        kind=seen.kind,
        side=way.passage.side_from(site.room),
        held=list(seen.held),
        spiked=seen.spiked,
        door=seen.door,
        secret=seen.secret,
        found=seen.found,
        way_out=seen.way_out,
    )


def _encounter(now: Situation, known: Knowledge, encounter: Encounter) -> EncounterView:
    facts = encounter_facts(encounter, now.viewer)
    groups = [GroupView(**seen, figures={}) for seen in facts["groups"]]
    if now.referee:
        names = filter(None, foes.names(encounter))  # A beaten group has none, and is not among those seen.
        standing = zip(groups, unbeaten(encounter.groups), names, strict=False)
        groups = [_for_referee(now, *each) for each in standing] or groups
    # With no referee, a table's own words have been read out.
    read_out = now.solo and encounter.first.untold and not encounter.first.unseen
    return EncounterView(
        text=encounter_text(facts),
        monster=groups[0].monster,
        number=groups[0].number,
        distance=facts["distance"],
        party_surprised=encounter.party_surprised,
        monsters_surprised=encounter.foes_surprised,
        stance=encounter.first.stance,
        round=encounter.round,
        foes={foe.name: dict(foe.figures) for foe in known.foes(encounter)},
        title=encounter.first.title if read_out else listing(group.title for group in groups),
        temper=encounter.temper,
        groups=groups,
        range=facts.get("range"),
    )


def _for_referee(now: Situation, seen: GroupView, group: MonsterGroup, names: list[str]) -> GroupView:
    block = stat_block_in_play(now, group) if seen.level else None
    figures = now.rules.fight.figures_for(group)
    faction, disguise = group.faction or None, group.disguise or None
    return replace(seen, figures=figures, block=block, faction=faction, foes=names, disguise=disguise)


def timer_view(now: Situation, timer: Timer) -> TimerView:
    return TimerView(timer.name, timer.left, _dying(now.state, timer), now.rules.turn.if_long(timer.left) or None)


def _dying(state: State, timer: Timer) -> str | None:
    patient = state.by_id(timer.owner) if timer.effect == "dying" else None
    return patient.name if patient else None


def character_view(now: Situation, one: Character) -> CharacterView:
    state, rules = now.state, now.rules
    figures = rules.sheet.shown(state, one) | {"fatigue": one.fatigue, "coins": one.coins}
    if "max_slots" in figures:
        figures["slots"] = rules.rest.slots_left(one)
    if earns_xp := rules.experience.gives_xp(rules.sheet) and rules.sheet.holds(one):
        figures["xp"] = rules.experience.xp_of(one)
    if one.hireling:
        figures["service"] = max(0, state.turn - one.joined)
        figures["service_days"] = days_served(now, one)
    modifiers = {} if one.dead else dict(rules.penalties(state, one, "check"))
    penalties = [f"{cause} {amount:+}" for cause, amount in modifiers.items()]
    penalties += sways_in_words(rules.sways(state, one, "check"))
    if zeroed := rules.sheet.zeroed(state, one):
        penalties.append(f"slots full: {rules.sheet.label(zeroed)} counts as 0")
    if one.fatigue:
        meaning = f": {rules.rest.effect(one.fatigue)}" if rules.rest.fatigue else ""
        penalties.append(f"fatigue {one.fatigue}{meaning}")
    capacity = rules.sheet.capacity(one)
    return CharacterView(
        name=one.name,
        calling=one.calling,
        hireling=one.hireling,
        status=one.status,
        figures=figures,
        skills=dict(one.skills),
        gear=dict(one.gear),
        carrying=[loot.name for loot in state.party.loot if loot.carrier == one.id and not loot.banked],
        conditions=list(one.conditions),
        penalties=[] if one.dead else penalties,
        notes=list(one.notes),
        modifiers=modifiers,
        private_notes=_private_notes(now, one) if state.table.private_notes else [],
        purse=now.rules.town.coppers(one.purse) // GOLD,
        withdrawing=rules.fight.withdrawal(state.encounter, one) if state.encounter and not one.dead else "",
        own_figures=dict(one.own_figures),
        next_level_at=rules.experience.needed(one, one.level + 1) if earns_xp else None,
        ticks=ticks.to_be_tried(rules, one),
        health_figure=rules.sheet.health,
        figure_labels=dict(rules.sheet.labels),
        slots_filled=None if capacity is None else rules.sheet.load(state, one),
        slots_in_all=capacity,
        descending_ac=descending(now, figures.get("ac")),
        wearable=wearable(rules.sheet, one),
    )


def _private_notes(now: Situation, who: Character) -> list[PrivateNoteView]:
    return [PrivateNoteView(note.number, note.text, note.whispered) for note in now.knowledge.private_notes(who)]


def light_views(now: Situation, known: Knowledge, time: datetime | None) -> list[LightView]:
    return [_light(now.rules.light, known, light, time) for light in now.state.party.lights]


def _light(rule: Lighting, known: Knowledge, light: Light, now: datetime | None) -> LightView:
    minutes = ceil(light.seconds / 60) if light.seconds else _minutes_until(light.until, now)
    left = light.left if minutes is None else minutes
    low, full = max(rule.warning, 1), rule.sources().get(light.kind, 0)
    gauge = "steady" if left is None else "low" if left <= low else "bright" if 2 * left > full else "steady"
    if known.burn_times(veiled=rule.veiled):
        return LightView(light.name, light.lit, light.left, minutes, gauge, light.kind, full or None, light.uses)
    return LightView(
        light.name, light.lit, None, None, "" if rule.shown == "hidden" else gauge, light.kind, uses=light.uses
    )


def _session_minutes(now: Situation, time: datetime | None) -> int | None:
    held = breaks.sessions_of(now).seconds_left
    if held is None or breaks.is_between_sessions(now, time):
        return _minutes_until(now.state.table.session_ends, time)
    return ceil(held / 60)


def _minutes_until(moment: datetime | None, now: datetime | None) -> int | None:
    return max(0, ceil((moment - now).total_seconds() / 60)) if moment and now else None
