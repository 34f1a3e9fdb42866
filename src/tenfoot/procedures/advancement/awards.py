"""Awarding experience: as the party comes out, or at the referee's word."""

from tenfoot.errors import Refused
from tenfoot.model.events.advancement import EarningsCleared, ExperienceAwarded, ExperienceGain, MonstersDefeated
from tenfoot.model.fields import MAX_XP
from tenfoot.model.orders import Award, SetAlive
from tenfoot.model.party import Character
from tenfoot.model.state.advancement import Earnings
from tenfoot.procedures.advancement import levels
from tenfoot.procedures.core.actors import EVERYONE, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import ComingOut, GoingIn
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town.haul import newly_won


def earners(now: Situation) -> list[Character]:
    """The survivors whose experience is kept here."""
    sheet = now.rules.sheet
    return [one for one in now.state.party.living() if sheet.holds(one)] if now.rules.experience.gives_xp(sheet) else []


def on_coming_out(ctx: Context, moment: ComingOut) -> None:
    rule, party = ctx.rules.experience, earners(ctx)
    treasure, monsters = newly_won(ctx) * rule.for_gold, ctx.state.party.earnings.defeated
    if party and (treasure or monsters):
        gains = (_gain(ctx, one, _share(ctx, one, treasure + monsters), rule.levels_at_once) for one in party)
        ctx.emit(ExperienceAwarded(tuple(gains), treasure, monsters))
    elif monsters:  # The table awards these on paper, so they must not count again for the next expedition.
        ctx.emit(MonstersDefeated(-monsters))
    for one in party:
        levels.gain_those_due(ctx, one, most=rule.levels_at_once)


def on_going_in(ctx: Context, moment: GoingIn) -> None:
    earnings = ctx.state.party.earnings
    if earnings != Earnings(earnings.defeated):
        ctx.emit(EarningsCleared())


def award(ctx: Context, order: Award) -> None:
    """It is the referee's last word, so it gives as many levels as it reaches."""
    if not ctx.rules.experience.gives_xp(ctx.rules.sheet):
        raise Refused("Experience is not counted under these rules.", code="not_in_rules")
    shared = order.target.lower() in ("", *EVERYONE)
    party = earners(ctx) if shared else [_earner(ctx, order.target)]
    if not party:
        raise Refused("The sheets are on paper, so write the experience there.", code="on_paper")
    amounts = [_share(ctx, one, order.xp) if shared and not order.each else order.xp for one in party]
    ctx.emit(ExperienceAwarded(tuple(_gain(ctx, *each) for each in zip(party, amounts, strict=True))))
    for one in party:
        levels.gain_those_due(ctx, one)


def _earner(ctx: Context, name: str) -> Character:
    who = member(ctx, name)
    if who.dead:
        raise Refused(f"{who.name} is dead.", code="cannot_act", remedies=[SetAlive(who.name, True)])
    if not ctx.rules.sheet.holds(who):
        raise Refused(f"{who.name}'s sheet is on paper, so write the experience there.", code="on_paper")
    return who


def _share(ctx: Context, who: Character, xp: int) -> int:
    """Those on paper count among the survivors too. What does not divide is dropped."""
    share = abs(xp) // len(ctx.state.party.living())
    kept = share * ctx.rules.experience.hirelings_keep // 100 if who.hireling else share
    return kept if xp > 0 else -kept


def _gain(ctx: Context, who: Character, amount: int, most_levels: int | None = None) -> ExperienceGain:
    rule = ctx.rules.experience
    had = rule.xp_of(who)
    now = min(max(had + amount, 0), MAX_XP)
    too_much = None if most_levels is None else rule.needed(who, who.level + most_levels + 1)
    kept = now if too_much is None else min(now, max(had, too_much - 1))
    return ExperienceGain(who.who, kept - had, kept, capped=kept < now)
