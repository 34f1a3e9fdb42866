"""Rest, sleep, meals, and the fatigue of going without rest."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.clock import RestBroken, RestCompleted, RestDue, TimeAway, TimerEnded
from tenfoot.model.events.party import Fatigued, Fell, MealBegun, MealsEnded, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Figure, Positive, Turns, about, limits
from tenfoot.model.orders import Eat, Rest, Sleep, Span, Tend
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import choose, member, use_up
from tenfoot.procedures.core.checks import ALWAYS, Check, Trial
from tenfoot.procedures.core.context import Strain, Turn
from tenfoot.procedures.core.settings import Rules, Settings, ruling
from tenfoot.words import count, listing

COLLAPSED = "collapsed"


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
    every: Annotated[Turns, about("A rest must be finished within this many turns. 0 is never.")] = 0
    split: Annotated[bool, ruling("Whether those turns count even if something comes between them.")] = True
    fatigue: Annotated[tuple[Fatigue, ...], about("What each level of fatigue does.")] = ()
    at_deadline: Annotated[bool, ruling("Whether the first level comes at the deadline itself.")] = True
    step: Annotated[Turns, about("The turns past the deadline for each further level. 0 is no more.")] = 0
    floor: Annotated[Turns, ruling("The level below which rest in the dungeon does not help.")] = 0
    magic_cures: Annotated[bool, ruling("Whether magical healing clears all fatigue.")] = False
    collapse_save: Annotated[Check, ruling("The roll to survive each further level after a collapse.")] = ALWAYS
    sleep_hours: Annotated[int, limits(ge=1, le=24), about("The hours of a full sleep.")] = 8

    @property
    def sleep_minutes(self) -> int:
        return 60 * self.sleep_hours

    def effect(self, level: int) -> Fatigue:
        return self.fatigue[min(level, len(self.fatigue)) - 1] if level and self.fatigue else _FRESH

    def penalties(self, who: Character, strain: Strain) -> list[Modifier]:
        if not who.fatigue:
            return []
        effect = self.effect(who.fatigue)
        amount = {"attack": effect.attack, "damage": effect.damage, "save": effect.save}.get(strain)
        return [("fatigue", amount)] if amount else []

    def slots_left(self, who: Character) -> int:
        full = who.figures.get("max_slots", 0)
        spent = full - who.figures.get("slots", 0)
        return max(0, full * self.effect(who.fatigue).slots // 100 - spent)

    def explain(self) -> Rules:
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


def rest(turn: Turn, order: Rest) -> Rest | None:
    """One turn of rest. With no length given, it goes on until the rest is complete."""
    needed = max(1, turn.rules.rest.turns - turn.state.rested)
    turns = order.span.in_turns(turn.rules.turn.minutes) or needed
    turn.spend(activity="resting")
    return Rest(Span(turns - 1)) if turns > 1 else None


def sleep(turn: Turn, order: Sleep) -> Sleep | None:
    minutes = turn.rules.rest.sleep_minutes
    if turn.state.outside:
        turn.emit(TimeAway(minutes, "sleeps"))
        recover(turn, minutes)
        return None
    turn.spend(activity="resting")
    slept = turn.marked("slept") + 1
    left = Span(minutes=minutes).in_turns(turn.rules.turn.minutes) - slept
    turn.mark("slept", slept if left > 0 else 0)
    if left > 0:
        return Sleep(Span(left))
    turn.announce("The party has slept.")
    for one in turn.state.living():
        turn.rules.sheet.after_sleep(turn, one)
    return None


def recover(turn: Turn, minutes: int) -> None:
    """Apply time spent outside the dungeon."""
    rule = turn.rules.rest
    rests = minutes // (rule.turns * turn.rules.turn.minutes)
    for one in turn.state.living():
        turn.rules.sheet.recover(turn, one, minutes)
    if minutes >= rule.sleep_minutes:
        set_fatigue(turn, ((one, 0) for one in turn.state.living()))
    if rests:
        _complete(turn, rests)


def tick(turn: Turn, *, resting: bool) -> None:
    """Advance the rest clock by the turn that has just closed."""
    rule, state = turn.rules.rest, turn.state
    if state.rested and not (resting or rule.split):
        turn.emit(RestBroken())
    if state.rested >= rule.turns:
        _complete(turn, 1)
        for one in state.living():
            turn.rules.sheet.after_rest(turn, one)
    elif rule.every:
        late = state.since_rest - rule.every
        if late == -rule.turns - 1:
            turn.emit(RestDue(rule.turns - state.rested, -late))
        elif (late == 0 and rule.at_deadline) or (late > 0 and rule.step and late % rule.step == 0):
            tire(turn)


def tire(turn: Turn) -> None:
    """Everyone gains a level of fatigue. Those who have collapsed already may die."""
    rule = turn.rules.rest
    for one in turn.state.living():
        trial = Trial("save", "rest.collapse", strain="save")
        if rule.effect(one.fatigue).collapse and not rule.collapse_save.attempt(turn, one, trial):
            turn.rules.sheet.kill(turn, one, "exhaustion")
    most = len(rule.fatigue)
    set_fatigue(turn, ((one, min(one.fatigue + 1, most)) for one in turn.state.living()))


def set_fatigue(turn: Turn, levels: Iterable[tuple[Character, int]]) -> None:
    changed: dict[int, list[Character]] = defaultdict(list)
    for one, level in levels:
        if one.fatigue != level:
            changed[level].append(one)
    for level, group in changed.items():
        effect = turn.rules.rest.effect(level)
        turn.emit(Fatigued(tuple(one.who for one in group), level, str(effect) if level else ""))
        for one in group:
            if effect.collapse and one.able:
                turn.emit(Fell(one.who, COLLAPSED))
            elif not effect.collapse and one.down == COLLAPSED:
                turn.emit(Rose(one.who))


def eat(turn: Turn, order: Eat) -> None:
    sheet = turn.rules.sheet
    eater = choose(turn, order.who, lambda one: sheet.lost(one, sheet.health))
    turn.spend(eater)
    use_up(turn, "provision", eater)
    turn.emit(MealBegun(eater.who))


def finish_meals(turn: Turn, stayed: list[Character]) -> None:
    """Those who ran from an encounter lose their meal."""
    eaters = [one for one in stayed if one.id in turn.state.eating]
    turn.emit(MealsEnded(lost=len(eaters) < len(turn.state.eating)))
    for one in eaters:
        turn.rules.sheet.after_meal(turn, one)


def tend(turn: Turn, order: Tend) -> None:
    """Spend a turn keeping someone who is down from dying."""
    dying = {timer.owner: timer for timer in turn.state.timers if timer.effect == "dying"}
    patient = member(turn, order.patient) if order.patient else turn.state.by_id(next(iter(dying), 0))
    if patient is None or patient.id not in dying:
        raise Refused(f"{patient.name + ' is not' if patient else 'Nobody is'} in danger of dying.")
    nurse = choose(turn, order.who)
    turn.spend(nurse)
    turn.announce(f"{nurse.name} tends {patient.name}, who will live but must be carried.")
    turn.emit(TimerEnded(dying[patient.id].name, cancelled=True))


def _complete(turn: Turn, rests: int) -> None:
    floor = turn.rules.rest.floor
    turn.emit(RestCompleted())
    if tired := [one for one in turn.state.living() if one.fatigue > floor]:
        set_fatigue(turn, ((one, max(one.fatigue - rests, floor)) for one in tired))
