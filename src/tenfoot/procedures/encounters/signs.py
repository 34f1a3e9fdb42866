"""Signs of an encounter, and what the party can do with the warning."""

from typing import get_args

from tenfoot.errors import Refused
from tenfoot.model.events.encounters import PartyHid, SignEnded, SignMissed, SignNoticed
from tenfoot.model.orders import Hide, Seek
from tenfoot.model.state import Sign, SignKind
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.inline_dice import read_out
from tenfoot.procedures.encounters import running

BUSINESS = "business"
"""The ruleset's table of what inhabitants do all day."""


def give(ctx: Context) -> None:
    """Roll the creature and the kind of sign. Players get the sign and not the name."""
    band = running.draw(ctx)
    if band is None:
        return
    reason = RollReason("sign", "encounter.signs", secret=True)
    kind: SignKind = get_args(SignKind)[ctx.pick(3, reason, bucket=lambda nth: get_args(SignKind)[nth] == "coming")]
    if kind == "coming":
        text = f"Something is coming: {band.monster.sound}."
    elif kind == "nearby":
        doing = band.doing or read_out(ctx, BUSINESS, RollReason("table", reason.rule, secret=True))
        text = f"Something is going on nearby: {doing.rstrip('.')}."
    else:
        text = f"Something has just passed this way: {band.monster.traces}."
    arrives = ctx.state.turn + bool(ctx.spent) + 1
    ctx.emit(SignNoticed(Sign(kind, band, ctx.state.site.room, arrives), text))
    if band.number:
        ctx.tell_referee(f"The signs are of {band.title}.")
    ctx.interrupt("signs of an encounter")
    ctx.hint("signs", 'The party may "hide", move on, "seek" them out, or carry on.')


def come_due(ctx: Context) -> bool:
    """At the close of a turn, what was heard coming may arrive. Says whether it did."""
    sign = ctx.state.party.sign
    if not sign or sign.kind != "coming" or ctx.state.turn < sign.turn:
        return False
    if sign.hidden or sign.room != ctx.state.site.room:
        seen = f"The hidden party watches {running.as_seen(ctx, sign.band).players_title} go by."
        ctx.emit(SignMissed(seen if sign.room == ctx.state.site.room else "Whatever was coming has missed the party."))
        return False
    running.meet_wanderers(ctx)
    return True


def hide(ctx: Context, order: Hide) -> None:
    ctx.spend()
    check = ctx.rules.solo.hide
    if ctx.state.table.solo and not check.attempt(
        ctx, choose(ctx, order.who, check.rating), CheckRequest("hide", "solo.hide")
    ):
        ctx.announce("The party finds nowhere to hide.")
    else:
        ctx.emit(PartyHid())


def seek(ctx: Context, order: Seek) -> None:
    """Meet them on the party's own terms."""
    sign = ctx.state.party.sign
    if sign is None:
        raise Refused("There are no signs to follow.")
    ctx.emit(SignEnded("The party follows the signs."))
    running.begin(ctx, sign.band, party_aware=True)
