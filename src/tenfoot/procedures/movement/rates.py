"""What a move costs in time: by the foot, or by the room."""

from abc import abstractmethod
from math import gcd
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.events.places import Advanced
from tenfoot.model.fields import Amount, DiceText, Name, Positive, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.state import Activity, Pace, State
from tenfoot.procedures.core.checks import ALWAYS, Check
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import TurnClosing
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.movement.paces import PLAIN_PACE, OwnPace
from tenfoot.words import indefinite, listing

_ONLY_MOVED = Mark("only moved", known_to="party", scope="crawl")
"""The number of the last turn in which the party went at a pace that leaves no time to act."""


class Leg(Struct, frozen=True, gc=False):
    """Ground to be covered."""

    feet: int = 0
    """0 is as far as the party gets in one turn."""
    counts: bool = True
    """Whether it ends in a room rather than a corridor."""
    familiar: bool = False
    hazardous: bool = False
    rushing: bool = False


class Movement(Mechanic, frozen=True):
    hazard_save: Annotated[Check, ruling("The roll to cross hazardous ground unhurt.")] = ALWAYS
    hazard_damage: Annotated[DiceText, ruling("The damage for failing to cross hazardous ground.")] = "1d6"
    rush_loud: Annotated[bool, about("Whether rushing is loud.")] = False
    rush_blind: Annotated[bool, about("Whether rushing maps nothing, and gives only a vague account.")] = False
    rush_heedless: Annotated[bool, ruling("Whether rushing stops at shut doors and springs even known traps.")] = False
    paces: Annotated[
        dict[Name, OwnPace], limits(max_length=8), about("The game's own paces. A party sets out at the first.")
    ] = {}

    @abstractmethod
    def advance(self, ctx: Context, leg: Leg) -> Leg | None:
        """Cover as much as this turn allows, and give what is left."""

    def speed(self, now: Situation, leg: Leg = Leg()) -> int | None:  # noqa: B008
        """Feet a turn, where the game counts them."""
        return None

    def chase_speed(self, now: Situation) -> int | None:
        """The same, whatever the pace."""
        return self.speed(now)

    def slowed_by_treasure(self, now: Situation) -> bool:
        return False

    @property
    def can_rush(self) -> bool:
        return bool(self.rooms_rushed()) or any(pace.counts_as == "rushing" for pace in self.paces.values())

    def counting_as(self, usual: Pace) -> str:
        """Which of the game's own paces stands for a usual one."""
        return next((name for name, pace in self.paces.items() if pace.counts_as == usual), next(iter(self.paces), ""))

    def pace_name(self, state: State, *, rushing: bool = False) -> str:
        """Of the game's own paces, the party's. It may be `rushing` for one move, whatever it has chosen."""
        chosen = self.paces.get(state.party.own_pace)
        if chosen and (chosen.counts_as == "rushing" or not rushing):
            return state.party.own_pace
        return self.counting_as("rushing" if rushing else state.party.pace)

    def pace(self, state: State, *, rushing: bool = False) -> OwnPace:
        return self.paces[self.pace_name(state, rushing=rushing)] if self.paces else PLAIN_PACE

    def rooms_rushed(self) -> int:
        """The rooms that a rushing party covers in a turn. 0 if there is no such pace."""
        return 0

    def hurries(self, state: State, leg: Leg) -> bool:
        """Whether the party covers this leg too fast to look about it."""
        return leg.rushing

    def explain(self) -> RuleTexts:
        for name, pace in self.paces.items():
            yield "move.pace", f"At the {name} pace the party {pace}."
        if not self.hazard_save.automatic:
            yield "move.hazard", f"On hazardous ground each makes {self.hazard_save} or takes {self.hazard_damage}."


class ByFeet(Movement, frozen=True, tag="feet"):
    """So many feet a turn, at the rate of the slowest."""

    rate: Annotated[Positive, about("Feet a turn on new ground.")] = 120
    familiar: Annotated[Positive, about("How many times faster the party is on ground already visited.")] = 3
    armour: Annotated[dict[str, Amount], ruling("Feet a turn lost to each weight of armour.")] = {}
    treasure: Annotated[Amount, ruling("Feet a turn lost to heavy treasure.")] = 0
    heavy_coins: Annotated[Positive, ruling("The coins at which one character's treasure is heavy.")] = 400
    load_slows: Annotated[
        tuple[Name, ...], ruling("The only classes that load slows on ordinary ground. Empty is all of them.")
    ] = ()
    hazard_halves: Annotated[bool, about("Whether hazardous ground is crossed at half the exploring rate.")] = False
    slowest: Annotated[Positive, ruling("The fewest feet a turn, whatever slows the party.")] = 10

    def speed(self, now: Situation, leg: Leg = Leg()) -> int:  # noqa: B008
        usual = self.chase_speed(now, leg)
        feet = self.pace(now.state, rushing=leg.rushing).feet if self.paces else 0
        return max(usual * feet // self.rate, self.slowest) if feet else usual

    def chase_speed(self, now: Situation, leg: Leg = Leg()) -> int:  # noqa: B008
        hindered = leg.hazardous and self.hazard_halves
        times = self.familiar if self.hurries(now.state, leg) else 1
        state, rules = now.state, now.rules
        burdened = [loot.carrier for loot in state.party.loot if loot.bulky and not loot.banked]
        groping, least = rules.light.dark_halves_speed and not rules.light.lit(state), None
        for one in state.party.able():
            has_own = "speed" in one.figures
            rate = one.figures["speed"] if has_own else self.rate
            if hindered:
                rate //= 2
            if hindered or not self.load_slows or one.calling in self.load_slows:
                if one.armour in self.armour and not has_own:
                    rate -= self.armour[one.armour]
                if one.coins >= self.heavy_coins or one.id in burdened:
                    rate -= self.treasure
            if one.fatigue:
                rate -= rules.rest.effect(one.fatigue).feet
            rate *= times
            if groping and rules.light.blind(state, one):
                rate //= 2
            if least is None or rate < least:
                least = rate
        return max(least or 0, self.slowest)

    def slowed_by_treasure(self, now: Situation) -> bool:
        return self.speed(now) < replace(self, treasure=0).speed(now)

    def hurries(self, state: State, leg: Leg) -> bool:
        hindered = leg.hazardous and self.hazard_halves
        return leg.familiar and not hindered and state.party.pace != "careful" and self.familiar > 1

    def advance(self, ctx: Context, leg: Leg) -> Leg | None:
        if not leg.feet:
            ctx.spend(activity="rushing" if leg.rushing else "moving")
            return None
        rate = self.speed(ctx, leg)
        reach = feet_left(ctx.state, rate)
        if leg.feet < reach:
            ctx.emit(Advanced(_stride_after(ctx.state, leg.feet, rate)))
            if self.paces and not self.pace(ctx.state, rushing=leg.rushing).acts:
                ctx.mark(_ONLY_MOVED, to=ctx.state.turn + 1)
            return None
        ctx.emit(Advanced((0, 1)))
        ctx.spend(activity="rushing" if leg.rushing else "moving")
        return replace(leg, feet=leg.feet - reach) if leg.feet > reach else None

    def explain(self) -> RuleTexts:
        yield "move.explore", f"New ground is covered at {self.rate} feet a turn, by the slowest. Distance adds up."
        if self.familiar > 1:
            yield (
                "move.familiar",
                f"On ground that it has covered before, the party moves {self.familiar} times as fast.",
            )
        loads = [f"{feet} for {name} armour" for name, feet in self.armour.items() if feet]
        loads += [f"{self.treasure} for {self.heavy_coins} coins or a bulky treasure"] if self.treasure else []
        if loads:
            yield "move.load", f"Feet a turn are lost: {listing(loads)}."
        if loads and self.load_slows:
            yield "move.load", f"On ordinary ground this slows only {indefinite(listing(self.load_slows, 'or'))}."
        if self.hazard_halves:
            yield "move.hazard", "Hazardous ground halves the rate, and is never familiar."
        yield (
            "move.order",
            f"Apply hazard, then load and fatigue, familiarity and darkness. The least is {self.slowest}.",
        )
        yield from super().explain()


class ByRooms(Movement, frozen=True, tag="rooms"):
    """A turn for each room, new or known. Corridors cost nothing."""

    rush_rooms: Annotated[Positive, ruling("The rooms that a rushing party covers in a turn.")] = 3
    known_rooms_cost: Annotated[bool, ruling("Whether going back through a known room takes a turn too.")] = True
    corridors_cost: Annotated[bool, ruling("Whether a corridor takes as long as a room.")] = False

    def rooms_rushed(self) -> int:
        return self.rush_rooms

    def advance(self, ctx: Context, leg: Leg) -> None:
        if not (leg.counts or self.corridors_cost) or (leg.familiar and not self.known_rooms_cost):
            return
        activity: Activity = "rushing" if leg.rushing else "moving"
        rooms = self.pace(ctx.state, rushing=leg.rushing).rooms or (self.rush_rooms if leg.rushing else 0)
        if not rooms:
            ctx.spend(activity=activity)
            return
        spent, whole = _stride_after(ctx.state, 1, rooms)
        ctx.emit(Advanced((spent, whole) if spent < whole else (0, 1)))
        if spent >= whole:
            ctx.spend(activity=activity)

    def explain(self) -> RuleTexts:
        rooms = "a room, new or known," if self.known_rooms_cost else "a new room"
        corridors = "So does a corridor." if self.corridors_cost else "Corridors cost nothing."
        paced = ", unless the pace covers more" if any(pace.rooms for pace in self.paces.values()) else ""
        yield "turn.cost", f"Going into {rooms} takes a turn{paced}. {corridors}"
        yield (
            "move.fast",
            f"Rushing covers {self.rush_rooms} rooms a turn{', and is loud' if self.rush_loud else ''}.",
        )
        if self.rush_blind:
            yield "move.fast", "It adds nothing to the players' map."
        if self.rush_heedless:
            yield "move.fast", "It stops at a shut door or an occupied room, and springs any trap that it crosses."
        yield from super().explain()


def feet_left(state: State, rate: int) -> int:
    """How far the party can go at this rate before the turn closes."""
    spent, whole = state.party.stride
    return rate - rate * spent // whole


def _stride_after(state: State, distance: int, rate: int) -> tuple[int, int]:
    """The share of the turn spent, once this is covered too. `Fraction` would take a tenth of a move's time."""
    spent, whole = state.party.stride
    spent, whole = spent * rate + distance * whole, whole * rate
    common = gcd(spent, whole)
    return spent // common, whole // common


def on_closing(ctx: Context, moment: TurnClosing) -> None:
    """At a pace that leaves time to act, the ground covered before an action was part of its turn."""
    rule, state = ctx.rules.movement, ctx.state
    if not state.party.stride[0] or moment.activity in ("moving", "rushing"):
        return
    if rule.pace(state).acts and ctx.marked(_ONLY_MOVED) != state.turn:
        ctx.emit(Advanced((0, 1), state.site.trek))
