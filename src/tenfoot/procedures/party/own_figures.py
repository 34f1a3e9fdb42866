"""Figures of the referee's own, such as renown or sanity. A sheet of any game carries them, and no rule reads them."""

import re

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.party import Character
from tenfoot.procedures.party.sheet_keys import COMMON_ENTRIES, meaning
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.words import require

OWN = "own "
"""How the entry for one begins, as in "own renown". A new one needs it, so that a slip is never taken for one."""
REMOVALS = ("none", "off", "gone", "-")
MAX_OWN_FIGURES = 30
_NAME = r"[^\W\d_][\w' -]{0,39}"


def with_own_figure(sheet: Sheet, who: Character, name: str, value: int) -> Character:
    name = " ".join(name.lower().split())
    if not re.fullmatch(_NAME, name):
        raise Refused(
            f'"{name[:60]}" will not do as the name of a figure. Begin with a letter, and use up to 40 letters, '
            "digits and spaces.",
            code="not_understood",
        )
    if name not in who.own_figures:
        if sheet.knows(meaning(name)) or meaning(name) in COMMON_ENTRIES or name in who.skills:
            raise Refused(f'Sheets have "{name}" already. Change that, or choose another name.', code="name_taken")
        if len(who.own_figures) >= MAX_OWN_FIGURES:
            raise Refused(f"A sheet has at most {MAX_OWN_FIGURES} figures of your own.", code="out_of_range")
    return replace(who, own_figures=who.own_figures | {name: value})


def without_own_figure(who: Character, name: str) -> Character:
    gone = require(name, {name: name for name in who.own_figures}, "figure of your own")
    return replace(who, own_figures={name: value for name, value in who.own_figures.items() if name != gone})
