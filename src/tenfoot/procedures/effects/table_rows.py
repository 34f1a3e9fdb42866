"""What a table's result does to the character who rolled it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.model.events.party import Dropped, SheetEdited
from tenfoot.model.party import Character, gear_name
from tenfoot.model.tables import Row
from tenfoot.procedures.core.context import Context, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.party.treasure import amount_of, change_gear, empty_purse
from tenfoot.words import count, listing, sentence


def roll_fortune(ctx: Context, table: str, reason: RollReason, who: Character, opening: str) -> None:
    """Roll for a character on one of the ruleset's tables, read the result out and apply it."""
    rows = ctx.consult(ctx.rules.tables[table.lower()], reason, who, bucket=lambda row: row.fatal)
    text = sentence(filled_in(ctx, text_of(rows), reason, who))
    ctx.announce(f"{opening}: {text}")
    befall(ctx, who, rows, text)


def befall(ctx: Context, who: Character, rows: Sequence[Row], text: str) -> Character:
    """Apply what the rows state plainly, and keep their words for the rest. Gives the sheet as it then stands."""
    sheet = ctx.rules.sheet
    if any(row.fatal for row in rows):
        if sheet.holds(who):
            _strip(ctx, who, "everything")  # Or the others would inherit treasure that never came out.
        sheet.kill(ctx, ctx.state.someone(who.who), "ill fortune")
        return ctx.state.someone(who.who)
    for row in rows if sheet.holds(who) else ():
        for name in row.takes:
            _strip(ctx, ctx.state.someone(who.who), gear_name(name))
        for number, gear in map(amount_of, row.gives):
            change_gear(ctx, ctx.state.someone(who.who), gear, max(1, number))
    edited, changes = ctx.state.someone(who.who).copy(), []
    for row in rows:
        for name, by in row.raises if sheet.holds(who) else ():
            changes += _raise(ctx, edited, name.lower(), by)
        if row.dark_sight:
            edited.dark_sight = True
            changes.append("sees in the dark")
    if not who.id:
        ctx.announce("Apply that on the sheet.")
        return who
    noted = f"the words are kept in their notes, for {'you' if ctx.state.table.solo else 'the referee'} to apply"
    applied = sheet.holds(who) and any(row.takes or row.gives for row in rows)
    summary = "; ".join([*changes, f"{noted} whatever else they say" if changes or applied else noted])
    ctx.emit(SheetEdited(who.who, replace(edited, notes=(*edited.notes, text)), summary))
    return ctx.state.someone(who.who)


def _raise(ctx: Context, who: Character, name: str, by: int) -> list[str]:
    """Change a copy of a sheet, and say how. A figure that this game lacks is left to the notes."""
    sheet = ctx.rules.sheet
    if name in sheet.figures:
        for figure in (name, f"max_{name}") if f"max_{name}" in who.figures else (name,):
            who.figures[figure] = max(0, who.figures.get(figure, 0) + by)
        return [f"{name.title()} is now {who.figures[name]}"]
    if sheet.is_skill(name):
        who.skills[name] = who.skills.get(name, 0) + by
        return [f"{name.title()} is now {who.skills[name]}"]
    return []


def _strip(ctx: Context, who: Character, what: str) -> None:
    everything = what == "everything"
    if (everything or what == "money") and who.coins:
        empty_purse(ctx, who)
    for at, loot in reversed(list(enumerate(ctx.state.party.loot))) if everything else ():
        if loot.carrier == who.id and not loot.banked:
            ctx.emit(Dropped(f"the {loot.name}", at))
    left = who.copy()
    lost = [count(left.gear.pop(name), name) for name in who.gear if everything or name == what]
    if (everything or what == "money") and left.figures.get("pence"):
        lost.append(f"{left.figures['pence']} pence")
        left.figures["pence"] = 0
    if everything and left.figures.get("armour"):
        lost.append("their armour")
        left.figures["armour"] = 0
    if left.weapon in who.gear and left.weapon not in left.gear:
        left.weapon = ""
    if lost:
        ctx.emit(SheetEdited(who.who, left, f"loses {listing(lost)}"))
