"""Reads coins, treasure and gear as people write them, in a line or in a file."""

import re

from tenfoot.model.coins import COPPERS, Metal
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.party import gear_name

_METALS: dict[str, Metal] = {metal: metal for metal in COPPERS}
_METALS |= {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_AMOUNT = rf"([0-9][0-9,]{{0,8}})\s*(?:({'|'.join(_METALS)})(?: pieces?| coins?)?|coins?|pence)?"
_COINS = re.compile(_AMOUNT, re.IGNORECASE)
_WORTH = re.compile(rf"(.+?)\s+worth\s+{_AMOUNT}\b.*", re.IGNORECASE)


def item_from(words: str) -> Item:
    """Read "300 coins", "idol worth 500" or any other name as a thing."""
    if coins := _COINS.fullmatch(words):
        number = int(coins[1].replace(",", ""))
        return Item(
            LOOSE_COINS, coins=number, metals={_METALS[coins[2].lower()]: number} if coins[2] else {}, loose=True
        )
    worth = _WORTH.fullmatch(words)
    if not worth:
        return Item(words)
    several = amount_of(worth[1])[0] if words.lower().endswith("each") else 1
    coppers = max(several, 1) * int(worth[2].replace(",", "")) * COPPERS[_METALS[(worth[3] or "gp").lower()]]
    return Item(worth[1], value=-(-coppers // COPPERS["gp"]))


def amount_of(words: str) -> tuple[int, str]:
    """Read "3 torches" as a number and a piece of gear."""
    numbered = re.fullmatch(r"([+-]?[0-9]{1,6}|an?)\s+(.+)", words.strip())
    number = int(numbered[1]) if numbered and numbered[1][-1].isdigit() else 1
    return number, gear_name(numbered[2] if numbered else words)
