"""Rest, sleep, meals, and the fatigue of going without rest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.effects import MAX_EFFECT_DEPTH
from tenfoot.model.events.clock import RestBroken, RestCompleted, RestDue, TimerEnded
from tenfoot.model.events.notices.party import RestLost, RestSpoiled, Slept, Tended
from tenfoot.model.events.party import Fatigued, Fell, MealBegun, MealsEnded, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Figure, Positive, Turns, about, limits
from tenfoot.model.guards import GUARD_MEANINGS, Guards
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Duration, Eat, Rest, Sleep, Tend
from tenfoot.model.party import Character
from tenfoot.model.state import Activity
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.core.actors import REST_LOST, choose, has, member, refreshed, use_up
from tenfoot.procedures.core.checks import ALWAYS, Check, CheckRequest
from tenfoot.procedures.core.context import Context, RollKind
from tenfoot.procedures.core.guards import first_holding
from tenfoot.procedures.core.moments import Doing, EncounterEnding, EncounterStarting, RestFinishing, TurnClosing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.time import clock
from tenfoot.words import count, listing

COLLAPSED = "collapsed"

_TURNS_SLEPT = Mark("slept", known_to="party", scope="crawl")
_OWED = Mark("rest owed", known_to="party", scope="crawl")
_WITH_A_CHECK = 2


class Fatigue(Settings, frozen=True):
    attack: Annotated[Figure, about("The change to attack rolls.")] = 0
    damage: Annotated[Figure, about("The change to damage dealt.")] = 0
    save: Annotated[Figure, about("The change to saves.")] = 0
    feet: Annotated[Amount, about("Feet a turn lost.")] = 0
    slots: Annotated[int, limits(ge=0, le=100), about("The percentage of spell slots left, rounded down.")] = 100
    collapse: Annotated[bool, about("Whether the character collapses and cannot act.")] = False

    def __str__(self) -> str:
        if self.collapse:
            return "collapse"
        rolls = {"attack": self.attack, "damage": self.damage, "saves": self.save}
        effects = [f"{amount:+} to {name}" for name, amount in rolls.items() if amount]
        effects += [f"{self.feet} feet a turn slower"] if self.feet else []
        effects += [f"{self.slots}% of spell slots"] if self.slots < 100 else []
        return listing(effects) or "no effect"


_FRESH = Fatigue()


class Resting(Settings, frozen=True):
    turns: Annotated[Positive, about("The turns that make one rest.")] = 1
    every: Annotated[Turns, about("The turns within which a rest must be finished. 0 is never.")] = 0
    split: Annotated[bool, ruling("Whether turns of rest count even if something comes between them.")] = True
    fatigue: Annotated[tuple[Fatigue, ...], about("What each level of fatigue does.")] = ()
    at_deadline: Annotated[bool, ruling("Whether the first level of fatigue comes as soon as rest is due.")] = True
    step: Annotated[Turns, about("The turns without rest for each further level of fatigue. 0 is no more.")] = 0
    floor: Annotated[Turns, ruling("The level of fatigue below which rest in the dungeon does not help.")] = 0
    magic_cures: Annotated[bool, ruling("Whether magical healing clears all fatigue.")] = False
    collapse_save: Annotated[Check, ruling("The roll to survive each further level of fatigue after a collapse.")] = (
        ALWAYS
    )
    sleep_hours: Annotated[int, limits(ge=1, le=24), about("The hours of a full sleep.")] = 8
    eases_fatigue: Annotated[
        bool, about("Whether a rest takes off a level of fatigue. A night outside always does.")
    ] = True
    most_fatigue: Annotated[
        Turns, about("The most fatigue that anyone can have. 0 is as many levels as are listed.")
    ] = 0
    unless: Annotated[Guards, about("What spoils a rest, if it is so as the rest ends.")] = ()
    needs_food: Annotated[bool, about("Whether each must eat a provision, or gain nothing from a rest.")] = False
    interruption: Annotated[
        Check, about("The roll that each makes when an encounter interrupts a rest, or gains nothing from it.")
    ] = ALWAYS

    @property
    def highest_fatigue(self) -> int:
        return self.most_fatigue or len(self.fatigue)

    @property
    def sleep_minutes(self) -> int:
        return 60 * self.sleep_hours

    @property
    def unbroken_by(self) -> tuple[Activity, ...]:
        """Where an interruption has a roll, the turn of its encounter does not break the rest."""
        return ("resting",) if self.interruption.automatic else ("resting", "meeting")

    def effect(self, level: int) -> Fatigue:
        return self.fatigue[min(level, len(self.fatigue)) - 1] if level and self.fatigue else _FRESH

    def penalties(self, who: Character, roll_kind: RollKind) -> list[Modifier]:
        effect = self.effect(who.fatigue)
        amount = {"attack": effect.attack, "damage": effect.damage, "save": effect.save}.get(roll_kind)
        return [("fatigue", amount)] if amount else []

    def slots_left(self, who: Character) -> int:
        full = who.figures.get("max_slots", 0)
        spent = full - who.figures.get("slots", 0)
        return max(0, full * self.effect(who.fatigue).slots // 100 - spent)

    def explain(self) -> RuleTexts:
        if self.every:
            yield "rest.due", f"{count(self.turns, 'turn')} of every {self.every} must be rest."
            first = self.every + (0 if self.at_deadline else self.step)
            more = f", and another every {count(self.step, 'turn')}" if self.step else ""
            yield "rest.fatigue", f"With no rest, fatigue comes at turn {first}{more}."
        for level, effect in enumerate(self.fatigue, start=1):
            yield "rest.fatigue", f"Level {level}: {effect}."
            if effect.collapse:
                yield "rest.collapse", f"Each level after a collapse takes {self.collapse_save} to survive."
        if not self.eases_fatigue:
            yield "rest.recover", f"A rest takes {count(self.turns, 'turn')}, and clears no fatigue."
        elif self.highest_fatigue:
            yield "rest.recover", f"A rest of {count(self.turns, 'turn')} removes a level of fatigue."
        if self.floor:
            cure = ", or magical healing" if self.magic_cures else ""
            yield "rest.recover", f"Going below level {self.floor} takes {self.sleep_hours} hours outside{cure}."
        if self.unless:
            yield (
                "rest.recover",
                f"A rest does no good if {listing(map(GUARD_MEANINGS.__getitem__, self.unless), 'or')}.",
            )
        if self.needs_food:
            yield (
                "rest.food",
                f"A rest takes {count(self.turns, 'turn')}, and each must eat a provision to gain from it.",
            )
        yield "rest.risk", "Encounter checks go on during rest."
        if not self.interruption.automatic:
            yield "rest.interrupted", f"When one is interrupted, each makes {self.interruption} or gains nothing."
        yield "eat", "A meal takes a provision and a turn. It outlasts an encounter, unless the eater runs."


def rest(ctx: Context, order: Rest) -> Rest | None:
    """One turn of rest. With no length given, it goes on until the rest is complete."""
    turns = order.span.in_turns(ctx.rules.turn.minutes) or ctx.rules.rest.turns - ctx.state.party.rested
    ctx.spend(activity="resting")
    return Rest(Duration(turns - 1)) if turns > 1 else None


def sleep(ctx: Context) -> Sleep | None:
    """One turn of a night in the dungeon."""
    minutes = ctx.rules.rest.sleep_minutes
    ctx.spend(activity="resting")
    slept = ctx.marked(_TURNS_SLEPT) + 1
    left = Duration(minutes=minutes).in_turns(ctx.rules.turn.minutes) - slept
    ctx.mark(_TURNS_SLEPT, to=slept if left > 0 else 0)
    if left > 0:
        return Sleep(Duration(left))
    ctx.announce(Slept())
    for one in ctx.state.party.living():
        ctx.rules.sheet.after_sleep(ctx, one)
    ticks.try_all(ctx)
    return None


def recover(ctx: Context, minutes: int) -> None:
    """Apply time spent outside the dungeon."""
    rule = ctx.rules.rest
    rests = minutes // (rule.turns * ctx.rules.turn.minutes)
    for one in ctx.state.party.living():
        ctx.rules.sheet.recover(ctx, one, minutes)
    if minutes >= rule.sleep_minutes:
        set_fatigue(ctx, ((one, 0) for one in ctx.state.party.living()))
    if rests:
        _complete(ctx, rests)


def tick(ctx: Context, moment: TurnClosing) -> None:
    """Advance the rest clock by the turn that has just closed."""
    rule, state = ctx.rules.rest, ctx.state
    if state.party.rested and not (rule.split or moment.activity in rule.unbroken_by):
        _break_off(ctx)
    if state.party.rested >= rule.turns:
        _finish(ctx)
    elif rule.every:
        late = state.party.since_rest - rule.every
        if late == -rule.turns - 1:
            ctx.emit(RestDue(rule.turns - state.party.rested, -late))
        elif (late == 0 and rule.at_deadline) or (late > 0 and rule.step and late % rule.step == 0):
            tire(ctx)


def _finish(ctx: Context) -> None:
    rule = ctx.rules.rest
    if rule.unless and (spoiler := first_holding(ctx, rule.unless)):
        if not any(type(event) is RestSpoiled for event in ctx.events):  # A night's sleep is many rests.
            ctx.announce(RestSpoiled(spoiler))
        _break_off(ctx, spoiled=True)
        return
    if rule.needs_food:
        _feed(ctx)
    _complete(ctx, 1)
    ctx.rules.sheet.after_rest(ctx)
    _forget_losses(ctx)
    ctx.happen(RestFinishing())


def _feed(ctx: Context) -> None:
    """Those who have lost the good of it eat all the same."""
    for one in ctx.state.party.living():
        if has(ctx, "provision"):
            use_up(ctx, "provision", one)
        elif ctx.first_time(REST_LOST, one.id):
            ctx.announce(RestLost(one.who, "hungry"))


def _break_off(ctx: Context, *, spoiled: bool = False) -> None:
    ctx.emit(RestBroken(spoiled))
    _forget_losses(ctx)


def _forget_losses(ctx: Context) -> None:
    for one in ctx.state.party.living():
        ctx.mark(REST_LOST, one.id, to=0)


def disturb(ctx: Context, moment: EncounterStarting) -> None:
    check = ctx.rules.rest.interruption
    if check.automatic or not ctx.state.party.rested or ctx.state.party.outside:
        return
    for one in refreshed(ctx):
        if not check.attempt(ctx, one, CheckRequest("check", "rest.interrupted")):
            ctx.mark(REST_LOST, one.id)
            ctx.announce(RestLost(one.who, "disturbed"))


def owe(ctx: Context, *, checked: bool) -> None:
    """Have the party rest for a turn, once this step is over."""
    ctx.mark(_OWED, to=_WITH_A_CHECK if checked else 1)
    ctx.interrupt("effect")


def take_what_is_owed(ctx: Context) -> None:
    """The check at the end of such a rest may call for another, but only so many times."""
    for _ in range(MAX_EFFECT_DEPTH):
        if not (owed := ctx.marked(_OWED)):
            return
        ctx.mark(_OWED, to=0)
        if not ctx.exploring:
            return
        ctx.must_check, ctx.rushing = owed == _WITH_A_CHECK, False
        clock.close_turn(ctx, "resting")
    ctx.mark(_OWED, to=0)


def tire(ctx: Context, among: Sequence[Character] | None = None) -> None:
    """Everyone, or each of some, gains a level of fatigue. Those who have collapsed already may die."""
    rule = ctx.rules.rest
    among = ctx.state.party.living() if among is None else among
    for one in among:
        request = CheckRequest("save", "rest.collapse", aim="survive", roll_kind="save")
        if rule.effect(one.fatigue).collapse and not rule.collapse_save.attempt(ctx, one, request):
            ctx.rules.sheet.kill(ctx, one, Cause("other", "exhaustion"))
    set_fatigue(ctx, ((one, min(one.fatigue + 1, rule.highest_fatigue)) for one in among if not one.dead))


def set_fatigue(ctx: Context, levels: Iterable[tuple[Character, int]]) -> None:
    changed: dict[int, list[Character]] = defaultdict(list)
    for one, level in levels:
        if one.fatigue != level:
            changed[level].append(one)
    for level, group in changed.items():
        effect = ctx.rules.rest.effect(level)
        ctx.emit(
            Fatigued(tuple(one.who for one in group), level, str(effect) if level and ctx.rules.rest.fatigue else "")
        )
        for one in group:
            if effect.collapse and one.able:
                ctx.emit(Fell(one.who, COLLAPSED))
            elif not effect.collapse and one.down == COLLAPSED:
                ctx.emit(Rose(one.who))
            if not ctx.rules.rest.fatigue:  # It has no levels, so it is the sheet that gives it a meaning.
                ctx.rules.sheet.after_loading(ctx, one)


def eat(ctx: Context, order: Eat) -> None:
    sheet = ctx.rules.sheet
    eater = choose(ctx, order.who, lambda one: sheet.lost(one, sheet.health))
    ctx.spend(eater)
    use_up(ctx, "provision", eater)
    ctx.emit(MealBegun(eater.who))
    ctx.happen(Doing("eat", eater))


def finish_meals(ctx: Context, moment: TurnClosing) -> None:
    if ctx.state.party.eating and not ctx.state.encounter:
        _end_meals(ctx, ctx.state.party.living())


def resume_meals(ctx: Context, moment: EncounterEnding) -> None:
    """Those who ran from an encounter lose their meal."""
    if ctx.state.party.eating:
        stayed = ctx.rules.fight.engaged(moment.encounter, ctx.state.party.living())
        _end_meals(ctx, [] if moment.outcome == "fled" else stayed)


def _end_meals(ctx: Context, stayed: list[Character]) -> None:
    eaters = [one for one in stayed if one.id in ctx.state.party.eating]
    ctx.emit(MealsEnded(lost=len(eaters) < len(ctx.state.party.eating)))
    for one in eaters:
        ctx.rules.sheet.after_meal(ctx, one)


def tend(ctx: Context, order: Tend) -> None:
    """Spend a turn keeping someone who is down from dying."""
    dying = {timer.owner: timer for timer in ctx.state.party.timers if timer.effect == "dying"}
    patient = member(ctx, order.patient) if order.patient else ctx.state.by_id(next(iter(dying), 0))
    if patient is None or patient.id not in dying:
        raise Refused(
            f"{patient.name + ' is not' if patient else 'Nobody is'} in danger of dying.", code="nothing_there"
        )
    nurse = choose(ctx, order.who)
    ctx.spend(nurse)
    ctx.announce(Tended(nurse.who, patient.who))
    ctx.emit(TimerEnded(dying[patient.id].name, cancelled=True, why="tended"))


def _complete(ctx: Context, rests: int) -> None:
    floor = ctx.rules.rest.floor
    ctx.emit(RestCompleted(again=RestCompleted in map(type, reversed(ctx.events))))
    if ctx.rules.rest.eases_fatigue:
        tired = [one for one in ctx.state.party.living() if one.fatigue > floor and not ctx.marked(REST_LOST, one.id)]
        set_fatigue(ctx, [(one, max(one.fatigue - rests, floor)) for one in tired])
