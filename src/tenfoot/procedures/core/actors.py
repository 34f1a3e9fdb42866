"""Who does a thing, and whose pack it comes out of."""

from collections.abc import Callable, Iterable

from tenfoot.errors import Refused
from tenfoot.model.events.party import GearUsed
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import require

EVERYONE = ("all", "everyone", "party")

Objection = Callable[[Character], str]
"""Gives the reason that someone may not try, or nothing if they may."""


def member(ctx: Context, typed: str) -> Character:
    if not ctx.state.party.members:
        raise Refused(f'Nobody is in the party yet. Add them with "add character {typed}".', code="unknown_name")
    return require(typed, {one.name: one for one in ctx.state.party.members}, "character")


def choose(
    ctx: Context, named: str, rating: Callable[[Character], int] | None = None, objection: Objection | None = None
) -> Character:
    """The character named, or else the best suited of those who are able, free and allowed."""
    if named:
        one = member(ctx, named)
        if not one.able:
            raise Refused(f"{one.name} is {'dead' if one.dead else one.down} and cannot act.", code="cannot_act")
        candidates = [one]
    else:
        candidates = ctx.state.party.able()
        if not candidates:
            raise Refused(
                "Nobody in the party can act. Try rest or wait.", 'If help comes, say "leave".', code="cannot_act"
            )
        if ctx.busy or ctx.spoken_for:
            free = [one for one in candidates if one.id not in ctx.busy]
            candidates = [one for one in free if one.id not in ctx.spoken_for] or free or candidates
        if rating:
            candidates.sort(key=rating, reverse=True)
    for one in candidates:
        if not (objection and objection(one)):
            return one
    assert objection
    raise Refused(objection(candidates[0]), code="cannot_act")


def on_paper(now: Situation) -> bool:
    """Whether the engine holds nobody's sheet, and so cannot know what they carry."""
    holds = now.rules.sheet.holds
    return not any(holds(one) or one.gear or one.kit for one in now.state.party.members)


def stock(party: Iterable[Character], gear: str) -> int:
    return sum(one.gear.get(gear, 0) for one in party)


def has(now: Situation, gear: str) -> bool:
    return on_paper(now) or stock(now.state.party.members, gear) > 0


def use_up(ctx: Context, gear: str, preferred: Character | None = None) -> None:
    """Take one from the party's packs."""
    if on_paper(ctx):
        return
    packs = [preferred, *ctx.state.party.members] if preferred else ctx.state.party.members
    holder = next((one for one in packs if one.gear.get(gear)), None)
    if holder is None:
        raise Refused(
            f'The party has no {gear} left. If it should have, say "give {packs[0].name} 1 {gear}".', code="lacks_gear"
        )
    ctx.emit(GearUsed(holder.who, gear, holder.gear[gear] - 1))


def actor_of(ctx: Context, origin: Origin) -> Character:
    """Whom some effects befall, as their sheet now stands."""
    assert origin.actor, "Applying effects chooses one"
    return ctx.state.someone(origin.actor)


def must_play(now: Situation, who: Character) -> None:
    if not now.viewer.plays(who.id):
        raise Refused(f"That is for {who.name}'s player, or the referee.", code="not_yours")
