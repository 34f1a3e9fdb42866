"""How monsters take to the party."""

from collections.abc import Sequence
from functools import lru_cache

from tenfoot.model.events.encounters import Reacted
from tenfoot.model.party import Character
from tenfoot.model.state import MonsterGroup
from tenfoot.procedures.core.checks import step_for
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.encounters import factions
from tenfoot.procedures.encounters.rules import Reaction


def first_reaction(ctx: Context, groups: Sequence[MonsterGroup]) -> None:
    group = groups[0]
    if temper := factions.temper_of(ctx, groups):
        ctx.emit(Reacted((temper == group.temper and group.stance) or ctx.rules.meeting.stance_for(temper), temper))
    elif ctx.rules.meeting.own_moods and (moods := group.monster.moods):
        reason = RollReason("reaction", "encounter.reaction", secret=True, scenery=True)
        ctx.emit(Reacted(moods[ctx.pick(len(moods), reason)], "unsure"))
    else:
        roll_reaction(ctx, None)


def roll_reaction(ctx: Context, speaker: Character | None) -> None:
    rule = ctx.rules.meeting
    if not (rule.reaction and rule.reactions):
        return
    charm = step_for(rule.charisma, speaker.figures["charisma"]) if speaker and "charisma" in speaker.figures else 0
    modifiers = [("Charisma", charm)] if charm else []
    rows = _highest_first(rule.reactions)

    def reaction_to(total: int) -> Reaction:
        return next((row for row in rows if row.at_least <= total + charm), rows[-1])

    reason = RollReason("reaction", "encounter.reaction", secret=not (speaker and ctx.solo), scenery=not speaker)
    reaction = reaction_to(ctx.roll(rule.reaction, reason, None, modifiers, bucket=reaction_to))
    ctx.emit(Reacted(reaction.stance, reaction.temper))


@lru_cache(maxsize=16)
def _highest_first(reactions: tuple[Reaction, ...]) -> list[Reaction]:
    return sorted(reactions, key=lambda row: row.at_least)[::-1]
