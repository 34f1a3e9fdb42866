"""Who does a thing, and whose pack it comes out of."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from tenfoot.errors import Refused
from tenfoot.model.events.party import GearUsed
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context
from tenfoot.words import find, require

if TYPE_CHECKING:
    from tenfoot.procedures.ruleset import Ruleset

Objection = Callable[[Character], str]
"""Gives the reason that someone may not try, or nothing if they may."""


def member(ctx: Context, typed: str) -> Character:
    if not ctx.state.party.members:
        raise Refused(f'Nobody is in the party yet. Add them with "add character {typed}".')
    return require(typed, {one.name: one for one in ctx.state.party.members}, "character")


def member_then(ctx: Context, words: str) -> tuple[Character | None, str]:
    """Split "Old Tom hp 5" into the character that it starts with and the rest."""
    parts = words.split()
    names = {one.name.casefold(): one for one in ctx.state.party.members}
    for length in range(len(parts), 0, -1):
        if one := names.get(" ".join(parts[:length]).casefold().removesuffix("'s")):
            return one, " ".join(parts[length:])
    one = find(parts[0], {one.name: one for one in ctx.state.party.members}) if parts else None
    return one, " ".join(parts[1:]) if one else words


def choose(
    ctx: Context, named: str, rating: Callable[[Character], int] | None = None, objection: Objection | None = None
) -> Character:
    """The character named, or else the best suited of those who are able, free and allowed."""
    if named:
        one = member(ctx, named)
        if not one.able:
            raise Refused(f"{one.name} is {'dead' if one.dead else one.down} and cannot act.")
        candidates = [one]
    else:
        candidates = ctx.state.party.able()
        if not candidates:
            raise Refused("Nobody in the party can act. Try rest or wait.", 'If help comes, say "leave".')
        if ctx.busy or ctx.spoken_for:
            free = [one for one in candidates if one.id not in ctx.busy]
            candidates = [one for one in free if one.id not in ctx.spoken_for] or free or candidates
        if rating:
            candidates.sort(key=rating, reverse=True)
    for one in candidates:
        if not (objection and objection(one)):
            return one
    assert objection
    raise Refused(objection(candidates[0]))


def on_paper(rules: "Ruleset", party: Iterable[Character]) -> bool:
    """Whether the engine holds nobody's sheet, and so cannot know what they carry."""
    return not any(rules.sheet.holds(one) or one.gear or one.kit for one in party)


def stock(party: Iterable[Character], gear: str) -> int:
    return sum(one.gear.get(gear, 0) for one in party)


def has(ctx: Context, gear: str) -> bool:
    return on_paper(ctx.rules, ctx.state.party.members) or stock(ctx.state.party.members, gear) > 0


def use_up(ctx: Context, gear: str, preferred: Character | None = None) -> None:
    """Take one from the party's packs."""
    if on_paper(ctx.rules, ctx.state.party.members):
        return
    packs = [preferred, *ctx.state.party.members] if preferred else ctx.state.party.members
    holder = next((one for one in packs if one.gear.get(gear)), None)
    if holder is None:
        raise Refused(f'The party has no {gear} left. If it should have, say "give {packs[0].name} 1 {gear}".')
    ctx.emit(GearUsed(holder.who, gear, holder.gear[gear] - 1))
