"""Words that only the referee and one character's player may read: that player's notes, and whispers to them."""

from tenfoot.errors import Refused
from tenfoot.model.events.table import Noted, PrivateNoteWritten, WhisperKept
from tenfoot.model.orders import AmendNote, Note, Tell
from tenfoot.model.state.table import PrivateNote
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context

MAX_NOTES = 100
"""That one player may have written at once."""


def whisper(ctx: Context, order: Tell) -> None:
    who = member(ctx, order.to)
    if not order.text:
        typing = f'For example, "whisper {who.name} you smell gas".'
        raise Refused(f"There is nothing to tell {who.name}.", code="not_understood", typing=typing)
    ctx.emit(Noted(order.text, to=who.id, name=who.name, at=ctx.now))
    number = ctx.state.table.next_note_for(who.id)
    ctx.emit(WhisperKept(PrivateNote(who.id, number, order.text, ctx.now, whispered=True)))


def write(ctx: Context, order: Note) -> None:
    who = member(ctx, order.who)
    if sum(not note.whispered for note in ctx.knowledge.private_notes(who)) >= MAX_NOTES:
        raise Refused(f"A character can have {MAX_NOTES} notes. Erase one first.", code="out_of_range")
    ctx.emit(PrivateNoteWritten(who.who, ctx.state.table.next_note_for(who.id), order.text, ctx.now))


def amend(ctx: Context, order: AmendNote) -> None:
    if not order.who:
        raise Refused("That needs a character.", code="not_understood", typing='For example, "Ada: amend 2".')
    who = member(ctx, order.who)
    note = next((note for note in ctx.knowledge.private_notes(who) if note.number == order.number), None)
    if note is None:
        raise Refused(f"{who.name} has no such note.", code="nothing_there")
    if note.whispered and order.text:
        raise Refused("A whisper can be erased, but not rewritten.", code="unavailable")
    ctx.emit(PrivateNoteWritten(who.who, note.number, order.text, ctx.now))
