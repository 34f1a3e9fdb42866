"""How things stand. Every field is put in by name, and a secret one only for the referee."""

from datetime import datetime
from math import ceil
from typing import Any

import msgspec
from msgspec import Struct

from tenfoot.engine.game import Game
from tenfoot.model.atlas import Exit, is_unmapped, players_title
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, Encounter, Light
from tenfoot.procedures.movement.arrival import exit_state
from tenfoot.procedures.movement.rates import feet_left
from tenfoot.procedures.time.light import Lighting
from tenfoot.views.phrasing import encounter_text


class CharacterView(Struct, frozen=True):
    name: str
    calling: str
    hireling: bool
    status: str
    """well, down, dying, collapsed or dead."""
    figures: dict[str, int]
    skills: dict[str, int]
    gear: dict[str, int]
    carrying: list[str]
    conditions: list[str]
    penalties: list[str]
    notes: list[str]


class LightView(Struct, frozen=True):
    name: str
    lit: bool
    turns: int | None
    minutes: int | None
    gauge: str
    """How it looks: bright, steady or low. Empty if the players are not to know."""


class TimerView(Struct, frozen=True):
    name: str
    turns: int


class ExitView(Struct, frozen=True):
    name: str
    state: str
    to: str | None


class PlaceView(Struct, frozen=True):
    title: str
    label: str
    """What the players' map calls it."""
    text: str
    exits: list[ExitView]
    items: list[str]
    traps: list[str]
    note: str


class EncounterView(Struct, frozen=True):
    text: str
    monster: str
    number: int | None
    distance: int | None
    party_surprised: bool
    monsters_surprised: bool
    stance: str
    round: int
    foes: dict[str, dict[str, int]]


class QuestionView(Struct, frozen=True):
    text: str
    who: str | None
    dice: str | None


class View(Struct, frozen=True):
    rules: str
    turn: int
    time: str
    lit: bool
    speed: int | None
    feet_left: int | None
    pace: str
    room: str | None
    place: PlaceView | None
    charted: bool
    """Whether the party is in a room of a dungeon that the engine holds."""
    explored: list[str]
    encounter: EncounterView | None
    asking: QuestionView | None
    characters: list[CharacterView]
    lights: list[LightView]
    fuel_used: dict[str, int]
    timers: list[TimerView]
    rest_due: int | None
    """Turns until rest must begin. It is negative once that is past."""
    next_check: int | None
    hunted: bool | None
    pursued: bool
    coins: int
    treasure: list[str]
    session_minutes: int | None
    dice: str
    over: bool
    solo: bool
    worth: int = 0
    """What all the treasure is worth, in gold."""

    def as_dict(self) -> dict[str, Any]:
        """As JSON, with each character's figures beside their name."""
        data: dict[str, Any] = msgspec.to_builtins(self)
        data["characters"] = [one | one.pop("figures") for one in data["characters"]]
        return data


def view_of(game: Game, now: datetime | None, *, referee: bool) -> View:
    state, rules = game.state, game.rules
    speed = rules.movement.speed(rules, state)
    interval = rules.encounters.interval(rules, game.atlas, state)
    question = state.table.pending.question if state.table.pending else None
    days, minutes = divmod(state.turn * rules.turn.minutes + state.minutes_away, MINUTES_A_DAY)
    mapped = {room: label for room, label in state.site.visited.items() if label}
    return View(
        rules=rules.name,
        turn=state.turn,
        time=f"{f'day {days + 1}, ' if days else ''}{minutes // 60}:{minutes % 60:02}",
        lit=rules.light.lit(state),
        speed=speed,
        feet_left=feet_left(state, speed) if speed else None,
        pace=state.party.pace + (", with stealth" if state.party.stealth else ""),
        room=None if state.party.outside else state.site.room if referee else mapped.get(state.site.room, "?"),
        place=None if state.party.outside else place_view(game, referee=referee),
        charted=game.atlas.charted(state.site.room),
        explored=list(mapped if referee else mapped.values()),
        encounter=_encounter(state.encounter, referee) if state.encounter else None,
        asking=QuestionView(question.text, question.player or None, question.dice or None)
        if question and (referee or question.player)
        else None,
        characters=[character_view(game, one) for one in state.party.members],
        lights=[_light(rules.light, light, now, referee) for light in state.party.lights],
        fuel_used=dict(state.party.fuel_used),
        timers=[TimerView(timer.name, timer.left) for timer in state.party.timers if referee or not timer.secret],
        rest_due=rules.rest.every - state.party.since_rest - rules.rest.turns + state.party.rested
        if rules.rest.every
        else None,
        next_check=max(1, interval - state.party.since_check) if referee and interval else None,
        hunted=state.hunted if referee else None,
        pursued=state.pursued,
        coins=state.party.banked + sum(one.coins for one in (*state.party.members, state.party.stand_in)),
        treasure=[loot.name for loot in state.party.loot],
        session_minutes=_minutes_until(state.table.session_ends, now),
        dice=state.table.dice,
        over=state.party.over,
        solo=state.table.solo,
        worth=state.party.haul(),
    )


def place_view(game: Game, *, referee: bool) -> PlaceView:
    state, atlas = game.state, game.atlas
    room = atlas.room(state, state.site.room)
    label = state.site.visited.get(room.id, "")
    seen = referee or (bool(label) and game.rules.light.shows(state, room))
    in_sight = atlas.items_in_sight(state, room)
    items = atlas.items(state, room) if referee else in_sight if seen else {}
    traps = [trap for trap in atlas.traps(state, room) if referee or trap.id in state.site.found]
    return PlaceView(
        title=atlas.title(state, room) if referee else players_title(room.kind, label, room.name if label else ""),
        label=label,
        text=room.text if seen else "",
        exits=[_exit(game, way, referee) for way in atlas.exits(state, room.id) if referee or way.known],
        items=[item.name + ("" if key in in_sight else " (hidden)") for key, item in items.items()],
        traps=[trap.trap.name + ("" if trap.id in state.site.found else " (unfound)") for trap in traps],
        note=room.notes if referee else "",
    )


def _exit(game: Game, way: Exit, referee: bool) -> ExitView:
    state = game.state
    beyond = way.passage.beyond(state.site.room)
    if referee:
        number = state.site.called.get(beyond, ("", ""))[0]
        to = number or (state.site.visited.get(beyond) if is_unmapped(beyond) else beyond)
    else:
        to = state.site.visited.get(beyond) if way.passage.id in state.site.walked else None
    return ExitView(way.name, exit_state(state, way, referee=referee), None if beyond == OUTSIDE else to or None)


def _encounter(encounter: Encounter, referee: bool) -> EncounterView:
    band = encounter.band
    unseen = band.unseen and not referee
    return EncounterView(
        text=encounter_text(encounter, referee=referee),
        monster=band.name if referee or not (band.untold or unseen) else band.players_title,
        number=None if band.untold or unseen else band.number or None,
        distance=None if unseen else encounter.distance,
        party_surprised=encounter.party_surprised,
        monsters_surprised=encounter.foes_surprised,
        stance=band.stance,
        round=encounter.round,
        foes={foe.name: dict(foe.figures) if referee else {} for foe in band.foes if not (foe.dead or unseen)},
    )


def character_view(game: Game, one: Character) -> CharacterView:
    state, rules = game.state, game.rules
    figures = rules.sheet.shown(state, one) | {"fatigue": one.fatigue, "coins": one.coins}
    if "max_slots" in figures:
        figures["slots"] = rules.rest.slots_left(one)
    if one.hireling:
        figures["service"] = max(0, state.turn - one.joined)
    penalties = [f"{cause} {amount:+}" for cause, amount in rules.penalties(state, one, "check")]
    if one.fatigue:
        penalties.append(f"fatigue {one.fatigue}: {rules.rest.effect(one.fatigue)}")
    return CharacterView(
        name=one.name,
        calling=one.calling,
        hireling=one.hireling,
        status="dead" if one.dead else one.down or "well",
        figures=figures,
        skills=dict(one.skills),
        gear=dict(one.gear),
        carrying=[loot.name for loot in state.party.loot if loot.carrier == one.id and not loot.banked],
        conditions=list(one.conditions),
        penalties=[] if one.dead else penalties,
        notes=list(one.notes),
    )


def _light(rule: Lighting, light: Light, now: datetime | None, referee: bool) -> LightView:
    minutes = ceil(light.seconds / 60) if light.seconds else _minutes_until(light.until, now)
    left = light.left if minutes is None else minutes
    low, full = max(rule.warning, 1), rule.sources().get(light.kind, 0)
    gauge = "steady" if left is None else "low" if left <= low else "bright" if 2 * left > full else "steady"
    if referee or not rule.veiled:
        return LightView(light.name, light.lit, light.left, minutes, gauge)
    return LightView(light.name, light.lit, None, None, "" if rule.shown == "hidden" else gauge)


def _minutes_until(moment: datetime | None, now: datetime | None) -> int | None:
    return max(0, ceil((moment - now).total_seconds() / 60)) if moment and now else None
