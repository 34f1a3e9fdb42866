"""Signs of an encounter, and what the party can do with the warning."""

from collections.abc import Sequence
from typing import get_args

from tenfoot.errors import Refused
from tenfoot.model.events.encounters import PartyHid, SignEnded, SignMissed, SignNamed, SignNoticed
from tenfoot.model.events.notices.encounters import HowToMeetSigns, NowhereToHide, SignsAreOf
from tenfoot.model.orders import Hide, Seek
from tenfoot.model.state import MonsterGroup, Sign, SignKind
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.inline_dice import words_from
from tenfoot.procedures.core.moments import Arriving, TurnClosing
from tenfoot.procedures.core.settings import BUSINESS
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import running
from tenfoot.procedures.encounters.drawing import draw
from tenfoot.procedures.encounters.lairs import is_wiped_out
from tenfoot.words import listing


def give(ctx: Context, *, queued: bool = False) -> None:
    """Roll the creature and the kind of sign. Players get the sign and not the name.

    One that is `queued` never comes by itself, and all further signs are of it until it has been met.
    """
    waiting = ctx.state.party.sign
    groups = waiting.groups if waiting and waiting.queued else draw(ctx)
    if not groups:
        return
    group, *others = groups
    reason = RollReason("sign", "encounter.signs", secret=True, scenery=True)
    kinds: Sequence[SignKind] = ("nearby", "passed") if queued else get_args(SignKind)
    kind = kinds[ctx.pick(len(kinds), reason, bucket=lambda nth: kinds[nth] == "coming")]
    if kind == "nearby":
        words = (group.doing or words_from(ctx, BUSINESS, RollReason("table", reason.rule, secret=True))).rstrip(".")
    else:
        words = group.monster.sound if kind == "coming" else group.monster.traces
    sign = Sign(kind, group, ctx.state.site.room, ctx.turn_reached + 1, others=tuple(others), queued=queued)
    ctx.emit(SignNoticed(sign, words=words))
    if group.number and ctx.describes:
        ctx.tell_referee(SignsAreOf(listing(one.title for one in groups)))
    ctx.interrupt("signs")
    ctx.hint(HowToMeetSigns(), "signs")


def awaits_name(now: Situation) -> bool:
    """Whether there are fresh signs of something that no table has named."""
    sign = now.state.party.sign
    return sign is not None and not sign.group.number and now.state.turn <= sign.turn


def name(ctx: Context, groups: Sequence[MonsterGroup]) -> None:
    ctx.emit(SignNamed(tuple(groups)))
    ctx.tell_referee(SignsAreOf(listing(group.title for group in groups)))


def lapse(ctx: Context, moment: Arriving | TurnClosing) -> None:
    """Signs say nothing of another level, or of hours later, or of those whose lair has been wiped out since."""
    if (sign := ctx.state.party.sign) is None:
        return
    turns = ctx.rules.meeting.sign_turns
    elsewhere = sign.room != ctx.state.site.room and ctx.atlas.room(ctx.state, sign.room).level != ctx.room.level
    stale = elsewhere or (turns and ctx.state.turn >= sign.turn + turns)
    if (stale and not sign.queued) or is_wiped_out(ctx, sign.group.lair, sign.group.name):
        ctx.emit(SignEnded())


def come_due(ctx: Context) -> bool:
    """At the close of a turn, what was heard coming may arrive. Says whether it did."""
    sign = ctx.state.party.sign
    if not sign or sign.kind != "coming" or ctx.state.turn < sign.turn:
        return False
    if sign.hidden or sign.room != ctx.state.site.room:
        here = sign.room == ctx.state.site.room
        watched, *others = [running.as_seen(ctx, group) for group in sign.groups]
        ctx.emit(SignMissed(watched=watched, others=tuple(others)) if here else SignMissed())
        return False
    running.meet_wanderers(ctx)
    return True


def hide(ctx: Context, order: Hide) -> None:
    ctx.spend()
    check = ctx.rules.solo.hide
    if ctx.solo and not check.attempt(ctx, choose(ctx, order.who, check.rating), CheckRequest("hide", "solo.hide")):
        ctx.announce(NowhereToHide())
    else:
        ctx.emit(PartyHid())


def seek(ctx: Context, order: Seek) -> None:
    """Meet them on the party's own terms."""
    sign = ctx.state.party.sign
    if sign is None:
        raise Refused("There are no signs to follow.", code="nothing_there")
    ctx.emit(SignEnded(followed=True))
    running.meet(ctx, sign.groups, party_aware=True)
