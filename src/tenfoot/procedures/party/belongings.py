"""What a sheet brings into play: its weapon, its coins, and any word that the rules do not know."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.coins import COPPERS
from tenfoot.model.dungeon import LOOSE_COINS
from tenfoot.model.events.notices.party import EntryUnknown
from tenfoot.model.events.party import Taken
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party.roster import admit
from tenfoot.procedures.town import days, haul


def join(ctx: Context, character: Character) -> None:
    """Admit someone whatever their sheet says, since a file that opened once must always open."""
    unknown: list[tuple[Literal["class", "weapon", "armour", "ac"], str]] = [
        *ctx.rules.sheet.unknown_entries(character)
    ]
    try:
        character = armed(ctx, character)
    except Refused:
        unknown.append(("weapon", character.weapon))
    carried, in_coins = haul.worth_carried(ctx), ctx.state.party.coppers_in_packs(ctx.rules.town.platinum)
    # A sheet counts coins as gold, and only the party knows their metals.
    metals = {metal: character.gear[metal] for metal in COPPERS if metal in character.gear}
    admit(ctx, replace(character, gear={name: held for name, held in character.gear.items() if name not in metals}))
    who = ctx.state.party.members[-1]
    if metals:
        ctx.emit(Taken(who.who, LOOSE_COINS, shares=((who.who, sum(metals.values())),), metals=metals, loose=True))
        ctx.rules.sheet.after_loading(ctx, who)
    in_coins = ctx.state.party.coppers_in_packs(ctx.rules.town.platinum) - in_coins
    haul.note_newcomer(ctx, who, haul.worth_carried(ctx) - carried, in_coins=in_coins)
    if who.hireling:
        ctx.mark(days.HIRED_AT, who.id, to=ctx.state.minutes_away)
    for entry, value in unknown:
        ctx.read_out(EntryUnknown(who.who, entry, value))


def armed(ctx: Context, who: Character) -> Character:
    """The sheet with its weapon, and the skill in it, under the rules' name for it. An unknown weapon is refused."""
    if not who.weapon or who.damage_row:
        return who
    weapon = ctx.rules.fight.weapon_named(who.weapon)
    renamed = {f"{who.weapon} fighting": f"{weapon} fighting", who.weapon: weapon}
    renamed = {old: new for old, new in renamed.items() if new not in who.skills}
    return replace(who, weapon=weapon, skills={renamed.get(name, name): rank for name, rank in who.skills.items()})
