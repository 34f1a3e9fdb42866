"""What a move costs in time: by the foot, or by the room."""

from abc import abstractmethod
from math import gcd
from typing import Annotated, NamedTuple

from tenfoot.errors import Refused
from tenfoot.model.events.places import Advanced, PaceSet, StealthSet
from tenfoot.model.fields import Amount, DiceText, Name, Positive, about
from tenfoot.model.orders import Douse, SetPace, SetStealth
from tenfoot.model.state import State
from tenfoot.procedures.core.checks import ALWAYS, Check
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import listing


class Leg(NamedTuple):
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

    @abstractmethod
    def advance(self, ctx: Context, leg: Leg) -> Leg | None:
        """Cover as much as this turn allows, and give what is left."""

    def speed(self, now: Situation, leg: Leg = Leg()) -> int | None:  # noqa: B008
        """Feet a turn, where the game counts them."""
        return None

    def rooms_rushed(self) -> int:
        """The rooms that a rushing party covers in a turn. 0 if there is no such pace."""
        return 0

    def hurries(self, state: State, leg: Leg) -> bool:
        """Whether the party covers this leg too fast to look about it."""
        return leg.rushing

    def explain(self) -> RuleTexts:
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
        hindered = leg.hazardous and self.hazard_halves
        times = self.familiar if self.hurries(now.state, leg) else 1
        burdened = [loot.carrier for loot in now.state.party.loot if loot.bulky and not loot.banked]
        rates, rules = [], now.rules
        for one in now.state.party.able():
            rate = one.figures.get("speed", self.rate) // (2 if hindered else 1)
            if hindered or not self.load_slows or one.calling in self.load_slows:
                rate -= 0 if "speed" in one.figures else self.armour.get(one.armour, 0)
                rate -= self.treasure if one.id in burdened or one.coins >= self.heavy_coins else 0
            if one.fatigue:
                rate -= rules.rest.effect(one.fatigue).feet
            rate *= times
            if rules.light.dark_halves_speed and rules.light.blind(now.state, one):
                rate //= 2
            rates.append(rate)
        return max(min(rates, default=0), self.slowest)

    def hurries(self, state: State, leg: Leg) -> bool:
        hindered = leg.hazardous and self.hazard_halves
        return leg.familiar and not hindered and state.party.pace != "careful" and self.familiar > 1

    def advance(self, ctx: Context, leg: Leg) -> Leg | None:
        if not leg.feet:
            ctx.spend(activity="moving")
            return None
        rate = self.speed(ctx, leg)
        reach = feet_left(ctx.state, rate)
        if leg.feet < reach:
            ctx.emit(Advanced(_stride_after(ctx.state, leg.feet, rate)))
            return None
        ctx.emit(Advanced((0, 1)))
        ctx.spend(activity="moving")
        return leg._replace(feet=leg.feet - reach) if leg.feet > reach else None

    def explain(self) -> RuleTexts:
        yield "move.explore", f"New ground is covered at {self.rate} feet a turn, by the slowest. Distance adds up."
        yield "move.familiar", f"On ground that it has covered before, the party moves {self.familiar} times as fast."
        loads = [f"{feet} for {name} armour" for name, feet in self.armour.items() if feet]
        loads += [f"{self.treasure} for {self.heavy_coins} coins or a bulky treasure"] if self.treasure else []
        if loads:
            yield "move.load", f"Feet a turn are lost: {listing(loads)}."
        if loads and self.load_slows:
            yield "move.load", f"On ordinary ground this slows only a {listing(self.load_slows, 'or')}."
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
        if not leg.rushing:
            ctx.spend(activity="moving")
            return
        spent, whole = _stride_after(ctx.state, 1, self.rush_rooms)
        ctx.emit(Advanced((spent, whole) if spent < whole else (0, 1)))
        if spent >= whole:
            ctx.spend(activity="rushing")

    def explain(self) -> RuleTexts:
        rooms = "a room, new or known," if self.known_rooms_cost else "a new room"
        corridors = "So does a corridor." if self.corridors_cost else "Corridors cost nothing."
        yield "turn.cost", f"Going into {rooms} takes a turn. {corridors}"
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


def set_pace(ctx: Context, order: SetPace) -> None:
    if order.pace == "rushing":
        must_allow_rushing(ctx)
    ctx.emit(PaceSet(order.pace))
    if not ctx.state.party.outside:
        ctx.rules.search.notice(ctx, arriving=False)


def must_allow_rushing(ctx: Context) -> None:
    if not ctx.rules.movement.rooms_rushed():
        raise Refused(
            "These rules have no rushing. The party is quicker on ground that it knows.",
            code="not_in_rules",
            typing='Say "go".',
        )


def set_stealth(ctx: Context, order: SetStealth) -> None:
    rule = ctx.rules.encounters
    if order.on and not rule.stealth_every:
        raise Refused("Stealth changes nothing under these rules.", code="not_in_rules")
    if order.on and not rule.can_sneak(ctx):
        classes = f", or everyone to be a {listing(rule.stealthy, 'or')}" if rule.stealthy else ""
        raise Refused(f"Stealth needs darkness{classes}.", code="not_in_rules", remedies=[Douse()])
    ctx.emit(StealthSet(order.on))
