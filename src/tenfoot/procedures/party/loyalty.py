"""Hirelings' loyalty."""

from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.notices.encounters import LoyaltyTested
from tenfoot.model.events.party import Departed
from tenfoot.model.fields import DiceText, Figure, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import CheckLoyalty
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.checks import Step, step_for
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import ComingOut, RoundEnding
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town import shares

_IN_PERIL = Mark("peril", known_to="party", scope="encounter")
_ASKED_TO_STAY = Mark("asked to stay", known_to="party", scope="crawl")
"""One more than the turn on which a hireling was last asked to stay on."""


class Loyalty(Settings, frozen=True):
    dice: Annotated[DiceText, about("The dice for a hireling's loyalty. With none, it is never tested.")] = ""
    charisma: Annotated[tuple[Step, ...], about("The loyalty for each band of an employer's Charisma.")] = ()
    usual: Annotated[Figure, ruling("The loyalty to an employer whose Charisma is not known.")] = 7
    at_a_death: Annotated[bool, ruling("Whether a fight's first death in the party is great peril.")] = True

    def of(self, now: Situation, hireling: Character) -> int:
        """A hireling whose employer was not named, or is dead, follows the character with the best Charisma."""
        if "loyalty" in hireling.figures:
            return hireling.figures["loyalty"]
        characters = [one for one in now.state.party.living() if not one.hireling]
        employers = [one for one in characters if one.id == hireling.employer] or characters
        scores = [one.figures["charisma"] for one in employers if "charisma" in one.figures]
        return step_for(self.charisma, max(scores)) if scores and self.charisma else self.usual

    def explain(self) -> RuleTexts:
        if not self.dice:
            yield "hireling.loyalty", "There is no roll for a hireling's loyalty."
            return
        yield "hireling.loyalty", f"Loyalty follows the employer's Charisma. Roll {self.dice} at or under it."
        yield "hireling.loyalty", "One who fails flees in great peril, and after an expedition leaves."
        if self.at_a_death:
            yield "hireling.loyalty", "The first death in the party during a fight is great peril."


def due(now: Situation) -> list[Character]:
    """Inside, any hireling can be tested. Outside, those who have been on an expedition since they were asked."""
    state = now.state
    hirelings = [one for one in state.party.members if one.hireling and not one.dead]
    if not state.party.outside:
        return [one for one in hirelings if one.able]
    return [one for one in hirelings if one.joined < state.turn >= now.marked(_ASKED_TO_STAY, one.id)]


def check(ctx: Context, order: CheckLoyalty) -> None:
    if not ctx.rules.loyalty.dice:
        raise Refused("These rules have no roll for loyalty.", code="not_in_rules")
    hirelings = [member(ctx, order.target)] if order.target else due(ctx)
    if not hirelings or not hirelings[0].hireling or hirelings[0].dead:
        raise Refused("There is no hireling whose loyalty is to be tested.", code="nothing_there")
    for one in hirelings:
        _test(ctx, one)


def on_round_ending(ctx: Context, moment: RoundEnding) -> None:
    rule = ctx.rules.loyalty
    if moment.deaths > 0 and rule.dice and rule.at_a_death and (hirelings := due(ctx)) and ctx.first_time(_IN_PERIL):
        for one in hirelings:
            if len(ctx.state.party.living()) > 1:  # The last one alive is the party, and flees as it does.
                _test(ctx, one)


def after_expedition(ctx: Context, moment: ComingOut) -> None:
    """A referee is offered the roll, since many keep it on paper. With no referee, it is made."""
    if ctx.solo and ctx.rules.loyalty.dice:
        for one in due(ctx):
            if len(ctx.state.party.living()) > 1:
                _test(ctx, one)


def _test(ctx: Context, hireling: Character) -> None:
    rule, in_peril = ctx.rules.loyalty, not ctx.state.party.outside
    loyal = ctx.under(rule.dice, rule.of(ctx, hireling), RollReason("loyalty", "hireling.loyalty"), hireling)
    ctx.announce(LoyaltyTested(hireling.who, loyal, in_peril))
    if not loyal:
        if not in_peril:
            shares.pay_off(ctx, hireling)
        ctx.emit(Departed(hireling.who))
        ctx.interrupt("effect")
    elif not in_peril:
        ctx.mark(_ASKED_TO_STAY, hireling.id, to=ctx.state.turn + 1)
