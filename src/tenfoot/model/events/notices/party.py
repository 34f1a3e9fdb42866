"""Notices about characters, their sheets and their spells."""

from typing import Literal

from tenfoot.model.coins import Metal
from tenfoot.model.events.base import Notice
from tenfoot.model.guards import Guard
from tenfoot.model.party import Who


class TaskBegun(Notice, frozen=True, tag="task_begun"):
    who: Who
    task: str


class Tested(Notice, frozen=True, tag="tested"):
    who: Who
    passed: bool
    figure: str = ""
    """What was tested, if a line named it."""


class SkillsListed(Notice, frozen=True, tag="skills_listed"):
    who: Who
    skills: dict[str, int]


class EntryUnknown(Notice, frozen=True, tag="entry_unknown"):
    """A sheet has a word for which the rules have no figures. It is kept as it was written."""

    who: Who
    entry: Literal["class", "weapon", "armour", "ac"]
    value: str


class NothingToHeal(Notice, frozen=True, tag="nothing_to_heal"):
    who: Who


class NoWounds(Notice, frozen=True, tag="no_wounds"):
    who: Who


class ShruggedOff(Notice, frozen=True, tag="shrugged_off"):
    who: Who
    amount: int


class HowToTend(Notice, frozen=True, tag="how_to_tend"):
    who: Who


class Tended(Notice, frozen=True, tag="tended"):
    who: Who
    patient: Who


class Slept(Notice, frozen=True, tag="slept"):
    pass


class ProvisionUsed(Notice, frozen=True, tag="provision_used"):
    pass


class NothingToEat(Notice, frozen=True, tag="nothing_to_eat"):
    pass


class TooManyMeals(Notice, frozen=True, tag="too_many_meals"):
    who: Who
    meals: int


class Overburdened(Notice, frozen=True, tag="overburdened"):
    who: Who
    limit: int


class Overloaded(Notice, frozen=True, tag="overloaded"):
    who: Who
    load: int
    slots: int
    penalty: int


class SlotsFull(Notice, frozen=True, tag="slots_full"):
    """The figure counts as 0 until a slot is free."""

    who: Who
    slots: int
    figure: str


class HarmOnPaper(Notice, frozen=True, tag="harm_on_paper"):
    who: Who
    amount: int
    cause: str


class WoundOnPaper(Notice, frozen=True, tag="wound_on_paper"):
    who: Who
    cause: str


class DeathOnPaper(Notice, frozen=True, tag="death_on_paper"):
    who: Who
    cause: str


class HealingOnPaper(Notice, frozen=True, tag="healing_on_paper"):
    who: Who
    amount: int


class RecoveryOnPaper(Notice, frozen=True, tag="recovery_on_paper"):
    who: Who
    dice: str


class FortuneOnPaper(Notice, frozen=True, tag="fortune_on_paper"):
    pass


class FortuneRolled(Notice, frozen=True, tag="fortune_rolled"):
    who: Who
    words: str


class LuckyFind(Notice, frozen=True, tag="lucky_find"):
    who: Who
    words: str


class GotOut(Notice, frozen=True, tag="got_out"):
    who: Who


class HaulCounted(Notice, frozen=True, tag="haul_counted"):
    coins: int
    metals: dict[Metal, int]
    things: tuple[str, ...]
    worth: int
    coin: str = ""


class PrizeWon(Notice, frozen=True, tag="prize_won"):
    prize: str
    turns: int
    rooms: int


class SuppliesOffered(Notice, frozen=True, tag="supplies_offered"):
    """Each want is a character's name, some gear, and how much of it."""

    wants: tuple[tuple[str, str, int], ...]


class SpellCast(Notice, frozen=True, tag="spell_cast"):
    who: Who
    spell: str


class SpellNotListed(Notice, frozen=True, tag="spell_not_listed"):
    close: tuple[str, ...]


class TrapsShowIfThere(Notice, frozen=True, tag="traps_show_if_there"):
    magical: bool


class DispelledIfThere(Notice, frozen=True, tag="dispelled_if_there"):
    pass


class EffectOnPaper(Notice, frozen=True, tag="effect_on_paper"):
    who: Who
    does: Literal["give", "lose", "raise", "spend", "restore"]
    name: str
    amount: int


class RestSpoiled(Notice, frozen=True, tag="rest_spoiled"):
    guard: Guard


class RestLost(Notice, frozen=True, tag="rest_lost"):
    """Someone will gain nothing from this rest."""

    who: Who
    why: Literal["disturbed", "hungry"]


class Ate(Notice, frozen=True, tag="ate"):
    who: Who
