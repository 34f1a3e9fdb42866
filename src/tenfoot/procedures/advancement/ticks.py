"""Ticks: a success with an Advanced Skill may raise it at the next rest."""

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.events.advancement import Ticked, TicksChosen, TicksSpent
from tenfoot.model.orders import AwardTick, Improve
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import TimePassedOutside
from tenfoot.procedures.core.situation import Rules
from tenfoot.words import find, listing, require


def ticked(rules: Rules, who: Character) -> list[str]:
    counted = who.ticks and rules.experience.gives_ticks(rules.sheet)
    return [skill for skill in who.ticks if skill in who.skills] if counted else []


def to_try(rules: Rules, who: Character, chosen: tuple[str, ...] = ()) -> list[str]:
    """Those that their player chose, and then the lowest, which are the likeliest to rise."""
    lowest_first = sorted(ticked(rules, who), key=who.skills.__getitem__)
    wanted = (skill for skill in (*chosen, *who.chosen_ticks) if skill in lowest_first)
    return list(dict.fromkeys((*wanted, *lowest_first)))[: rules.experience.ticks.tries]


def to_be_tried(rules: Rules, who: Character) -> dict[str, bool]:
    """Each ticked skill, and whether it is among those to try."""
    return {skill: skill in to_try(rules, who) for skill in ticked(rules, who)}


def earn(ctx: Context, who: Character, skill: str) -> None:
    """For a success that the party knows of."""
    if skill in who.skills and skill not in who.ticks and ctx.rules.experience.gives_ticks(ctx.rules.sheet):
        ctx.emit(Ticked(who.who, skill))


def award(ctx: Context, order: AwardTick) -> None:
    _must_be_counted(ctx)
    who = member(ctx, order.target)
    if "skill" not in who.figures:
        raise Refused(f"{who.name}'s sheet is on paper, so tick it there.", code="on_paper")
    skill = require(order.skill, {name: name for name in who.skills}, "Advanced Skill")
    if skill in who.ticks:
        raise Refused(f"{who.name} has a tick in {skill.title()} already.", code="already_so")
    ctx.emit(Ticked(who.who, skill, awarded=True))


def choose(ctx: Context, order: Improve) -> None:
    _must_be_counted(ctx)
    who = member(ctx, order.who) if order.who else _only_one_with(ctx, order.skills[0])
    if not (skills := {name: name for name in ticked(ctx.rules, who)}):
        raise Refused(f"{who.name} has no ticks.", code="nothing_there")
    named = tuple(dict.fromkeys(require(typed, skills, "ticked skill") for typed in order.skills))
    if len(named) > (tries := ctx.rules.experience.ticks.tries):
        raise Refused(f"A rest tries no more than {tries}. Choose fewer.", code="out_of_range")
    chosen = tuple(dict.fromkeys((*named, *who.chosen_ticks)))[:tries]
    ctx.emit(TicksChosen(who.who, chosen, tuple(to_try(ctx.rules, who, chosen))))


def on_time_outside(ctx: Context, moment: TimePassedOutside) -> None:
    if moment.minutes >= ctx.rules.rest.sleep_minutes:
        try_all(ctx)


def try_all(ctx: Context) -> None:
    """Nobody is asked which, so that a rest never waits for an answer."""
    for one in ctx.state.party.living():
        if tried := to_try(ctx.rules, one):
            raised = {skill: one.skills[skill] + 1 for skill in tried if _rises(ctx, one, skill)}
            ctx.emit(TicksSpent(one.who, tuple(tried), raised))


def _rises(ctx: Context, who: Character, skill: str) -> bool:
    rule = ctx.rules.experience.ticks
    dice, total = rule.dice or "0", who.figures.get("skill", 0) + who.skills[skill]
    top, reason = parse(dice).bounds()[1], RollReason("improve", "advance.ticks", label=skill.title(), scenery=True)
    if total < top:
        return ctx.over(dice, total + 1, reason, who)
    return all(ctx.over(dice, top, reason, who) for _ in range(rule.running))


def _must_be_counted(ctx: Context) -> None:
    if not ctx.rules.experience.gives_ticks(ctx.rules.sheet):
        raise Refused("Skills earn no ticks under these rules.", code="not_in_rules")


def _only_one_with(ctx: Context, skill: str) -> Character:
    party = [one for one in ctx.state.party.living() if find(skill, {name: name for name in ticked(ctx.rules, one)})]
    if not party:
        raise Refused(f'Nobody has a tick in "{skill}".', code="nothing_there")
    if party[1:]:
        typing = f'Say whose, as in "{party[0].name}: improve {skill}".'
        raise Refused(f"{listing(one.name for one in party)} have that tick.", code="ambiguous", typing=typing)
    return party[0]
