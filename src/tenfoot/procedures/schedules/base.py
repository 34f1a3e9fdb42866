"""When a check falls: every so many turns, or on events such as entering a room."""

from typing import TYPE_CHECKING, Annotated, Literal

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.events.clock import TimeAway
from tenfoot.model.events.encounters import CheckFell
from tenfoot.model.fields import Name, Positive, Turns, about
from tenfoot.model.orders import CallCheck, Travel
from tenfoot.model.state import Activity, State
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, ruling
from tenfoot.procedures.encounters import signs
from tenfoot.words import count, listing

if TYPE_CHECKING:
    from tenfoot.procedures.ruleset import Ruleset

Occasion = Literal["entering", "lingering", "noise", "rushing"]
_OCCASIONS: dict[Activity, Occasion] = {"lingering": "lingering", "resting": "lingering", "rushing": "rushing"}


class Schedule(Mechanic, frozen=True):
    every: Annotated[Turns, about("Turns between checks. 0 is only on the events below.")] = 0
    on: Annotated[
        tuple[Occasion, ...], about("Events that call a check: entering a room, a turn in one, noise, a turn's rush.")
    ] = ()
    rush_by_room: Annotated[bool, ruling("Whether a rushing party rolls for each room, not each turn.")] = False
    danger: Annotated[dict[str, Positive], about("Turns between checks at each named danger level.")] = {}
    dark_every: Annotated[Turns, about("Turns between checks in the dark. 0 is as usual.")] = 0
    loud_every: Annotated[Turns, about("Turns between checks while loud or hunted. 0 is as usual.")] = 0
    hunted_turns: Annotated[Turns, ruling("How long a party is hunted after a fight or an alarm.")] = 0
    stealth_every: Annotated[Turns, about("Turns between checks while moving with stealth. 0 is no stealth.")] = 0
    stealthy: Annotated[tuple[Name, ...], ruling("Classes that can move with stealth in the light.")] = ()
    travel_hours: Annotated[Turns, about("Hours of overland travel between checks. 0 is no travel.")] = 0

    def check(self, ctx: Context) -> None:
        raise AssertionError("Each mechanic has its own")

    def ended(self, ctx: Context, *, evaded: bool) -> None:
        """Learn how an encounter came out."""

    def interval(self, rules: "Ruleset", atlas: Atlas, state: State) -> int:
        """Turns between checks, as things stand in this turn."""
        every = self.every
        if self.danger:
            room = atlas.room(state, state.site.room)
            every = self.danger.get((state.site.danger or room.danger or atlas.level(room).danger).lower(), every)
        if self.dark_every and not rules.light.lit(state):
            every = self.dark_every
        if self.loud_every and (state.party.loud or state.hunted):
            return self.loud_every
        return self.stealth_every if state.party.stealth and self.can_sneak(rules, state) else every

    def can_sneak(self, rules: "Ruleset", state: State) -> bool:
        # A party of names alone is taken at the referee's word.
        stealthy = all(one.calling in self.stealthy or not (one.calling or one.figures) for one in state.party.living())
        return bool(self.stealth_every) and (stealthy or not rules.light.lit(state))

    def turn_closed(self, ctx: Context, activity: Activity, interval: int) -> None:
        if ctx.state.party.sign and signs.come_due(ctx):
            return
        if interval and ctx.state.party.since_check >= interval:
            ctx.emit(CheckFell())
            self.check(ctx)
        elif _OCCASIONS.get(activity) in self.on and not (activity == "rushing" and self.rush_by_room):
            self.check(ctx)

    def entered(self, ctx: Context, *, rushing: bool) -> None:
        if "entering" in self.on and (self.rush_by_room or not rushing or "rushing" not in self.on):
            self.check(ctx)

    def noise(self, ctx: Context, *, din: bool) -> None:
        if din or "noise" in self.on:
            self.check(ctx)

    def cadence(self, rule: str) -> RuleTexts:
        def each(turns: int) -> str:
            return "every turn" if turns == 1 else f"every {turns} turns"

        if self.every:
            yield rule, f"Check {each(self.every)}."
        if self.on:
            yield rule, f"Check on {listing(self.on)}."
        if self.danger:
            yield (rule, f"Turns between checks by danger: {listing(f'{k} {n}' for k, n in self.danger.items())}.")
        if self.dark_every:
            yield rule, f"In the dark, check {each(self.dark_every)}."
        if self.loud_every:
            hunted = f"A fight or an alarm leaves it hunted for {count(self.hunted_turns, 'turn')}."
            yield (rule, f"While the party is loud or hunted, check {each(self.loud_every)}. {hunted}")
        if self.stealth_every:
            needs = listing(
                ("darkness", *(["a party all of " + listing(self.stealthy, "or")] * bool(self.stealthy))), "or"
            )
            yield rule, f"With stealth, which needs {needs}, check {each(self.stealth_every)}."
        if self.travel_hours:
            yield rule, f"Overland, check every {count(self.travel_hours, 'hour')}."


def call_check(ctx: Context, order: CallCheck) -> None:
    ctx.rules.encounters.check(ctx)


def travel(ctx: Context, order: Travel) -> Travel | None:
    """Travel overland as far as the next check."""
    every = ctx.rules.encounters.travel_hours
    if not every:
        raise Refused('These rules have no overland travel. To add it, say "set encounters.travel_hours 6".')
    if ctx.charted and not ctx.state.party.outside:
        raise Refused('The party is in the dungeon. Say "leave" first.')
    travelled = ctx.marked("travelled") % every
    hours = min(order.hours, every - travelled)
    ctx.emit(TimeAway(60 * hours, "travels"))
    ctx.mark("travelled", (travelled + hours) % every)
    if travelled + hours == every:
        ctx.rules.encounters.check(ctx)
    return Travel(order.hours - hours) if hours < order.hours else None
