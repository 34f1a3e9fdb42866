"""What the simulated party sees of itself and its room: only those parts of the players' view that it acts on."""

from msgspec import Struct

from tenfoot.model.party import Character
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.view import LightView, TimerView
from tenfoot.views.view_building import light_views, timer_view


class Member(Struct):
    """One character, as their sheet shows them."""

    name: str
    status: str
    figures: dict[str, int]
    fatigue: int
    coins: int
    gear: dict[str, int]
    carrying: list[str]
    """Their finds, if they are laden."""
    laden: bool
    """Whether their load does them harm."""
    health: float = 1.0
    """The share that they have left."""
    vigour: float = 1.0
    """The same with Strength added, where wounds come off that too. Nothing in the dungeon heals it."""

    def weigh_health(self, health: str) -> None:
        """From the figures, of which this one is the game's health."""
        figures = self.figures
        full, full_strength = figures.get(f"max_{health}", 0), figures.get("max_strength", 0)
        left, strength = figures[health] if full else 0, figures["strength"] if full_strength else 0
        self.health = left / full if full else 1.0
        self.vigour = (left + strength) / (full + full_strength) if full_strength else self.health


class PartyStatus(Struct, frozen=True):
    """How the party itself stands."""

    turn: int
    room: str
    lit: bool
    characters: list[Member]
    lights: list[LightView]
    timers: list[TimerView]


class ExitInSight(Struct, frozen=True):
    """An exit, as it looks from inside the room."""

    name: str
    shut: bool
    out: bool
    side: str
    to: str
    """The label of the room that it is known to lead to."""


class Surroundings(Struct, frozen=True):
    corridor: bool
    exits: list[ExitInSight]
    items: list[str]
    traps: list[str]
    features: list[str]


def party_status(now: Situation) -> PartyStatus:
    state, known = now.state, now.knowledge
    return PartyStatus(
        turn=state.turn,
        room=known.room_key(state.site.room),
        lit=now.rules.light.lit(state),
        characters=[_member(now, one) for one in state.party.members],
        lights=light_views(now, known, None),
        timers=[timer_view(now, timer) for timer in known.timers()],
    )


def _member(now: Situation, one: Character) -> Member:
    state, sheet = now.state, now.rules.sheet
    laden = sheet.counts_load and _is_laden(now, one)
    carrying = [loot.name for loot in state.party.loot if loot.carrier == one.id and not loot.banked] if laden else []
    member = Member(one.name, one.status, dict(one.figures), one.fatigue, one.coins, dict(one.gear), carrying, laden)
    member.weigh_health(sheet.health)
    return member


def _is_laden(now: Situation, one: Character) -> bool:
    sheet = now.rules.sheet
    capacity = sheet.capacity(one)
    return "load" in dict(sheet.penalties(now.state, one)) or bool(capacity and sheet.load(now.state, one) >= capacity)


def look_round(now: Situation) -> Surroundings | None:
    """None when the party is outside."""
    if now.state.party.outside:
        return None
    known, room, exits = now.knowledge, now.room, []
    for way in known.exits(room.id):
        passage = way.passage
        shut = passage.kind == "door" and not known.door(passage).open
        beyond = known.key_beyond(passage, room.id)
        exits.append(ExitInSight(way.name, shut, passage.leads_outside, passage.side_from(room.id), beyond))
    return Surroundings(
        corridor=room.kind == "corridor",
        exits=exits,
        items=[item.name for item in known.things(room).values()] if room.items else [],
        traps=[trap.trap.name for trap in traps] if (traps := known.traps(room)) else [],
        features=[feature.name for feature in known.features(room).values()] if room.features else [],
    )
