"""Changing into a suit of armour that is among someone's gear."""

from collections import Counter

from msgspec.structs import replace

from tenfoot.model.amounts.armour import is_armour, suit_in, weight_of
from tenfoot.model.party import Character, gear_name
from tenfoot.procedures.party.sheet_values import with_entry
from tenfoot.procedures.sheets.base import Sheet


def wearable(sheet: Sheet, who: Character) -> list[str]:
    return [name for name, held in who.gear.items() if held and is_armour(name) and weight_of(name, sheet.weights())]


def changed_into(sheet: Sheet, who: Character, suit: str) -> Character:
    """The old suit goes among their gear. Figures move by the difference, so a shield's bonus is kept."""
    gear, weight = Counter(who.gear), sheet.weight_worn(who)
    gear[suit] -= 1
    if weight not in ("", "none"):
        old = suit_in(who.notes) or f"{weight} armour"
        gear[gear_name(old if is_armour(old) else f"{old} armour")] += 1
    # It leaves their kit too, or resupplying would buy another.
    kit = dict(who.kit)
    if suit in kit:
        kit[suit] = min(kit[suit], gear[suit])
    if not gear[suit]:
        del gear[suit]
        kit.pop(suit, None)
    after = with_entry(sheet, replace(who.copy(), gear=dict(gear), kit=kit), "armour", suit)
    before = sheet.from_armour(who) if weight else {}
    for name, figure in sheet.from_armour(after).items():
        if name in who.figures:
            after.figures[name] += figure - before.get(name, who.figures[name])
    return after
