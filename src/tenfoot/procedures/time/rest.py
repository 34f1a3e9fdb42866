"""Rest, sleep, meals, and the fatigue of going without rest."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.clock import RestBroken, RestCompleted, RestDue, TimerEnded
from tenfoot.model.events.notices.party import Slept, Tended
from tenfoot.model.events.party import Fatigued, Fell, MealBegun, MealsEnded, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Figure, Positive, Turns, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Duration, Eat, Rest, Sleep, Tend
from tenfoot.model.party import Character
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.core.actors import choose, member, use_up
from tenfoot.procedures.core.checks import ALWAYS, Check, CheckRequest
from tenfoot.procedures.core.context import Context, RollKind
from tenfoot.procedures.core.moments import EncounterEnding, TurnClosing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.words import count, listing

COLLAPSED = "collapsed"

_TURNS_SLEPT = Mark("slept", known_to="party", scope="crawl")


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

    @property
    def sleep_minutes(self) -> int:
        return 60 * self.sleep_hours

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
        if self.fatigue:
            yield "rest.recover", f"A rest of {count(self.turns, 'turn')} removes a level of fatigue."
        if self.floor:
            cure = ", or magical healing" if self.magic_cures else ""
            yield "rest.recover", f"Going below level {self.floor} takes {self.sleep_hours} hours outside{cure}."
        yield "rest.risk", "Encounter checks go on during rest."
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
    if state.party.rested and not (moment.activity == "resting" or rule.split):
        ctx.emit(RestBroken())
    if state.party.rested >= rule.turns:
        _complete(ctx, 1)
        ctx.rules.sheet.after_rest(ctx)
    elif rule.every:
        late = state.party.since_rest - rule.every
        if late == -rule.turns - 1:
            ctx.emit(RestDue(rule.turns - state.party.rested, -late))
        elif (late == 0 and rule.at_deadline) or (late > 0 and rule.step and late % rule.step == 0):
            tire(ctx)


def tire(ctx: Context) -> None:
    """Everyone gains a level of fatigue. Those who have collapsed already may die."""
    rule = ctx.rules.rest
    for one in ctx.state.party.living():
        request = CheckRequest("save", "rest.collapse", aim="survive", roll_kind="save")
        if rule.effect(one.fatigue).collapse and not rule.collapse_save.attempt(ctx, one, request):
            ctx.rules.sheet.kill(ctx, one, Cause("other", "exhaustion"))
    most = len(rule.fatigue)
    set_fatigue(ctx, ((one, min(one.fatigue + 1, most)) for one in ctx.state.party.living()))


def set_fatigue(ctx: Context, levels: Iterable[tuple[Character, int]]) -> None:
    changed: dict[int, list[Character]] = defaultdict(list)
    for one, level in levels:
        if one.fatigue != level:
            changed[level].append(one)
    for level, group in changed.items():
        effect = ctx.rules.rest.effect(level)
        ctx.emit(Fatigued(tuple(one.who for one in group), level, str(effect) if level else ""))
        for one in group:
            if effect.collapse and one.able:
                ctx.emit(Fell(one.who, COLLAPSED))
            elif not effect.collapse and one.down == COLLAPSED:
                ctx.emit(Rose(one.who))


def eat(ctx: Context, order: Eat) -> None:
    sheet = ctx.rules.sheet
    eater = choose(ctx, order.who, lambda one: sheet.lost(one, sheet.health))
    ctx.spend(eater)
    use_up(ctx, "provision", eater)
    ctx.emit(MealBegun(eater.who))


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
    floor, party = ctx.rules.rest.floor, ctx.state.party
    ctx.emit(RestCompleted(again=any(type(event) is RestCompleted for event in reversed(ctx.events))))
    for one in party.members or [party.stand_in]:
        if one.fatigue > floor:
            set_fatigue(ctx, [(one, max(one.fatigue - rests, floor)) for one in party.living() if one.fatigue > floor])
            return
