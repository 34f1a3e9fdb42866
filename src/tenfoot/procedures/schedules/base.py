"""When a check falls: every so many turns, or on events such as entering a room."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from tenfoot.model.events.clock import TurnPassed
from tenfoot.model.events.encounters import CheckFell
from tenfoot.model.fields import Name, Positive, Turns, about
from tenfoot.model.marks import is_overland
from tenfoot.model.orders import CallCheck
from tenfoot.model.state import Activity
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving, EncounterEnding, Noise, TurnClosing
from tenfoot.procedures.core.settings import Mechanic, RuleTexts, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import signs
from tenfoot.words import count, listing

Occasion = Literal["entering", "lingering", "noise", "rushing"]
_OCCASIONS: dict[Activity, Occasion] = {"lingering": "lingering", "resting": "lingering", "rushing": "rushing"}


class Schedule(Mechanic, frozen=True):
    every: Annotated[Turns, about("Turns between checks. 0 is only on events.")] = 0
    on: Annotated[
        tuple[Occasion, ...],
        about("Events that call a check. They are entering a room, a turn in one, noise and a turn's rush."),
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

    in_the_open: ClassVar[bool] = False
    """Whether players see each check being made, and so know when the next falls."""

    @abstractmethod
    def check(self, ctx: Context) -> None:
        """Make one check, and begin any encounter that it brings."""

    def ended(self, ctx: Context, *, evaded: bool) -> None:
        """Learn how an encounter came out."""

    def interval(self, now: Situation) -> int:
        """Turns between checks, as things stand in this turn."""
        every = self.every
        if self.danger:
            room = now.atlas.room(now.state, now.state.site.room)
            every = self.danger.get(
                (now.state.site.danger or room.danger or now.atlas.level(room).danger).lower(), every
            )
        if self.dark_every and not now.rules.light.lit(now.state):
            every = self.dark_every
        if self.loud_every and (now.state.party.loud or now.state.hunted):
            return self.loud_every
        return self.stealth_every if now.state.party.stealth and self.can_sneak(now) else every

    def can_sneak(self, now: Situation) -> bool:
        # A party of names alone is taken at the referee's word.
        stealthy = all(
            one.calling in self.stealthy or not (one.calling or one.figures) for one in now.state.party.living()
        )
        return bool(self.stealth_every) and (stealthy or not now.rules.light.lit(now.state))

    def turn_closed(self, ctx: Context, activity: Activity, interval: int) -> None:
        if ctx.state.party.sign and signs.come_due(ctx):
            return
        if _is_due(interval, ctx.state.party.since_check):
            ctx.emit(CheckFell())
            self.check(ctx)
        elif self.on and self._calls_a_check(activity):
            self.check(ctx)

    def coming_checks(self, now: Situation, horizon: int) -> Iterator[int]:
        """After how many more turns each check falls, if the party only waits."""
        state = now.state.copy()
        then = now.supposing(state)
        for passed in range(1, horizon + 1):
            # The interval is asked for afresh each turn, since a noise dies away, a hunt ends and a light fails.
            interval = self.interval(then)
            TurnPassed(state.turn + 1).apply(state)
            if not now.rules.light.relight:
                state.party.lights = [light for light in state.party.lights if light.left != 0]
            if _is_due(interval, state.party.since_check):
                CheckFell().apply(state)
                yield passed
            elif self._calls_a_check("lingering"):
                yield passed

    def _calls_a_check(self, activity: Activity) -> bool:
        return _OCCASIONS.get(activity) in self.on and not (activity == "rushing" and self.rush_by_room)

    def entered(self, ctx: Context, *, rushing: bool) -> None:
        if "entering" in self.on and (self.rush_by_room or not rushing or "rushing" not in self.on):
            self.check(ctx)

    def noise(self, ctx: Context, *, din: bool) -> None:
        if din or "noise" in self.on:
            self.check(ctx)

    def cadence(self, rule: str) -> RuleTexts:
        """When checks fall, in words, for a mechanic's `explain` to pass on."""

        def each(turns: int) -> str:
            return "every turn" if turns == 1 else f"every {turns} turns"

        if not (self.every or self.on or self.danger):
            yield rule, 'No check falls by itself, since neither "every" nor "on" is set.'
        if self.every:
            yield rule, f"Check {each(self.every)}."
        if self.on:
            yield rule, f"Check on {listing(self.on)}."
        if self.on and self.despite_encounters:
            yield rule, "An occupied room counts as any other, and a fight counts as one noise."
        if self.on and self.rush_by_room:
            yield rule, "A rushing party checks for each room."
        if self.danger:
            yield (rule, f"Turns between checks by danger: {listing(f'{k} {n}' for k, n in self.danger.items())}.")
        if self.dark_every:
            yield rule, f"In the dark, check {each(self.dark_every)}."
        if self.loud_every:
            hunted = f"A fight or an alarm leaves it hunted for {count(self.hunted_turns, 'turn')}."
            yield (rule, f"While the party is loud or hunted, check {each(self.loud_every)}. {hunted}")
        if self.stealth_every:
            needs = f"darkness or a party all of {listing(self.stealthy, 'or')}" if self.stealthy else "darkness"
            yield rule, f"With stealth, which needs {needs}, check {each(self.stealth_every)}."
        if self.travel_hours:
            yield rule, f"Overland, check every {count(self.travel_hours, 'hour')}."


def call_check(ctx: Context, order: CallCheck) -> None:
    ctx.rules.encounters.check(ctx)


def _is_due(interval: int, since_check: int) -> bool:
    return 0 < interval <= since_check


def on_arriving(ctx: Context, moment: Arriving) -> None:
    rule = ctx.rules.encounters
    if moment.walked and moment.room.kind == "room" and (rule.despite_encounters or not ctx.state.encounter):
        rule.entered(ctx, rushing=moment.rushing)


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
