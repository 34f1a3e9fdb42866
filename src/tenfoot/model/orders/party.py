"""Orders about who is in the party, and their sheets."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.advantage import Advantage
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders.base import Correction, Free, Metals, Order
from tenfoot.model.party import Character


class Enlist(Order, frozen=True):
    name: str
    sheet: tuple[tuple[str, str], ...] = ()
    hireling: bool = False
    rolled: bool = False

    calling: str = ""
    when = "always"


class NewParty(Order, frozen=True):
    """After a wipe, a whole party is rolled up."""

    size: Annotated[int, Meta(ge=1, le=12)] = 4
    when = "always"


class AddParty(Correction, frozen=True):
    source: Annotated[str, Meta(min_length=1)]
    """A party's file or spreadsheet, whose characters join this one."""
    alone = True
    reads_files = True


class Admit(Correction, frozen=True):
    """An `AddParty`, once its file has been read."""

    characters: tuple[Character, ...]
    counted_down: tuple[Character, ...] = ()
    """The same characters, if their armour classes might count downwards and turn out to."""
    lowest_armour_class: int = 0


class Dismiss(Correction, frozen=True):
    target: str
    solo_too = True


class Rename(Order, frozen=True):
    target: str
    name: str
    when = "always"


class CheckLoyalty(Correction, frozen=True):
    target: str = ""
    """Empty is every hireling."""
    when = "in play"


class Marshal(Free, frozen=True):
    names: tuple[str, ...]


class Harm(Correction, frozen=True):
    target: str
    amount: str


class Heal(Correction, frozen=True):
    target: str
    amount: str
    magical: bool = False


class Give(Order, frozen=True):
    target: str
    gear: str
    number: Annotated[int, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)] = 1

    when = "always"


class GiveCoins(Order, frozen=True):
    target: str
    coins: Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
    metals: Metals = ()
    when = "always"


class Afflict(Correction, frozen=True):
    target: str
    condition: str
    solo_too = True


class Cure(Correction, frozen=True):
    target: str
    condition: str = ""
    """Empty is all of them."""
    solo_too = True


class Attempt(Free, frozen=True):
    figure: str
    edge: Annotated[int, Meta(ge=-99, le=99)] = 0
    difficulty: Annotated[int, Meta(ge=0, le=99)] = 0
    """In place of the rules' usual one."""
    advantage: Advantage = "neither"
