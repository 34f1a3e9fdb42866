"""Who does a thing, and whose pack it comes out of."""

from collections.abc import Callable, Iterable

from tenfoot.errors import Refused
from tenfoot.model.events.party import GearUsed
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Duration, Give, Leave, Rest, Wait
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import count, require

EVERYONE = ("all", "everyone", "party")

REST_LOST = Mark("rest lost", known_to="party", scope="crawl")
"""Whether someone will gain nothing from the rest that the party is having."""

Objection = Callable[[Character], Refused | None]
"""Gives the refusal for someone who may not try, or None if they may."""


def member(ctx: Context, typed: str) -> Character:
    if not ctx.state.party.members:
        raise Refused(
            "Nobody is in the party yet.", code="unknown_name", typing=f'Add them with "add character {typed}".'
        )
    for one in ctx.state.party.members:
        if one.name == typed:
            return one
    return require(typed, {one.name: one for one in ctx.state.party.members}, "character")


def living_member(ctx: Context, typed: str) -> Character:
    who = member(ctx, typed)
    if who.dead:
        raise Refused(f"{who.name} is dead.", code="cannot_act")
    return who


def choose(
    ctx: Context,
    named: str,
    rating: Callable[[Character], int] | None = None,
    objection: Objection | None = None,
    *,
    or_on_paper: bool = False,
) -> Character:
    """The character named, or else the best suited of those who are able, free and allowed.

    `or_on_paper` is for a specialist's work, which may fall to someone who has not been entered.
    """
    if named:
        one = member(ctx, named)
        if not one.able:
            raise Refused(f"{one.name} is {one.status} and cannot act.", code="cannot_act")
        candidates = [one]
    elif not (rating or objection or ctx.busy or ctx.spoken_for) and (first := ctx.state.party.first_able()):
        return first
    else:
        candidates = ctx.state.party.able()
        if not candidates:
            raise nobody_can_act()
        if busy := ctx.busy:
            candidates = [one for one in candidates if one.id not in busy] or candidates
        if ctx.spoken_for:
            unnamed = [one for one in candidates if one.id not in ctx.spoken_for and one.id not in busy]
            candidates = unnamed or candidates
        if rating and len(candidates) > 1:
            candidates.sort(key=rating, reverse=True)
    if objection is None:
        return candidates[0]
    first_refusal = None
    for one in candidates:
        if (refusal := objection(one)) is None:
            return one
        first_refusal = first_refusal or refusal
    assert first_refusal
    if or_on_paper and not named:
        for one in ctx.state.party.others_on_paper():
            if one.able and objection(one) is None:
                return one
    raise first_refusal


def nobody_can_act() -> Refused:
    return Refused("Nobody in the party can act.", code="cannot_act", remedies=[Rest(Duration()), Wait(), Leave()])


def refreshed(now: Situation) -> list[Character]:
    """Those who gain from the rest that the party is having."""
    return [one for one in now.state.party.living() if not now.marked(REST_LOST, one.id)]


def on_paper(now: Situation) -> bool:
    """Whether the engine lacks the party's sheets, and so cannot know what it carries."""
    holds, party = now.rules.sheet.holds, now.state.party
    return party.partly_on_paper or not any(holds(one) or one.gear or one.kit for one in party.members)


def supplies_on_paper(now: Situation) -> bool:
    return now.state.party.supplies_on_paper or on_paper(now)


def stock(party: Iterable[Character], gear: str) -> int:
    held = 0
    for one in party:
        if gear in one.gear:
            held += one.gear[gear]
    return held


def has(now: Situation, gear: str) -> bool:
    return stock(now.state.party.members, gear) > 0 or supplies_on_paper(now)


def use_up(ctx: Context, gear: str, preferred: Character | None = None, number: int = 1) -> None:
    """Take some from the party's packs."""
    packs = [preferred, *ctx.state.party.members] if preferred else ctx.state.party.members
    for holder in packs:
        if part := min(number, holder.gear.get(gear, 0)):
            ctx.emit(GearUsed(holder.who, gear, holder.gear[gear] - part))
            number -= part
    if number and not supplies_on_paper(ctx):
        raise lacking(f"The party has no {gear} left.", packs[0], gear)


def lacking(reason: str, who: Character, gear: str, number: int = 1) -> Refused:
    """The refusal for want of some gear, which the referee may know that the party has."""
    typing = f'If it should have, say "give {who.name} {count(number, gear)}".'
    return Refused(reason, code="lacks_gear", typing=typing, remedies=[Give(who.name, gear, number)])


def actor_of(ctx: Context, origin: Origin) -> Character:
    """Whom some effects befall, as their sheet now stands."""
    assert origin.actor, "Applying effects chooses one"
    return ctx.state.someone(origin.actor)


def must_play(now: Situation, who: Character) -> None:
    if not now.viewer.plays(who.id):
        raise Refused(f"That is for {who.name}'s player, or the referee.", code="not_yours")
