"""Talking a way out of an encounter."""

from tenfoot.errors import Refused
from tenfoot.model.effects import Temper
from tenfoot.model.events.encounters import Reacted
from tenfoot.model.events.notices.encounters import PatienceSpent, SpokeToThem
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Talk
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.encounters import running
from tenfoot.procedures.encounters.reactions import roll_reaction
from tenfoot.procedures.referee import solo

_TALKS = Mark("talks", known_to="party", scope="encounter")
_WORSE: dict[Temper | None, Temper] = {"open": "unsure", "hostile": "attacks"}


def talk(ctx: Context, order: Talk) -> None:
    rule, encounter = ctx.rules.meeting, running.current(ctx)
    if encounter.temper == "attacks":
        raise Refused("They are past talking. Fight or flee.", code="past_talking")
    if ctx.solo and ctx.marked(_TALKS) >= ctx.rules.solo.patience:
        raise Refused("They will hear no more. Fight or flee.", code="past_talking")
    speaker = choose(ctx, order.who, lambda one: rule.talk.rating(one) + one.figures.get("charisma", 0))
    ctx.announce(SpokeToThem(speaker.who))
    for group in encounter.groups:
        solo.hear_out(ctx, group)
    # A referee would not let a roll sour those who are well disposed already.
    willing = encounter.temper == "friendly" or (ctx.solo and running.would_part(encounter))
    if willing or _persuades(ctx, encounter, speaker):
        running.end(ctx, "peace")
    elif ctx.solo:
        ctx.mark(_TALKS, to=ctx.marked(_TALKS) + 1)
        if ctx.marked(_TALKS) == ctx.rules.solo.patience:
            ctx.announce(PatienceSpent())


def _persuades(ctx: Context, encounter: Encounter, speaker: Character) -> bool:
    rule = ctx.rules.meeting
    if rule.talks_by_reaction:
        roll_reaction(ctx, speaker)
        return encounter.temper in ("open", "friendly")
    if rule.talk.attempt(ctx, speaker, CheckRequest("talk", "encounter.talk")):
        return True
    temper = _WORSE.get(encounter.temper, "hostile")
    ctx.emit(Reacted(rule.stance_for(temper), temper))
    return False
