"""Finds the remarks among a stat block's figures, as in "1d6 (clings to its victim)", so that none is lost."""

import re
from collections.abc import Iterator

from tenfoot.model.stat_blocks.attacks import WEAPONS, Routine
from tenfoot.model.stat_blocks.finding import Fields
from tenfoot.model.stat_blocks.numbers import AMOUNT
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.words import singular

_FIELDS = ("ac", "aac", "hd", "hp", "attacks", "damage", "move", "morale")
_ASIDE = r"\(([^\W\d][^()]{2,200})\)|[,;] ([^\W\d][^,;()]{2,200})(?=[,;]|$)"
_AFTER_DAMAGE = rf"{AMOUNT}\)? ?$"
_ONLY_NAMES_AN_ATTACK = (
    rf"(?:or|by|as|if|with|see|each|per|average|avg|both|close|near|far|thrown|melee|ranged|missile)\b|{AMOUNT}"
)
_IS_A_POWER = (
    r"(?:immune|unharmed|unaffected|only|cannot|can only|needs?|requires?|regenerat\w+|drains?|swallows?|surprises?) "
    r"|.*\b(?:silver|magic)\b.* to hit$"
)


def remarks_in(fields: Fields, routine: Routine) -> list[Trait]:
    """Those that its attacks have not taken in already."""
    told = " ".join([routine.others, *(rider for blow in routine.blows for rider in blow.riders)])
    found = (words for field in _FIELDS if field in fields for words in _remarks(field, fields[field]))
    remarks = [words for words in dict.fromkeys(found) if words not in told]
    return [Trait("Special", "; ".join(remarks))] if remarks else []


def _remarks(field: str, value: str) -> Iterator[str]:
    for found in re.finditer(_ASIDE, value):
        words = (found[1] or found[2]).strip(" .")
        before = value[max(found.start() - 20, 0) : found.start()]
        # The dice that open a field of hit dice are no damage.
        is_own_figure = field in ("hd", "hp") and " " not in before.strip()
        follows_damage = found[1] and not is_own_figure and re.search(_AFTER_DAMAGE, before)
        if re.match(_IS_A_POWER, words.lower()) or (follows_damage and not _names_attack(words.lower())):
            yield words


def _names_attack(words: str) -> bool:
    """Whether it only says what the damage is done with, as "long sword" and "by weapon" do."""
    parts = re.findall("[a-z]+", words)
    is_weapon = len(parts) <= 3 and any(singular(part).endswith((*WEAPONS, "weapon")) for part in parts)
    return is_weapon or re.match(_ONLY_NAMES_AN_ATTACK, words) is not None
