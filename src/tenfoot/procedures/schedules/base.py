"""When a check falls: every so many turns, or on events such as entering a room."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from tenfoot.model.events.clock import TurnPassed
from tenfoot.model.events.encounters import CheckFell
from tenfoot.model.fields import Name, Positive, Turns, about
from tenfoot.model.marks import Mark, is_overland
from tenfoot.model.orders import CallCheck
from tenfoot.model.state import Activity
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving, EncounterEnding, Noise, TurnClosing
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import signs
from tenfoot.words import count, listing

Occasion = Literal["entering", "lingering", "noise", "rushing", "new zone"]
Busy = Literal["lingering", "resting", "moving", "rushing"]
_OCCASIONS: dict[Activity, Occasion] = {"lingering": "lingering", "resting": "lingering", "rushing": "rushing"}

_ARRIVED = Mark("arrived", known_to="party", scope="crawl")
"""What the clock said when the party came to where it is."""
_RUSH_CHECKED = Mark("rush checked", known_to="party", scope="crawl")
"""The number of the last turn in which a rush had its check before the turn ended."""
_ZONE_SEEN = Mark("zone", known_to="referee")


class Intervals(Settings, frozen=True):
    every: Annotated[Turns, about("Turns between checks. 0 is none.")] = 0
    danger: Annotated[dict[str, Positive], about("Turns between checks at each named danger level.")] = {}
    dark_every: Annotated[Turns, about("Turns between checks in the dark. 0 is as in the light.")] = 0

    def __str__(self) -> str:
        parts = [f"check {_each(self.every)}" if self.every else "no check falls"]
        parts += (
            [f"by danger, {listing(f'{name} {turns}' for name, turns in self.danger.items())}"] if self.danger else []
        )
        return "; ".join([*parts, f"in the dark, {_each(self.dark_every)}"] if self.dark_every else parts)


class Schedule(Mechanic, frozen=True):
    every: Annotated[Turns, about("Turns between checks. 0 is only on events.")] = 0
    on: Annotated[
        tuple[Occasion, ...],
        about(
            "Events that call a check. They are entering a room, a turn in one, noise, a turn's rush, "
            "and a new level, section or table."
        ),
    ] = ()
    rush_by_room: Annotated[bool, ruling("Whether a rushing party rolls for each room, not each turn.")] = False
    despite_encounters: Annotated[
        bool, about("Whether entering an occupied room, and the noise of a fight, call their checks too.")
    ] = False
    danger: Annotated[dict[str, Positive], about("Turns between checks at each named danger level.")] = {}
    dark_every: Annotated[Turns, about("Turns between checks in the dark. 0 is as usual.")] = 0
    loud_every: Annotated[Turns, about("Turns between checks while loud or hunted. 0 is as usual.")] = 0
    hunted_turns: Annotated[Turns, ruling("How long a party is hunted after a fight or an alarm.")] = 0
    stealth_every: Annotated[Turns, about("Turns between checks while moving with stealth. 0 is no stealth.")] = 0
    stealthy: Annotated[tuple[Name, ...], ruling("Classes that can move with stealth in the light.")] = ()
    travel_hours: Annotated[
        Turns, about("Hours of overland travel between checks. With 0, [journeys] has its own check.")
    ] = 0
    during: Annotated[dict[Busy, Intervals], about("Other intervals, for turns that are spent in some way.")] = {}
    linger_after: Annotated[Turns, about("The turns that can be spent in a place before lingering calls a check.")] = 0
    rush_at_once: Annotated[
        bool, ruling("Whether a turn's rush has its check as soon as it gets anywhere, and not as the turn ends.")
    ] = False

    in_the_open: ClassVar[bool] = False
    """Whether players see each check being made, and so know when the next falls."""

    @abstractmethod
    def check(self, ctx: Context) -> None:
        """Make one check, and begin any encounter that it brings."""

    def ended(self, ctx: Context, *, evaded: bool) -> None:
        """Learn how an encounter came out."""

    def interval(self, now: Situation) -> int:
        """Turns between checks, as things stand in this turn."""
        every = _interval_here(now, self) if self.danger or self.dark_every else self.every
        if self.loud_every and (now.state.party.loud or now.state.hunted):
            return self.loud_every
        return self.stealth_every if now.state.party.stealth and self.can_sneak(now) else every

    def interval_while(self, now: Situation, activity: Activity) -> int:
        if activity == "skipping":
            return 0
        return _interval_here(now, self.during[activity]) if activity in self.during else self.interval(now)

    @property
    def skips(self) -> bool:
        """Whether some minutes that are skipped have one check between them."""
        return False

    def can_sneak(self, now: Situation) -> bool:
        # A party of names alone is taken at the referee's word.
        stealthy = all(
            one.calling in self.stealthy or not (one.calling or one.figures) for one in now.state.party.living()
        )
        return bool(self.stealth_every) and (stealthy or not now.rules.light.lit(now.state))

    def turn_closed(self, ctx: Context, activity: Activity, interval: int) -> None:
        if ctx.state.party.sign and signs.come_due(ctx):
            return
        if ctx.must_check or _is_due(interval, ctx.state.party.since_check):
            ctx.emit(CheckFell())
            self.check(ctx)
        elif self.on and self._calls_a_check(ctx, activity):
            self.check(ctx)

    def coming_checks(self, now: Situation, horizon: int) -> Iterator[int]:
        """After how many more turns each check falls, if the party only waits."""
        state = now.state.copy()
        then = now.supposing(state)
        for passed in range(1, horizon + 1):
            # The interval is asked for afresh each turn, since a noise dies away, a hunt ends and a light fails.
            interval = self.interval_while(then, "lingering")
            TurnPassed(state.turn + 1).apply(state)
            if not now.rules.light.relight:
                state.party.lights = [light for light in state.party.lights if light.left != 0]
            if _is_due(interval, state.party.since_check):
                CheckFell().apply(state)
                yield passed
            elif self._calls_a_check(then, "lingering"):
                yield passed

    def _calls_a_check(self, now: Situation, activity: Activity) -> bool:
        if (occasion := _OCCASIONS.get(activity)) not in self.on:
            return False
        if occasion == "rushing":
            return not (self.rush_by_room or now.marked(_RUSH_CHECKED) == now.state.turn)
        return not self.linger_after or now.state.turn - now.marked(_ARRIVED) > self.linger_after

    def entered(self, ctx: Context, *, rushing: bool) -> None:
        if "entering" in self.on and (self.rush_by_room or not rushing or "rushing" not in self.on):
            self.check(ctx)

    def noise(self, ctx: Context, *, din: bool) -> None:
        if din or "noise" in self.on:
            self.check(ctx)

    def cadence(self, rule: str) -> RuleTexts:
        """When checks fall, in words, for a mechanic's `explain` to pass on."""
        if not (self.every or self.on or self.danger or self.during):
            yield rule, 'No check falls by itself, since neither "every" nor "on" is set. An effect may call one.'
        if self.every:
            yield rule, f"Check {_each(self.every)}."
        if self.on:
            yield rule, f"Check on {listing(self.on)}."
        if self.linger_after and "lingering" in self.on:
            yield rule, f"Lingering is more than {count(self.linger_after, 'turn')} in one place."
        if self.on and self.despite_encounters:
            yield rule, "An occupied room counts as any other, and a fight counts as one noise."
        if self.on and self.rush_by_room:
            yield rule, "A rushing party checks for each room."
        if self.danger:
            yield (rule, f"Turns between checks by danger: {listing(f'{k} {n}' for k, n in self.danger.items())}.")
        if self.dark_every:
            yield rule, f"In the dark, check {_each(self.dark_every)}."
        for activity, intervals in self.during.items():
            yield rule, f"While {activity}: {intervals}."
        if self.loud_every:
            hunted = f"A fight or an alarm leaves it hunted for {count(self.hunted_turns, 'turn')}."
            yield (rule, f"While the party is loud or hunted, check {_each(self.loud_every)}. {hunted}")
        if self.stealth_every:
            needs = f"darkness or a party all of {listing(self.stealthy, 'or')}" if self.stealthy else "darkness"
            yield rule, f"With stealth, which needs {needs}, check {_each(self.stealth_every)}."
        if self.travel_hours:
            yield rule, f"Overland, check every {count(self.travel_hours, 'hour')}."


def call_check(ctx: Context, order: CallCheck) -> None:
    ctx.rules.encounters.check(ctx)


def _each(turns: int) -> str:
    return "every turn" if turns == 1 else f"every {turns} turns"


def _interval_here(now: Situation, rule: Schedule | Intervals) -> int:
    if rule.dark_every and not now.rules.light.lit(now.state):
        return rule.dark_every
    if not rule.danger:
        return rule.every
    room = now.room
    return rule.danger.get((now.state.site.danger or room.danger or now.atlas.level(room).danger).lower(), rule.every)


def _is_due(interval: int, since_check: int) -> bool:
    return 0 < interval <= since_check


def on_arriving(ctx: Context, moment: Arriving) -> None:
    rule, room = ctx.rules.encounters, moment.room
    if rule.linger_after:
        ctx.mark(_ARRIVED, to=ctx.turn_reached)
    new_zone = "new zone" in rule.on and ctx.first_time(_ZONE_SEEN, room.level, room.series, room.table.lower())
    if not moment.walked or (ctx.state.encounter and not rule.despite_encounters):
        return
    if (rule.rush_at_once and moment.rushing and _rush_needs_check(ctx)) or new_zone:
        rule.check(ctx)
    elif room.kind == "room":
        rule.entered(ctx, rushing=moment.rushing)


def _rush_needs_check(ctx: Context) -> bool:
    """Says whether this turn's rush has yet to have its check. From now on it has had it."""
    needs = "rushing" in ctx.rules.encounters.on and ctx.marked(_RUSH_CHECKED) != ctx.state.turn + 1
    ctx.mark(_RUSH_CHECKED, to=ctx.state.turn + 1)
    return needs


def on_noise(ctx: Context, moment: Noise) -> None:
    if ctx.exploring:
        ctx.rules.encounters.noise(ctx, din=moment.din)


def on_closing(ctx: Context, moment: TurnClosing) -> None:
    if ctx.exploring:
        ctx.rules.encounters.turn_closed(ctx, moment.activity, moment.interval)


def on_encounter_ending(ctx: Context, moment: EncounterEnding) -> None:
    rule = ctx.rules.encounters
    if moment.outcome == "cancelled" or is_overland(ctx.state):
        return
    rule.ended(ctx, evaded=moment.outcome == "fled")
    # A fight's noise is checked once it is over, so that it is checked once.
    if rule.despite_encounters and moment.fought and ctx.state.party.loud and ctx.exploring:
        rule.noise(ctx, din=False)
