"""Signs of an encounter, and what the party can do with the warning."""

from typing import get_args

from tenfoot.errors import Refused
from tenfoot.model.events.encounters import PartyHid, SignEnded, SignMissed, SignNoticed
from tenfoot.model.orders import Hide, Seek
from tenfoot.model.state import Sign, SignKind
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import Trial
from tenfoot.procedures.core.context import Turn, Why
from tenfoot.procedures.core.inline_dice import read_out
from tenfoot.procedures.encounters import running

BUSINESS = "business"
"""The ruleset's table of what inhabitants do all day."""


def give(turn: Turn) -> None:
    """Roll the creature and the kind of sign. Players get the sign and not the name."""
    band = running.draw(turn)
    if band is None:
        return
    why = Why("sign", "encounter.signs", secret=True)
    kind: SignKind = get_args(SignKind)[turn.pick(3, why, band=lambda nth: get_args(SignKind)[nth] == "coming")]
    if kind == "coming":
        text = f"Something is coming: {band.monster.sound}."
    elif kind == "nearby":
        doing = band.doing or read_out(turn, BUSINESS, Why("table", why.rule, secret=True))
        text = f"Something is going on nearby: {doing.rstrip('.')}."
    else:
        text = f"Something has just passed this way: {band.monster.traces}."
    arrives = turn.state.turn + bool(turn.spent) + 1
    turn.emit(SignNoticed(Sign(kind, band, turn.state.room, arrives), text))
    if band.number:
        turn.tell_referee(f"The signs are of {band.title}.")
    turn.interrupt("signs of an encounter")
    turn.hint("signs", 'The party may "hide", move on, "seek" them out, or carry on.')


def come_due(turn: Turn) -> bool:
    """At the close of a turn, what was heard coming may arrive. Says whether it did."""
    sign = turn.state.sign
    if not sign or sign.kind != "coming" or turn.state.turn < sign.turn:
        return False
    if sign.hidden or sign.room != turn.state.room:
        seen = f"The hidden party watches {running.as_seen(turn, sign.band).players_title} go by."
        turn.emit(SignMissed(seen if sign.room == turn.state.room else "Whatever was coming has missed the party."))
        return False
    running.meet_wanderers(turn)
    return True


def hide(turn: Turn, order: Hide) -> None:
    turn.spend()
    check = turn.rules.solo.hide
    if turn.state.solo and not check.attempt(turn, choose(turn, order.who, check.rating), Trial("hide", "solo.hide")):
        turn.announce("The party finds nowhere to hide.")
    else:
        turn.emit(PartyHid())


def seek(turn: Turn, order: Seek) -> None:
    """Meet them on the party's own terms."""
    sign = turn.state.sign
    if sign is None:
        raise Refused("There are no signs to follow.")
    turn.emit(SignEnded("The party follows the signs."))
    running.begin(turn, sign.band, party_aware=True)
