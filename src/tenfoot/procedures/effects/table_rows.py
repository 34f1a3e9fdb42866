"""What a table's result does to the character who rolled it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tenfoot.model.causes import ILL_FORTUNE
from tenfoot.model.effects import DarkSightEffect, RaiseEffect
from tenfoot.model.events.base import Notice
from tenfoot.model.events.notices.party import FortuneOnPaper
from tenfoot.model.events.party import Edit, SheetEdited
from tenfoot.model.party import Character, Who
from tenfoot.model.tables import Row
from tenfoot.procedures.core.context import Context, Origin, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.effects.on_characters import write_in
from tenfoot.words import sentence


def roll_fortune(
    ctx: Context, table: str, reason: RollReason, who: Character, notice: Callable[[Who, str], Notice]
) -> None:
    """Roll for a character on one of the ruleset's tables, read the result out and apply it."""
    rows = ctx.consult(ctx.rules.tables[table.lower()], reason, who)
    text = sentence(filled_in(ctx, text_of(rows), reason, who))
    ctx.announce(notice(who.who, text))
    befall(ctx, who, rows, text)


def befall(ctx: Context, who: Character, rows: Sequence[Row], text: str) -> Character:
    """Apply the rows' effects, and keep their words for the rest. Gives the sheet as it then stands."""
    before, origin = len(ctx.events), Origin(ILL_FORTUNE, who.who)
    effects = [effect for row in rows for effect in row.all_effects]
    # What is written on the sheet waits, to be told in one entry with the note.
    written = [effect for effect in effects if isinstance(effect, RaiseEffect | DarkSightEffect)]
    ctx.apply_effects([effect for effect in effects if effect not in written], origin)
    who = ctx.state.someone(who.who)
    if who.dead or any(row.fatal for row in rows):
        return who
    if not who.id:
        ctx.announce(FortuneOnPaper())
        return who
    edited = replace(who.copy(), notes=(*who.notes, text))
    edits = [edit for effect in written for edit in write_in(ctx, edited, effect, origin)]
    note = Edit("noted too" if edits or len(ctx.events) > before else "noted", "you" if ctx.solo else "the referee")
    ctx.emit(SheetEdited(who.who, edited, edits=(*edits, note)))
    ctx.rules.sheet.check_death(ctx, ctx.state.someone(who.who), ILL_FORTUNE)
    return ctx.state.someone(who.who)
